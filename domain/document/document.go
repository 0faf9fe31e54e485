// Package document describes uploaded files: what they are, what they are called, and where they
// are attached. Their content is kept elsewhere.
package document

import (
	"time"

	"countersign/domain/form"
	"countersign/domain/org"
)

// Lifetime is how long an upload waits to be attached.
const Lifetime = 24 * time.Hour

// State says whether a document's content can be relied on.
type State string

// A document is recorded before its content is written and until its content is deleted, so that a
// crash at either end leaves no content that nothing knows of. Only a Stored one exists for users.
const (
	Arriving  State = "ARRIVING"
	Stored    State = "STORED"
	Discarded State = "DISCARDED"
)

// Document is an uploaded file. Its name and content never change.
type Document struct {
	ID    form.DocumentID
	State State
	// Key is where the content is. It is random, since ids are given out again after a restore.
	Key  string
	Name string
	// ContentType is the media type that the content shows, whatever its sender claimed.
	ContentType string
	Size        int64
	// SHA256 is in hexadecimal.
	SHA256     string
	UploadedBy org.UserID
	UploadedAt time.Time
	// ExpiresAt is when it is swept away. It is zero while the document is attached to anything.
	ExpiresAt time.Time
}

// Attached reports whether anything refers to the document.
func (d *Document) Attached() bool { return d.ExpiresAt.IsZero() }

// Use is one place where a document has been attached. It outlasts a replacement of the document,
// which stays readable through the log.
type Use struct {
	Document form.DocumentID
	Workflow int64
	// Instance is zero for a template.
	Instance int64
	// Path is empty for a comment or a decision.
	Path form.Path
}

// IsTemplate reports whether the document is a blank form or instruction of the workflow.
func (u Use) IsTemplate() bool { return u.Instance == 0 }
