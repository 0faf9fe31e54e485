package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"countersign/domain/definition"
	"countersign/domain/fault"
)

type validateCommand struct {
	Files []string `arg:"" name:"file" help:"Definitions in YAML or JSON."`
}

// Run checks every file, so that one run shows all that is wrong.
func (c *validateCommand) Run(console *kong.Context) error {
	var failures error
	for _, file := range c.Files {
		failures = errors.Join(failures, withSource(console.Stderr, file, func(source string) error {
			def, err := definition.Compile(source)
			if err == nil {
				fmt.Fprintf(console.Stdout, "%s: %s is sound; its users, units, workflows and endpoints are checked when it is published\n", file, def.Key)
			}
			return err
		}))
	}
	return failures
}

type publishCommand struct {
	clientFlags
	Files []string `arg:"" name:"file" help:"Definitions in YAML or JSON, sub-processes before the workflows that start them."`
}

// Run stops at the first file that is refused, since later ones may need it.
func (c *publishCommand) Run(ctx context.Context, console *kong.Context) error {
	for _, file := range c.Files {
		err := withSource(console.Stderr, file, func(source string) error {
			outcome, err := c.publish(ctx, source)
			if err == nil {
				fmt.Fprintf(console.Stdout, "%s: %s\n", file, outcome)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *publishCommand) publish(ctx context.Context, source string) (outcome string, err error) {
	var answer struct {
		PublishDefinition struct {
			Created    bool
			Definition struct {
				Version  int
				Workflow struct{ Key string }
			}
		}
	}
	err = c.call(ctx, operation{
		Query: `mutation($source: String!) {
			publishDefinition(input: {source: $source}) { created definition { version workflow { key } } }
		}`,
		Variables: map[string]any{"source": source},
	}, &answer)
	format, published := "%s is unchanged at version %d", answer.PublishDefinition
	if published.Created {
		format = "published %s, version %d"
	}
	return fmt.Sprintf(format, published.Definition.Workflow.Key, published.Definition.Version), err
}

// withSource passes use the text of a file, and prints the problems that it finds.
func withSource(report io.Writer, file string, use func(source string) error) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	// JSON would carry other bytes to the server as U+FFFD.
	if !utf8.Valid(text) {
		return fmt.Errorf("%s is not UTF-8; save it in that encoding", file)
	}
	err = use(string(text))
	if problems := fault.ProblemsOf(err); len(problems) > 0 {
		printProblems(report, file, problems)
		return fmt.Errorf("%s is not sound", file)
	}
	return err
}

// printProblems writes as compilers do, so that editors can jump to each.
func printProblems(report io.Writer, file string, problems fault.Problems) {
	for _, problem := range problems {
		fmt.Fprintf(report, "%s:%d:%d: %s\n", file, max(problem.Line, 1), max(problem.Column, 1), problem)
	}
}
