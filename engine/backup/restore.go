package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"countersign/dal"
	"countersign/dal/blob"
	"countersign/domain/form"
	"countersign/migrations"
)

// documentFile gives a document's id and key. A key names a file in the store, so it must be plain.
var documentFile = regexp.MustCompile(`\A` + documentsFolder + `(doc_\d+)/([a-z0-9]{2,64})\z`)

// Archive is an archive that has been found whole.
type Archive struct {
	Manifest
	file io.ReadSeeker
}

// Check reads an archive to its end, and refuses it if it is cut, damaged, not an archive, or
// of a newer release.
func Check(ctx context.Context, file io.ReadSeeker) (*Archive, error) {
	archive, last := &Archive{file: file}, ""
	err := walk(ctx, file, func(name string, content io.Reader) error {
		if last = name; name == manifestName {
			return readJSON(content, &archive.Manifest)
		}
		return nil
	})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("the file is cut short, damaged or not a backup: %w", err)
	case last != manifestName:
		return nil, errors.New("the file is not a whole Countersign backup")
	case archive.Layout > layout || archive.Format > migrations.Last():
		return nil, errors.New("cannot read the archive: a newer release has written it")
	}
	return archive, nil
}

// Restore fills an empty database, and a document store. If it fails or is killed, no server starts
// on that database until a restore has been run to its end. Progress is called often.
func (a *Archive) Restore(ctx context.Context, to Stores, progress func(Counts)) error {
	return dal.Restore(ctx, to.Database, to.Data, a.Format, func(load func(dal.Chunk) error) error {
		blobs, err := blob.Open(ctx, to.Documents)
		if err != nil {
			return err
		}
		defer blobs.Close()

		var done Counts
		err = walk(ctx, a.file, func(name string, content io.Reader) error {
			if strings.HasPrefix(name, tablesFolder) {
				var chunk dal.Chunk
				if err := readJSON(content, &chunk); err != nil {
					return err
				}
				done.Rows += int64(len(chunk.Rows))
				progress(done)
				return load(chunk)
			}
			if match := documentFile.FindStringSubmatch(name); match != nil {
				done.Documents++
				return a.restoreDocument(ctx, blobs, match[1], match[2], io.TeeReader(content, meter{&done, progress}))
			}
			return nil
		})
		if err == nil && done != a.Counts {
			return fmt.Errorf("the archive holds %+v, but its manifest says %+v", done, a.Counts)
		}
		return err
	})
}

func (a *Archive) restoreDocument(ctx context.Context, blobs blob.Store, name, key string, content io.Reader) error {
	id, _ := form.ParseDocumentID(name)
	_, deleted := slices.BinarySearch(a.Deleted, id)
	// A damaged copy must neither pass for the document nor replace one that has been mended since.
	if deleted || slices.ContainsFunc(a.Lost, func(loss Loss) bool { return loss.Document == id }) {
		_, err := io.Copy(io.Discard, content)
		return err
	}
	return blobs.Put(ctx, key, content)
}
