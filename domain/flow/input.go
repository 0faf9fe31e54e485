package flow

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"countersign/domain/fault"
	"countersign/domain/org"
)

// checkText refuses a comment or a reason that no store can keep, or that is missing.
func checkText(path, text string, required bool) error {
	switch {
	case required && strings.TrimSpace(text) == "":
		return fault.At(path, "is required")
	case !utf8.ValidString(text) || strings.Contains(text, "\x00"):
		return fault.At(path, "must be valid UTF-8 without NUL characters")
	case utf8.RuneCountInString(text) > MaxCommentLength:
		return fault.New(fault.LimitExceeded, "a %s has at most %d characters", path, MaxCommentLength)
	default:
		return nil
	}
}

func checkComment(comment string) error { return checkText("comment", comment, false) }

func checkReason(reason string) error { return checkText("reason", reason, true) }

// objection says why someone may not be named, as the end of a sentence about them, or is empty.
type objection func(org.UserID) string

// person finds the active user whom an input names.
func (c *Command) person(path, username string, object objection) (org.UserID, error) {
	user := c.directory.UserNamed(username)
	if user == nil || !user.Active {
		return 0, fault.At(path, "must be the username of an active user")
	}
	if why := object(user.ID); why != "" {
		return 0, fault.At(path, "%s %s", user.Name, why)
	}
	return user.ID, nil
}

func noObjection(org.UserID) string { return "" }

// people finds the active users whom an input lists: at least one, and each once.
func (c *Command) people(usernames []string, object objection) ([]org.UserID, error) {
	if len(usernames) == 0 {
		return nil, fault.At("users", "must name someone")
	}
	if len(usernames) > MaxPeople {
		return nil, fault.New(fault.LimitExceeded, "at most %d people may be named at once", MaxPeople)
	}
	var people []org.UserID
	var problems fault.Problems
	for i, username := range usernames {
		user, err := c.person(fmt.Sprintf("users.%d", i), username, object)
		if problems = append(problems, fault.ProblemsOf(err)...); err == nil && !slices.Contains(people, user) {
			people = append(people, user)
		}
	}
	return people, problems.Err()
}
