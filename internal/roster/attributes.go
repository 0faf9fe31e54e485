package roster

import (
	"encoding/json"
	"errors"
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
	var held any
	attribute.name, held = findAttribute(attribute.name, directory)
	if attribute.kind == "" {
		attribute.kind = kindOf(t.Rows, column, suggestsDates(attribute.name, held))
	}
	switch attribute.kind {
	case "number":
		attribute.style = styleOf(t.Rows, column)
	case "date":
		attribute.order = orderOf(t.Rows, column)
	}
	return attribute, true
}

// findAttribute undoes the capitals of a heading, as expressions must spell an attribute exactly. It
// also returns a value that someone holds under that name, if anyone does.
func findAttribute(written string, directory *org.Directory) (name string, held any) {
	for user := range directory.Users() {
		for existing, value := range user.Attributes {
			if strings.EqualFold(existing, written) {
				return existing, value
			}
		}
	}
	if written == strings.ToUpper(written) {
		return strings.ToLower(written), nil
	}
	_, size := utf8.DecodeRuneInString(written)
	return strings.ToLower(written[:size]) + written[size:], nil
}

// kindOf takes one number as proof of a column of numbers, so that a slip among spending limits is
// reported rather than turning them all into text. The same goes for dates. A number that could be
// a count of days proves nothing where dates are seen or expected.
func kindOf(rows []spreadsheet.Row, column int, expectDates bool) string {
	some := func(test func(string) bool) bool {
		return slices.ContainsFunc(rows, func(row spreadsheet.Row) bool { return test(row.Cell(column)) })
	}
	expectDates = expectDates || some(date.MatchString)
	dated := func(text string) bool { return date.MatchString(text) || expectDates && dayCount.MatchString(text) }
	switch {
	case some(func(text string) bool { return numeric.MatchString(text) && !dated(text) }):
		return "number"
	case some(dated):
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
		other := "text"
		if errors.Is(err, errDayCount) {
			other = "number"
		}
		r.refuse(a.field(), `%q %v; if it is meant as it stands, head the column "%s (%s)"`, text, err, a.field(), other)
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
	if exact, ok := r.Numbers[a.column]; ok && !dayCount.MatchString(text) {
		day, err = r.table.Date(exact)
	}
	return day.Format(time.DateOnly), err
}
