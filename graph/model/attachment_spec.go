package model

import (
	"github.com/shopspring/decimal"

	"countersign/domain/form"
	"countersign/internal/publicid"
)

type (
	FieldType = form.FieldType
	Option    = form.Option
	// AttachmentSpec is a [TableSpec] or a [DocumentsSpec].
	AttachmentSpec any
)

const (
	attachmentPrefix publicid.Prefix = "att"
	fieldPrefix      publicid.Prefix = "fld"
)

func (b blueprint) Attachments() []AttachmentSpec {
	specs := make([]AttachmentSpec, len(b.version.Form.Attachments))
	for i, attachment := range b.version.Form.Attachments {
		if part := (formPart{b, attachment, i}); attachment.Kind == form.Table {
			specs[i] = &TableSpec{part}
		} else {
			specs[i] = &DocumentsSpec{part}
		}
	}
	return specs
}

// formPart is what every attachment has.
type formPart struct {
	of         blueprint
	attachment *form.Attachment
	index      int
}

func (p formPart) ID() string     { return attachmentPrefix.Format(int64(p.of.version.ID), int64(p.index)) }
func (p formPart) Key() string    { return p.attachment.Key }
func (p formPart) Label() string  { return p.attachment.Label }
func (p formPart) Required() bool { return p.attachment.Required }

// storage returns the names of the SQL table and its columns, to an administrator.
func (p formPart) storage() (table string, columns []string) {
	if stored := p.of.version.Layout[p.attachment.Key]; stored != nil && p.of.view.Viewer().IsAdmin() {
		return stored.Name, stored.Columns
	}
	return "", nil
}

// DocumentsSpec describes a list of documents.
type DocumentsSpec struct{ formPart }

func (d *DocumentsSpec) Accept() []string  { return d.attachment.Accept }
func (d *DocumentsSpec) MaxSize() *float64 { return nullable(float64(d.attachment.MaxSize)) }

// TableSpec describes typed rows.
type TableSpec struct{ formPart }

func (t *TableSpec) Many() bool { return t.attachment.Many }

func (t *TableSpec) TableName() *string {
	table, _ := t.storage()
	return nullable(table)
}

func (t *TableSpec) Fields() []*FieldSpec {
	fields := make([]*FieldSpec, len(t.attachment.Fields))
	for i, field := range t.attachment.Fields {
		fields[i] = &FieldSpec{t.formPart, field, i}
	}
	return fields
}

// FieldSpec describes one column of a table.
type FieldSpec struct {
	table formPart
	field *form.Field
	index int
}

func (f *FieldSpec) ID() string {
	return fieldPrefix.Format(int64(f.table.of.version.ID), int64(f.table.index), int64(f.index))
}

func (f *FieldSpec) Key() string       { return f.field.Key }
func (f *FieldSpec) Label() string     { return f.field.Label }
func (f *FieldSpec) Help() *string     { return nullable(f.field.Help) }
func (f *FieldSpec) Type() FieldType   { return f.field.Type }
func (f *FieldSpec) Required() bool    { return f.field.Required }
func (f *FieldSpec) Computed() bool    { return f.field.Computed }
func (f *FieldSpec) Many() bool        { return f.field.Many }
func (f *FieldSpec) Indexed() bool     { return f.field.Index }
func (f *FieldSpec) MaxLength() *int   { return nullable(f.field.MaxLength) }
func (f *FieldSpec) Multiline() bool   { return f.field.Multiline }
func (f *FieldSpec) Min() *string      { return digitsOf(f.field.Min) }
func (f *FieldSpec) Max() *string      { return digitsOf(f.field.Max) }
func (f *FieldSpec) Options() []Option { return f.field.Options }
func (f *FieldSpec) Restricted() bool  { return f.field.Restricted }
func (f *FieldSpec) Accept() []string  { return f.field.Accept }
func (f *FieldSpec) MaxSize() *float64 { return nullable(float64(f.field.MaxSize)) }

func digitsOf(number *decimal.Decimal) *string {
	if number == nil {
		return nil
	}
	return new(number.String())
}

// Default withholds that of a hidden field, which is its value until someone changes it.
func (f *FieldSpec) Default() (any, error) {
	view, version := f.table.of.view, f.table.of.version
	if f.field.Default != nil && version.Start.Hide.Covers(f.table.attachment.Path(f.field)) {
		if reads, err := view.ReadsSource(version); !reads {
			return nil, err
		}
	}
	return f.field.Render(f.field.Default, view.Directory()), nil
}

func (f *FieldSpec) Pattern() *string {
	if f.field.Pattern == nil {
		return nil
	}
	return new(f.field.Pattern.String())
}

func (f *FieldSpec) Scale() *int {
	if f.field.Type != form.TypeDecimal {
		return nil
	}
	return &f.field.Scale
}

func (f *FieldSpec) ColumnName() *string {
	if _, columns := f.table.storage(); columns != nil {
		return &columns[f.index]
	}
	return nil
}
