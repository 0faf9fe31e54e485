//go:build unix

package dal_test

import (
	"os"
	"testing"

	"countersign/dal"
)

func TestOnlyItsOwnerReadsTheEmbeddedDatabase(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	db, err := dal.Open(t.Context(), "", folder)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	files, err := os.ReadDir(folder)
	if err != nil || len(files) == 0 {
		t.Fatalf("the folder has %v: %v", files, err)
	}
	for _, file := range files {
		if info, err := file.Info(); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s is open to others: %v", file.Name(), err)
		}
	}
}
