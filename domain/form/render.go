package form

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"countersign/domain/org"
)

// Render returns the data as JSON values for a viewer. What is hidden from them is absent.
func (d Data) Render(hidden Paths, directory *org.Directory) map[string]any {
	rendered := make(map[string]any, len(d.tables))
	for i, a := range d.spec.Attachments {
		rows := d.tables[i]
		switch {
		case hidden.Covers(Path(a.Key)):
		case a.Kind == Documents:
			ids, _ := encode(rows[0].Values[0]).([]any)
			rendered[a.Key] = append([]any{}, ids...)
		case a.Many:
			objects := make([]any, len(rows))
			for position, row := range rows {
				objects[position] = a.render(row, hidden, directory)
			}
			rendered[a.Key] = objects
		default:
			rendered[a.Key] = a.render(rows[0], hidden, directory)
		}
	}
	return rendered
}

func (a *Attachment) render(row Row, hidden Paths, directory *org.Directory) map[string]any {
	object := make(map[string]any, len(a.Fields)+1)
	if a.Many {
		object[rowIDKey] = row.ID.String()
	}
	for i, f := range a.Fields {
		if !hidden.coversField(a, f) {
			object[f.Key] = f.Render(row.Values[i], directory)
		}
	}
	return object
}

// Render returns a value of the field as a JSON value.
func (f *Field) Render(value Value, directory *org.Directory) any {
	return present(f.Type, encode(value), directory)
}

// Words returns a value of the field as people read it: a person's name, an option's label.
func (f *Field) Words(value Value, directory *org.Directory) string {
	return f.words(encode(value), directory)
}

// Words returns the value at a path as people read it.
func (d Data) Words(path Path, directory *org.Directory) string {
	a, column := d.spec.column(path)
	if column < 0 {
		return ""
	}
	return a.Columns()[column].Words(d.Value(path), directory)
}

// encode returns a value as the API's JSON has it, except that people stay ids, which outlive a
// change of username. The log and summaries keep values in this form.
func encode(value Value) any {
	switch value := value.(type) {
	case decimal.Decimal:
		return value.StringFixed(-value.Exponent())
	case org.Date:
		return value.String()
	case time.Time:
		return value.Format(time.RFC3339Nano)
	case org.UserID:
		return int64(value)
	case DocumentID:
		return value.String()
	case []Value:
		return mapList(value, encode)
	default:
		return value
	}
}

// present finishes an encoded value for a viewer. It may have been through JSON in between, which
// turns an int64 into a float64 and, within [MaxInteger], loses nothing.
func present(fieldType FieldType, encoded any, directory *org.Directory) any {
	switch encoded := encoded.(type) {
	case []any:
		return mapList(encoded, func(entry any) any { return present(fieldType, entry, directory) })
	case float64:
		return present(fieldType, int64(encoded), directory)
	case int64:
		if fieldType == TypeUser {
			return person(encoded, directory).Username
		}
	}
	return encoded
}

func (f *Field) words(encoded any, directory *org.Directory) string {
	if f.Type == TypeDocument {
		return countDocuments(len(distinct[string](entries(encoded))))
	}
	var words []string
	for entry := range entries(encoded) {
		words = append(words, f.word(entry, directory))
	}
	return strings.Join(words, ", ")
}

func (f *Field) word(encoded any, directory *org.Directory) string {
	switch encoded := encoded.(type) {
	case bool:
		if encoded {
			return "Yes"
		}
		return "No"
	case float64:
		return f.word(int64(encoded), directory)
	case int64:
		if f.Type == TypeUser {
			return person(encoded, directory).Name
		}
	case string:
		if i := f.option(encoded); i >= 0 {
			return f.Options[i].Label
		}
		if f.Type == TypeDepartment {
			if department := directory.Department(encoded); department != nil {
				return department.Name
			}
		}
	}
	return fmt.Sprint(encoded)
}

// person returns a user, or a stand-in if the directory is a moment older than the data.
func person(id int64, directory *org.Directory) *org.User {
	if user := directory.User(org.UserID(id)); user != nil {
		return user
	}
	name := "#" + strconv.FormatInt(id, 10)
	return &org.User{Username: name, Name: name}
}

func countDocuments(count int) string {
	switch count {
	case 0:
		return ""
	case 1:
		return "1 document"
	default:
		return strconv.Itoa(count) + " documents"
	}
}

func mapList(list []any, convert func(any) any) []any {
	converted := make([]any, len(list))
	for i, entry := range list {
		converted[i] = convert(entry)
	}
	return converted
}
