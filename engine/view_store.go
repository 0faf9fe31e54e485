package engine

import (
	"errors"
	"slices"

	"countersign/dal"
	"countersign/domain/definition"
	"countersign/domain/flow"
	"countersign/domain/form"
)

// store is the [flow.Store] of a view. Unlike the view itself, it does not authorize.
type store struct{ *View }

func (v *View) instance(id flow.InstanceID) (*Instance, error) {
	return v.instances.load(id, v.expectedIDs, func(ids []flow.InstanceID) (map[flow.InstanceID]*Instance, error) {
		stored, err := v.engine.db.Instances(v.ctx, ids)
		instances := make(map[flow.InstanceID]*Instance, len(stored))
		for id, instance := range stored {
			instances[id] = v.newInstance(instance)
		}
		return instances, err
	})
}

func (v *View) newInstance(stored *flow.Instance) *Instance {
	v.expect(stored.Parent.Instance)
	for _, run := range stored.Route.Runs {
		v.expect(run.Child)
	}
	return &Instance{Instance: stored, view: v}
}

// adopt takes an instance that came with another query or with a command.
func (v *View) adopt(stored *flow.Instance) *Instance {
	return v.instances.prime(stored.ID, v.newInstance(stored))
}

// expect has the next query for an instance bring this one too.
func (v *View) expect(id flow.InstanceID) {
	if id != 0 {
		v.expected.Store(id, nil)
	}
}

func (v *View) expectedIDs() (ids []flow.InstanceID) {
	for id := range v.expected.Range {
		ids = append(ids, id.(flow.InstanceID))
	}
	return ids
}

// knownIDs lists the instances that the view has loaded and that keep accepts.
func (v *View) knownIDs(keep func(*Instance) bool) (ids []flow.InstanceID) {
	for _, instance := range v.instances.all() {
		if instance != nil && keep(instance) {
			ids = append(ids, instance.ID)
		}
	}
	return ids
}

func (v *View) smallIDs() []flow.InstanceID { return v.knownIDs((*Instance).isSmall) }

// isSmall reports whether the instance's items and log are best loaded whole, with those of the rest
// of a page.
func (i *Instance) isSmall() bool { return i.ItemCount <= dal.FewItems }

func (s store) Instance(id flow.InstanceID) (*flow.Instance, error) {
	instance, err := s.instance(id)
	if instance == nil {
		return nil, err
	}
	return instance.Instance, nil
}

func (s store) Data(of *flow.Instance) (form.Data, error) {
	known := func() []flow.InstanceID { return s.knownIDs(func(*Instance) bool { return true }) }
	return s.data.load(of.ID, known, func(ids []flow.InstanceID) (map[flow.InstanceID]form.Data, error) {
		instances := make([]*flow.Instance, len(ids))
		for i, id := range ids {
			var err error
			if instances[i], err = s.Instance(id); err != nil {
				return nil, err
			}
		}
		return s.catalog().Data(s.ctx, s.engine.db.Reader, instances)
	})
}

func (s store) Item(id flow.ItemID) (*flow.Item, error) {
	instance, err := s.instance(id.Instance)
	if instance == nil || id.No < 1 || id.No > instance.ItemCount {
		return nil, err
	}
	var items []*flow.Item
	if instance.isSmall() {
		items, err = s.allItems(instance)
	} else {
		items, err = memo(s.View, id, func() ([]*flow.Item, error) { return s.engine.db.Items(s.ctx, nil, []flow.ItemID{id}) })
	}
	if index := slices.IndexFunc(items, func(item *flow.Item) bool { return item.No == id.No }); index >= 0 {
		return items[index], nil
	}
	return nil, err
}

func (s store) Items(id flow.InstanceID, filter flow.ItemFilter) ([]*flow.Item, error) {
	instance, err := s.instance(id)
	if instance == nil {
		return nil, err
	}
	var items []*flow.Item
	if instance.isSmall() {
		items, err = s.allItems(instance)
	} else {
		items, err = memo(s.View, [2]any{id, filter}, func() ([]*flow.Item, error) {
			return s.engine.db.ItemsOf(s.ctx, id, filter)
		})
	}
	// Items that came after the instance was read belong to runs that it does not have.
	return slices.DeleteFunc(slices.Clone(items), func(item *flow.Item) bool {
		return item.No > instance.ItemCount || !filter.Matches(item)
	}), err
}

func (s store) allItems(instance *Instance) ([]*flow.Item, error) {
	return s.items.load(instance.ID, s.smallIDs, func(ids []flow.InstanceID) (map[flow.InstanceID][]*flow.Item, error) {
		items, err := s.engine.db.Items(s.ctx, ids, nil)
		byInstance := make(map[flow.InstanceID][]*flow.Item, len(ids))
		for _, item := range items {
			byInstance[item.Instance] = append(byInstance[item.Instance], item)
		}
		return byInstance, err
	})
}

func (s store) Definition(id definition.ID) (*definition.Definition, error) {
	version, err := s.version(id)
	if err != nil {
		return nil, err
	}
	return version.Definition, nil
}

func (s store) Current(key string) (def *definition.Definition, retired bool, err error) {
	if _, err := s.WorkflowKeyed(key); err != nil {
		return nil, false, err
	}
	return s.catalog().Current(s.ctx, s.engine.db.Reader, key)
}

func (s store) Document(id form.DocumentID) (*flow.Document, error) {
	return s.engine.db.Upload(s.ctx, id)
}

func (store) NextInstanceID() (flow.InstanceID, error) {
	return 0, errors.New("a view cannot start an instance")
}
