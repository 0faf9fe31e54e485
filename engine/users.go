package engine

import (
	"cmp"
	"slices"
	"strings"

	"countersign/domain/fault"
	"countersign/domain/flow"
	"countersign/domain/form"
	"countersign/domain/org"
)

// UserFilter narrows a list of users. A zero field narrows nothing.
type UserFilter struct {
	Search     string
	Active     *bool
	Candidates Candidates
}

// Candidates works out whom a people picker should offer the viewer.
type Candidates func(*View) (accepted func(org.UserID) bool, err error)

// CandidatesForField is those whom a user field of a workflow's form accepts.
func CandidatesForField(workflow string, path form.Path) Candidates {
	return func(v *View) (func(org.UserID) bool, error) {
		return v.rehearsal().FieldCandidates(workflow, path)
	}
}

// CandidatesForItem is those to whom a work item can be transferred, or who can be added to it.
func CandidatesForItem(id flow.ItemID) Candidates {
	return func(v *View) (func(org.UserID) bool, error) {
		item, err := v.Item(id)
		if item == nil {
			return nil, cmp.Or(err, fault.New(fault.NotFound, "there is no such work item"))
		}
		return item.Of.Rules().Candidates(item.Item)
	}
}

// Users lists the users who pass the filter, by username.
func (v *View) Users(filter UserFilter, request PageRequest) (page Page[org.UserID], err error) {
	accepted := func(org.UserID) bool { return true }
	if filter.Candidates != nil {
		if accepted, err = filter.Candidates(v); err != nil {
			return page, err
		}
	}
	search := org.NewSearch(filter.Search)
	return v.usersWhere(request, func(user *org.User) bool {
		return (filter.Active == nil || *filter.Active == user.Active) &&
			search.Matches(user.Username, user.Name) && accepted(user.ID)
	})
}

// Absentees lists those whose absence is not over and whom the viewer speaks for, by username.
func (v *View) Absentees(request PageRequest) (Page[org.UserID], error) {
	viewer, now := v.Viewer(), v.Now()
	return v.usersWhere(request, func(user *org.User) bool {
		return user.Absence.Until.After(now) && viewer.SpeaksFor(user.ID)
	})
}

func (v *View) usersWhere(request PageRequest, keep func(*org.User) bool) (Page[org.UserID], error) {
	var ids []org.UserID
	for user := range v.Directory().Users() {
		if keep(user) {
			ids = append(ids, user.ID)
		}
	}
	return v.PageOfUsers(ids, request)
}

// PageOfUsers takes a page out of users who are in order of username.
func (v *View) PageOfUsers(ids []org.UserID, request PageRequest) (Page[org.UserID], error) {
	return pageIn(request, ids, v.foldedUsername, strings.Compare)
}

// ByUsername returns users in order of username.
func (v *View) ByUsername(ids []org.UserID) []org.UserID {
	return slices.SortedFunc(slices.Values(ids), func(a, b org.UserID) int {
		return strings.Compare(v.foldedUsername(a), v.foldedUsername(b))
	})
}

func (v *View) foldedUsername(id org.UserID) string { return org.Fold(v.Directory().User(id).Username) }
