package main

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"countersign/internal/apiclient"
)

type publishCommand struct {
	clientFlags
	Files []string `arg:"" name:"file" help:"Definitions in YAML or JSON, sub-processes before the workflows that start them."`
}

// Run stops at the first file that is refused, since later ones may need it.
func (c *publishCommand) Run(ctx context.Context, console *kong.Context) error {
	return c.withClient(ctx, func(client apiclient.Client) error {
		for _, file := range c.Files {
			err := withSource(console.Stderr, file, func(source string) error {
				outcome, err := publish(ctx, client, source)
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
	})
}

func publish(ctx context.Context, client apiclient.Client, source string) (outcome string, err error) {
	var answer struct {
		PublishDefinition struct {
			Created    bool
			Definition struct {
				Version  int
				Workflow struct{ Key string }
			}
		}
	}
	err = client.Call(ctx, apiclient.Operation{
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
