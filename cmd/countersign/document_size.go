package main

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"countersign/dal/blob"
	"countersign/engine"
)

type documentFlags struct {
	Documents           string       `placeholder:"URL" help:"Use a bucket: s3://BUCKET/PREFIX?endpoint=http://HOST:PORT&region=REGION."`
	InstanceCredentials bool         `help:"Take the bucket's keys from the cloud machine's role, which contacts its metadata service."`
	MaxDocumentSize     documentSize `placeholder:"SIZE" help:"Largest document to accept, such as 200MB (default: 1GiB)."`
}

func (f *documentFlags) documentsConfig() engine.DocumentsConfig {
	return engine.DocumentsConfig{URL: f.Documents, InstanceCredentials: f.InstanceCredentials, MaxSize: int64(f.MaxDocumentSize)}
}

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
