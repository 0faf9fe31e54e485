package scalar

import (
	"io"
	"strconv"

	"github.com/99designs/gqlgen/graphql"
)

// MarshalFloat writes a finite number without an exponent, so that clients can read a size in bytes
// into an integer.
func MarshalFloat(number float64) graphql.Marshaler {
	return graphql.WriterFunc(func(w io.Writer) {
		_, _ = io.WriteString(w, strconv.FormatFloat(number, 'f', -1, 64))
	})
}

// UnmarshalFloat reads a number.
func UnmarshalFloat(input any) (float64, error) {
	number, err := graphql.UnmarshalFloat(input)
	if err != nil {
		return 0, invalid("a number")
	}
	return number, nil
}
