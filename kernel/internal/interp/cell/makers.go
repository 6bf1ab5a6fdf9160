package cell

// A value in an interface keeps its type when that is defined anew, and only a failed
// assertion shows it. This file knows which cells may have stored such a value.

import (
	"go/ast"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// A maker is a cell whose statements used one definition of a type, and also variables
// that can hold interfaces.
type maker struct {
	cell        *depend.Cell
	fingerprint string
	variables   []string
}

// recordMakers notes the cell as a maker of each type that its statements lead to.
func (u *Unit) recordMakers() {
	_, end := u.views()
	reached := end.names().Reach(u.needs(&ast.BlockStmt{List: u.Statements}), true)
	for name := range u.latestVariables() {
		reached[name] = true
	}
	var variables []string
	var types []*Decl
	for _, name := range slices.Sorted(maps.Keys(reached)) {
		if d := end.lookup(name); d != nil && d.HidesInterfaces() {
			variables = append(variables, name)
		} else if d != nil && d.Kind == Type {
			types = append(types, d)
		}
	}
	if variables == nil {
		return
	}
	cell, makers := u.Source.Cell(), u.scope.makers
	for _, d := range types {
		others := slices.DeleteFunc(makers[d.Name], func(m maker) bool { return m.cell == cell })
		makers[d.Name] = append(others, maker{cell, d.tracked.Fingerprint, variables})
	}
}

// OldValue returns the message for the running cell's meeting a value whose type is made of
// earlier definitions of the named ones. typeName is that type as %T prints it.
func (s *Scope) OldValue(typeName string, declared []string, running *depend.Cell) depend.Advice {
	message := "this " + typeName + " was made with an earlier definition of its type"
	reached := s.Names().Reach(running.Uses, true)
	var cells []*depend.Cell
	for _, name := range declared {
		d := s.decls[name]
		for _, m := range s.makers[name] {
			if d == nil || m.fingerprint == d.tracked.Fingerprint {
				continue
			}
			for _, variable := range m.variables {
				if holder := s.decls[variable]; holder != nil && reached[variable] {
					message = "this " + typeName + " was made before " + d.tracked.Cell.Name + " changed " + name
					cells = append(cells, holder.tracked.Cell, m.cell)
				}
			}
		}
	}
	if cells == nil {
		return depend.Advice{Text: message + ": rerun the cell that made it"}
	}
	return s.Names().Advise(message, running, cells...)
}
