package apitest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
	"testing"

	"countersign/domain/fault"
	"countersign/internal/signin"
)

var transport = &http.Transport{MaxIdleConnsPerHost: 64}

// Vars are the variables of an operation, or an input object among them.
type Vars = map[string]any

// Client calls a server's API as one user. It is safe for concurrent use.
type Client struct {
	t testing.TB
	// URL is the server's, without a path.
	URL string
	// Token and ActAs are the credentials, if any.
	Token, ActAs string
}

// Remote returns a client of a server that runs in another process.
func Remote(t testing.TB, url, token, actAs string) *Client {
	return &Client{t: t, URL: url, Token: token, ActAs: actAs}
}

// Response is the answer to an operation.
type Response struct {
	Data   JSON `json:"data"`
	Errors []struct {
		Message    string
		Extensions struct {
			Code     fault.Code
			Problems fault.Problems
		}
	} `json:"errors"`
}

// Err returns the response's first error as a [fault.Error], or nil.
func (r Response) Err() error {
	if len(r.Errors) == 0 {
		return nil
	}
	first := r.Errors[0]
	return &fault.Error{Code: first.Extensions.Code, Message: first.Message, Problems: first.Extensions.Problems}
}

// Send adds the client's credentials to request and sends it.
func (c *Client) Send(request *http.Request) (*http.Response, error) {
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	if c.ActAs != "" {
		request.Header.Set(signin.ActAsHeader, c.ActAs)
	}
	return (&http.Client{Transport: transport}).Do(request)
}

func (c *Client) post(accept, query string, vars Vars) (*http.Response, error) {
	body, err := json.Marshal(Vars{"query": query, "variables": vars})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(c.t.Context(), http.MethodPost, c.URL+"/graphql", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", accept)
	return c.Send(request)
}

// Try runs an operation, and returns its data and its first error.
func (c *Client) Try(query string, vars Vars) (JSON, error) {
	return outcome(c.post("application/json", query, vars))
}

// TryWithFile is [Client.Try] as a multipart request, with a file for the variable at path.
func (c *Client) TryWithFile(query string, vars Vars, path, name, content string) (JSON, error) {
	operations, err := json.Marshal(Vars{"query": query, "variables": vars})
	if err != nil {
		return JSON{}, err
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	// Writes to a buffer do not fail.
	_ = form.WriteField("operations", string(operations))
	_ = form.WriteField("map", `{"0": ["variables.`+path+`"]}`)
	file, _ := form.CreateFormFile("0", name)
	fmt.Fprint(file, content)
	_ = form.Close()

	request, err := http.NewRequestWithContext(c.t.Context(), http.MethodPost, c.URL+"/graphql", &body)
	if err != nil {
		return JSON{}, err
	}
	request.Header.Set("Content-Type", form.FormDataContentType())
	return outcome(c.Send(request))
}

// outcome returns the data and the first error of an answer.
func outcome(answer *http.Response, err error) (JSON, error) {
	if err != nil {
		return JSON{}, err
	}
	defer answer.Body.Close()

	var response Response
	if err := json.NewDecoder(answer.Body).Decode(&response); err != nil {
		return JSON{}, fmt.Errorf("the answer (%s) is not JSON: %w", answer.Status, err)
	}
	return response.Data, response.Err()
}

// Do runs an operation that has to succeed.
func (c *Client) Do(query string, vars Vars) JSON {
	c.t.Helper()
	data, err := c.Try(query, vars)
	if err != nil {
		c.t.Fatalf("%s\nas %q with %v\nfailed with %s: %v", query, c.ActAs, vars, fault.CodeOf(err), err)
	}
	return data
}

// Refused runs an operation that has to fail with code, and returns the error.
func (c *Client) Refused(code fault.Code, query string, vars Vars) error {
	c.t.Helper()
	_, err := c.Try(query, vars)
	if fault.CodeOf(err) != code {
		c.t.Errorf("%s\nas %q with %v\ngave %q (%v), want %s", query, c.ActAs, vars, fault.CodeOf(err), err, code)
	}
	return err
}
