package model

import (
	"time"

	"countersign/domain/org"
	"countersign/engine"
	"countersign/internal/publicid"
)

// The types that the schema takes as they are.
type (
	Level               = org.Level
	HandOverWorkPayload = engine.HandedOver
	UserConnection      = Connection[*User]
	UserEdge            = Edge[*User]
	AbsenceConnection   = Connection[*Absence]
	AbsenceEdge         = Edge[*Absence]
)

// User is a user as one viewer sees them.
type User struct {
	view *engine.View
	user *org.User
}

// NewUser returns nil for nil.
func NewUser(view *engine.View, user *org.User) *User {
	if user == nil {
		return nil
	}
	return &User{view, user}
}

// FindUser returns nil for nobody. It is for an id that was read from the database, which may know of
// someone whom the view's directory does not have yet.
func FindUser(view *engine.View, id org.UserID) (*User, error) {
	user, err := view.User(id)
	return NewUser(view, user), err
}

// ListedUser is [FindUser] for an id that came from the view's directory.
func ListedUser(view *engine.View, id org.UserID) *User {
	return NewUser(view, view.Directory().User(id))
}

// NewUsers turns a page of the directory's users into a connection.
func NewUsers(view *engine.View, page engine.Page[org.UserID]) *UserConnection {
	return NewConnection(page, func(id org.UserID) *User { return ListedUser(view, id) })
}

func (u *User) ID() string              { return publicid.User(u.user.ID) }
func (u *User) Username() string        { return u.user.Username }
func (u *User) Name() string            { return u.user.Name }
func (u *User) Email() *string          { return nullable(u.user.Email) }
func (u *User) Level() org.Level        { return u.user.Level }
func (u *User) Active() bool            { return u.user.Active }
func (u *User) Department() *Department { return NewDepartment(u.view, u.user.Department) }
func (u *User) Position() *Position     { return NewPosition(u.view, u.user.Position) }
func (u *User) Manager() *User          { return ListedUser(u.view, u.user.Manager) }
func (u *User) Absent() bool            { return u.user.Absence.Covers(u.view.Now()) }

func (u *User) Roles() []*Role {
	return Each(u.view.Directory().RolesOf(u.user.ID), func(role *org.Role) *Role { return NewRole(u.view, role.Key) })
}

func (u *User) Groups() []*Group {
	return Each(u.view.Directory().GroupsOf(u.user.ID), func(group *org.Group) *Group { return NewGroup(u.view, group.Key) })
}

// confiding reports whether the viewer sees the user's private fields.
func (u *User) confiding() bool { return u.view.Viewer().SpeaksFor(u.user.ID) }

func (u *User) ExternalID() *string {
	if !u.confiding() {
		return nil
	}
	return nullable(u.user.ExternalID)
}

func (u *User) Attributes() map[string]any {
	if !u.confiding() {
		return nil
	}
	return u.user.Attributes.Plain()
}

func (u *User) EmailNotifications() *bool {
	if !u.confiding() {
		return nil
	}
	return new(!u.user.MailMuted)
}

func (u *User) Absence() *Absence {
	absence := u.user.Absence
	if !u.confiding() || !absence.Until.After(u.view.Now()) {
		return nil
	}
	return &Absence{User: u, From: absence.From, Until: absence.Until, Substitute: ListedUser(u.view, absence.Substitute)}
}

// Absence is a user's absence.
type Absence struct {
	User, Substitute *User
	From, Until      time.Time
}
