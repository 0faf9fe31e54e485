package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

func TestTheSurveyTimesEveryRootField(t *testing.T) {
	v, timed := smallSurvey(t), map[string]bool{}
	v.report = func(string, float64) {
		// What does not parse is the name of other work, such as a backup.
		if document, err := parser.ParseQuery(&ast.Source{Input: v.last}); err == nil {
			for _, field := range document.Operations[0].SelectionSet {
				timed[field.(*ast.Field).Name] = true
			}
		}
	}
	v.furnish()
	for part := range strings.SplitSeq(wideParts, ",") {
		// The console needs a browser, and does not count towards the fields.
		if part != "console" {
			v.take(t.Context(), part, 2)
		}
	}
	if v.err != nil {
		t.Fatal(v.err)
	}

	source, err := os.ReadFile("../schema.graphqls")
	if err != nil {
		t.Fatal(err)
	}
	schema := gqlparser.MustLoadSchema(&ast.Source{Input: string(source)})
	for _, root := range []*ast.Definition{schema.Query, schema.Mutation, schema.Subscription} {
		for _, field := range root.Fields {
			if !timed[field.Name] && !strings.HasPrefix(field.Name, "__") {
				t.Errorf("no row of the table times %s.%s", root.Name, field.Name)
			}
		}
	}
}

// smallSurvey builds the server, and seeds the shortest history that has a copied block, on SQLite.
func smallSurvey(t *testing.T) *survey {
	t.Helper()
	lab := &lab{folder: t.TempDir()}
	t.Cleanup(lab.stopServers)
	binary := filepath.Join(lab.folder, "countersign")
	if output, err := exec.Command("go", "build", "-o", binary, "countersign/cmd/countersign").CombinedOutput(); err != nil {
		t.Fatalf("build the server: %v\n%s", err, output)
	}
	site, err := siteFlags{SQLite: true}.open(t.Context(), settings{Binary: binary}, lab, sizeOf(2*blockSize))
	if err != nil {
		t.Fatal(err)
	}
	return &survey{site: site, binary: binary, folder: lab.folder}
}
