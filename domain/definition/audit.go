package definition

import (
	"fmt"
	"slices"

	"countersign/domain/form"
)

// audit refuses what could run but must not be published: a form that nobody can submit, and
// hidden data that would show by another route.
func (c *compiler) audit() {
	c.auditRequired()
	audiences := c.audiences()
	c.auditTitle(audiences)
	c.auditFormulas(audiences)
	c.auditInputs()
	c.auditRemoteInputs(audiences)
	c.auditCallers()
}

func (c *compiler) auditRequired() {
	const complaint = "the initiator cannot fill this in, so nobody could submit; let a step require it instead"
	for i, a := range c.Form.Attachments {
		isList := a.Many || a.Kind == form.Documents
		if a.Required && isList && !c.Start.Edit.Has(form.Path(a.Key)) {
			c.root.get("attachments").children[i].get("required").refuse(complaint)
		}
	}
	for _, f := range c.fields {
		if f.field.Required && !f.field.Computed && !f.node.get("default").given() && !c.Start.Edit.Has(f.path) {
			f.node.get("required").refuse(complaint)
		}
	}
}

// audience is some people from whom something is hidden.
type audience struct {
	name   string
	hidden form.Paths
}

const requesters = "the requesters"

func peopleOf(step *Step) string { return "the people of step " + step.ID }

func (c *compiler) audiences() []audience {
	audiences := []audience{{requesters, c.Start.Hide}}
	for _, step := range c.AllSteps {
		if len(step.Hidden) > 0 {
			audiences = append(audiences, audience{peopleOf(step), step.Hidden})
		}
	}
	return append(audiences, audience{"those who get a copy", c.Private})
}

// secret returns one of the paths read that is hidden, if there is one.
func secret(reads, hidden form.Paths) (form.Path, bool) {
	if i := slices.IndexFunc(hidden, reads.Touches); i >= 0 {
		return hidden[i], true
	}
	return "", false
}

func (c *compiler) auditTitle(audiences []audience) {
	if c.Title == nil {
		return
	}
	if err := hiddenFromAnyone(c.Title.Paths(), audiences); err != nil {
		c.root.get("title").refuse("everyone sees the title, but %v", err)
	}
}

func hiddenFromAnyone(reads form.Paths, audiences []audience) error {
	for _, a := range audiences {
		if path, leaks := secret(reads, a.hidden); leaks {
			return fmt.Errorf("%s is hidden from %s", path, a.name)
		}
	}
	return nil
}

// auditRemoteInputs assumes the worst of another engine, whose definitions it cannot read.
func (c *compiler) auditRemoteInputs(audiences []audience) {
	for i, step := range c.AllSteps {
		for _, input := range step.Input {
			if step.Engine == "" || input.Value == nil {
				continue
			}
			if err := hiddenFromAnyone(input.Value.Paths(), audiences); err != nil {
				c.stepNodes[i].get("input").get(input.Name).refuse("another engine could show it to anyone, but %v", err)
			}
		}
	}
}

func (c *compiler) auditFormulas(audiences []audience) {
	for _, f := range c.fields {
		if c.Formulas[f.path] == nil {
			continue
		}
		for _, a := range audiences {
			if path, reads := secret(c.Formulas[f.path].Paths(), a.hidden); reads && !a.hidden.Covers(f.path) {
				f.node.get("compute").refuse("would show %s to %s; hide %s from them in the same way", path, a.name, f.path)
				break
			}
		}
	}
}

func (c *compiler) auditInputs() {
	for i, step := range c.AllSteps {
		if child := c.workflowNamed(step.Workflow); step.Workflow != "" && step.Engine == "" && child != nil {
			for _, input := range step.Input {
				if err := c.inputLeak(input, child); err != nil {
					c.stepNodes[i].get("input").get(input.Name).refuse("%v", err)
				}
			}
		}
	}
}

// auditCallers keeps a new version of a child from showing what its callers count on it to hide.
func (c *compiler) auditCallers() {
	for i, key := range c.Callers {
		caller := c.workflowNamed(key)
		if caller == nil || key == c.Key {
			continue
		}
		for _, step := range caller.AllSteps {
			for _, input := range step.Input {
				if step.Workflow != c.Key || step.Engine != "" {
					break
				}
				if err := caller.inputLeak(input, c.Definition); err != nil {
					c.root.get("callers").children[i].refuse("the input of its step %s %v", step.ID, err)
				}
			}
		}
	}
}

// inputLeak returns an error if an input would show hidden data in child. The requesters of both are
// the same people. Those of any two steps may be, unless both steps only name users, and other ones;
// but a child that makes the path private has said step by step who is to see it.
func (d *Definition) inputLeak(input Input, child *Definition) error {
	reads, written := input.Value.Paths(), form.Path(input.Name)
	if _, _, exists := child.Form.Find(written); !exists {
		return nil
	}
	if path, leaks := secret(reads, d.Start.Hide); leaks && !child.Start.Hide.Covers(written) {
		return fmt.Errorf("would show %s to %s; %s must have %s in start.hide", path, requesters, child.Key, written)
	}
	if child.Private.Covers(written) {
		return nil
	}
	for _, viewer := range child.AllSteps {
		if len(viewer.Assignees) == 0 || viewer.Hidden.Covers(written) {
			continue
		}
		if path, leaks := secret(reads, d.hiddenFrom(viewer.Assignees)); leaks {
			return fmt.Errorf("would show %s to %s; %s must hide %s from them, or make it private", path, peopleOf(viewer), child.Key, written)
		}
	}
	return nil
}

// hiddenFrom returns what d may be hiding from some of these people.
func (d *Definition) hiddenFrom(people Selectors) form.Paths {
	hidden := slices.Clone(d.Private)
	for _, step := range d.AllSteps {
		if len(step.Hidden) > 0 && mayOverlap(step.Assignees, people) {
			hidden = append(hidden, step.Hidden...)
		}
	}
	return hidden
}

func mayOverlap(a, b Selectors) bool {
	return slices.ContainsFunc(a, func(x Selector) bool {
		return slices.ContainsFunc(b, func(y Selector) bool {
			return x.Kind != SelectUser || y.Kind != SelectUser || x.User == y.User
		})
	})
}
