package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"countersign/domain/definition"
	"countersign/domain/history"
	"countersign/domain/org"
	"countersign/engine/writer"
)

// UnitKeys lists the keys of the units of one kind that match a search, in order.
func (v *View) UnitKeys(kind org.UnitKind, search string, request PageRequest) (Page[string], error) {
	return pageIn(request, v.Directory().FindUnits(kind, org.NewSearch(search)), org.Fold, strings.Compare)
}

// DeleteUnit lets an administrator delete a unit that nothing needs. It returns the unit as it was
// spelled.
func (e *Engine) DeleteUnit(ctx context.Context, caller Caller, unit org.Unit) (deleted org.Unit, err error) {
	err = e.administer(ctx, caller, func(u *writer.Unit) error {
		needs, err := definitionsNeeding(u, func(uses definition.Uses) bool { return slices.ContainsFunc(uses.Units, unit.Is) })
		if err != nil {
			return err
		}
		change, err := u.Directory().Remove(unit, needs)
		if err != nil {
			return err
		}
		deleted = change.Removed[0]
		saveOrganization(u, change)
		logAbout(u, history.OrganizationChanged, 0, "deleted "+deleted.String())
		return nil
	})
	return deleted, err
}

// definitionsNeeding names the definitions that need something and are current or still being run.
func definitionsNeeding(u *writer.Unit, needed func(definition.Uses) bool) ([]string, error) {
	ids, err := u.Read().UnfinishedDefinitions(u.Context())
	if err != nil {
		return nil, err
	}
	for _, workflow := range u.Catalog().Workflows() {
		ids = append(ids, workflow.Current)
	}
	slices.Sort(ids)

	var needs []string
	for _, id := range slices.Compact(ids) {
		version, err := u.Catalog().Version(u.Context(), u.Read(), id)
		if err != nil {
			return nil, err
		}
		if needed(version.Uses) {
			needs = append(needs, fmt.Sprintf("workflow %s (version %d)", version.Key, version.Version))
		}
	}
	return needs, nil
}
