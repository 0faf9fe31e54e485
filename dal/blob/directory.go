package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// partialSuffix marks a file that is still being written.
const partialSuffix = ".partial"

// directory keeps each blob as a file, in a folder named after the start of its key so that no
// folder grows huge.
type directory struct {
	root *os.Root
}

func openDirectory(dir string) (Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the documents folder: %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("open the documents folder: %w", err)
	}
	return directory{root}, nil
}

func fileName(key string) string {
	return filepath.Join(key[:2], key)
}

func (d directory) Put(_ context.Context, key string, content io.Reader) error {
	name := fileName(key)
	folder, partial := filepath.Dir(name), name+partialSuffix
	if err := d.root.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	if err := d.write(partial, content); err != nil {
		return errors.Join(err, d.remove(partial))
	}
	if err := d.root.Rename(partial, name); err != nil {
		return err
	}
	return errors.Join(d.syncFolder(folder), d.syncFolder("."))
}

func (d directory) write(name string, content io.Reader) error {
	file, err := d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, content); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// syncFolder makes the folder's new entries durable. Windows has no such call.
func (d directory) syncFolder(name string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := d.root.Open(name)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}

func (d directory) Open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	file, err := d.root.Open(fileName(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (d directory) Delete(_ context.Context, key string) error {
	name := fileName(key)
	return errors.Join(d.remove(name), d.remove(name+partialSuffix))
}

func (d directory) remove(name string) error {
	if err := d.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (d directory) Ping(context.Context) error {
	// By name, because the open handle outlives a folder that was removed or unmounted.
	_, err := os.Stat(d.root.Name())
	return err
}

func (d directory) Close() error {
	return d.root.Close()
}
