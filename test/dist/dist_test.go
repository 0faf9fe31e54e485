//go:build dist

// Package dist_test checks what users install: the archives that `make dist` has left in dist/,
// and `go install` from a clone of the last commit.
package dist_test

import (
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

const checkout = "../.."

func TestEachArchiveHasItsChecksumAStaticBinaryAndTheLicences(t *testing.T) {
	checked := run(t, filepath.Join(checkout, "dist"), "sha256sum", "--check", "SHA256SUMS")
	for _, archive := range find(t, checkout, "dist", "countersign-*") {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			wantIn(t, "the list of checksums", checked, filepath.Base(archive))
			folder := unpack(t, archive)
			wantIn(t, "LICENSE", run(t, folder, "cat", "LICENSE"), "Apache License")
			notices := run(t, folder, "cat", "THIRD-PARTY-LICENSES.md")
			wantIn(t, "the notices", notices, "## react-dom ")
			wantIn(t, "the notices", notices, "SIL Open Font License")

			binary := filepath.Join(folder, "countersign")
			if strings.Contains(filepath.Base(archive), "-windows-") {
				binary += ".exe"
			}
			built, err := buildinfo.ReadFile(binary)
			must(t, err)
			if !slices.Contains(built.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
				t.Errorf("it was built with %v", built.Settings)
			}
			for _, module := range built.Deps {
				wantIn(t, "the notices", notices, "## "+module.Path+" "+module.Version)
			}
		})
	}
}

func TestThePackagedBinaryDoesTheMainJob(t *testing.T) {
	archive := find(t, checkout, "dist", "countersign-*-"+runtime.GOOS+"-"+runtime.GOARCH+".*")[0]
	binary := filepath.Join(unpack(t, archive), "countersign")

	wantVersion(t, binary, "packaged")
	doMainJob(t, binary)
}

func TestGoInstallFromACloneDoesTheMainJob(t *testing.T) {
	clone, installed := t.TempDir(), t.TempDir()
	run(t, clone, "git", "clone", "--quiet", "file://"+find(t, checkout)[0], ".")
	run(t, clone, "env", "GOBIN="+installed, "GOFLAGS=-buildvcs=auto", "go", "install", "./cmd/countersign")
	must(t, os.RemoveAll(clone))
	binary := filepath.Join(installed, "countersign")

	wantVersion(t, binary, "from source")
	doMainJob(t, binary)
}

func wantVersion(t *testing.T, binary, provenance string) {
	t.Helper()
	commit := run(t, checkout, "git", "rev-parse", "HEAD")[:12]
	for _, ask := range []string{"version", "--version"} {
		said := run(t, t.TempDir(), binary, ask)
		wantIn(t, said, said, "("+provenance+", commit "+commit)
	}
}

// unpack returns the one folder that an archive holds.
func unpack(t *testing.T, archive string) string {
	t.Helper()
	folder := t.TempDir()
	if name, isZip := strings.CutSuffix(filepath.Base(archive), ".zip"); isZip {
		run(t, folder, "unzip", archive)
		return filepath.Join(folder, name)
	}
	run(t, folder, "tar", "-xf", archive)
	return filepath.Join(folder, strings.TrimSuffix(filepath.Base(archive), ".tar.gz"))
}

// find returns the absolute paths that match a pattern, of which there must be some.
func find(t *testing.T, parts ...string) []string {
	t.Helper()
	pattern, err := filepath.Abs(filepath.Join(parts...))
	must(t, err)
	found, err := filepath.Glob(pattern)
	must(t, err)
	if len(found) == 0 {
		t.Fatalf("there is no %s", pattern)
	}
	return found
}

// run returns what a command prints, which must succeed.
func run(t *testing.T, folder, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func wantIn(t *testing.T, what, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q is missing from %s", want, what)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
