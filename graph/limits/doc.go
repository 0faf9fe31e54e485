// Package limits is the extensions of gqlgen that refuse an operation which would cost too much to
// check, to run or to answer.
package limits
