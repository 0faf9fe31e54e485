package backup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"countersign/dal"
	"countersign/dal/blob"
	"countersign/domain/document"
	"countersign/domain/form"
)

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

// copyDocument adds what the store has of a document, unless the archive has it already. If that is
// not what was uploaded, loss says why.
func (w *writer) copyDocument(ctx context.Context, d *document.Document) (loss string, err error) {
	if loss, done := w.copied[d.ID]; done {
		return loss, nil
	}
	content, err := w.blobs.Open(ctx, d.Key)
	if err != nil {
		return w.unreadable(ctx, err)
	}
	defer content.Close()
	file, err := w.archive.create(documentsFolder+d.ID.String()+"/"+d.Key, d.Size)
	if err != nil {
		return "", err
	}
	source, hash := &padded{content: content}, sha256.New()
	_, err = io.CopyN(io.MultiWriter(file, hash, meter{&w.manifest.Counts, w.progress}), cancellable{ctx, source}, d.Size)
	switch {
	case err != nil, hex.EncodeToString(hash.Sum(nil)) == d.SHA256:
	case source.err == nil, errors.Is(source.err, io.EOF):
		loss = "its content is not what was uploaded"
	default:
		loss, err = w.unreadable(ctx, source.err)
	}
	w.manifest.Documents++
	w.copied[d.ID] = loss
	return loss, err
}

// unreadable tells one document's trouble, which is a loss, from an outage, which ends the backup.
func (w *writer) unreadable(ctx context.Context, cause error) (loss string, err error) {
	if errors.Is(cause, blob.ErrNotFound) {
		return "its content is not in the document store", nil
	}
	return "its content cannot be read: " + cause.Error(), w.blobs.Ping(ctx)
}

// padded goes on with zeros once its content ends or fails, as the size of a file in an archive is
// written before the file.
type padded struct {
	content io.Reader
	err     error
}

func (p *padded) Read(buffer []byte) (n int, _ error) {
	if p.err != nil {
		clear(buffer)
		return len(buffer), nil
	}
	n, p.err = p.content.Read(buffer)
	return n, nil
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
