// Package docs_test holds the manual to the product: it follows the links, and runs the examples
// against the built server. docs/development.md says what it does with each kind of block.
package docs_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const root = "../.."

// page is a Markdown file.
type page struct {
	headings, links []string
	blocks          []block
}

// block is a piece of code on a page.
type block struct {
	language, text string
	// line is where it begins, and section counts the headings above it.
	line, section int
}

// pages returns the paths, from the root, of the files that match patterns.
func pages(t *testing.T, patterns ...string) (paths []string) {
	t.Helper()
	for _, pattern := range patterns {
		matches, err := fs.Glob(os.DirFS(root), pattern)
		if len(matches) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		paths = append(paths, matches...)
	}
	return paths
}

func readPage(t *testing.T, path string) (p page) {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(root, path))
	must(t, err)
	addBlock := func(node ast.Node, language []byte) {
		line := bytes.Count(source[:node.Lines().At(0).Start], []byte("\n"))
		p.blocks = append(p.blocks, block{string(language), string(node.Lines().Value(source)), line, len(p.headings)})
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	must(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			p.headings = append(p.headings, string(node.Lines().Value(source)))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.FencedCodeBlock:
			addBlock(node, node.Language(source))
		case *ast.CodeBlock:
			addBlock(node, nil)
		}
		return ast.WalkContinue, nil
	}))
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
