package org

import "strings"

// Search is the words that someone typed to find a user or a unit.
type Search []string

// NewSearch splits text into words. With none, the search matches everything.
func NewSearch(text string) Search { return strings.Fields(Fold(text)) }

// Matches reports whether each word is part of the key (or username) or the name, in any letter case.
func (s Search) Matches(key, name string) bool {
	if len(s) == 0 {
		return true
	}
	key, name = Fold(key), Fold(name)
	for _, word := range s {
		if !strings.Contains(key, word) && !strings.Contains(name, word) {
			return false
		}
	}
	return true
}
