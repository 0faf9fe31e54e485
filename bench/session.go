package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"regexp"
	"strings"
	"time"
)

// session speaks to one node as anyone, through an act-as token. After a failure it sends nothing
// more, so a script needs to check only at its end.
type session struct {
	node   *countersign
	client client
	token  string
	err    error
	// last is the operation of the last request, or the name of other work, and took is how long it took.
	last string
	took time.Duration
}

// answer is the JSON of a response.
type answer string

// all returns the values of the string fields with a name, in order.
func (a answer) all(field string) (values []string) {
	for _, match := range regexp.MustCompile(`"`+field+`":("[^"]*")`).FindAllStringSubmatch(string(a), -1) {
		var value string
		_ = json.Unmarshal([]byte(match[1]), &value)
		values = append(values, value)
	}
	return values
}

// first is the first of [answer.all], or nothing.
func (a answer) first(field string) string { return append(a.all(field), "")[0] }

func newSession(node *countersign) *session {
	s := &session{node: node, client: client{conn: conn{address: node.server.address}}, token: node.tokens["admin"]}
	s.token = s.mutate("", `createToken(input: {name: "benchmark", actAs: true}) { token }`).first("token")
	return s
}

func (s *session) query(user, format string, args ...any) answer {
	return s.send(user, "{ "+fmt.Sprintf(format, args...)+" }", nil)
}

func (s *session) mutate(user, format string, args ...any) answer {
	return s.send(user, "mutation { "+fmt.Sprintf(format, args...)+" }", nil)
}

// send runs an operation whose only variable, if it has one, is $input.
func (s *session) send(user, operation string, input any) answer {
	return s.post(operation, request{actAs: user, body: s.encode(operation, input)})
}

// upload runs an operation as a multipart request, in which $input is a file.
func (s *session) upload(user, operation, filename string, content []byte) answer {
	// Writing to memory cannot fail.
	var body strings.Builder
	form := multipart.NewWriter(&body)
	_ = form.WriteField("operations", s.encode(operation, nil))
	_ = form.WriteField("map", `{"file": ["variables.input"]}`)
	file, _ := form.CreateFormFile("file", filename)
	_, _ = file.Write(content)
	_ = form.Close()
	return s.post(operation, request{actAs: user, body: body.String(), contentType: form.FormDataContentType()})
}

func (s *session) encode(operation string, input any) string {
	body, err := json.Marshal(object{"query": operation, "variables": object{"input": input}})
	s.err = cmp.Or(s.err, err)
	return string(body)
}

func (s *session) post(operation string, r request) (response answer) {
	r.method, r.path, r.token = "POST", "/graphql", s.token
	s.attempt(operation, func() error {
		body, err := s.client.call(r)
		response = answer(body)
		return err
	})
	return response
}

// attempt times work, unless something has failed.
func (s *session) attempt(what string, work func() error) {
	if s.err != nil {
		return
	}
	began := time.Now()
	err := work()
	if s.last, s.took = what, time.Since(began); err != nil {
		s.err = fmt.Errorf("%.100s: %w", what, err)
	}
}

// millis is how long the last request took.
func (s *session) millis() float64 { return s.took.Seconds() * 1000 }

func (s *session) applyOrganization(input object) {
	s.send("admin", `mutation($input: OrganizationInput!) { applyOrganization(input: $input) { created } }`, input)
}

func (s *session) publish(source string) {
	s.send("admin", `mutation($input: String!) { publishDefinition(input: {source: $input}) { created } }`, source)
}

// start returns the id of a new instance.
func (s *session) start(user, workflow string, data object) string {
	return s.send(user, `mutation($input: StartInstanceInput!) { startInstance(input: $input) { instance { id } } }`,
		object{"workflow": workflow, "data": data}).first("id")
}

func (s *session) approve(user, item string) {
	s.send(user, `mutation($input: ID!) { approveWorkItem(input: {id: $input}) { workItem { id state } } }`, item)
}

// newest returns the id of the last item to reach an inbox.
func (s *session) newest(user string) string {
	return s.query(user, `inbox(first: 1) { nodes { id } }`).first("id")
}

// hire creates a department of people, whose usernames are its key and a number.
func (s *session) hire(department string, people int) {
	users := make([]object, people)
	for i := range users {
		users[i] = object{"username": fmt.Sprint(department, i), "department": department}
	}
	s.applyOrganization(object{"departments": []object{{"key": department}}, "users": users})
}
