package engine

import (
	"time"

	"countersign/domain/org"
	"countersign/engine/writer"
)

// Caller is an authenticated user.
type Caller struct {
	User org.UserID
	// Token is the API token to name in the log; it is zero for a session.
	Token int64
	// Session is the token that was presented, of whatever kind.
	Session int64
	// Until is when that token expires, if it does.
	Until time.Time
}

func (c Caller) actor() writer.Actor { return writer.Actor{User: c.User, Token: c.Token} }
