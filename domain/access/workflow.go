// Package access is the one statement of who may see and do what. It judges facts about a person
// and leaves states to package flow: what it refuses is NOT_FOUND or FORBIDDEN, never CONFLICT.
package access

import (
	"countersign/domain/definition"
	"countersign/domain/org"
	"countersign/domain/selector"
)

// Supervises reports whether user is an administrator or one of a workflow's supervisors, given its
// current definition. Neither counts on one's own request, nor on a draft.
func Supervises(directory *org.Directory, current *definition.Definition, user org.UserID) bool {
	return directory.User(user).IsAdmin() ||
		selector.Scope{Directory: directory}.Matches(current.Supervisors, user)
}

// MayInitiate reports whether a request under def may be user's.
func MayInitiate(directory *org.Directory, def *definition.Definition, user org.UserID) bool {
	if found := directory.User(user); def.Start.Open && found != nil {
		return found.Active
	}
	return selector.Scope{Directory: directory, Initiator: user}.Matches(def.Start.By, user)
}

// MaySubmitFor reports whether submitter may start a request under def for someone else, provided
// that [MayInitiate] holds for them. With a zero initiator it asks whether they may do so for anyone.
func MaySubmitFor(directory *org.Directory, def *definition.Definition, submitter, initiator org.UserID) bool {
	return selector.Scope{Directory: directory, Initiator: initiator}.Matches(def.Start.OnBehalf, submitter)
}

// MayStart reports whether user may start a request under def, for themselves or for others.
func MayStart(directory *org.Directory, def *definition.Definition, user org.UserID) bool {
	return MayInitiate(directory, def, user) || MaySubmitFor(directory, def, user, 0)
}
