package api_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"countersign/graph/generated"
)

var servedSchema = generated.NewExecutableSchema(generated.Config{}).Schema()

func TestTheSchemaKeepsItsContract(t *testing.T) {
	contract, err := os.ReadFile("../../testdata/contract.graphqls")
	if err != nil {
		t.Fatal(err)
	}
	for _, breach := range contractBreaches(gqlparser.MustLoadSchema(&ast.Source{Input: string(contract)}), servedSchema) {
		t.Error(breach)
	}
}

func TestEachKindOfBreachIsNoticed(t *testing.T) {
	contract := gqlparser.MustLoadSchema(&ast.Source{Input: `
		type Query { gone: Int  a(gone: Int, b: Int, c: Int = 1): Int!  list: [Int] }
		scalar Gone  scalar Kind  enum E { GONE KEPT }  input In { a: Int }
		interface N { id: ID }  type T implements N { id: ID }  union U = T | Query`})
	served := gqlparser.MustLoadSchema(&ast.Source{Input: `
		type Query { added: Int!  a(b: Int!, c: Int = 2, needed: Int!, optional: Int, preset: Int! = 1): Int  list: [ID] }
		enum Kind { A }  enum E { KEPT ADDED }  input In { a: Int  needed: Int! }
		interface N { id: ID }  type T { id: ID }  union U = T`})
	want := []string{
		"E.GONE is missing",
		"Gone is missing",
		"In.needed is new and required",
		"Kind was SCALAR and is ENUM",
		"Query.a was Int! and is Int",
		"Query.a(b:) was Int and is Int!",
		"Query.a(c:) was Int = 1 and is Int = 2",
		"Query.a(gone:) is missing",
		"Query.a(needed:) is new and required",
		"Query.gone is missing",
		"Query.list was [Int] and is [ID]",
		"T implements N is missing",
		"U includes Query is missing",
	}
	if diff := cmp.Diff(want, contractBreaches(contract, served)); diff != "" {
		t.Error(diff)
	}
}

func TestEveryPartOfTheSchemaIsDescribed(t *testing.T) {
	for name, part := range schemaParts(servedSchema) {
		if !part.isRelation && strings.TrimSpace(part.description) == "" {
			t.Errorf("%s has no description", name)
		}
	}
}

// schemaPart is a type, a field, an argument, a value of an enumeration, or a relation of two types.
type schemaPart struct {
	within, shape, description  string
	isRequiredInput, isRelation bool
}

func schemaParts(schema *ast.Schema) map[string]schemaPart {
	parts := map[string]schemaPart{}
	typed := func(within, description string, of *ast.Type, preset *ast.Value, isInput bool) schemaPart {
		part := schemaPart{within: within, shape: of.String(), description: description}
		if preset != nil {
			part.shape += " = " + preset.String()
		}
		part.isRequiredInput = isInput && of.NonNull && preset == nil
		return part
	}
	for name, definition := range schema.Types {
		if definition.BuiltIn {
			continue
		}
		parts[name] = schemaPart{shape: string(definition.Kind), description: definition.Description}
		for _, implemented := range definition.Interfaces {
			parts[name+" implements "+implemented] = schemaPart{isRelation: true}
		}
		for _, member := range definition.Types {
			parts[name+" includes "+member] = schemaPart{isRelation: true}
		}
		for _, value := range definition.EnumValues {
			parts[name+"."+value.Name] = schemaPart{description: value.Description}
		}
		for _, field := range schemaFields(definition) {
			path := name + "." + field.Name
			parts[path] = typed(name, field.Description, field.Type, field.DefaultValue, definition.Kind == ast.InputObject)
			for _, argument := range field.Arguments {
				parts[path+"("+argument.Name+":)"] = typed(path, argument.Description, argument.Type, argument.DefaultValue, true)
			}
		}
	}
	return parts
}

// schemaFields leaves out the fields of introspection.
func schemaFields(definition *ast.Definition) ast.FieldList {
	return slices.DeleteFunc(slices.Clone(definition.Fields), func(field *ast.FieldDefinition) bool {
		return strings.HasPrefix(field.Name, "__")
	})
}

func contractBreaches(contract, served *ast.Schema) (breaches []string) {
	promised, given := schemaParts(contract), schemaParts(served)
	for name, was := range promised {
		if is, ok := given[name]; !ok {
			breaches = append(breaches, name+" is missing")
		} else if is.shape != was.shape {
			breaches = append(breaches, fmt.Sprintf("%s was %s and is %s", name, was.shape, is.shape))
		}
	}
	for name, part := range given {
		_, isOld := promised[name]
		if _, withinOld := promised[part.within]; part.isRequiredInput && withinOld && !isOld {
			breaches = append(breaches, name+" is new and required")
		}
	}
	slices.Sort(breaches)
	return breaches
}
