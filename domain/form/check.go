package form

import (
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"countersign/domain/fault"
)

var (
	keyPattern       = regexp.MustCompile(`\A[A-Za-z][A-Za-z0-9_]*\z`)
	mediaTypePattern = regexp.MustCompile(`\A(\*/\*|[\w.+-]+/(\*|[\w.+-]+))\z`)
)

// Check lists what is unsound in the spec itself or past a limit, at paths such as
// attachments.0.fields.2.scale.
func (s *Spec) Check() fault.Problems {
	var c checker
	if len(s.Attachments) > MaxAttachments {
		c.Add("attachments", "a form may have at most %d attachments", MaxAttachments)
	}
	keys := map[string]bool{}
	for i, a := range s.Attachments {
		at := fmt.Sprintf("attachments.%d", i)
		c.key(at, a.Key, keys)
		c.files(at, a.Files)
		if a.Kind == Table {
			c.table(at, a)
		}
	}
	return c.Problems
}

type checker struct{ fault.Problems }

func (c *checker) key(at, key string, taken map[string]bool) {
	switch at += ".key"; {
	case !keyPattern.MatchString(key):
		c.Add(at, "must be a letter followed by letters, digits and '_'")
	case len(key) > MaxKeyLength:
		c.Add(at, "must have at most %d characters", MaxKeyLength)
	case taken[key]:
		c.Add(at, "the key %q is used twice", key)
	}
	taken[key] = true
}

func (c *checker) table(at string, a *Attachment) {
	if len(a.Fields) == 0 {
		c.Add(at+".fields", "a table needs at least one field")
	}
	if len(a.Fields) > MaxFields {
		c.Add(at+".fields", "a table may have at most %d fields, and this one has %d", MaxFields, len(a.Fields))
	}
	keys, indexes := map[string]bool{}, 0
	for i, f := range a.Fields {
		at := fmt.Sprintf("%s.fields.%d", at, i)
		c.key(at, f.Key, keys)
		c.field(at, f)
		if f.Index {
			if indexes++; indexes == MaxIndexes+1 {
				c.Add(at+".index", "a table may have at most %d indexed fields", MaxIndexes)
			}
		}
	}
}

func (c *checker) field(at string, f *Field) {
	if f.Many && !slices.Contains([]FieldType{TypeChoice, TypeUser, TypeDocument}, f.Type) {
		c.Add(at+".many", "only choice, user and document fields can hold many values")
	}
	if f.Computed && f.Default != nil {
		c.Add(at+".default", "a computed field cannot have a default")
	}
	if f.Min != nil && f.Max != nil && f.Min.GreaterThan(*f.Max) {
		c.Add(at+".max", "must not be less than min")
	}
	if f.Type == TypeText && (f.MaxLength < 1 || f.MaxLength > MaxTextLength) {
		c.Add(at+".maxLength", "must be from 1 to %d", MaxTextLength)
	}
	if f.Type == TypeDecimal && (f.Scale < 0 || f.Scale > MaxDigits) {
		c.Add(at+".scale", "must be from 0 to %d", MaxDigits)
	}
	if f.Type == TypeDocument && f.Default != nil {
		c.Add(at+".default", "a document field cannot have a default")
	}
	if f.Type == TypeChoice {
		c.options(at+".options", f.Options)
	}
	c.files(at, f.Files)
}

func (c *checker) options(at string, options []Option) {
	if len(options) == 0 || len(options) > MaxOptions {
		c.Add(at, "a choice needs from 1 to %d options", MaxOptions)
	}
	taken := map[string]bool{}
	for i, option := range options {
		switch at := fmt.Sprintf("%s.%d", at, i); {
		case blank(option.Value) || !storable(option.Value):
			c.Add(at, "must be text that is not blank")
		case utf8.RuneCountInString(option.Value) > MaxOptionLength:
			c.Add(at, "must have at most %d characters", MaxOptionLength)
		case taken[option.Value]:
			c.Add(at, "the option %q is listed twice", option.Value)
		}
		taken[option.Value] = true
	}
}

func (c *checker) files(at string, files Files) {
	if files.MaxSize < 0 {
		c.Add(at+".maxSize", "must not be negative")
	}
	for i, accepted := range files.Accept {
		if !mediaTypePattern.MatchString(accepted) {
			c.Add(fmt.Sprintf("%s.accept.%d", at, i), "must be a media type, such as application/pdf or image/*")
		}
	}
}
