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
	AllowMissing bool   `help:"Exit with status 0, not 3, if the content of some documents is missing or damaged."`
}

func (c *backupCommand) Run(ctx context.Context, console *kong.Context) error {
	var manifest backup.Manifest
	progress := newProgress(console.Stderr)
	write := func(to io.Writer) (err error) {
		manifest, err = backup.Write(ctx, c.stores(), to, func(done backup.Counts) { progress(done, "so far") })
		return err
	}
	var err error
	if c.File == "-" {
		err = write(console.Stdout)
	} else {
		err = createWhole(c.File, write)
	}
	if err != nil {
		return err
	}
	report(console.Stderr, "Backed up", manifest)
	if len(manifest.Lost) > 0 && !c.AllowMissing {
		return lostDocuments{}
	}
	return nil
}

// lostDocuments has an exit status of its own, by which a script knows to keep the archive.
type lostDocuments struct{}

func (lostDocuments) ExitCode() int { return 3 }

func (lostDocuments) Error() string {
	return "the archive was written, and restores all but those documents; check --data and --documents, or give --allow-missing"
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
	if len(manifest.Lost) == 0 {
		return
	}
	const mostNamed = 20
	fmt.Fprintf(w, "Missing or damaged, and left out of a restore: %s, all under \"lost\" in the archive's countersign.json.\n", english.Plural(len(manifest.Lost), "document", ""))
	for _, loss := range manifest.Lost[:min(len(manifest.Lost), mostNamed)] {
		fmt.Fprintf(w, "  %s %q: %s\n", loss.Document, loss.Name, loss.Reason)
	}
	if len(manifest.Lost) > mostNamed {
		fmt.Fprintln(w, "  …")
	}
}
