package graph

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"countersign/domain/fault"
	"countersign/engine"
	"countersign/internal/incident"
)

const (
	// maxDepth leaves room for the standard introspection query.
	maxDepth = 20
	// maxCost bounds the number of values that one response may hold.
	maxCost = 250_000
	// assumedListSize stands for the length of a list that is not paged.
	assumedListSize = 5
)

// costLimit refuses an operation that is too deep or would return too much, before it runs.
// gqlgen's own limit ignores page sizes, and takes exponential time over nested fragments.
type costLimit struct{}

func (costLimit) ExtensionName() string { return "CostLimit" }

func (costLimit) Validate(graphql.ExecutableSchema) error { return nil }

func (costLimit) MutateOperationContext(_ context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	m := measurer{variables: operation.Variables}
	switch size := m.selections(operation.Operation.SelectionSet); {
	case size.depth > maxDepth:
		return overLimit("the query nests more than %d levels deep", maxDepth)
	case size.cost > maxCost:
		return overLimit("the query could return more than %d values; ask for smaller pages", maxCost)
	default:
		return nil
	}
}

func overLimit(format string, limit int) *gqlerror.Error {
	err := gqlerror.Errorf(format, limit)
	err.Extensions = incident.Extensions(&fault.Error{Code: fault.LimitExceeded})
	return err
}

type size struct{ depth, cost int }

type measurer struct {
	variables map[string]any
	fragments map[string]size
}

func (m *measurer) selections(set ast.SelectionSet) size {
	var total size
	for _, selection := range set {
		var part size
		switch selection := selection.(type) {
		case *ast.Field:
			part = m.selections(selection.SelectionSet)
			part = size{depth: part.depth + 1, cost: 1 + part.cost*m.repeats(selection)}
		case *ast.InlineFragment:
			part = m.selections(selection.SelectionSet)
		case *ast.FragmentSpread:
			part = m.fragment(selection.Definition)
		}
		// Stopping just past the limit keeps the products from overflowing.
		total = size{depth: max(total.depth, part.depth), cost: min(total.cost+part.cost, maxCost+1)}
	}
	return total
}

func (m *measurer) fragment(fragment *ast.FragmentDefinition) size {
	measured, ok := m.fragments[fragment.Name]
	if !ok {
		measured = m.selections(fragment.SelectionSet)
		if m.fragments == nil {
			m.fragments = make(map[string]size)
		}
		m.fragments[fragment.Name] = measured
	}
	return measured
}

// repeats is how many times the selections of field may be answered.
func (m *measurer) repeats(field *ast.Field) int {
	switch {
	case len(field.SelectionSet) == 0:
		return 1
	case field.Definition.Arguments.ForName("first") != nil:
		return m.pageSize(field)
	case field.Definition.Type.Elem != nil && !strings.HasSuffix(field.ObjectDefinition.Name, "Connection"):
		return assumedListSize
	default:
		return 1
	}
}

func (m *measurer) pageSize(field *ast.Field) int {
	var asked int64
	for _, name := range []string{"first", "last"} {
		asked = max(asked, m.argument(field, name))
	}
	if asked <= 0 {
		return engine.DefaultPageSize
	}
	return int(min(asked, engine.MaxPageSize))
}

// argument returns the value of a numeric argument, or zero if it has none.
func (m *measurer) argument(field *ast.Field, name string) int64 {
	var written *ast.Value
	if given := field.Arguments.ForName(name); given != nil {
		written = given.Value
	} else if declared := field.Definition.Arguments.ForName(name); declared != nil {
		written = declared.DefaultValue
	}
	value, _ := written.Value(m.variables) // The resolver reports what is not a number.
	switch value := value.(type) {
	case int64:
		return value
	case json.Number:
		number, _ := value.Int64()
		return number
	default:
		return 0
	}
}
