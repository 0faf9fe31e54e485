package definition

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"countersign/domain/fault"
	"countersign/domain/form"
)

// shape is the keys that one kind of mapping may have.
type shape struct {
	noun string
	keys []string
}

func shapeOf(noun string, keys ...string) shape {
	return shape{noun: noun, keys: strings.Fields(strings.Join(keys, " "))}
}

// anyOf returns the shape of a mapping whose type is in doubt, so that its keys are not blamed too.
func anyOf[T comparable](noun string, shapes map[T]shape) shape {
	union := shape{noun: noun}
	for _, s := range shapes {
		union.keys = append(union.keys, s.keys...)
	}
	slices.Sort(union.keys)
	return union
}

const (
	stepKeys       = "id type name description when"
	rejectableKeys = stepKeys + " onReject returnTo"
	peopleKeys     = rejectableKeys + " assignees hide show"
	seatingKeys    = peopleKeys + " rule sequential allowSelf except fallback whenEmpty reviews deadline" +
		" allow delegates requireComment edit require"
	attachmentKeys = "key type label required"
	fieldKeys      = attachmentKeys + " help default index compute"
)

var (
	workflowShape = shapeOf("a definition", "$schema key name description category title summary lifetime",
		"supervisors withdraw skipRepeats callers start private attachments checks steps")
	startShape    = shapeOf("start", "by onBehalf edit hide")
	checkShape    = shapeOf("a check", "assert path message")
	branchShape   = shapeOf("a branch", "name when steps")
	deadlineShape = shapeOf("a deadline", "after remindEvery then")
	optionShape   = shapeOf("an option", "value label")
	selectorShape = shapeOf("a selector", "user department position role group direct nearest",
		"manager managers until head of field decidedBy")

	stepShapes = map[StepType]shape{
		Approval:   shapeOf("an approval step", seatingKeys, "need veto"),
		Task:       shapeOf("a task step", seatingKeys),
		Notice:     shapeOf("a notice step", peopleKeys),
		Choice:     shapeOf("a choice step", rejectableKeys, "branches"),
		Parallel:   shapeOf("a parallel step", rejectableKeys, "branches join"),
		Subprocess: shapeOf("a subprocess step", rejectableKeys, "workflow engine input output reviews"),
		Service:    shapeOf("a service step", rejectableKeys, "endpoint input output reviews attempts"),
		Wait:       shapeOf("a wait step", rejectableKeys, "for until message from timeout output"),
		Goto:       shapeOf("a goto step", stepKeys, "to"),
		End:        shapeOf("an end step", stepKeys, "outcome"),
	}
	attachmentShapes = map[form.Kind]shape{
		form.Table:     shapeOf("a table", attachmentKeys, "many fields"),
		form.Documents: shapeOf("a documents attachment", attachmentKeys, "accept maxSize templates"),
	}
	fieldShapes = map[form.FieldType]shape{
		form.TypeText:       shapeOf("a text field", fieldKeys, "maxLength pattern multiline"),
		form.TypeInteger:    shapeOf("an integer field", fieldKeys, "min max"),
		form.TypeDecimal:    shapeOf("a decimal field", fieldKeys, "min max scale"),
		form.TypeBoolean:    shapeOf("a boolean field", fieldKeys),
		form.TypeDate:       shapeOf("a date field", fieldKeys),
		form.TypeDateTime:   shapeOf("a datetime field", fieldKeys),
		form.TypeChoice:     shapeOf("a choice field", fieldKeys, "options many"),
		form.TypeUser:       shapeOf("a user field", fieldKeys, "from many"),
		form.TypeDepartment: shapeOf("a department field", fieldKeys),
		form.TypeDocument:   shapeOf("a document field", fieldKeys, "accept maxSize many"),
	}
)

// words is what one key may be set to.
type words[T any] map[string]T

// lowerCase spells constants as a definition does.
func lowerCase[T ~string](values ...T) words[T] {
	spelled := make(words[T], len(values))
	for _, value := range values {
		spelled[strings.ToLower(string(value))] = value
	}
	return spelled
}

var (
	withdrawWords  = words[Withdraw]{"always": WithdrawAlways, "untilApproved": WithdrawUntilApproved, "never": WithdrawNever}
	onRejectWords  = lowerCase(OnRejectReject, OnRejectContinue, OnRejectReturn)
	whenEmptyWords = lowerCase(EmptyStall, EmptyApprove, EmptyReject)
	overdueWords   = lowerCase(ThenRemind, ThenEscalate, ThenApprove, ThenReject)
	ruleWords      = map[StepType]words[Rule]{
		Approval: lowerCase(RuleAll, RuleAny, RuleFirst, RuleVote),
		Task:     lowerCase(RuleAll, RuleAny),
	}
	outcomeWords  = words[bool]{"approved": true, "rejected": false}
	selectorWords = words[SelectorKind]{"everyone": SelectEveryone, "initiator": SelectInitiator}
	allowWords    = words[Actions]{"return": ActionReturn, "transfer": ActionTransfer, "addSigners": ActionAddSigners, "recall": ActionRecall}
	commentWords  = words[Actions]{"approve": ActionApprove, "reject": ActionReject, "return": ActionReturn}
)

// read returns omitted if n is absent, and the zero value if it is none of the words.
func (w words[T]) read(n *node, omitted T) T {
	if !n.given() {
		return omitted
	}
	return parsed(n, func(text string) (T, error) {
		value, ok := w[text]
		if !ok {
			known := slices.Sorted(maps.Keys(w))
			return value, fmt.Errorf("must be one of %s%s", strings.Join(known, ", "), fault.DidYouMean(text, known))
		}
		return value, nil
	})
}

// typed reads a mapping whose keys depend on its type, which is required if omitted is zero.
func typed[T ~string](n *node, noun string, shapes map[T]shape, omitted T) (kind T) {
	if n.isMapping() {
		if omitted == "" {
			n.get("type").required()
		}
		kind = lowerCase(slices.Collect(maps.Keys(shapes))...).read(n.get("type"), omitted)
	}
	s, known := shapes[kind]
	if !known {
		s = anyOf(noun, shapes)
	}
	n.object(s)
	return kind
}

// syntax returns a parser of names.
func syntax(pattern, complaint string) func(string) (string, error) {
	compiled := regexp.MustCompile(pattern)
	return func(text string) (string, error) {
		switch {
		case !compiled.MatchString(text):
			return "", errors.New(complaint)
		case len(text) > MaxKeyLength:
			return "", fmt.Errorf("must have at most %d characters", MaxKeyLength)
		}
		return text, nil
	}
}

var (
	parseKey    = syntax(`^[a-z0-9-]+$`, "must be lower-case letters, digits and '-'")
	parseStepID = syntax(`^[A-Za-z]\w*$`, "must be a letter followed by letters, digits and '_'")
	parseName   = syntax(`^\S(.*\S)?$`, "must be a name on one line, without spaces around it")
)
