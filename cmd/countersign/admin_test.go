package main

import (
	"os"
	"testing"
)

func TestResettingAPasswordInTheWrongFolderCreatesNothing(t *testing.T) {
	folder := t.TempDir()
	wantSaid(t, true, "found no Countersign database", "admin", "reset-password", "--data", folder)
	if files, _ := os.ReadDir(folder); len(files) > 0 {
		t.Errorf("the folder now has %v", files)
	}
}
