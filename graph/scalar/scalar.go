// Package scalar reads and writes the schema's scalars. What it refuses is INVALID, where gqlgen's
// own errors could not be told from ours and would be masked.
package scalar

import (
	"encoding/json"
	"io"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"countersign/domain/fault"
)

// MarshalInt writes an Int.
func MarshalInt(value int) graphql.Marshaler { return graphql.MarshalInt(value) }

// UnmarshalInt reads an Int, which GraphQL limits to 32 bits.
func UnmarshalInt(input any) (int, error) {
	value, err := graphql.UnmarshalInt32(input)
	if err != nil {
		return 0, invalid("a whole number of at most 32 bits")
	}
	return int(value), nil
}

// MarshalID writes an ID or a Cursor.
func MarshalID(id string) graphql.Marshaler { return graphql.MarshalID(id) }

// UnmarshalID reads an ID or a Cursor.
func UnmarshalID(input any) (string, error) {
	id, err := graphql.UnmarshalID(input)
	if err != nil {
		return "", invalid("a string")
	}
	return id, nil
}

// MarshalDateTime writes a DateTime in UTC, or null for the zero time.
func MarshalDateTime(t time.Time) graphql.Marshaler { return graphql.MarshalTime(t.UTC()) }

// UnmarshalDateTime reads a DateTime, to the microsecond.
func UnmarshalDateTime(input any) (time.Time, error) {
	text, _ := input.(string)
	t, err := time.Parse(time.RFC3339Nano, text)
	if err != nil {
		return time.Time{}, invalid("a time such as 2027-03-10T09:30:00Z")
	}
	return t.UTC().Truncate(time.Microsecond), nil
}

// MarshalJSON writes any JSON value.
func MarshalJSON(value any) graphql.Marshaler {
	return graphql.WriterFunc(func(w io.Writer) {
		if err := json.NewEncoder(w).Encode(value); err != nil {
			panic(err)
		}
	})
}

// UnmarshalJSON reads any JSON value. A number in it is a json.Number, a float64 or an int64.
func UnmarshalJSON(input any) (any, error) { return input, nil }

// MarshalJSONObject writes a JSON object.
func MarshalJSONObject(object map[string]any) graphql.Marshaler { return MarshalJSON(object) }

// UnmarshalJSONObject reads JSON that has to be an object.
func UnmarshalJSONObject(input any) (map[string]any, error) {
	object, ok := input.(map[string]any)
	if !ok {
		return nil, invalid("a JSON object")
	}
	return object, nil
}

// MarshalUpload writes nothing, as files only travel to the server.
func MarshalUpload(graphql.Upload) graphql.Marshaler { return graphql.Null }

// UnmarshalUpload reads a file of a multipart request.
func UnmarshalUpload(input any) (graphql.Upload, error) {
	upload, ok := input.(graphql.Upload)
	if !ok {
		return graphql.Upload{}, invalid("a file in a multipart request")
	}
	return upload, nil
}

func invalid(expected string) error { return fault.New(fault.Invalid, "expected %s", expected) }
