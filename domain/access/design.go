package access

import (
	"countersign/domain/definition"
	"countersign/domain/org"
)

// Designs reports whether user may write definitions: read and try them, and publish new workflows.
func Designs(user *org.User) bool {
	return user.IsAdmin() || user != nil && user.Active && user.Level == org.Designer
}

// MayManage reports whether user may retire, restore and delete a workflow, given its current
// definition and who created it.
func MayManage(directory *org.Directory, current *definition.Definition, creator, user org.UserID) bool {
	return Supervises(directory, current, user) || user == creator && Designs(directory.User(user))
}

// MayPublish reports whether user may publish a new version of a workflow.
func MayPublish(directory *org.Directory, current *definition.Definition, creator, user org.UserID) bool {
	return Designs(directory.User(user)) && MayManage(directory, current, creator, user)
}
