package api_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"countersign/domain/fault"
	"countersign/internal/apitest"
)

// importFile sends one file, with further fields of the input in options.
func importFile(t *testing.T, client *apitest.Client, options, content string) (apitest.JSON, error) {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	err := errors.Join(
		form.WriteField("operations", `{"variables": {"file": null}, "query":
			"mutation($file: Upload!) { importOrganization(input: {files: [$file] `+options+`}) { created updated unchanged ignored } }"}`),
		form.WriteField("map", `{"0": ["variables.file"]}`))
	file, fileErr := form.CreateFormFile("0", "people.csv")
	fmt.Fprint(file, content)
	request, requestErr := http.NewRequestWithContext(t.Context(), http.MethodPost, client.URL+"/graphql", &body)
	if err := errors.Join(err, fileErr, form.Close(), requestErr); err != nil {
		t.Fatal(err)
	}
	request.ContentLength = int64(body.Len())
	request.Header.Set("Content-Type", form.FormDataContentType())
	answer, err := client.Send(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	var response apitest.Response
	if err := json.NewDecoder(answer.Body).Decode(&response); err != nil {
		t.Fatal(err)
	}
	return response.Data.At("importOrganization"), response.Err()
}

func TestImportIsAllOrNothing(t *testing.T) {
	s := apitest.One(t)
	admin := s.As("admin")
	const people = "Staff list\n\nUsername;Manager;Desk\nkim;lin;4\nlin;ceo;5\nann;mia;6\n"
	if _, err := importFile(t, s.As("mia"), "", people); fault.CodeOf(err) != fault.Forbidden {
		t.Errorf("a member imports: %v", err)
	}
	_, err := importFile(t, admin, "", people+"zed;nobody;7\n")
	want := fault.Problems{{Path: "people.csv", Line: 7, Column: 2, Message: `Manager: there is no user "nobody"`}}
	if diff := cmp.Diff(want, fault.ProblemsOf(err)); diff != "" {
		t.Error(diff)
	}
	for _, options := range []string{"dryRun: true", ""} {
		admin.Do(`{ user(username: "kim") { id } }`, nil).Is(t, `user: null`)
		outcome, err := importFile(t, admin, options, people)
		if err != nil {
			t.Fatal(err)
		}
		outcome.Is(t, `{created: 2, updated: 0, unchanged: 1, ignored: [column Desk]}`)
	}
	admin.Do(`{ user(username: "kim") { manager { username } } }`, nil).At("user.manager.username").Is(t, `lin`)
}

func TestImportTakesFiftyThousandPeople(t *testing.T) {
	var people strings.Builder
	people.WriteString("username,name,email,department,manager,employee id,attributes.limit\n")
	for i := 50_000; i > 0; i-- {
		fmt.Fprintf(&people, "u%[1]d,User %[1]d,u%[1]d@example.com,d%d,u%d,%05[1]d,%[1]d.50\n", i, i%500, i/8)
	}
	people.WriteString("u0,,,,ceo,,\n")
	apitest.Each(t, func(t *testing.T, s *apitest.Server) {
		began := time.Now()
		outcome, err := importFile(t, s.As("admin"), "createUnits: true", people.String())
		if err != nil {
			t.Fatal(err)
		}
		t.Log("imported in", time.Since(began))
		outcome.Is(t, `{created: 50501, updated: 0, unchanged: 0, ignored: []}`)

		s.Node().As("u800").Do(`{ viewer { attributes externalId manager { name } department { members { totalCount } } } }`, nil).
			Is(t, `viewer: {attributes: {limit: 800.5}, externalId: "00800", manager: {name: User 100}, department: {members: {totalCount: 100}}}`)
	})
}
