package document

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

// HeadSize is how much of the content [DetectType] looks at. Office files are archives whose
// telling entries can come after a thumbnail.
const HeadSize = 128 << 10

func init() { mimetype.SetLimit(HeadSize) }

// Content cannot tell every format apart: a CSV file with semicolons is plain text, and the older
// Office formats may name themselves only at their end. Within such a family the extension decides.
var (
	textTypes = map[string]string{
		".txt": "text/plain",
		".csv": "text/csv",
		".tsv": "text/tab-separated-values",
		".md":  "text/markdown",
	}
	byExtension = map[string]map[string]string{
		"text/plain":                textTypes,
		"text/csv":                  textTypes,
		"text/tab-separated-values": textTypes,
		"application/x-ole-storage": {
			".doc": "application/msword",
			".xls": "application/vnd.ms-excel",
			".ppt": "application/vnd.ms-powerpoint",
			".msg": "application/vnd.ms-outlook",
		},
	}
)

// DetectType returns the media type of a file whose content begins with head.
func DetectType(name string, head []byte) string {
	detected, _, _ := strings.Cut(mimetype.Detect(head).String(), ";")
	return cmp.Or(byExtension[detected][strings.ToLower(path.Ext(name))], detected)
}

var previewableTypes = []string{
	"application/pdf", "image/avif", "image/bmp", "image/gif", "image/jpeg", "image/png", "image/webp",
}

// Previewable reports whether browsers show the document without running it as a page.
func (d *Document) Previewable() bool { return slices.Contains(previewableTypes, d.ContentType) }
