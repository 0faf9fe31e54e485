package main

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// widePages has a line for each page: its name, who opens it, its path, and a text that it must show.
//
//go:embed wide_pages.txt
var widePages string

// visit is a page for web/bench/pages.spec.ts to open. It adds the times.
type visit struct {
	Name    string    `json:"name"`
	Session string    `json:"session"`
	Path    string    `json:"path"`
	Text    string    `json:"text"`
	Millis  []float64 `json:"millis"`
}

// console times the console's pages. The turns share a browser, whose cache the first one fills.
func (v *survey) console(ctx context.Context, turns int) {
	v.publish(largeWorkflow(v.size.steps))
	data := longTrip(v.size.lines)
	request, draft := v.start("traveller2", "long", data), v.draft("traveller2", data)
	v.mutate("traveller2", `copyInstance(input: {id: %q, users: ["busy"]}) `+instanceID, request)
	pages := strings.NewReplacer("REQUEST", request, "DRAFT", draft).Replace(widePages)

	var visits []visit
	sessions := map[string]string{"nobody": "", "admin": v.node.tokens["admin"]}
	for _, cells := range v.chosen(pages) {
		if _, known := sessions[cells[1]]; !known {
			sessions[cells[1]] = v.signIn(cells[1])
		}
		visits = append(visits, visit{Name: cells[0], Session: sessions[cells[1]], Path: cells[2], Text: cells[3]})
	}
	v.attempt("the console", func() error { return v.browse(ctx, visits, turns) })
	for _, page := range visits {
		for _, millis := range page.Millis {
			v.report("Console: "+page.Name, millis)
		}
	}

	v.mutate("traveller2", `withdrawInstance(input: {id: %q}) `+instanceID, request)
	v.mutate("traveller2", `deleteDraft(input: {id: %q}) `+nothing, draft)
}

// signIn gives a user a new password, and returns the token of a session.
func (v *survey) signIn(user string) string {
	password := rand.Text()
	v.mutate("admin", `resetPassword(input: {username: %q, newPassword: %q}) `+nothing, user, password)
	return v.mutate("", `signIn(input: {username: %q, password: %q}) { token }`, user, password).first("token")
}

// browse has Chromium make the visits, and fills in their times.
func (v *survey) browse(ctx context.Context, visits []visit, turns int) error {
	file := filepath.Join(v.folder, "visits.json")
	plan, err := json.Marshal(object{"origin": "http://" + v.node.server.address, "turns": turns, "visits": visits})
	if err != nil {
		return err
	}
	if err := os.WriteFile(file, plan, 0o600); err != nil {
		return err
	}
	command := exec.CommandContext(ctx, "npm", "--prefix", "web", "run", "--silent", "bench")
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), "BENCH_VISITS="+file), os.Stderr, os.Stderr
	if err := command.Run(); err != nil {
		return err
	}
	timed, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(timed, &visits)
}

// largeWorkflow returns the source of "large", which has a field for every five steps.
func largeWorkflow(steps int) string {
	var source strings.Builder
	source.WriteString("key: large\nattachments:\n  - key: form\n    type: table\n    fields:\n")
	for i := range max(steps/5, 1) {
		fmt.Fprintf(&source, "      - {key: f%[1]d, label: Field %[1]d, type: integer}\n", i)
	}
	source.WriteString("steps:\n")
	for i := range steps {
		fmt.Fprintf(&source, "  - {id: s%[1]d, name: Step %[1]d, assignees: [{user: staff%[1]d}]}\n", i)
	}
	return source.String()
}
