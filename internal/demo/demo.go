// Package demo fills a new database with the sample company and its workflows.
package demo

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v4"

	"countersign/engine"
	"countersign/examples"
)

// admin is the first user of every database.
var admin = engine.Caller{User: 1}

// Load gives every sample person password. It reports false, and does nothing, if the database has
// people or workflows of its own.
func Load(ctx context.Context, e *engine.Engine, password string) (loaded bool, err error) {
	view, err := e.View(ctx, admin)
	if err != nil || !view.IsNew() {
		return false, err
	}

	company := engine.OrganizationInput{Passwords: make(map[int]*string)}
	if err := yaml.Load([]byte(examples.Organization), &company.Input); err != nil {
		return false, err
	}
	for i := range company.Users {
		company.Passwords[i] = &password
	}
	if _, err := e.ApplyOrganization(ctx, admin, company); err != nil {
		return false, err
	}

	workflows := examples.Workflows()
	for _, key := range slices.Sorted(maps.Keys(workflows)) {
		if _, err := e.Publish(ctx, admin, engine.Publication{Source: workflows[key]}); err != nil {
			return false, fmt.Errorf("publish %s: %w", key, err)
		}
	}
	return true, nil
}
