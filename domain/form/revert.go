package form

import (
	"slices"

	"countersign/domain/org"
)

// Revert returns the data as it was before some changes, oldest first: the inverse of [Diff]. Changes
// from before a migration are skipped where they no longer fit the spec.
func (d Data) Revert(changes Changes) Data {
	for i, a := range d.spec.Attachments {
		if slices.ContainsFunc(changes, func(change Change) bool { return Path(a.Key).Covers(change.Path) }) {
			d = d.withRows(i, a.revert(d.tables[i], changes))
		}
	}
	return d
}

func (a *Attachment) revert(rows []Row, changes Changes) []Row {
	columns, order, byID := a.Columns(), rowIDs(rows), map[string]Row{}
	for _, row := range rows {
		byID[row.ID.String()] = Row{ID: row.ID, Values: slices.Clone(row.Values)}
	}
	find := func(id string) Row {
		if _, ok := byID[id]; !ok {
			byID[id] = Row{ID: parseRowID(id), Values: make([]Value, len(columns))}
		}
		return byID[id]
	}
	for _, change := range slices.Backward(changes) {
		key, field := change.Path.Split()
		if key != a.Key {
			continue
		}
		if column := a.columnIndex(field); column >= 0 {
			if value, err := columns[column].decode(change.Type, change.Before); err == nil {
				find(change.RowID.String()).Values[column] = value
			}
		} else if a.Many && change.Type == "" {
			order, _ = change.Before.([]any)
		}
	}
	var reverted []Row
	for _, id := range distinct[string](entries(order)) {
		reverted = append(reverted, find(id))
	}
	return reverted
}

// decode is the inverse of [encode], for a value that a field of the given type held.
func (f *Field) decode(was FieldType, encoded any) (Value, error) {
	var value func(any) any
	value = func(encoded any) any {
		if list, ok := encoded.([]any); ok {
			return mapList(list, value)
		}
		if id, err := readNumber(encoded); err == nil && was == TypeUser {
			return org.UserID(id.IntPart())
		}
		return encoded
	}
	return f.adopt(was, value(encoded))
}
