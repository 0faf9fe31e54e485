package fault

import "fmt"

// Problem is one thing wrong with an input. Line and Column count from 1 and are zero unless the
// input is a file.
type Problem struct {
	Path    string `json:"path"`
	Message string `json:"message"`
	Line    int    `json:"line,omitzero"`
	Column  int    `json:"column,omitzero"`
}

func (p Problem) String() string {
	if p.Path == "" {
		return p.Message
	}
	return p.Path + ": " + p.Message
}

// Problems collects what is wrong with an input, so that all of it is reported at once.
type Problems []Problem

// Add records a problem at path.
func (ps *Problems) Add(path, format string, args ...any) {
	*ps = append(*ps, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
}

// Err returns an [Invalid] error that lists the problems, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	message := ps[0].String()
	if len(ps) > 1 {
		message += fmt.Sprintf(" (and %d more)", len(ps)-1)
	}
	return &Error{Code: Invalid, Message: message, Problems: ps}
}
