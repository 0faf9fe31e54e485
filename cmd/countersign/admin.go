package main

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"countersign/engine"
)

type adminCommand struct {
	ResetPassword resetPasswordCommand `cmd:"" help:"Set a user's password in the database itself, and end their sessions. The server may be running."`
}

type resetPasswordCommand struct {
	Data     string `default:"data" placeholder:"DIR" help:"Folder of the embedded database (default: data)."`
	Database string `placeholder:"URL" help:"Use MySQL or MariaDB: mysql://USER:PASSWORD@HOST:PORT/NAME."`
	Username string `arg:"" default:"admin" env:"-" help:"Whose password (default: admin)."`
	Password string `name:"new-password" help:"The password to set, rather than a random one."`
}

func (c *resetPasswordCommand) Run(ctx context.Context, console *kong.Context) error {
	generated, err := engine.RecoverPassword(ctx, engine.Config{Data: c.Data, Database: c.Database}, c.Username, c.Password)
	if err != nil {
		return err
	}
	if generated == "" {
		fmt.Fprintf(console.Stdout, "The password of %s is changed.\n", c.Username)
	} else {
		fmt.Fprintf(console.Stdout, "Sign in as %s with the password %s (shown only this once).\n", c.Username, generated)
	}
	return nil
}
