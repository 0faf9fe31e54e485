package dal

import (
	"context"

	"countersign/domain/flow"
	"countersign/domain/form"
)

// Upload returns what a command needs to know of a stored document, or nil if there is none.
func (r Reader) Upload(ctx context.Context, id form.DocumentID) (*flow.Document, error) {
	documents, err := r.Documents(ctx, []form.DocumentID{id})
	stored := documents[id]
	if stored == nil {
		return nil, err
	}
	upload := &flow.Document{
		Document: form.Document{ContentType: stored.ContentType, Size: stored.Size},
		Uploader: stored.UploadedBy,
	}
	if !stored.Attached() {
		return upload, nil
	}
	uses, err := r.DocumentUses(ctx, id)
	if len(uses) > 0 {
		upload.Instance = flow.InstanceID(uses[0].Instance)
	}
	return upload, err
}
