package docs_test

import (
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestLinksLeadSomewhere(t *testing.T) {
	for _, from := range pages(t, "*.md", "*/*.md", "testdata/*/*.md") {
		for _, link := range readPage(t, from).links {
			target, err := url.Parse(link)
			must(t, err)
			if target.IsAbs() {
				continue
			}
			to := from
			if target.Path != "" {
				to = path.Join(path.Dir(from), target.Path)
			}
			if _, err := os.Stat(path.Join(root, to)); err != nil {
				t.Errorf("%s links to %s, which does not exist", from, link)
			} else if target.Fragment != "" && !hasAnchor(readPage(t, to), target.Fragment) {
				t.Errorf("%s links to %s, which has no such heading", from, link)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	links := readPage(t, "README.md").links
	for _, page := range pages(t, "docs/*.md") {
		if !slices.Contains(links, page) {
			t.Errorf("the README does not link to %s", page)
		}
	}
}

var punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)

// hasAnchor spells anchors as GitHub does.
func hasAnchor(p page, anchor string) bool {
	return slices.ContainsFunc(p.headings, func(heading string) bool {
		return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-") == anchor
	})
}
