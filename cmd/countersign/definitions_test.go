package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"countersign/internal/apitest"
)

// runOnFile runs a command line that ends in a file with this text, and returns all that it says.
func runOnFile(t *testing.T, text string, args ...string) (said string, err error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "trip.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	parser := kong.Must(&commandLine{}, kong.Writers(&output, &output), kong.BindTo(t.Context(), (*context.Context)(nil)))
	command, err := parser.Parse(append(args, file))
	if err != nil {
		t.Fatal(err)
	}
	if err = command.Run(); err != nil {
		output.WriteString(err.Error())
	}
	return strings.ReplaceAll(output.String(), file, "trip.yaml"), err
}

func TestCommandsOnDefinitionFiles(t *testing.T) {
	server := apitest.One(t)
	validate := []string{"validate"}
	publish := []string{"publish", "--server", server.URL, "--token", server.As("admin").Token}
	const sound = "key: trip\nsteps:\n  - {id: a, assignees: [{user: bob}]}\n"
	process := func(nodes string) string {
		return `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process>` + nodes + `</process></definitions>`
	}
	unknownUser := strings.Replace(sound, "bob", "zed", 1)

	for _, c := range []struct {
		args       []string
		text, want string
		fails      bool
	}{
		{validate, unknownUser, "trip.yaml: trip is sound", false},
		{validate, sound + "nam: x\n", "trip.yaml:4:1: nam: is not a key of a definition; did you mean name?\n", true},
		{[]string{"mermaid"}, sound, `Start --> Step_a`, false},
		{[]string{"bpmn", "export"}, sound, `<userTask id="Step_a"`, false},
		{[]string{"bpmn", "import"}, process(`<task id="t" name="Do it"/>`), `UNBOUND t "Do it": say who does this`, false},
		{[]string{"bpmn", "import"}, process("\n<transaction id='t'/>"), "trip.yaml:2:1: t: the transaction has nothing like it", true},
		{publish, sound + "name: caf\xe9\n", "is not UTF-8", true},
		{publish, unknownUser, "trip.yaml:3:32: steps.0.assignees.0.user: there is no user zed\n", true},
		{publish, sound, "trip.yaml: published trip, version 1\n", false},
		{publish, sound, "trip.yaml: trip is unchanged at version 1\n", false},
	} {
		if said, err := runOnFile(t, c.text, c.args...); !strings.Contains(said, c.want) || (err != nil) != c.fails {
			t.Errorf("%s said %q, want %q", c.args[0], said, c.want)
		}
	}
}
