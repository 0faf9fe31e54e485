// Package examples holds a sample company and its workflows, which the demo loads.
package examples

import (
	"embed"
	"io/fs"
	"strings"
)

// Organization is the company, as YAML in the shape of the input of applyOrganization.
//
//go:embed organization.yaml
var Organization string

//go:embed *.yaml
var files embed.FS

// Workflows returns the source of each workflow by its key. They can be published in any order
// once the organization is applied.
func Workflows() map[string]string {
	sources := map[string]string{}
	// Reading what is embedded cannot fail.
	names, _ := fs.Glob(files, "*.yaml")
	for _, name := range names {
		source, _ := files.ReadFile(name)
		sources[strings.TrimSuffix(name, ".yaml")] = string(source)
	}
	delete(sources, "organization")
	return sources
}
