package main

import (
	"go/types"
	"slices"

	"github.com/99designs/gqlgen/codegen"
)

// withoutAliases has the generated code name each type by its own name. Where one field reaches
// a type through an alias and another does not, gqlgen would keep either spelling, at random.
type withoutAliases struct{}

func (withoutAliases) Name() string { return "withoutAliases" }

func (withoutAliases) GenerateCode(data *codegen.Data) error {
	for _, reference := range data.ReferencedTypes {
		reference.GO = unalias(reference.GO)
	}
	// One of the fields shares each of those references, and which one is random too.
	for _, object := range slices.Concat(data.Objects, data.Inputs) {
		for _, field := range object.Fields {
			field.TypeReference.GO = unalias(field.TypeReference.GO)
			for _, argument := range field.Args {
				argument.TypeReference.GO = unalias(argument.TypeReference.GO)
			}
		}
	}
	return nil
}

func unalias(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Slice:
		return types.NewSlice(unalias(t.Elem()))
	case *types.Pointer:
		return types.NewPointer(unalias(t.Elem()))
	default:
		return t
	}
}
