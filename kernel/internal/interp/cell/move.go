package cell

// A session moves to another worker by having its cells compiled there, and not run.
// This file has what that needs to know of a scope.

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// Variables returns the declarations of the cell's variables: a program's, or else those
// of its statements, in order.
func (u *Unit) Variables() []*Decl {
	variables := slices.Clone(u.variables)
	for _, v := range u.Globals {
		variables = append(variables, u.Decl(v))
	}
	return variables
}

// Stored returns the variables that have a value: those in force, and those that are kept
// for a failed cell to try again.
func (s *Scope) Stored() []*Decl {
	stored := s.Decls()
	for _, name := range slices.Sorted(maps.Keys(s.gone)) {
		if gone := s.gone[name]; gone.kept {
			stored = append(stored, gone.last)
		}
	}
	return slices.DeleteFunc(stored, func(d *Decl) bool { return d.Variable == nil || !d.Variable.Pointer.IsValid() })
}

// TypeKey identifies the declaration's type: see [Keys].
func (d *Decl) TypeKey() string { return d.typeKey }

// Cell returns the cell to rerun to have the declaration made again.
func (d *Decl) Cell() *depend.Cell { return d.tracked.Cell }

// IsOf reports whether the source has been checked, and is from the cell.
func (s *Source) IsOf(c *depend.Cell) bool { return s.cell != nil && s.Cell() == c }

// Number gives the next source that is checked a number above all earlier ones. The IDs in it
// then do not depend on what else has been checked, and so are the same in another worker.
func (s *Scope) Number(n int) { s.number, s.serial = n, 0 }

// newID returns a text that makes a hidden name or a variable's ID unique.
func (s *Scope) newID() string {
	s.serial++
	return fmt.Sprint(s.number, "_", s.serial)
}

// A Past is what a scope knows from how its cells ran, and not from their text.
type Past struct {
	Ledger record.Ledger
	// Writers holds the index of a source of each cell that the ledger names.
	Writers map[string]int
	Seeded  bool
}

// Past returns that of the scope, which has checked the given sources.
func (s *Scope) Past(sources []*Source) Past {
	indexes := map[*depend.Cell]int{}
	for i, source := range sources {
		if source.cell != nil {
			indexes[source.Cell()] = i
		}
	}
	past := Past{Ledger: maps.Clone(s.ledger), Writers: map[string]int{}, Seeded: s.seeded}
	for key, c := range s.writers {
		past.Writers[key] = indexes[c]
	}
	past.Ledger.Unlink(record.Goroutines) // They stay behind.
	past.Ledger[record.Goroutines] = record.NewLedger()[record.Goroutines]
	return past
}

// Replay gives the scope another's past. compile is to check and commit the sources of that, and return them.
func (s *Scope) Replay(past Past, compile func() []*Source) {
	s.replaying = true
	sources := compile()
	s.replaying, s.ledger, s.seeded = false, past.Ledger, past.Seeded
	clear(s.writers)
	for key, i := range past.Writers {
		s.writers[key] = sources[i].Cell()
	}
}

// Lose takes a name out of force, with a clause such as "which was left behind", until the
// cell is run again. What was made from it is not stale. It returns the declaration that it had, if any.
func (s *Scope) Lose(name, clause string, cell *depend.Cell) (removed []*Decl) {
	if s.decls[name] == nil && isMethod(name) {
		return nil
	}
	if d := s.remove(name, &depend.Loss{By: cell, Rerun: cell, Clause: clause}); d != nil {
		removed = append(removed, d)
	}
	return removed
}

// PortableKeys returns a function that rewrites a type's key so that it is the same in any
// scope that has checked the same sources. A function's own type is known by its position.
func PortableKeys(sources []*Source) func(key string) string {
	return func(key string) string {
		if !strings.Contains(key, "@") {
			return key
		}
		return ownTypeKey().ReplaceAllStringFunc(key, func(match string) string {
			name, number, _ := strings.Cut(match, "@")
			pos, _ := strconv.Atoi(number)
			i := slices.IndexFunc(sources, func(s *Source) bool { return s.contains(token.Pos(pos)) })
			if i < 0 {
				return match
			}
			at := sources[i].Position(token.Pos(pos))
			return fmt.Sprintf("%s@%d:%d:%d", name, i, at.Line, at.Column)
		})
	}
}

// GoroutineNames returns the names that goroutines which the cell has started may use, as
// far as the statements that can start one show.
func (u *Unit) GoroutineNames() map[string]bool {
	now, names := view{scope: u.scope}, map[string]bool{}
	for _, stmt := range u.Statements {
		used, starts := now.mayUse(u.needs(stmt)), startsGoroutine(stmt)
		for name := range used {
			starts = starts || u.scope.decls[name] != nil && startsGoroutine(u.scope.decls[name].syntax)
		}
		if starts {
			maps.Copy(names, used)
			for _, d := range u.Defines[stmt] {
				names[d.Name] = true
			}
		}
	}
	if len(names) == 0 && !slices.ContainsFunc(u.Statements, func(s ast.Stmt) bool { return startsGoroutine(s) }) {
		return now.mayUse(u.Uses()) // It was by way of a stored function.
	}
	return names
}

func startsGoroutine(node ast.Node) bool {
	if node == nil {
		return false
	}
	for n := range ast.Preorder(node) {
		selector, _ := n.(*ast.SelectorExpr)
		if _, isGo := n.(*ast.GoStmt); isGo || selector != nil && (selector.Sel.Name == "Go" || selector.Sel.Name == "AfterFunc") {
			return true
		}
	}
	return false
}
