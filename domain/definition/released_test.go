package definition_test

import (
	"os"
	"path/filepath"
	"testing"

	"countersign/domain/definition"
	"countersign/domain/fault"
)

// The files in testdata/released have everything that a release accepted, and never change.
func TestWhatAReleaseAcceptedStillLoads(t *testing.T) {
	files, _ := filepath.Glob("testdata/released/*.yaml")
	if len(files) == 0 {
		t.Fatal("there are no released sources")
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err == nil {
			_, err = definition.Load(definition.Identity{}, string(source), definition.Bindings{})
		}
		if err != nil {
			t.Errorf("%s: %v %v", file, err, fault.ProblemsOf(err))
		}
	}
}

// Each unsound case stands in for a check that came after its source was published.
func TestLoadingRefusesOnlyWhatCannotRun(t *testing.T) {
	for _, c := range readCases(t, "testdata/unsound.yaml") {
		if _, err := definition.Load(definition.Identity{}, c.source(t), definition.Bindings{}); (err == nil) != c.Loads {
			t.Errorf("loading the case of %q gives %v", c.Problem, err)
		}
	}
}
