package cell

// Jupyter says which of the notebook's cells each request is from. This file follows
// those cells through their edits: what each is called now, and what it declared last.

import (
	"maps"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// An Origin is the notebook's cell that a source is, or is a part of. Shell lines cut a
// cell into several sources, and a file that it includes is one too.
type Origin struct {
	// ID is the same through all the cell's edits.
	ID string
	// Run counts from 1, and differs for each time that the cell is run.
	Run int
	// Name and FirstLine are how a user finds the cell now.
	Name, FirstLine string
	// Deleted says that the cell is no more. Its source is then empty.
	Deleted bool
	// Failed says that it failed before any of its Go was sent, so that only its name is new.
	Failed bool
}

// A notebookCell is what is known of a cell.
type notebookCell struct {
	depend.Cell
	// run is the Origin.Run that last compiled, and declares what that has declared.
	run      int
	declares map[string]*Decl
}

// Cell returns the cell that a source is from, once it has been checked.
func (s *Source) Cell() *depend.Cell { return &s.cell.Cell }

// identify finds a source's cell, and gives that its present name. A source with no
// origin is a cell of its own.
func (s *Scope) identify(source *Source) {
	origin := source.Origin
	if source.cell = s.cells[origin.ID]; source.cell == nil {
		source.cell = &notebookCell{Cell: depend.Cell{Uses: Needs{}}, run: -1, declares: map[string]*Decl{}}
	}
	if origin.ID == "" {
		origin.Name, origin.FirstLine = source.Name, FirstLine(source.Text)
	} else {
		s.cells[origin.ID], source.cell.ID = source.cell, origin.ID
	}
	if source.cell.Deleted = origin.Deleted; !origin.Deleted {
		source.cell.Name, source.cell.FirstLine = title(origin.Name), origin.FirstLine
	}
}

// title is what a sentence calls a cell: "cell 3" for the name "cell 3, shark.md".
func title(name string) string {
	if short, _, _ := strings.Cut(name, ", "); strings.HasPrefix(name, "cell ") {
		return short
	}
	return name
}

// FirstLine returns the first line of a text that is not blank, shortened if it is long.
func FirstLine(text string) string {
	const longest = 80
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if runes := []rune(line[:min(len(line), 4*longest+4)]); len(runes) > longest {
		line = string(runes[:longest]) + "…"
	}
	return strings.TrimSpace(line)
}

// isEdit reports whether a source starts a new run of its cell, and so replaces the last.
func (s *Source) isEdit() bool { return s.cell.run != s.Origin.Run && !s.Origin.Failed }

// recordInCell notes what the unit declares and uses, in place of what its cell's last run did.
func (u *Unit) recordInCell() {
	c := u.Source.cell
	if c.run < 0 && u.Source.Origin.ID != "" {
		u.scope.forgetMerged(u.Source.Text)
	}
	if u.Source.isEdit() {
		for name, d := range c.declares {
			if twin := u.scope.twinOf(d); twin != nil && u.scope.declaredBy(name, c) {
				u.scope.decls[name].tracked.Cell = &twin.Cell
			}
		}
		c.run, c.Uses = u.Source.Origin.Run, Needs{}
		clear(c.declares)
	}
	maps.Copy(c.Uses, u.Uses())
	if u.Source.Origin.ID == "" { // It will have no next run, and must not keep replaced variables alive.
		return
	}
	for _, d := range u.pending {
		if d.Source == u.Source {
			c.declares[d.Name] = d
		}
	}
	maps.Copy(c.declares, u.latestVariables())
}

// forgetMerged is given the text of a new cell. JupyterLab makes one when it merges cells,
// and does not say that those are deleted. They must not go on vouching for their names.
func (s *Scope) forgetMerged(text string) {
	lines := func(text string) string { return "\n" + strings.TrimSpace(text) + "\n" }
	whole := lines(text)
	for _, c := range s.cells {
		maps.DeleteFunc(c.declares, func(_ string, d *Decl) bool {
			part := lines(d.Source.Text)
			return d.Kind != Import && len(part) < len(whole) && strings.Contains(whole, part)
		})
	}
}

// declaredBy reports whether a name's declaration in force is the cell's.
func (s *Scope) declaredBy(name string, c *notebookCell) bool {
	d := s.decls[name]
	return d != nil && d.tracked.Cell == &c.Cell
}

// otherDeclarer returns the cell, other than d's own, that last declared its name, or nil.
func (s *Scope) otherDeclarer(d *Decl) (other *notebookCell) {
	for _, c := range s.cells {
		if c != d.Source.cell && c.declares[d.Name] != nil && (other == nil || c.run > other.run) {
			other = c
		}
	}
	return other
}

// twinOf returns another cell that declares just what d does, or nil. The declaration then
// stays if d's cell drops it. No variable has a twin, since it has the last cell's value.
func (s *Scope) twinOf(d *Decl) *notebookCell {
	other := s.otherDeclarer(d)
	if other == nil || d.Kind == Var {
		return nil
	}
	if twin := other.declares[d.Name]; twin.tracked.Fingerprint != d.tracked.Fingerprint || twin.Code() != d.Code() || twin.Type != d.Type {
		return nil
	}
	return other
}
