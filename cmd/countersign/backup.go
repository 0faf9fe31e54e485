package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"countersign/engine/backup"
)

type backupCommand struct {
	storeFlags
	File         string `arg:"" env:"-" help:"The archive to create, such as countersign.tar.gz, or - for standard output."`
	AllowMissing bool   `help:"Go on if the document store has lost the content of some documents."`
}

func (c *backupCommand) Run(ctx context.Context, console *kong.Context) error {
	var manifest backup.Manifest
	progress := newProgress(console.Stderr)
	write := func(to io.Writer) (err error) {
		manifest, err = backup.Write(ctx, c.stores(), to, backup.Options{
			AllowMissing: c.AllowMissing,
			Progress:     func(done backup.Counts) { progress(done, "so far") },
		})
		if errors.Is(err, backup.ErrMissing) {
			return fmt.Errorf("%w; check --data and --documents, or give --allow-missing", err)
		}
		return err
	}
	var err error
	if c.File == "-" {
		err = write(console.Stdout)
	} else {
		err = createWhole(c.File, write)
	}
	if err == nil {
		report(console.Stderr, "Backed up", manifest)
	}
	return err
}

// createWhole gives a new file its name only once all of it is on the disk.
func createWhole(name string, write func(io.Writer) error) error {
	if _, err := os.Lstat(name); err == nil {
		return fmt.Errorf("%s exists; a backup never replaces a file", name)
	}
	file, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+".partial-*")
	if err != nil {
		return err
	}
	if err = errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), name)
}

type restoreCommand struct {
	storeFlags
	File  string `arg:"" env:"-" help:"An archive that backup wrote."`
	Check bool   `env:"-" help:"Only check that the archive is whole."`
}

func (c *restoreCommand) Run(ctx context.Context, console *kong.Context) (err error) {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	fmt.Fprintln(console.Stderr, "Checking the archive.")
	archive, err := backup.Check(ctx, file)
	if err != nil {
		return err
	}
	if c.Check {
		report(console.Stderr, "The archive is whole. It holds", archive.Manifest)
		return nil
	}

	unlock, err := c.lockDataFolder()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	progress, total := newProgress(console.Stderr), "of "+describe(archive.Counts)
	if err := archive.Restore(ctx, c.stores(), func(done backup.Counts) { progress(done, total) }); err != nil {
		return err
	}
	report(console.Stderr, "Restored", archive.Manifest)
	return nil
}

func (f *storeFlags) stores() backup.Stores {
	return backup.Stores{Database: f.Database, Data: f.Data, Documents: f.config().Blobs()}
}

// newProgress returns a function that prints a line at most every two seconds.
func newProgress(w io.Writer) func(done backup.Counts, ending string) {
	last := time.Now()
	return func(done backup.Counts, ending string) {
		if time.Since(last) >= 2*time.Second {
			last = time.Now()
			fmt.Fprintln(w, describe(done), ending)
		}
	}
}

func describe(counts backup.Counts) string {
	return fmt.Sprintf("%s rows and %s (%s)",
		humanize.Comma(counts.Rows), english.Plural(int(counts.Documents), "document", ""), humanize.IBytes(uint64(counts.DocumentBytes)))
}

func report(w io.Writer, opening string, manifest backup.Manifest) {
	fmt.Fprintf(w, "%s %s, as of %s.\n", opening, describe(manifest.Counts), manifest.At.Format(time.RFC3339))
	if len(manifest.Missing) > 0 {
		fmt.Fprintln(w, "These documents have no content:", manifest.Missing)
	}
}
