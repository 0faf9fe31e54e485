package apitest

import "time"

// Elapse moves the servers' clock forward, and returns when every timer that is then due has fired.
func (s *Server) Elapse(d time.Duration) {
	s.t.Helper()
	s.Advance(d)
	if err := s.Engine.FireDueTimers(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
}
