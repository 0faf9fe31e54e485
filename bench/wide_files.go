package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// exports times a month of instances on their way out, and everyone's new name on its way in.
func (v *survey) exports() {
	for _, format := range []string{"CSV", "XLSX"} {
		link := v.query("chief", `instanceExportUrl(filter: {workflow: "trip", submittedAfter: %s}, format: %s)`,
			literal(time.Now().Add(-month)), format).first("instanceExportUrl")
		v.perform("Export of a month, "+format, func() error {
			content, err := successfulBody(http.Get(link))
			if err != nil {
				return err
			}
			defer content.Close()
			_, err = io.Copy(io.Discard, content)
			return err
		})
	}

	file, roster, name := filepath.Join(v.folder, "people.csv"), []byte("username,name\n"), rand.Text()
	for i := range v.size.users {
		roster = fmt.Appendf(roster, "staff%d,%s\n", i, name)
	}
	v.perform("Import that changes everyone", func() error {
		if err := os.WriteFile(file, roster, 0o600); err != nil {
			return err
		}
		return v.run("import", "--server", "http://"+v.node.server.address, file)
	})
}

func (v *survey) backup() {
	v.perform("Backup", func() error { return v.run(append([]string{"backup", "-"}, v.stores...)...) })
}

// perform times something other than a GraphQL request.
func (v *survey) perform(name string, work func() error) {
	if v.err != nil {
		return
	}
	began := time.Now()
	if err := work(); err != nil {
		v.err = fmt.Errorf("%s: %w", name, err)
	}
	v.took = time.Since(began)
	v.record(name)
}

// run runs the binary as the administrator, and discards its output.
func (v *survey) run(args ...string) error {
	command := exec.Command(v.binary, args...)
	command.Env, command.Stderr = append(os.Environ(), "COUNTERSIGN_TOKEN="+v.node.tokens["admin"]), os.Stderr
	return command.Run()
}
