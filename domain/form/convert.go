package form

import (
	"errors"

	"countersign/domain/fault"
	"countersign/domain/org"
)

// Convert returns the data under another version's spec. New fields get their defaults. It is
// INVALID if a value that someone entered has no place there or does not fit, so nothing is lost.
// The caller computes fields and checks what is required afterwards.
func (d Data) Convert(to *Spec) (Data, error) {
	converted := to.New()
	var problems fault.Problems
	for i, from := range d.spec.Attachments {
		rows, target := d.tables[i], to.index(from.Key)
		if target >= 0 && to.Attachments[target].Kind == from.Kind && to.Attachments[target].Many == from.Many {
			converted.tables[target] = convertRows(from, to.Attachments[target], rows, &problems)
		} else if !from.empty(rows) {
			problems.Add(from.Key, "has data, but the new version has no such attachment, or one of another kind")
		}
	}
	if len(problems) > 0 {
		return Data{}, refusal(fault.Invalid, problems)
	}
	return converted, nil
}

func convertRows(from, to *Attachment, rows []Row, problems *fault.Problems) []Row {
	converted := make([]Row, len(rows))
	for position, row := range rows {
		converted[position] = to.newRow(row.ID)
	}
	for i, f := range from.Columns() {
		column := to.columnIndex(f.Key)
		for position, row := range rows {
			if column < 0 {
				if row.Values[i] != nil && !f.Computed {
					problems.Add(from.cellPath(position, f), "has a value, but the new version has no such field")
				}
				continue
			}
			target := to.Columns()[column]
			value, err := target.adopt(f.Type, row.Values[i])
			if err == nil {
				converted[position].Values[column] = value
			} else if !target.Computed {
				problems.Add(from.cellPath(position, f), "in the new version %v", err)
			}
		}
	}
	return converted
}

// adopt reads a value that a field of some type held.
func (f *Field) adopt(from FieldType, value Value) (Value, error) {
	if value == nil {
		return nil, nil
	}
	if f.Type != from && (f.Type.refers() || from.refers()) {
		return nil, errors.New("is of another type")
	}
	if list, isList := value.([]Value); isList && !f.Many && len(list) == 1 {
		value = list[0]
	} else if !isList && f.Many {
		value = []Value{value}
	}
	return f.Read(value, settled{})
}

// refers reports whether values of the type stand for something outside the form.
func (t FieldType) refers() bool { return t == TypeUser || t == TypeDepartment || t == TypeDocument }

// settled is the directory for values that were looked up when they were entered.
type settled struct{}

func (settled) UserID(string) (org.UserID, bool)        { return 0, false }
func (settled) DepartmentKey(key string) (string, bool) { return key, true }
