package roster

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"countersign/domain/org"
)

// heldAttributes has each attribute that anyone in a directory holds, with one of its values.
type heldAttributes map[string]any

func attributesIn(directory *org.Directory) heldAttributes {
	held := heldAttributes{}
	for user := range directory.Users() {
		maps.Copy(held, user.Attributes)
	}
	return held
}

// spell undoes the capitals and spaces of a heading, as expressions must spell an attribute exactly.
// Under another spelling a column would make a second attribute, and leave the first as it was.
func (h heldAttributes) spell(written string) string {
	if _, ok := h[written]; ok {
		return written
	}
	for _, name := range slices.Sorted(maps.Keys(h)) {
		if plain(name) == plain(written) {
			return name
		}
	}
	if written == strings.ToUpper(written) {
		written = strings.ToLower(written)
	}
	var name []rune
	for word := range strings.FieldsSeq(written) {
		letters := []rune(word)
		if letters[0] = unicode.ToUpper(letters[0]); name == nil {
			letters[0] = unicode.ToLower(letters[0])
		}
		name = append(name, letters...)
	}
	return string(name)
}
