package main

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// run runs a command line, and returns all that it says.
func run(t *testing.T, args ...string) (said string, err error) {
	var output strings.Builder
	command, err := kong.Must(&commandLine{}, append(parserOptions(t.Context()), kong.Writers(&output, &output))...).Parse(args)
	if err == nil {
		err = command.Run()
	}
	if err != nil {
		output.WriteString(err.Error())
	}
	return output.String(), err
}

// wantSaid runs a command line, and checks whether it fails and what it says.
func wantSaid(t *testing.T, fails bool, want string, args ...string) {
	t.Helper()
	if said, err := run(t, args...); (err != nil) != fails || !strings.Contains(said, want) {
		t.Errorf("%v said %q, want %q", args, said, want)
	}
}
