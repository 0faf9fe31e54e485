package main

import (
	"context"
	"fmt"
	"io"

	"github.com/alecthomas/kong"

	"countersign/domain/fault"
	"countersign/internal/apiclient"
)

type importCommand struct {
	clientFlags
	Files       []string `arg:"" name:"file" type:"existingfile" help:"CSV or XLSX files of people and departments."`
	CreateUnits bool     `help:"Create the departments and positions that people are in, rather than refuse unknown ones."`
	DryRun      bool     `help:"Check and count, but change nothing."`
}

const importMutation = `mutation($files: [Upload!]!, $createUnits: Boolean, $dryRun: Boolean) {
	outcome: importOrganization(input: {files: $files, createUnits: $createUnits, dryRun: $dryRun}) {
		created updated unchanged ignored
	}
}`

func (c *importCommand) Run(ctx context.Context, console *kong.Context) error {
	var data struct {
		Outcome struct {
			Created, Updated, Unchanged int
			Ignored                     []string
		}
	}
	variables := map[string]any{"createUnits": c.CreateUnits, "dryRun": c.DryRun}
	err := c.withClient(ctx, func(client apiclient.Client) error {
		return client.Call(ctx, apiclient.Operation{Query: importMutation, Variables: variables, Files: c.Files}, &data)
	})
	if problems := fault.ProblemsOf(err); len(problems) > 0 {
		for _, problem := range problems {
			printCellProblem(console.Stderr, problem)
		}
		return fault.New(fault.Invalid, "nothing was imported")
	}
	if err != nil {
		return err
	}

	outcome := data.Outcome
	for _, ignored := range outcome.Ignored {
		fmt.Fprintln(console.Stderr, "Ignored", ignored)
	}
	if c.DryRun {
		fmt.Fprint(console.Stdout, "Dry run, nothing changed. It would be: ")
	}
	fmt.Fprintf(console.Stdout, "%d created, %d updated, %d unchanged.\n", outcome.Created, outcome.Updated, outcome.Unchanged)
	return nil
}

func printCellProblem(w io.Writer, problem fault.Problem) {
	if problem.Line > 0 {
		problem.Path += fmt.Sprintf(", row %d", problem.Line)
	}
	if problem.Column > 0 {
		problem.Path += fmt.Sprintf(", column %d", problem.Column)
	}
	fmt.Fprintln(w, problem)
}
