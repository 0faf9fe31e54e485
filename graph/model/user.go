package model

import (
	"countersign/domain/org"
	"countersign/engine"
)

// User is a user as one viewer sees them.
type User struct{ user *org.User }

// NewUser returns nil for nobody.
func NewUser(view *engine.View, id org.UserID) *User {
	user, _ := view.User(id)
	if user == nil {
		return nil
	}
	return &User{user}
}

func (u *User) Username() string { return u.user.Username }
func (u *User) Name() string     { return u.user.Name }
