package backup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"countersign/dal"
	"countersign/dal/blob"
	"countersign/domain/document"
	"countersign/domain/form"
)

// ErrMissing means that the store has lost the content of a document, or is not the server's.
var ErrMissing = errors.New("its content is not in the document store")

// Options adjusts [Write].
type Options struct {
	// AllowMissing lists documents without content in the manifest, rather than fail with [ErrMissing].
	AllowMissing bool
	// Progress is called often, with what has been done.
	Progress func(Counts)
}

type writer struct {
	Options
	archive  *archiveWriter
	blobs    blob.Store
	manifest Manifest
	chunks   int
}

// Write writes an archive of the stores as they are at one instant, while servers go on using them.
// After an error, what it has written is not an archive that [Check] takes.
func Write(ctx context.Context, from Stores, to io.Writer, options Options) (Manifest, error) {
	db, format, err := dal.OpenAsIs(ctx, from.Database, from.Data)
	if err != nil {
		return Manifest{}, err
	}
	defer db.Close()
	blobs, err := blob.Open(ctx, from.Documents)
	if err != nil {
		return Manifest{}, err
	}
	defer blobs.Close()
	w := writer{Options: options, archive: newArchiveWriter(to), blobs: blobs, manifest: Manifest{Layout: layout, Format: format}}

	// Documents never change, so nearly all of them can be copied before the snapshot. That keeps it
	// short, and leaves the sweeper next to no time to delete a document that it needs.
	var copied []form.DocumentID
	err = eachDocument(ctx, db.Reader, func(d *document.Document) error {
		err := w.copyDocument(ctx, d)
		if errors.Is(err, ErrMissing) {
			return nil // The snapshot will tell whether it has only been deleted.
		}
		copied = append(copied, d.ID)
		return err
	})
	if err != nil {
		return Manifest{}, err
	}
	if err := db.Snapshot(ctx, func(r dal.Reader) error { return w.copySnapshot(ctx, r, copied) }); err != nil {
		return Manifest{}, err
	}
	return w.manifest, w.archive.finish(w.manifest)
}

// copySnapshot adds the tables, and the documents that are not among the ascending ids of copied.
func (w *writer) copySnapshot(ctx context.Context, r dal.Reader, copied []form.DocumentID) error {
	w.manifest.At = time.Now().UTC()
	dump, err := r.Dump(ctx)
	if err != nil {
		return err
	}
	err = eachDocument(ctx, r, func(d *document.Document) error {
		passed, found := slices.BinarySearch(copied, d.ID)
		w.manifest.Deleted, copied = append(w.manifest.Deleted, copied[:passed]...), copied[passed:]
		if found {
			copied = copied[1:]
			return nil
		}
		err := w.copyDocument(ctx, d)
		if errors.Is(err, ErrMissing) && w.AllowMissing {
			w.manifest.Missing = append(w.manifest.Missing, d.ID)
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	w.manifest.Deleted = append(w.manifest.Deleted, copied...)
	return dump.Read(ctx, func(chunk dal.Chunk) error {
		w.chunks++
		w.manifest.Rows += int64(len(chunk.Rows))
		w.Progress(w.manifest.Counts)
		return w.archive.addJSON(fmt.Sprintf("%s%06d-%s.json", tablesFolder, w.chunks, chunk.Table), chunk)
	})
}

func eachDocument(ctx context.Context, r dal.Reader, visit func(*document.Document) error) error {
	for after := form.DocumentID(0); ; {
		documents, err := r.StoredDocuments(ctx, after)
		if err != nil || len(documents) == 0 {
			return err
		}
		for _, d := range documents {
			if err := visit(d); err != nil {
				return fmt.Errorf("the document %s: %w", d.ID, err)
			}
			after = d.ID
		}
	}
}

func (w *writer) copyDocument(ctx context.Context, d *document.Document) error {
	content, err := w.blobs.Open(ctx, d.Key)
	if errors.Is(err, blob.ErrNotFound) {
		return ErrMissing
	}
	if err != nil {
		return err
	}
	defer content.Close()
	file, err := w.archive.create(documentsFolder+d.ID.String()+"/"+d.Key, d.Size)
	if err != nil {
		return err
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, hash, meter{&w.manifest.Counts, w.Progress}), cancellable{ctx, content})
	if err == nil && hex.EncodeToString(hash.Sum(nil)) != d.SHA256 {
		return errors.New("its content in the document store is not what was uploaded")
	}
	w.manifest.Documents++
	return err
}

// meter counts the bytes of documents as they pass.
type meter struct {
	counts   *Counts
	progress func(Counts)
}

func (m meter) Write(p []byte) (int, error) {
	m.counts.DocumentBytes += int64(len(p))
	m.progress(*m.counts)
	return len(p), nil
}
