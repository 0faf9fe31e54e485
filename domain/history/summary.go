package history

import (
	"cmp"
	"strings"

	"countersign/domain/definition"
	"countersign/domain/org"
)

// sentences has the words for each type. A colon and the entry's note follow, if it has one.
var sentences = map[Type]string{
	InstanceDrafted:   "{actor} saved a draft",
	InstanceSubmitted: "{actor} submitted the request",
	InstanceSuspended: "{actor} suspended the request",
	InstanceResumed:   "{actor} resumed the request",
	InstanceReturned:  "The request went back to {step}",
	InstanceMigrated:  "{actor} moved the request to a newer version",
	InstanceEnded:     "The request ended as {result}",
	InstanceDeleted:   "{actor} deleted the draft",
	InstanceCommented: "{actor} commented",
	InstanceCopied:    "{actor} sent a copy of the request",
	DataChanged:       "{actor} changed the data",
	MessageReceived:   "{actor} sent a message",

	StepStarted:    "{step} began",
	StepPassedOver: "{step} was passed over",
	StepStalled:    "{step} stalled",
	StepUnstalled:  "{step} is no longer stalled",
	StepResolved:   "{actor} resolved {step} with {result}",
	StepEnded:      "{step} ended as {result}",
	StepReopened:   "{step} is open again",
	StepOutrun:     "The request went back for {step}",
	PersonDropped:  "{person} was left out of {step}",
	PersonReplaced: "{other} took the place of {person} in {step}",
	SignerAdded:    "{actor} added {person} to {step}",
	SignerRemoved:  "{actor} removed {person} from {step}",

	ItemAssigned:    "{person} received {item}",
	ItemApproved:    "{person} approved {item}",
	ItemCompleted:   "{person} completed {item}",
	ItemRejected:    "{person} rejected {item}",
	ItemReturned:    "{person} sent the request back from {item}",
	ItemTransferred: "{actor} transferred {item} from {person} to {other}",
	ItemRecalled:    "{person} recalled their approval of {item}",
	ItemKept:        "{person} was not asked again in {item}",
	ItemTimedOut:    "{person} ran out of time for {item}, which counts as {result}",
	ItemCancelled:   "{person} is no longer needed for {item}",
	ItemReminded:    "{actor} reminded {person} of {item}",
	ItemRead:        "{person} read {item}",
	ItemWaiting:     "{person} is waiting for added signers in {item}",
	ItemReopened:    "{person} has {item} again",
	ItemSuspended:   "{person} cannot act on {item} while it is suspended",
	ItemResumed:     "{person} can act on {item} again",

	OrganizationChanged: "{actor} changed the organization",
	UserDeactivated:     "{actor} deactivated {person}",
	UserReactivated:     "{actor} reactivated {person}",
	AbsenceChanged:      "{actor} changed the absence of {person}",
	WorkHandedOver:      "{actor} handed the work of {person} over to {other}",
	SignedIn:            "{person} signed in",
	SignedOut:           "{person} signed out",
	PasswordChanged:     "{actor} changed the password of {person}",
	TokenCreated:        "{actor} created a token",
	TokenRevoked:        "{actor} revoked a token",
	DefinitionPublished: "{actor} published a definition",
	WorkflowRetired:     "{actor} retired a workflow",
	WorkflowRestored:    "{actor} restored a workflow",
	WorkflowDeleted:     "{actor} deleted a workflow",
	EndpointChanged:     "{actor} changed an endpoint",
	WebhookChanged:      "{actor} changed a webhook",
	EngineChanged:       "{actor} changed the connection to another server",
	RetentionChanged:    "{actor} changed the retention of finished requests",
	CalendarChanged:     "{actor} changed the calendar",
}

// wording returns the sentence for the entry. The engine calls every step that succeeds approved,
// but people say so only where someone could have rejected it.
func (e *Entry) wording(step *definition.Step) string {
	if step == nil || e.Result != "APPROVED" || step.Type == definition.Approval || step.Type == definition.Subprocess {
		return sentences[e.Type]
	}
	switch {
	case e.Type == ItemTimedOut:
		return "{person} ran out of time for {item}, which counts as completed"
	case e.Type == StepEnded && step.Type == definition.Task:
		return "{step} was completed"
	case e.Type == StepEnded:
		return "{step} finished"
	default:
		return sentences[e.Type]
	}
}

// Summary returns the entry as one sentence for a timeline, with people and steps by their present
// names. The definition may be nil.
func (e *Entry) Summary(directory *org.Directory, def *definition.Definition) string {
	var step *definition.Step
	if def != nil {
		step = def.Step(e.Step)
	}
	var sentence strings.Builder
	for rest := e.wording(step); rest != ""; {
		var words, blank string
		words, rest, _ = strings.Cut(rest, "{")
		blank, rest, _ = strings.Cut(rest, "}")
		sentence.WriteString(words)
		sentence.WriteString(e.fill(blank, directory, step))
	}
	if e.Note != "" {
		sentence.WriteString(": " + strings.TrimSuffix(e.Note, "."))
	}
	sentence.WriteString(".")
	return sentence.String()
}

func (e *Entry) fill(blank string, directory *org.Directory, step *definition.Step) string {
	name := func(id org.UserID, nobody string) string {
		if user := directory.User(id); user != nil {
			return user.Name
		}
		return nobody
	}
	switch blank {
	case "actor":
		return name(e.Author(), "Countersign")
	case "person":
		return name(e.Person, "someone")
	case "other":
		return name(e.Other, "someone")
	case "step":
		return cmp.Or(e.stepName(step), "the initiator")
	case "item":
		return cmp.Or(e.stepName(step), "the request")
	case "result":
		return strings.ToLower(e.Result)
	default:
		return ""
	}
}

func (e *Entry) stepName(step *definition.Step) string {
	switch {
	case step != nil:
		return "“" + step.Name + "”"
	case e.Step != "":
		return "“" + e.Step + "”"
	default:
		return ""
	}
}
