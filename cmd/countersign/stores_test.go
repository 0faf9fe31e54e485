package main

import (
	"strings"
	"testing"
)

func TestADataFolderServesOneServerAtATime(t *testing.T) {
	flags := databaseFlags{Data: t.TempDir()}
	unlock, err := flags.lockDataFolder()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := flags.lockDataFolder(); err == nil || !strings.Contains(err.Error(), "another server") {
		t.Errorf("a second server got %v", err)
	}
	if err := unlock(); err != nil {
		t.Fatal(err)
	}
	if unlock, err = flags.lockDataFolder(); err != nil {
		t.Fatalf("after the first had stopped, a server got %v", err)
	}
	_ = unlock()
}
