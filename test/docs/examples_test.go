//go:build unix

package docs_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// tooling is a command that builds or deploys, and setUp one that needs a reader's own servers.
	tooling = regexp.MustCompile(`(?m)^(\w+=\S+ )*(make|go|git|npm|docker|sudo|scripts/\S+) `)
	setUp   = regexp.MustCompile(`countersign serve|(mysql|s3)://`)
	// request is what no block may hold unless it is run.
	request = regexp.MustCompile(`(?m)\b(query|mutation|subscription)\b.*\{|^\s*\{|/graphql|/documents\?|^(steps|users):`)
)

func TestExamplesRunAsPrinted(t *testing.T) {
	tools := installTools(t)
	t.Run("faulty examples fail", func(t *testing.T) { testFaultyExamples(t, tools) })
	for _, path := range pages(t, "README.md", "docs/*.md") {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			r := newReader(t, tools)
			for blocks := readPage(t, path).blocks; len(blocks) > 0; {
				example, printed, rest := next(blocks)
				// Later examples build on earlier ones, so the first failure ends the page.
				if err := r.follow(example, printed); err != nil {
					t.Fatalf("%s:%d: %v", path, example.line, err)
				}
				blocks = rest
			}
		})
	}
}

// next splits off the first block, and what the page prints as its answer, if anything.
func next(blocks []block) (example block, printed string, rest []block) {
	example, rest = blocks[0], blocks[1:]
	answer, answered := map[string]string{"graphql": "json", "sh": "text"}[example.language]
	if answered && len(rest) > 0 && rest[0].language == answer && rest[0].section == example.section {
		return example, rest[0].text, rest[1:]
	}
	return example, "", rest
}

// follow does what a block tells a reader to do.
func (r *reader) follow(example block, printed string) error {
	switch language, text := example.language, example.text; {
	case language == "graphql":
		return r.operate(text, printed)
	case language == "yaml":
		return r.publish(text)
	case language == "sql":
		return r.report(text)
	case language == "http" && strings.HasPrefix(text, "HTTP/"):
		return r.receiver.answer(text)
	case language == "http":
		return r.receive(text)
	case language == "sh" && !tooling.MatchString(text) && !setUp.MatchString(text):
		return r.run(text, printed)
	case request.MatchString(text):
		return errors.New("this looks like a request or an answer, but the test cannot run it")
	case language == "sh" && !tooling.MatchString(text):
		return r.checkFlags(text)
	case slices.Contains([]string{"sh", "text", "mermaid", ""}, language):
		return nil
	default:
		return fmt.Errorf("the test does not know what to do with %s here", language)
	}
}

// testFaultyExamples shows that the test can fail.
func testFaultyExamples(t *testing.T, tools string) {
	t.Parallel()
	r := newReader(t, tools)
	for _, faulty := range []struct{ language, text, printed string }{
		{"graphql", `{ viewer { shoeSize } }`, ""},
		{"graphql", `mutation { reactivateUser(input: {username: "nobody"}) { user { id } } }`, ""},
		{"graphql", `mutation { setCalendar(input: {}) { calendar { timeZone } } }`, `{"data": {"setCalendar": null}}`},
		{"yaml", `{key: k, steps: [{id: a, assignees: [{user: nobody}]}]}`, ""},
		{"sql", `SELECT id FROM instances`, ""},
		{"json", `["an answer to nothing"]`, ""},
		{"text", `mutation { signOut }`, ""},
		{"sh", `countersign serve --no-such-flag`, ""},
		{"sh", "make run\ncurl http://127.0.0.1:8080/graphql", ""},
		{"sh", `curl -sS 'http://127.0.0.1:8080/graphql?query=%7Binbox%7BtotalCount%7D%7D'`, ""},
		{"sh", `echo http://elsewhere.invalid`, ""},
		{"sh", `countersign validate missing.yaml | cat`, ""},
	} {
		if r.follow(block{language: faulty.language, text: faulty.text}, faulty.printed) == nil {
			t.Errorf("%q passes", faulty)
		}
	}
}
