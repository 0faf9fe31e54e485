package model

import "github.com/99designs/gqlgen/graphql"

// Value reads an optional argument, for which null and the zero value mean the same.
func Value[T any](optional *T) T {
	if optional == nil {
		var zero T
		return zero
	}
	return *optional
}

// nullable answers null for the zero value.
func nullable[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// Each converts the elements of a list.
func Each[T, U any](list []T, convert func(T) U) []U {
	converted := make([]U, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}

// Pointers returns a list as gqlgen wants it from a resolver.
func Pointers[T any](list []T) []*T { return Each(list, func(element T) *T { return &element }) }

// tryEach is [Each] for a conversion that can fail.
func tryEach[T, U any](list []T, convert func(T) (U, error)) (converted []U, err error) {
	converted = make([]U, len(list))
	for i, element := range list {
		if converted[i], err = convert(element); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

// update turns omitted into nil, and null into the zero value.
func update[T any](field graphql.Omittable[*T]) *T {
	if !field.IsSet() {
		return nil
	}
	return new(Value(field.Value()))
}

func listUpdate(field graphql.Omittable[[]string]) *[]string {
	if !field.IsSet() {
		return nil
	}
	return new(field.Value())
}
