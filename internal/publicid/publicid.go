// Package publicid writes and reads the ids that clients see: a prefix for the type, then the
// numbers that the thing is stored under. An id that does not parse reads as zero, which names nothing.
package publicid

import (
	"strconv"
	"strings"

	"countersign/domain/flow"
	"countersign/domain/form"
)

// Prefix says what type of thing an id names.
type Prefix string

// The prefix of each type. A unit's id ends in its key, and a document's is written by [form.DocumentID].
const (
	InstancePrefix    Prefix = "ins"
	ItemPrefix        Prefix = "itm"
	RunPrefix         Prefix = "run"
	LogEntryPrefix    Prefix = "log"
	DocumentPrefix    Prefix = "doc"
	InboxCountsPrefix Prefix = "cnt"

	UserPrefix       Prefix = "usr"
	TokenPrefix      Prefix = "tok"
	DepartmentPrefix Prefix = "dep"
	PositionPrefix   Prefix = "pos"
	RolePrefix       Prefix = "rol"
	GroupPrefix      Prefix = "grp"

	WorkflowPrefix   Prefix = "wfl"
	DefinitionPrefix Prefix = "def"
	StepPrefix       Prefix = "stp"
	AttachmentPrefix Prefix = "att"
	FieldPrefix      Prefix = "fld"

	EndpointPrefix Prefix = "ept"
	WebhookPrefix  Prefix = "whk"
	EnginePrefix   Prefix = "eng"
	DeliveryPrefix Prefix = "dlv"
)

// PrefixOf returns the prefix of id.
func PrefixOf(id string) Prefix {
	prefix, _, _ := strings.Cut(id, "_")
	return Prefix(prefix)
}

// Format returns the id with these numbers.
func (p Prefix) Format(numbers ...int64) string {
	id := append(make([]byte, 0, 32), p...)
	for _, number := range numbers {
		id = strconv.AppendInt(append(id, '_'), number, 10)
	}
	return string(id)
}

// Parse returns the number in an id of one number, or zero.
func (p Prefix) Parse(id string) int64 {
	_, digits, _ := strings.Cut(id, "_")
	number, _ := strconv.ParseInt(digits, 10, 64)
	if number < 0 || p.Format(number) != id {
		return 0
	}
	return number
}

// parsePair returns the numbers in an id of two numbers, or zeros.
func (p Prefix) parsePair(id string) (outer int64, inner int) {
	cut := max(0, strings.LastIndexByte(id, '_'))
	outer = p.Parse(id[:cut])
	number, _ := strconv.ParseInt(strings.TrimPrefix(id[cut:], "_"), 10, 32)
	if outer == 0 || number < 0 || p.Format(outer, number) != id {
		return 0, 0
	}
	return outer, int(number)
}

// Instance returns the id of an instance.
func Instance(id flow.InstanceID) string { return InstancePrefix.Format(int64(id)) }

// ParseInstance is the inverse of [Instance].
func ParseInstance(id string) flow.InstanceID { return flow.InstanceID(InstancePrefix.Parse(id)) }

// Item returns the id of a work item.
func Item(id flow.ItemID) string { return ItemPrefix.Format(int64(id.Instance), int64(id.No)) }

// ParseItem is the inverse of [Item].
func ParseItem(id string) flow.ItemID {
	instance, no := ItemPrefix.parsePair(id)
	return flow.ItemID{Instance: flow.InstanceID(instance), No: no}
}

// Run returns the id of a step run.
func Run(id flow.RunID) string { return RunPrefix.Format(int64(id.Instance), int64(id.No)) }

// ParseRun is the inverse of [Run].
func ParseRun(id string) flow.RunID {
	instance, no := RunPrefix.parsePair(id)
	return flow.RunID{Instance: flow.InstanceID(instance), No: no}
}

// ParseDocument is the inverse of [form.DocumentID.String].
func ParseDocument(id string) form.DocumentID { return form.DocumentID(DocumentPrefix.Parse(id)) }
