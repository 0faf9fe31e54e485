package api_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"countersign/graph/generated"
)

var servedSchema = generated.NewExecutableSchema(generated.Config{}).Schema()

func TestEveryPartOfTheSchemaIsDescribed(t *testing.T) {
	want := func(description string, path ...string) {
		if strings.TrimSpace(description) == "" {
			t.Errorf("%s has no description", strings.Join(path, "."))
		}
	}
	for name, definition := range servedSchema.Types {
		if definition.BuiltIn {
			continue
		}
		want(definition.Description, name)
		for _, value := range definition.EnumValues {
			want(value.Description, name, value.Name)
		}
		for _, field := range schemaFields(definition) {
			want(field.Description, name, field.Name)
			for _, argument := range field.Arguments {
				want(argument.Description, name, field.Name, argument.Name)
			}
		}
	}
}

// schemaFields leaves out the fields of introspection.
func schemaFields(definition *ast.Definition) ast.FieldList {
	return slices.DeleteFunc(slices.Clone(definition.Fields), func(field *ast.FieldDefinition) bool {
		return strings.HasPrefix(field.Name, "__")
	})
}
