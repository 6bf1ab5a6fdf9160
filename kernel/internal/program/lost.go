package program

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
)

// A statement is one that a cell ran outside any function, and the program leaves out.
type statement struct {
	cell    int
	place   string
	changes []string // the variables that it may write to
}

// lostChanges warns of each needed variable that a statement may have changed since
// the variable was declared.
func (n *notebook) lostChanges(needed []*item) (warnings []string) {
	variables := slices.DeleteFunc(slices.Clone(needed), func(it *item) bool { return it.keyword != token.VAR })
	if len(variables) == 0 {
		return nil
	}
	statements := n.leftOut(needed)
	for _, it := range variables {
		for _, name := range it.names {
			i := slices.IndexFunc(statements, func(st statement) bool { return st.cell >= it.cell && slices.Contains(st.changes, name) })
			if i >= 0 {
				warnings = append(warnings, fmt.Sprintf(
					"%s: the program leaves out this statement, which may change %s; if main relies on it, move it into a function", statements[i].place, name))
			}
		}
	}
	return warnings
}

// leftOut checks the cells again in turn, to learn what their statements write to.
// A call of a function that main needs is taken for a test of it, so only what it
// writes through its arguments counts.
func (n *notebook) leftOut(needed []*item) (statements []statement) {
	declaredIn := map[string]int{}
	for _, it := range needed {
		for _, name := range it.names {
			declaredIn[name] = it.cell
		}
	}
	isNeeded := func(name string) bool { _, ok := declaredIn[name]; return ok }

	scope := cell.NewScope(n.library)
	for number, c := range n.cells {
		unit, err := scope.Check(&cell.Source{Name: c.Name, Line: c.Line, Text: c.Source})
		if err != nil { // It uses a module, which only the worker has.
			statements = append(statements, n.untyped[number]...)
			continue
		}
		unit.Commit()
		for _, stmt := range unit.Statements {
			changes, kept := unit.Writes(stmt, isNeeded), false
			for _, d := range unit.Defines[stmt] {
				scope.Declare(d)
				kept = kept || isNeeded(d.Name) && declaredIn[d.Name] == number
			}
			if !kept {
				place := fmt.Sprintf("%s:%d", c.Name, unit.Source.Position(stmt.Pos()).Line)
				statements = append(statements, statement{number, place, slices.Collect(maps.Keys(changes))})
			}
		}
	}
	return statements
}
