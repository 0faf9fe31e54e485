package main

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"countersign/dal/blob"
)

// documentSize is a number of bytes, written with a unit or without.
type documentSize int64

func (s *documentSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size == 0 || size > uint64(blob.MaxSize) {
		return fmt.Errorf("must be a size such as 200MB or 2GiB, and at most %d bytes", blob.MaxSize)
	}
	*s = documentSize(size)
	return nil
}
