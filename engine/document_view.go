package engine

import (
	"maps"
	"slices"
	"sync"

	"countersign/domain/document"
	"countersign/domain/flow"
	"countersign/domain/form"
)

// Document is a document that a view's user may read.
type Document struct {
	*document.Document
	view *View
}

// View returns the view through which the document was read.
func (d *Document) View() *View { return d.view }

// documentLoaders is a view's share of the documents.
type documentLoaders struct {
	stored loader[form.DocumentID, *document.Document]
	// expected holds the ids that a page refers to, apart from those in its instances' data.
	expected sync.Map
}

// expect has the next query for a document bring these too.
func (l *documentLoaders) expect(lists ...[]form.DocumentID) {
	for _, id := range slices.Concat(lists...) {
		l.expected.Store(id, nil)
	}
}

func (v *View) expectedDocuments() (ids []form.DocumentID) {
	for id := range v.documents.expected.Range {
		ids = append(ids, id.(form.DocumentID))
	}
	for _, data := range v.data.all() {
		if !data.IsZero() {
			ids = append(ids, data.Documents(data.Spec().All())...)
		}
	}
	return ids
}

// loadDocuments returns those of the documents that exist, in order. The caller has authorized them.
func (v *View) loadDocuments(ids ...form.DocumentID) ([]*Document, error) {
	fetch := func(ids []form.DocumentID) (map[form.DocumentID]*document.Document, error) {
		return v.engine.db.Documents(v.ctx, ids)
	}
	v.documents.expect(ids)
	var found []*Document
	for _, id := range ids {
		stored, err := v.documents.stored.load(id, v.expectedDocuments, fetch)
		if err != nil {
			return nil, err
		}
		if stored != nil {
			found = append(found, &Document{Document: stored, view: v})
		}
	}
	return found, nil
}

// Document returns a document that the viewer uploaded or sees in a place where it has been attached,
// and otherwise nil.
func (v *View) Document(id form.DocumentID) (*Document, error) {
	found, err := v.loadDocuments(id)
	if len(found) == 0 {
		return nil, err
	}
	if found[0].UploadedBy == v.caller.User {
		return found[0], nil
	}
	uses, err := v.engine.db.DocumentUses(v.ctx, id)
	for _, use := range uses {
		sees, err := v.seesUse(use)
		if err != nil {
			return nil, err
		}
		if sees {
			return found[0], nil
		}
	}
	return nil, err
}

func (v *View) seesUse(use document.Use) (bool, error) {
	if use.IsTemplate() {
		return true, nil
	}
	instance, err := v.instance(flow.InstanceID(use.Instance))
	if instance == nil {
		return false, err
	}
	if sees, err := instance.Rules().SeesDocument(use.Path); !sees || err != nil {
		return false, err
	}
	if all, err := instance.readsAll(); all || err != nil {
		return all, err
	}
	// A document that has been replaced is part of the log.
	current, err := instance.Documents(use.Path)
	return slices.ContainsFunc(current, func(d *Document) bool { return d.ID == use.Document }), err
}

// Templates returns the blank forms and instructions of an attachment, which every user may read.
func (v *View) Templates(version *Version, attachment string) ([]*Document, error) {
	v.documents.expect(slices.Collect(maps.Values(version.Templates))...)
	return v.loadDocuments(version.Templates[attachment]...)
}

// Documents returns the documents that the viewer sees in the data: those within a path, or all of
// them if it is empty.
func (i *Instance) Documents(within form.Path) ([]*Document, error) {
	data, hidden, err := i.dataAndHidden()
	if err != nil {
		return nil, err
	}
	visible := data.Spec().Without(data.Spec().All(), hidden)
	if within != "" {
		visible = visible.Intersect(form.Paths{within})
	}
	return i.view.loadDocuments(data.Documents(visible)...)
}

// AttachedDocuments returns the documents that came with the entry's comment, and then those on
// either side of the changes that the viewer sees.
func (e *LogEntry) AttachedDocuments() ([]*Document, error) {
	changed := slices.DeleteFunc(e.Changes.Documents(), func(id form.DocumentID) bool { return slices.Contains(e.Documents, id) })
	return e.view.loadDocuments(slices.Concat(e.Documents, changed)...)
}
