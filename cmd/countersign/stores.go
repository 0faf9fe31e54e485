package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"countersign/engine"
)

// storeFlags say where the state is kept.
type storeFlags struct {
	Data     string `default:"data" placeholder:"DIR" help:"Folder of the embedded database and documents (default: data)."`
	Database string `placeholder:"URL" help:"Use MySQL or MariaDB: mysql://USER:PASSWORD@HOST:PORT/NAME."`
	documentFlags
}

func (f *storeFlags) config() engine.Config {
	return engine.Config{Data: f.Data, Database: f.Database, Documents: f.documentsConfig()}
}

// lockDataFolder keeps a second server from the embedded database.
func (f *storeFlags) lockDataFolder() (unlock func() error, err error) {
	if f.Database != "" {
		return func() error { return nil }, nil
	}
	if err := os.MkdirAll(f.Data, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(f.Data, "lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("another server is using the data folder %s", f.Data)
	}
	return lock.Unlock, nil
}
