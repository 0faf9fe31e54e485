package definition

import (
	"countersign/domain/expression"
	"countersign/domain/fault"
	"countersign/domain/form"
)

// place is what a path names. Its attachment is nil if the path is absent or wrong.
type place struct {
	path       form.Path
	attachment *form.Attachment
	field      *form.Field
}

// locate finds a path in a form, and complains if it is not there.
func locate(spec *form.Spec, text string, complain func(string, ...any)) place {
	path := form.Path(text)
	if attachment, field, ok := spec.Find(path); ok {
		return place{path, attachment, field}
	}
	known := spec.All().Strings()
	if key, _ := path.Split(); spec.Attachment(key) != nil {
		table := spec.Attachment(key)
		for _, field := range table.Fields {
			known = append(known, string(table.Path(field)))
		}
	}
	complain("there is no attachment or field %s%s", text, fault.DidYouMean(text, known))
	return place{}
}

func (c *compiler) place(n *node) place {
	text, ok := n.scalar()
	if !ok {
		return place{}
	}
	return locate(c.Form, text, n.fail)
}

func (c *compiler) paths(n *node) form.Paths {
	return c.pathsWhere(n, func(*node, place) {})
}

// pathsWhere reads a set of paths, and lets judge object to each. It is nil only if absent.
func (c *compiler) pathsWhere(n *node, judge func(*node, place)) form.Paths {
	if !n.given() {
		return nil
	}
	paths := form.Paths{}
	for _, entry := range n.list() {
		if at := c.place(entry); at.attachment != nil {
			judge(entry, at)
			paths = paths.Union(form.Paths{at.path})
		}
	}
	return paths
}

const hiddenFromEditors = "%s is hidden from the people who would fill it in"

func (c *compiler) editablePaths(n *node, hidden form.Paths) form.Paths {
	return c.pathsWhere(n, func(entry *node, at place) {
		switch {
		case at.field != nil && at.field.Computed:
			entry.refuse("%s is computed, so nobody can edit it", at.path)
		case hidden.Covers(at.path):
			entry.refuse(hiddenFromEditors, at.path)
		}
	})
}

func (c *compiler) requiredPaths(n *node, hidden form.Paths) form.Paths {
	return c.pathsWhere(n, func(entry *node, at place) {
		if hidden.Touches(at.path) {
			entry.refuse(hiddenFromEditors, at.path)
		}
	})
}

// fieldOfType reads the path of a field that a selector takes people or departments from.
func (c *compiler) fieldOfType(n *node, text string, want form.FieldType) form.Path {
	at := locate(c.Form, text, n.fail)
	if at.attachment != nil && (at.field == nil || at.field.Type != want) {
		n.fail("%s is not %s", text, fieldShapes[want].noun)
	}
	return at.path
}

// target returns the type of what the key of an input or output entry writes in a form, or nil.
// written is what the earlier entries write.
func target(spec *form.Spec, entry *node, written *form.Paths) *expression.Type {
	at := locate(spec, entry.name, entry.failKey)
	switch {
	case at.attachment == nil:
		return nil
	case at.field != nil && at.field.Computed:
		entry.refuseKey("is computed, so nothing can write it")
	case at.field != nil && at.attachment.Many:
		entry.refuseKey("is a column; write the whole table %s, as a list of objects", at.attachment.Key)
	case written.Touches(at.path):
		entry.refuseKey("is also written by an earlier entry")
	}
	*written = append(*written, at.path)
	return expression.TypeOf(at.attachment, at.field)
}
