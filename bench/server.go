package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
	"time"
)

const (
	// launchTimeout allows for a peer's first launch, which builds it.
	launchTimeout = 10 * time.Minute
	stopTimeout   = 20 * time.Second
)

// server is an engine that answers HTTP on this machine.
type server struct {
	address string
	// The server is ready when readyPath answers with readyText somewhere in its body.
	readyPath, readyText string
	// command is nil for a server that someone else runs.
	command func() *exec.Cmd

	running *exec.Cmd
	exited  chan struct{}
}

// relaunch stops the server if it runs, starts it, and returns how long it took to get ready.
func (s *server) relaunch(ctx context.Context) (time.Duration, error) {
	s.stop()
	command, exited := s.command(), make(chan struct{})
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	began := time.Now()
	if err := command.Start(); err != nil {
		return 0, err
	}
	s.running, s.exited = command, exited
	go func() {
		defer close(exited)
		_ = command.Wait()
	}()

	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	for s.checkReady() != nil {
		select {
		case <-exited:
			return 0, fmt.Errorf("%s ended before it was ready: %s", command.Path, command.ProcessState)
		case <-ctx.Done():
			return 0, fmt.Errorf("wait for %s: %w", command.Path, ctx.Err())
		case <-time.After(time.Millisecond + time.Since(began)/100):
		}
	}
	return time.Since(began), nil
}

func (s *server) checkReady() error {
	probe := conn{address: s.address}
	defer probe.close()
	body, err := probe.do(get(s.readyPath))
	if err == nil && !bytes.Contains(body, []byte(s.readyText)) {
		return fmt.Errorf("%s%s does not say %q", s.address, s.readyPath, s.readyText)
	}
	return err
}

func (s *server) stop() {
	if s.running == nil {
		return
	}
	_ = s.running.Process.Signal(syscall.SIGTERM)
	select {
	case <-s.exited:
	case <-time.After(stopTimeout):
		_ = s.running.Process.Kill()
		<-s.exited
	}
	s.running = nil
}

func (s *server) process() process {
	if s.running == nil {
		return 0
	}
	return process(s.running.Process.Pid)
}

// freeAddresses returns n different loopback addresses on which nothing listens.
func freeAddresses(n int) ([]string, error) {
	addresses := make([]string, n)
	for i := range addresses {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		addresses[i] = listener.Addr().String()
	}
	return addresses, nil
}
