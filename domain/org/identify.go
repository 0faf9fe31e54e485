package org

import "strings"

// Identifier is a field by which another system can name a user.
type Identifier string

// The identifiers.
const (
	ByExternalID Identifier = "externalId"
	ByUsername   Identifier = "username"
	ByEmail      Identifier = "email"
)

type identity struct {
	by    Identifier
	value string
}

// Identified returns the one active user whose field has that value, or nil if there is none or more
// than one. An external id must match exactly. Usernames and addresses may differ in letter case but
// in nothing else that [Fold] forgives, as the other system may hold those to be different people.
func (d *Directory) Identified(by Identifier, value string) *User {
	return d.User(d.identities()[newIdentity(by, value)])
}

func newIdentity(by Identifier, value string) identity {
	// The Kelvin sign, for one, has a lower case that is shorter, and is the letter k.
	if lower := strings.ToLower(value); by != ByExternalID && len(lower) == len(value) {
		value = lower
	}
	return identity{by, value}
}

// indexIdentities maps what several users share to nobody.
func (d *Directory) indexIdentities() map[identity]UserID {
	index := make(map[identity]UserID, len(d.users))
	for user := range d.Users() {
		for _, own := range []identity{
			newIdentity(ByExternalID, user.ExternalID), newIdentity(ByUsername, user.Username), newIdentity(ByEmail, user.Email),
		} {
			if _, shared := index[own]; shared && user.Active {
				index[own] = 0
			} else if user.Active && own.value != "" {
				index[own] = user.ID
			}
		}
	}
	return index
}
