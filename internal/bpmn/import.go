// Package bpmn turns BPMN 2.0 files into definitions, and draws definitions as BPMN and as Mermaid.
//
// An import reads a process into a graph, recognizes the decisions in it, folds its parallel parts
// into blocks, and writes the rest as nested steps, with a goto where nesting cannot say it.
package bpmn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"countersign/domain/definition"
	"countersign/domain/fault"
)

// Limits on a process.
const (
	// MaxNodes is its tasks, gateways and events.
	MaxNodes = 1000
	MaxFlows = 2000
	// MaxSettings is the form properties, values, mappings and other extensions of other engines.
	MaxSettings = 10_000
)

// Imported is a definition made from a BPMN file.
type Imported struct {
	// Source is YAML.
	Source   string
	Findings []Finding
}

// Finding is something that the designer has to do or to know.
type Finding struct {
	Kind                   FindingKind
	ElementID, ElementName string
	// Step is the id of the step that it concerns, if any.
	Step    string
	Message string
}

// FindingKind says what a [Finding] asks for.
type FindingKind string

// The kinds of finding, the most pressing first.
const (
	// Unbound stands for a [definition.Unbound] in the source, with which it cannot be published.
	Unbound FindingKind = "UNBOUND"
	// Named is a name from the file that must exist here for the source to be published.
	Named FindingKind = "NAMED"
	// Note is something that works differently here, or was left out.
	Note FindingKind = "NOTE"
)

// Import makes a definition of the process with that id or, without one, of the process that has the
// most for people to do. If its routes cannot be kept, the error is INVALID, and has a problem with
// the id and the line of each element that is in the way.
func Import(file []byte, processID string) (*Imported, error) {
	root, err := parse(file)
	if err != nil {
		return nil, fault.At("", "%v", err)
	}
	im := newImporter(root)
	if im.process = im.chooseProcess(root, processID); im.process == nil {
		return nil, fault.At("", "the file has no BPMN 2.0 process%.200s%s", cmp.Or(suffix(" with the id ", processID), " with anything in it"), otherProcesses(root))
	}
	if source, unchanged := im.readOwn(); unchanged {
		return &Imported{Source: source}, nil
	}
	var steps []*step
	for _, phase := range []func(){
		im.readProcess, im.interpret, im.foldForks, func() { steps = im.structure() },
	} {
		if len(im.refusals) == 0 {
			phase()
		}
	}
	if err := im.refusals.Err(); err != nil {
		return nil, err
	}
	return im.write(steps)
}

// importer holds what is known so far of one process.
type importer struct {
	process *element
	byID    map[string]*element
	// outgoing, incoming and boundaries are by the element that they leave, enter or are attached to.
	outgoing, incoming, boundaries map[*element][]*element
	lanes                          map[*element]string

	vertices map[*element]*vertex
	// exits has the vertex at which the tokens of a process or an embedded sub-process end.
	exits map[*element]*vertex
	start *vertex
	form  form
	// own is nil unless the file is an export of ours.
	own *ownSource

	stepIDs  names
	findings []Finding
	refusals fault.Problems
}

func newImporter(root *element) *importer {
	im := &importer{
		byID:     map[string]*element{},
		outgoing: map[*element][]*element{}, incoming: map[*element][]*element{}, boundaries: map[*element][]*element{},
		lanes:    map[*element]string{},
		vertices: map[*element]*vertex{}, exits: map[*element]*vertex{},
		form:    form{key: "form", keys: names{}, computed: map[string]bool{}},
		stepIDs: names{"initiator": true},
	}
	if root != nil {
		root.walk(func(e *element) {
			if e.tag() != "" && e.id() != "" {
				im.byID[e.id()] = e
			}
		})
	}
	return im
}

func (im *importer) chooseProcess(root *element, id string) *element {
	count := func(process *element, tags ...string) (n int) {
		process.walk(func(e *element) { n += len(e.all(tags...)) })
		return n
	}
	processes := filledProcesses(root)
	slices.SortStableFunc(processes, func(a, b *element) int {
		return cmp.Or(count(b, "userTask")-count(a, "userTask"), count(b, nodeTags...)-count(a, nodeTags...))
	})
	chosen := slices.IndexFunc(processes, func(p *element) bool { return id == "" || p.id() == id })
	if chosen < 0 {
		return nil
	}
	for _, other := range processes {
		if other != processes[chosen] {
			im.note(other, "this process of the file is not imported, nor are messages to and from it; import it by its id")
		}
	}
	return processes[chosen]
}

func otherProcesses(root *element) string {
	var ids []string
	for _, process := range filledProcesses(root) {
		ids = append(ids, process.id())
	}
	return suffix("; it has ", strings.Join(ids, ", "))
}

func filledProcesses(root *element) []*element {
	return slices.DeleteFunc(root.all("process"), func(p *element) bool { return p.child(nodeTags...) == nil })
}

func (im *importer) refuse(e *element, format string, args ...any) {
	problem := fault.Problem{
		Path: e.id(), Line: e.line, Column: 1,
		Message: fmt.Sprintf("the %s%s %s", e.Name.Local, suffix(" ", quoted(e.name())), fmt.Sprintf(format, args...)),
	}
	if len(im.refusals) < definition.MaxProblems && !slices.Contains(im.refusals, problem) {
		im.refusals = append(im.refusals, problem)
	}
}

func (im *importer) report(kind FindingKind, e *element, about *step, message string) {
	finding := Finding{Kind: kind, ElementID: e.id(), ElementName: e.name(), Message: oneLine(message)}
	if about != nil {
		finding.Step = about.id
	}
	im.findings = append(im.findings, finding)
}

func (im *importer) note(e *element, format string, args ...any) {
	var about *step
	if v := im.vertices[e]; v != nil {
		about = v.step
	}
	im.report(Note, e, about, fmt.Sprintf(format, args...))
}

// unbound reports what the designer must bind, and returns the value that stands for it.
func (im *importer) unbound(e *element, about *step, format string, args ...any) string {
	im.report(Unbound, e, about, fmt.Sprintf(format, args...))
	return definition.Unbound
}

// suffix joins lead and text, unless there is no text.
func suffix(lead, text string) string {
	if text == "" {
		return ""
	}
	return lead + text
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf("%.100q", text)
}
