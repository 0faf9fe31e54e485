package compat_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/pressly/goose/v3"

	"countersign/migrations"
)

// checksumsFile is in the format of sha256sum.
const checksumsFile = "migrations.sha256"

func freezeMigrations(t *testing.T, folder string) {
	check(t, os.WriteFile(filepath.Join(folder, checksumsFile), []byte(checksumsOf(t, migrations.Files)), 0o644))
}

func checkMigrations(t *testing.T, folder string) {
	released, err := os.ReadFile(filepath.Join(folder, checksumsFile))
	check(t, err)
	for _, breach := range migrationBreaches(t, string(released), checksumsOf(t, migrations.Files)) {
		t.Errorf("%s; a database that has had it would never see the change, so add a migration at the end", breach)
	}
}

func checksumsOf(t *testing.T, files fs.FS) string {
	names, err := fs.Glob(files, "*/*")
	check(t, err)
	var list strings.Builder
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		check(t, err)
		fmt.Fprintf(&list, "%x  %s\n", sha256.Sum256(content), name)
	}
	return list.String()
}

func migrationBreaches(t *testing.T, released, current string) (breaches []string) {
	numberOf := func(name string) int64 {
		number, err := goose.NumericComponent(path.Base(name))
		check(t, err)
		return number
	}
	was, is, last := byName(released), byName(current), int64(0)
	for name, sum := range was {
		if last = max(last, numberOf(name)); is[name] != sum {
			breaches = append(breaches, "the released "+name+" is edited or gone")
		}
	}
	for name := range is {
		if was[name] == "" && numberOf(name) <= last {
			breaches = append(breaches, "the new "+name+" stands among the released ones")
		}
	}
	slices.Sort(breaches)
	return breaches
}

func byName(checksums string) map[string]string {
	sums := map[string]string{}
	for line := range strings.Lines(checksums) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		sums[name] = sum
	}
	return sums
}

func TestOnlyAMigrationAtTheEndIsAllowed(t *testing.T) {
	released := fstest.MapFS{"mysql/001_a.sql": {Data: []byte("a")}, "mysql/003_b.sql": {}, "mysql/004_c.sql": {}}
	current := maps.Clone(released)
	delete(current, "mysql/003_b.sql")
	maps.Copy(current, fstest.MapFS{"mysql/001_a.sql": {Data: []byte("a ")}, "mysql/002_d.sql": {}, "mysql/005_e.sql": {}})
	want := []string{
		"the new mysql/002_d.sql stands among the released ones",
		"the released mysql/001_a.sql is edited or gone",
		"the released mysql/003_b.sql is edited or gone",
	}
	if diff := cmp.Diff(want, migrationBreaches(t, checksumsOf(t, released), checksumsOf(t, current))); diff != "" {
		t.Error(diff)
	}
}
