package bpmn

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// assignment is whom a file gives a task to, as it writes them.
type assignment struct {
	// kind is the key of our selector.
	kind, text string
}

func (im *importer) initiatorVariable() string {
	return cmp.Or(im.process.child("startEvent").setting("initiator"), "initiator")
}

// assign says who is asked in a step, and how their answers add up.
func (im *importer) assign(v *vertex) {
	e, s := v.source, v.step
	loop := e.child("multiInstanceLoopCharacteristics")
	assignments := im.assignments(e)
	if loop != nil {
		list := cmp.Or(loop.setting("collection"), loop.extension("loopCharacteristics").attribute("inputCollection"), loop.child("loopDataInputRef").content())
		if variable, _ := unwrap(list); isVariable(variable) {
			list = "${" + variable + "}"
		}
		assignments = slices.DeleteFunc([]assignment{{"users", list}}, func(a assignment) bool { return a.text == "" })
	}
	s.set("assignees", im.selectors(e, s, assignments))

	switch {
	case loop != nil:
		s.set("rule", im.unbound(e, s, "say how many must agree: all, any or, in an approval, first or vote%s",
			suffix("; the file ends it when ", quoted(loop.child("completionCondition").content()))))
		s.set("sequential", loop.attribute("isSequential") == "true")
	case len(assignments) == 1 && assignments[0].kind == "user":
	case s.kind == "approval":
		// Whichever candidate claims the task decides it, either way.
		s.set("rule", "first")
	default:
		s.set("rule", "any")
	}
	im.readDueDate(e, s)
}

func (im *importer) readDueDate(e *element, s *step) {
	due := cmp.Or(e.setting("dueDate"), e.extension("taskSchedule").attribute("dueDate"))
	if after, ok := translateDuration(due); ok && s.get("deadline") == nil {
		s.set("deadline", object{{"after", after}})
	} else if due != "" {
		im.note(e, "its due date %s is left out; give the step a deadline", quoted(due))
	}
}

// assignments takes the most exact that the file has: an assignee, candidates, resources, a lane.
func (im *importer) assignments(e *element) []assignment {
	setting := func(name string) string {
		return cmp.Or(e.setting(name), e.extension("assignmentDefinition").attribute(name))
	}
	if assignee := setting("assignee"); assignee != "" {
		return []assignment{{"user", assignee}}
	}
	found := slices.Concat(listed("users", setting("candidateUsers")), listed("group", setting("candidateGroups")))
	engineNamed := len(found) > 0
	for _, role := range e.all("humanPerformer", "potentialOwner", "performer") {
		text := role.child("resourceAssignmentExpression").child("formalExpression", "expression").content()
		switch resource := im.byID[unprefixed(role.child("resourceRef").content())].name(); {
		case text != "" && role.tag() == "potentialOwner":
			found = append(found, listed("group", text)...)
		case text != "":
			return listed("user", text)
		case resource != "" && !engineNamed:
			found = append(found, assignment{"role", unitKey(resource)})
		}
	}
	for scope := e; len(found) == 0 && scope != nil; scope = scope.parent {
		if lane := im.lanes[scope]; lane != "" {
			found = append(found, assignment{"role", unitKey(lane)})
		}
	}
	return found
}

var qualified = regexp.MustCompile(`^(user|group)\((.*)\)$`)

// listed reads a list such as "sales, user(bob)". An expression stays whole.
func listed(kind, text string) (assignments []assignment) {
	if _, isExpression := unwrap(text); isExpression {
		return []assignment{{kind, text}}
	}
	for entry := range strings.SplitSeq(text, ",") {
		if entry = strings.TrimSpace(entry); qualified.MatchString(entry) {
			match := qualified.FindStringSubmatch(entry)
			assignments = append(assignments, assignment{match[1], strings.TrimSpace(match[2])})
		} else if entry != "" {
			assignments = append(assignments, assignment{kind, entry})
		}
	}
	return assignments
}

func (im *importer) selectors(e *element, s *step, assignments []assignment) (selectors []any) {
	if len(assignments) == 0 {
		return []any{im.unbound(e, s, "say who does this; the file names nobody")}
	}
	for _, a := range assignments {
		variable, isExpression := unwrap(a.text)
		switch kind, f := strings.TrimSuffix(a.kind, "s"), im.form.field(variable); {
		case a.text == "$INITIATOR" || isExpression && variable == im.initiatorVariable():
			selectors = append(selectors, "initiator")
		case !isExpression:
			selectors = append(selectors, object{{kind, a.text}})
			im.report(Named, e, s, fmt.Sprintf("the %s %s must exist, or be replaced by another selector", kind, a.text))
		case kind == "user" && f != nil && f.holdPeople(a.kind == "users"):
			selectors = append(selectors, object{{"field", im.form.path(f)}})
		default:
			selectors = append(selectors, im.unbound(e, s, "say who does this; the file has %s", quoted(a.text)))
		}
	}
	return selectors
}

// starters returns who may start the process, or nil for everyone.
func (im *importer) starters() []any {
	p := im.process
	named := slices.Concat(listed("user", p.setting("candidateStarterUsers")), listed("group", p.setting("candidateStarterGroups")))
	for _, starter := range p.extensions("potentialStarter") {
		named = append(named, listed("group", starter.child("resourceAssignmentExpression").child("formalExpression").content())...)
	}
	if len(named) == 0 {
		return nil
	}
	return im.selectors(p, nil, named)
}
