package org

import (
	"errors"
	"fmt"
	"net/mail"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on text, in characters.
const (
	// MaxKeyLength holds for usernames, keys, external ids and the names of attributes.
	MaxKeyLength   = 128
	MaxNameLength  = 200
	MaxEmailLength = 254
)

func checkText(text string, limit int) error {
	switch {
	case !utf8.ValidString(text):
		return errors.New("must be UTF-8 text")
	case utf8.RuneCountInString(text) > limit:
		return fmt.Errorf("must be at most %d characters", limit)
	case strings.ContainsFunc(text, unicode.IsControl):
		return errors.New("must not contain line breaks or other control characters")
	}
	return nil
}

// checkKey refuses what would let two keys look alike, or a key look like a reference in a selector.
func checkKey(key string) error {
	switch {
	case key == "":
		return errors.New("must not be empty")
	case key != strings.TrimSpace(key):
		return errors.New("must not begin or end with a space")
	case strings.HasPrefix(key, "$"):
		return errors.New("must not begin with $")
	case strings.ContainsFunc(key, func(r rune) bool { return !unicode.IsGraphic(r) }):
		return errors.New("must not contain invisible characters")
	}
	return checkText(key, MaxKeyLength)
}

func checkUsername(username string) error {
	if strings.ContainsFunc(username, unicode.IsSpace) {
		return errors.New("must not contain spaces")
	}
	return checkKey(username)
}

func checkEmail(email string) error {
	if err := checkText(email, MaxEmailLength); err != nil || email == "" {
		return err
	}
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email {
		return fmt.Errorf("%q is not an e-mail address", email)
	}
	return nil
}
