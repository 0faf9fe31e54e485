package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"countersign/domain/fault"
)

// clientFlags say which running server a command calls, and as whom.
type clientFlags struct {
	Server   string `default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server to call (default: http://127.0.0.1:8080)."`
	Token    string `help:"An API token. COUNTERSIGN_TOKEN keeps it out of the list of processes."`
	Username string `default:"admin" placeholder:"NAME" help:"Without a token, whom to sign in as (default: admin)."`
	Password string `help:"That user's password. COUNTERSIGN_PASSWORD keeps it out of the list of processes."`
}

// operation is a GraphQL request.
type operation struct {
	Query     string         `json:"query"`
	Variables map[string]any `json:"variables"`
	// files are the paths of those to upload as the variable `files`.
	files []string
}

// call runs an operation and decodes its data into result. A refusal is a [fault.Error].
func (f *clientFlags) call(ctx context.Context, op operation, result any) error {
	if f.Token != "" {
		return f.send(ctx, f.Token, op, result)
	}
	if f.Password == "" {
		return errors.New("set COUNTERSIGN_TOKEN, or COUNTERSIGN_PASSWORD to sign in as " + f.Username)
	}
	var session struct{ SignIn struct{ Token string } }
	err := f.send(ctx, "", operation{
		Query:     `mutation($input: SignInInput!) { signIn(input: $input) { token } }`,
		Variables: map[string]any{"input": map[string]string{"username": f.Username, "password": f.Password}},
	}, &session)
	if err != nil {
		return err
	}
	//nolint:errcheck // The operation's outcome is what matters, and the session expires anyway.
	defer f.send(ctx, session.SignIn.Token, operation{Query: `mutation { signOut }`}, nil)
	return f.send(ctx, session.SignIn.Token, op, result)
}

func (f *clientFlags) send(ctx context.Context, token string, op operation, result any) error {
	body, contentType, err := op.encode()
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(f.Server, "/")+"/graphql", bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", contentType)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("reach the server (see --server): %w", err)
	}
	defer response.Body.Close()

	var answer struct {
		Data   any
		Errors []struct {
			Message    string
			Extensions fault.Error
		}
	}
	answer.Data = result
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return fmt.Errorf("%s does not answer as Countersign does (%s)", f.Server, response.Status)
	}
	if len(answer.Errors) == 0 {
		return nil
	}
	refusal := answer.Errors[0].Extensions
	refusal.Message = answer.Errors[0].Message
	return &refusal
}

// encode returns JSON or, with files, a GraphQL multipart request.
func (op operation) encode() (body []byte, contentType string, err error) {
	if len(op.files) == 0 {
		body, err = json.Marshal(op)
		return body, "application/json", err
	}
	op.Variables["files"] = make([]any, len(op.files))
	variables := map[string][]string{}
	for i := range op.files {
		variables[strconv.Itoa(i)] = []string{"variables.files." + strconv.Itoa(i)}
	}
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	err = errors.Join(writeJSONField(form, "operations", op), writeJSONField(form, "map", variables))
	for i, path := range op.files {
		err = errors.Join(err, writeFileField(form, strconv.Itoa(i), path))
	}
	err = errors.Join(err, form.Close())
	return buffer.Bytes(), form.FormDataContentType(), err
}

func writeJSONField(form *multipart.Writer, name string, value any) error {
	field, err := form.CreateFormField(name)
	if err != nil {
		return err
	}
	return json.NewEncoder(field).Encode(value)
}

func writeFileField(form *multipart.Writer, name, path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	field, err := form.CreateFormFile(name, filepath.Base(path))
	if err == nil {
		_, err = field.Write(content)
	}
	return err
}
