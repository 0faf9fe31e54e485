package main

import "countersign/engine"

type documentFlags struct {
	Documents string `placeholder:"URL" help:"Use a bucket: s3://BUCKET/PREFIX?endpoint=http://HOST:PORT&region=REGION."`
}

func (f *documentFlags) documentsConfig() engine.DocumentsConfig {
	return engine.DocumentsConfig{URL: f.Documents}
}
