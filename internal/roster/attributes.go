package roster

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"countersign/domain/org"
	"countersign/internal/spreadsheet"
)

// attributeHeading matches "attributes.limit" and "attributes.costCentre (text)".
var attributeHeading = regexp.MustCompile(`(?i)^attributes?[\s._:]+(.+?)\s*(?:\((text|number|boolean|date)\))?$`)

var booleans = map[string]bool{"true": true, "yes": true, "false": false, "no": false}

// attributeColumn holds one attribute, of one kind in every row.
type attributeColumn struct {
	name string
	// kind is text, number, boolean or date.
	kind   string
	column int
	// style is how the column writes its numbers, if they show it.
	style *numberStyle
	// order is how it writes its dates, if they show it.
	order dateOrder
}

func readAttributeColumn(t *table, column int, directory *org.Directory) (attributeColumn, bool) {
	match := attributeHeading.FindStringSubmatch(t.Header.Cells[column])
	if match == nil {
		return attributeColumn{}, false
	}
	attribute := attributeColumn{name: match[1], kind: strings.ToLower(match[2]), column: column}
	// A table with more is refused, and is not worth a search for each.
	if len(t.columns) > len(peopleHeadings)+org.MaxAttributes {
		return attribute, true
	}
	attribute.name = attributeName(attribute.name, directory)
	if attribute.kind == "" {
		attribute.kind = kindOf(t.Rows, column)
	}
	switch attribute.kind {
	case "number":
		attribute.style = styleOf(t.Rows, column)
	case "date":
		attribute.order = orderOf(t.Rows, column)
	}
	return attribute, true
}

// attributeName undoes the capitals of a heading, as expressions must spell an attribute exactly.
func attributeName(written string, directory *org.Directory) string {
	for user := range directory.Users() {
		for existing := range user.Attributes {
			if strings.EqualFold(existing, written) {
				return existing
			}
		}
	}
	if written == strings.ToUpper(written) {
		return strings.ToLower(written)
	}
	_, size := utf8.DecodeRuneInString(written)
	return strings.ToLower(written[:size]) + written[size:]
}

// kindOf takes one number as proof of a column of numbers, so that a slip among spending limits is
// reported rather than turning them all into text. The same goes for dates.
func kindOf(rows []spreadsheet.Row, column int) string {
	some := func(test func(string) bool) bool {
		return slices.ContainsFunc(rows, func(row spreadsheet.Row) bool { return test(row.Cell(column)) })
	}
	switch {
	case some(func(text string) bool { return numeric.MatchString(text) && !date.MatchString(text) }):
		return "number"
	case some(date.MatchString):
		return "date"
	case some(func(text string) bool { _, ok := booleans[strings.ToLower(text)]; return !ok && text != "" }):
		return "text"
	default:
		return "boolean"
	}
}

func (a attributeColumn) field() field { return field("attributes." + a.name) }

// read returns the attribute's value in a row; nil if the cell is blank or wrong.
func (a attributeColumn) read(r row) any {
	text := r.Cell(a.column)
	switch {
	case text == "":
		return nil
	case a.kind == "text":
		return text
	case a.kind == "boolean":
		if value, ok := booleans[strings.ToLower(text)]; ok {
			return value
		}
		r.refuse(a.field(), "%q is not true, false, yes or no", text)
		return nil
	}
	read := a.number
	if a.kind == "date" {
		read = a.date
	}
	value, err := read(r, text)
	if err != nil {
		r.refuse(a.field(), `%q %v; if the column is text, head it "%s (text)"`, text, err, a.field())
		return nil
	}
	return value
}

func (a attributeColumn) number(r row, text string) (any, error) {
	if exact, ok := r.Numbers[a.column]; ok && !leadingZero.MatchString(text) && !date.MatchString(text) {
		return json.Number(exact), nil
	}
	return readNumber(text, a.style)
}

// date returns text, in the one spelling that expressions read as a date.
func (a attributeColumn) date(r row, text string) (any, error) {
	day, err := readDate(text, a.order)
	if exact, ok := r.Numbers[a.column]; ok {
		day, err = r.table.Date(exact)
	}
	return day.Format(time.DateOnly), err
}
