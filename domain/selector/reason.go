package selector

import (
	"cmp"
	"strconv"
	"strings"

	"countersign/domain/definition"
)

// Reason says in words why a selector picks someone. It names paths, never their values.
func Reason(selector *definition.Selector) string {
	switch selector.Kind {
	case definition.SelectEveryone:
		return "Everyone is asked"
	case definition.SelectInitiator:
		return "The initiator"
	case definition.SelectMembers:
		return membersReason(selector)
	case definition.SelectManager:
		return "Manager of " + origin(selector) + levelsUp(selector.Levels)
	case definition.SelectManagers:
		return "In the chain of managers above " + origin(selector)
	case definition.SelectHead:
		return "Head of " + cmp.Or(department(selector.Department), "the department of "+origin(selector)) +
			levelsUp(selector.Levels)
	case definition.SelectField:
		return "Chosen in " + string(selector.Field)
	case definition.SelectDecidedBy:
		return "Decided “" + selector.Step.Name + "”"
	default:
		return "Named in the workflow"
	}
}

func membersReason(selector *definition.Selector) string {
	var names []string
	if name := department(selector.Department); name != "" {
		names = append(names, name)
	}
	for _, unit := range units(selector) {
		names = append(names, "the "+unit.String())
	}
	reason := "In " + strings.Join(names, " and ")
	if selector.Nearest {
		reason += ", nearest to " + origin(selector)
	}
	return reason
}

func origin(selector *definition.Selector) string {
	if selector.Of != "" {
		return "the person in " + string(selector.Of)
	}
	return "the initiator"
}

func department(ref definition.DepartmentRef) string {
	switch {
	case ref.Key != "":
		return "the department " + ref.Key
	case ref.Initiator:
		return "the department of the initiator"
	case ref.Field != "":
		return "the department in " + string(ref.Field)
	default:
		return ""
	}
}

func levelsUp(levels int) string {
	if levels == 1 {
		return ""
	}
	return ", " + strconv.Itoa(levels) + " levels up"
}
