package definition

import (
	"cmp"
	"slices"

	"countersign/domain/expression"
	"countersign/domain/fault"
	"countersign/domain/form"
	"countersign/domain/org"
)

// Compile checks all that can be told from the source alone. The users that it names have no ids,
// so the result cannot be run. An error is INVALID, and lists every problem with its position.
func Compile(source string) (*Definition, error) {
	c := compiler{}
	return c.compile(source)
}

// Bind is [Compile], and also checks that what the source refers to exists and may be used. The
// bindings must be stored with the source.
func Bind(source string, references References) (*Definition, Bindings, error) {
	c := compiler{references: &references, bindings: Bindings{Users: map[string]org.UserID{}, Departments: map[string]string{}}}
	definition, err := c.compile(source)
	return definition, c.bindings, err
}

// Load compiles a published version. It does not judge again what the version refers to, or
// whether it may be published: its instances must run whatever has changed since.
func Load(identity Identity, source string, bindings Bindings) (*Definition, error) {
	c := compiler{bindings: bindings, published: true}
	definition, err := c.compile(source)
	if err != nil {
		return nil, err
	}
	definition.Identity = identity
	return definition, nil
}

// KeyOf returns the key of the workflow that a source is for, or nothing if it has none.
func KeyOf(source string) string {
	var r report
	if root := r.parse(source); root != nil {
		return parsed(root.get("key"), parseKey)
	}
	return ""
}

// compiler builds one definition.
type compiler struct {
	*Definition
	// references is nil unless binding.
	references *References
	bindings   Bindings
	published  bool

	root *node
	// stepNodes is parallel to AllSteps.
	stepNodes []*node
	fields    []fieldSource
	scope     expression.Scope
	// patternSize counts against [MaxPatternSize].
	patternSize int
	// units has those of Uses, folded.
	units map[org.Unit]bool
	// unbound counts the users in defaults when there is no directory to look them up in.
	unbound org.UserID
}

func (c *compiler) compile(source string) (*Definition, error) {
	var r report
	c.Definition = &Definition{Source: source, byID: map[string]*Step{}}
	c.units = map[org.Unit]bool{}
	if c.root = r.parse(source); c.root != nil && c.root.required().object(workflowShape) {
		c.read()
		if !c.published {
			c.audit()
		}
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	return c.Definition, nil
}

// read takes the form and the tree of steps first, since everything else may refer to them.
func (c *compiler) read() {
	root := c.root
	c.Key = parsed(root.get("key").required(), parseKey)
	c.Name = cmp.Or(root.get("name").text(MaxNameLength), c.Key)
	c.Description = root.get("description").text(MaxTextLength)
	c.Category = root.get("category").text(MaxNameLength)
	c.Lifetime = parsed(root.get("lifetime"), parseDuration)
	c.Withdraw = withdrawWords.read(root.get("withdraw"), WithdrawAlways)
	c.SkipRepeats = root.get("skipRepeats").boolean()
	for _, caller := range root.get("callers").list() {
		c.Callers = append(c.Callers, parsed(caller, parseKey))
	}

	c.readForm(root.get("attachments"))
	c.Steps = c.outline(root.get("steps").nonEmptyList(), nil, 0, 0)
	c.scope = expression.NewScope(c.Form, c.stepIDs())

	c.Supervisors = c.selectors(root.get("supervisors"), fromOrganization)
	c.Private = c.paths(root.get("private"))
	c.readTitle(root.get("title"))
	c.readSummary(root.get("summary"))
	c.readFieldRules()
	c.readChecks(root.get("checks"))
	for i, step := range c.AllSteps {
		c.readStep(step, c.stepNodes[i])
	}
	c.readStart(root.get("start"))
	c.Kind = c.kind()
}

func (c *compiler) readTitle(n *node) {
	title, err := expression.CompileTemplate(n.text(MaxTextLength), c.Name, c.scope)
	if c.Title = title; err != nil {
		n.fail("%v", err)
	}
}

func (c *compiler) readSummary(n *node) {
	entries := n.list()
	if len(entries) > MaxSummary {
		n.fail("must have at most %d paths", MaxSummary)
	}
	for _, entry := range entries {
		switch at := c.place(entry); {
		case at.attachment == nil || slices.Contains(c.Summary, at.path):
		case at.field == nil && at.attachment.Kind == form.Table:
			entry.fail("must name a field of the table %s", at.path)
		default:
			c.Summary = append(c.Summary, at.path)
		}
	}
}

func (c *compiler) readStart(n *node) {
	n.object(startShape)
	c.Start = Start{
		By:       c.selectorsOrEveryone(n.get("by"), fromOrganization),
		Open:     !n.get("by").given(),
		OnBehalf: c.selectors(n.get("onBehalf"), fromInitiator),
		Hide:     c.paths(n.get("hide")),
	}
	if edit := n.get("edit"); edit.given() {
		c.Start.Edit = c.Form.Editable(c.editablePaths(edit, c.Start.Hide), c.Start.Hide)
		return
	}
	reserved := c.Start.Hide
	for _, step := range c.AllSteps {
		reserved = reserved.Union(step.Require)
		for _, output := range step.Output {
			reserved = reserved.Union(form.Paths{output.Path})
		}
	}
	c.Start.Edit = c.Form.Editable(c.Form.All(), reserved)
}

func (c *compiler) kind() Kind {
	has := func(types ...StepType) bool {
		return slices.ContainsFunc(c.AllSteps, func(s *Step) bool { return slices.Contains(types, s.Type) })
	}
	switch {
	case !has(Approval, Task):
		return Automatic
	case has(Notice, Service, Wait):
		return Mixed
	default:
		return Manual
	}
}

// expression returns nil if n is absent or unsound. A nil want takes any type.
func (c *compiler) expression(n *node, scope expression.Scope, want *expression.Type) *expression.Expression {
	return parsed(n, func(source string) (*expression.Expression, error) {
		if c.patternSize > MaxPatternSize {
			return nil, errPatterns
		}
		compiled, err := expression.Compile(source, scope)
		if err != nil {
			return nil, err
		}
		if c.patternSize += compiled.PatternSize(); want != nil {
			err = compiled.Gives(want)
		}
		return compiled, err
	})
}

func (c *compiler) condition(n *node) *expression.Expression {
	return c.expression(n, c.scope, expression.Condition())
}

func (c *compiler) stepIDs() []string {
	ids := make([]string, len(c.AllSteps))
	for i, step := range c.AllSteps {
		ids[i] = step.ID
	}
	return ids
}

// stepNamed returns the step whose id n is, or nil.
func (c *compiler) stepNamed(n *node) *Step {
	id, ok := n.scalar()
	step := c.Step(id)
	if ok && step == nil {
		n.fail("there is no step %s%s", id, fault.DidYouMean(id, c.stepIDs()))
	}
	return step
}

// seatedStep is [compiler.stepNamed] for an approval or task step.
func (c *compiler) seatedStep(n *node) *Step {
	step := c.stepNamed(n)
	if step != nil && step.Type != "" && !step.Type.HasSeats() {
		n.fail("must be an approval or task step, and %s is %s", step.ID, stepShapes[step.Type].noun)
	}
	return step
}
