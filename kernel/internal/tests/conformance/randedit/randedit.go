// Package randedit plays seeded histories of edits against a notebook kernel, to test
// the rule of package depend.
//
// A history writes a notebook of constants, types, functions, methods and variables
// that use each other. It runs the cells, and then edits them, reruns them out of
// order, declares names again in new cells, and sometimes does as an error advises.
// After each step it prints a few expressions, and writes the Go program that has the
// latest version of every declaration and prints the same ones. At the end it runs the
// notebook from the top, after which nothing may fail.
//
// [Saves] gives histories of another kind, for a kernel that follows a whole notebook.
package randedit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// An Outcome is what came of running a cell.
type Outcome struct {
	Output string
	// Error is the message of the cell's failure, or "".
	Error string
	// Note is the line that says which old values it read, or "".
	Note string
	// Compiled says that its declarations are in force, even if it then failed.
	Compiled bool
}

// A Kernel runs a cell under the given name.
type Kernel func(name, source string) Outcome

// A History is the record of one seed.
type History struct {
	// Transcript has every cell that was run, with what it gave.
	Transcript string
	// Comparisons hold the expressions that gave a value.
	Comparisons []Comparison
	// Refusals counts those that failed or read an old value, and named a cell to rerun.
	Refusals int
	// Faults are the failures that named no cell, or that came where none may.
	Faults []string
}

// A Comparison is a Go program, and what the notebook printed in its place.
type Comparison struct {
	Program string
	// Cells names the cell that printed each of the Lines.
	Cells, Lines []string
}

const (
	steps          = 8
	probesPerRound = 4
)

// advice matches the part of an error that names a cell to rerun.
var advice = regexp.MustCompile(`rerun (cell \d+)`)

type player struct {
	*notebook
	History
	kernel     Kernel
	transcript strings.Builder
	runs       int
	byName     map[string]*cell
	// mustSucceed is set while the notebook is run from the top.
	mustSucceed bool
}

// Play plays the history of a seed against a kernel that has run nothing yet.
func Play(seed uint64, kernel Kernel) History {
	p := &player{notebook: newNotebook(seed), kernel: kernel, byName: map[string]*cell{}}
	original := slices.Clone(p.cells)
	p.execute(p.helpers())
	p.runAll(original)
	for i := 0; i < steps && p.Faults == nil; i++ {
		p.step()
	}
	if p.Faults == nil {
		p.runAll(original)
	}
	p.Transcript = p.transcript.String()
	return p.History
}

func (p *player) runAll(cells []*cell) {
	p.mustSucceed = true
	for _, c := range cells {
		p.run(c)
	}
	if p.Faults == nil {
		p.probe(p.items)
	}
	p.mustSucceed = false
}

// step makes one edit or rerun, and looks at what follows from it.
func (p *player) step() {
	c := p.cells[p.rand.IntN(len(p.cells))]
	i := p.rand.IntN(len(c.versions))
	if p.rand.IntN(3) == 0 { // The first cell has what most is built from.
		c, i = p.cells[0], p.rand.IntN(len(p.cells[0].versions))
	}
	edited := c.versions[i].item
	switch choice := p.rand.IntN(5); {
	case choice == 0: // The cell is rerun as it is, which may bring back an older version.
	case choice == 1 && edited.kind != structType: // A type would leave behind the methods beside it.
		c = &cell{[]*version{p.write(edited)}}
		p.cells = append(p.cells, c)
	default:
		c.versions[i] = p.write(edited)
	}
	p.follow(p.run(c))
	for range 2 {
		items := lists.Of(probesPerRound, func(int) *item { return p.items[edited.rank+p.rand.IntN(len(p.items)-edited.rank)] })
		p.follow(p.probe(items))
	}
}

// follow sometimes reruns the cell that an error has named, and the next, and so on.
func (p *player) follow(advised *cell) {
	for advised != nil && p.rand.IntN(3) > 0 {
		advised = p.run(advised)
	}
}

// run runs a cell of the notebook. It returns the cell that its error says to rerun, or nil.
func (p *player) run(c *cell) *cell {
	name, outcome := p.execute(p.source(c))
	if p.byName[name] = c; outcome.Compiled {
		p.ran(c, outcome.Error == "")
	}
	return p.advised(name, outcome)
}

// probe prints an expression for each item. It returns a cell that an error says to rerun, or nil.
func (p *player) probe(items []*item) (advised *cell) {
	var expressions []string
	var comparison Comparison
	for _, it := range items {
		w := &writer{p.notebook, version{item: &item{kind: function, rank: len(p.items)}, uses: []*item{it}}}
		if w.text = w.use(it, "2"); !p.upToDate(&w.version) {
			continue
		}
		name, outcome := p.execute("fmt.Println(" + w.text + ")")
		if outcome.Error != "" || outcome.Note != "" {
			advised = p.advised(name, outcome)
			p.Refusals++
			continue
		}
		expressions = append(expressions, w.text)
		comparison.Cells, comparison.Lines = append(comparison.Cells, name), append(comparison.Lines, outcome.Output)
	}
	if expressions != nil {
		comparison.Program = p.program(expressions)
		p.Comparisons = append(p.Comparisons, comparison)
	}
	return advised
}

func (p *player) advised(name string, outcome Outcome) *cell {
	said := cmp.Or(outcome.Error, outcome.Note)
	if said == "" {
		return nil
	}
	match := advice.FindStringSubmatch(said)
	if match == nil || p.mustSucceed {
		p.Faults = append(p.Faults, name+" failed: "+said)
		return nil
	}
	return p.byName[match[1]]
}

func (p *player) execute(source string) (name string, outcome Outcome) {
	p.runs++
	name = fmt.Sprint("cell ", p.runs)
	outcome = p.kernel(name, source)
	fmt.Fprintf(&p.transcript, "// %%%% %s\n%s\n", name, source)
	for line := range strings.Lines(outcome.Output + outcome.Note + "\n" + outcome.Error) {
		fmt.Fprintf(&p.transcript, "// | %s\n", strings.TrimSuffix(line, "\n"))
	}
	return name, outcome
}
