package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	_ "net/http/pprof" // Served only on the listener that --pprof names.
	"os"
	"runtime/debug"
	"strings"

	"countersign/engine"
	"countersign/internal/server"
)

type serveCommand struct {
	storeFlags
	Listen    string   `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Address to listen on."`
	PublicURL string   `name:"public-url" placeholder:"URL" help:"Where people reach this server, for links."`
	Origins   []string `placeholder:"ORIGIN" help:"Origins of the web apps that may call the API."`
	Demo      bool     `help:"Fill an empty database with a sample organization and workflows."`
	Pprof     string   `placeholder:"HOST:PORT" help:"Serve Go's profiles on this address, without authentication."`
}

func (c *serveCommand) Run(ctx context.Context) (err error) {
	// The live heap is small, so collecting less often buys a tenth more speed for little memory.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	unlock, err := c.lockDataFolder()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()

	config := c.config()
	config.PublicURL = strings.TrimSuffix(c.PublicURL, "/")
	e, err := engine.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()

	if err := c.populate(ctx, e); err != nil {
		return err
	}
	if c.Pprof != "" {
		go func() { slog.Error("profiles are not served", "error", http.ListenAndServe(c.Pprof, nil)) }()
	}
	fmt.Printf("Countersign is listening on http://%s\n", listener.Addr())
	return server.Serve(ctx, listener, e, server.Config{Origins: c.Origins})
}

// populate gives an empty database its first user.
func (c *serveCommand) populate(ctx context.Context, e *engine.Engine) error {
	generated, err := e.EnsureAdmin(ctx, os.Getenv("COUNTERSIGN_ADMIN_PASSWORD"))
	if err != nil {
		return fmt.Errorf("create the first administrator: %w", err)
	}
	if generated != "" {
		fmt.Printf("Sign in as admin with the password %s (shown only this once).\n", generated)
	}
	return nil
}
