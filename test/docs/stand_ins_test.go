package docs_test

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"
)

// standIns holds the real values of what a page prints in their place: ids, and <words>.
type standIns map[string]string

var (
	standIn = regexp.MustCompile(`\b[a-z]{3}_\d[\d_]*|<[a-z]+>`)
	spaces  = regexp.MustCompile(`\s+`)
)

// fill puts in the values that are known.
func (s standIns) fill(text string) string {
	return standIn.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(s[name], name) })
}

// match checks that printed is the whole of actual, and learns its stand-ins.
func (s standIns) match(printed, actual string) error {
	return s.compare(`^\s*%s\s*$`, printed, actual)
}

// find is [standIns.match] for any part of actual.
func (s standIns) find(printed, actual string) error { return s.compare(`%s`, printed, actual) }

// compare lets a page add white space. An id keeps its value for the whole page, and a <word> only
// within one answer.
func (s standIns) compare(frame, printed, actual string) error {
	var names []string
	pattern := spaces.ReplaceAllString(regexp.QuoteMeta(strings.TrimSpace(printed)), `\s*`)
	pattern = standIn.ReplaceAllStringFunc(pattern, func(name string) string {
		names = append(names, name)
		if prefix, _, isID := strings.Cut(name, "_"); isID {
			return "(" + cmp.Or(s[name], prefix+`_[\d_]+`) + ")"
		}
		return `([^"\s]+)`
	})
	found := regexp.MustCompile(fmt.Sprintf(frame, pattern)).FindStringSubmatch(actual)
	if found == nil {
		return fmt.Errorf("the page prints\n%s\nbut it is\n%s", printed, actual)
	}
	learned := standIns{}
	for i, name := range names {
		if value := found[i+1]; cmp.Or(learned[name], value) != value {
			return fmt.Errorf("%s stands for two values in\n%s", name, actual)
		}
		learned[name] = found[i+1]
	}
	maps.Copy(s, learned)
	return nil
}

func TestStandInsTakeRealValues(t *testing.T) {
	values := standIns{}
	must(t, values.match(`{"id": "ins_42", "at": "<time>"}`, `{"id":"ins_7","at":"noon"}`))
	if filled := values.fill("ins_42 ins_421 <time>"); filled != "ins_7 ins_421 noon" {
		t.Errorf("filled in %q", filled)
	}
	for printed, actual := range map[string]string{
		"ins_42": "ins_8", "ins_43": "doc_7", "<a> and <a>": "x and y", "OPEN": "REOPENED", "a.c": "abc",
	} {
		if values.match(printed, actual) == nil {
			t.Errorf("%s matches %s", printed, actual)
		}
	}
}
