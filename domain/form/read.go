package form

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"countersign/domain/org"
)

// Directory finds the people and departments that values name.
type Directory interface {
	// UserID finds a user, active or not.
	UserID(username string) (org.UserID, bool)
	// DepartmentKey returns a department's key in its own spelling.
	DepartmentKey(key string) (string, bool)
}

// Read turns a JSON value, or a [Value] such as an expression gives, into a value of the field. What
// does not fit is refused, never rounded or cut. The error completes a sentence that begins with the
// field's path, and never quotes the value, which may be hidden from whoever reads it.
func (f *Field) Read(raw any, directory Directory) (Value, error) {
	if raw == nil {
		return nil, nil
	}
	if !f.Many {
		return f.readOne(raw, directory)
	}
	list, ok := raw.([]any)
	if !ok {
		return nil, errors.New("must be a list")
	}
	if len(list) > MaxListLength {
		return nil, fmt.Errorf("must have at most %d entries", MaxListLength)
	}
	values := make([]Value, len(list))
	seen := make(map[Value]bool, len(list))
	for i, entry := range list {
		value, err := f.readOne(entry, directory)
		if err != nil {
			return nil, fmt.Errorf("entry %d %w", i+1, err)
		}
		if seen[value] {
			return nil, fmt.Errorf("entry %d repeats an earlier one", i+1)
		}
		values[i], seen[value] = value, true
	}
	return listOrNil(values), nil
}

func (f *Field) readOne(raw any, directory Directory) (Value, error) {
	switch f.Type {
	case TypeText:
		return f.readText(raw)
	case TypeInteger:
		return f.readInteger(raw)
	case TypeDecimal:
		return f.readDecimal(raw)
	case TypeBoolean:
		if _, ok := raw.(bool); !ok {
			return nil, errors.New("must be true or false")
		}
		return raw, nil
	case TypeDate:
		return readDate(raw)
	case TypeDateTime:
		return readDateTime(raw)
	case TypeChoice:
		if text, ok := raw.(string); !ok || f.option(text) < 0 {
			return nil, errors.New("must be one of the field's options")
		}
		return raw, nil
	case TypeUser:
		return readNamed(raw, directory.UserID, "must be the username of a known user")
	case TypeDepartment:
		if text, ok := raw.(string); ok {
			if key, ok := directory.DepartmentKey(text); ok {
				return key, nil
			}
		}
		return nil, errors.New("must be the key of a known department")
	case TypeDocument:
		return readNamed(raw, ParseDocumentID, "must be the id of a document")
	}
	return nil, errors.New("has no known type")
}

func (f *Field) option(value string) int {
	return slices.IndexFunc(f.Options, func(o Option) bool { return o.Value == value })
}

func (f *Field) readText(raw any) (Value, error) {
	text, ok := raw.(string)
	switch {
	case !ok:
		return nil, errors.New("must be text")
	case !storable(text):
		return nil, errors.New("must be valid UTF-8 without NUL characters")
	case len(text) > f.MaxLength && utf8.RuneCountInString(text) > f.MaxLength:
		return nil, fmt.Errorf("must have at most %d characters", f.MaxLength)
	case f.Pattern != nil && !f.Pattern.whole.MatchString(text):
		return nil, fmt.Errorf("must match the pattern %s", f.Pattern)
	}
	return raw, nil
}

// storable reports whether every database keeps text as it is.
func storable(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// readNamed reads an id, which is either given as such or found by its name.
func readNamed[ID ~int64](raw any, find func(string) (ID, bool), refusal string) (Value, error) {
	switch raw := raw.(type) {
	case ID:
		return raw, nil
	case string:
		if id, ok := find(raw); ok {
			return id, nil
		}
	}
	return nil, errors.New(refusal)
}

func readDate(raw any) (Value, error) {
	date, ok := raw.(org.Date)
	if text, isText := raw.(string); isText {
		var err error
		date, err = org.ParseDate(text)
		ok = err == nil
	}
	if !ok {
		return nil, errors.New("must be a day of the calendar, written like 2027-03-10")
	}
	return date, checkYear(date.Time())
}

// finerThanNanoseconds finds the digits that time.Parse would drop without a word.
var finerThanNanoseconds = regexp.MustCompile(`[.,]\d{9}0*[1-9]`)

func readDateTime(raw any) (Value, error) {
	moment, ok := raw.(time.Time)
	text, isText := raw.(string)
	if isText {
		var err error
		moment, err = time.Parse(time.RFC3339, text)
		ok = err == nil
	}
	if !ok {
		return nil, errors.New("must be a time with an offset, written like 2027-03-10T09:30:00+01:00")
	}
	if moment.Nanosecond()%int(time.Microsecond) != 0 || finerThanNanoseconds.MatchString(text) {
		return nil, errors.New("must not be finer than a microsecond")
	}
	return moment.UTC(), checkYear(moment.UTC())
}

func checkYear(t time.Time) error {
	if t.Year() < 1 || t.Year() > 9999 {
		return errors.New("must be in the years 1 to 9999")
	}
	return nil
}
