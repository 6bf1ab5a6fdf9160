package cell

// A name goes when an edit removes it from its cell or its block, and a variable when
// its cell fails before making it.

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// A goneName is what is remembered of a name that is no longer declared.
type goneName struct {
	loss *depend.Loss // nil if it is forgotten
	// last is its last declaration in force, or nil. A variable that comes back with the
	// same type is the same one, so the functions that use it work again.
	last *Decl
	// kept says that last still has its value, which the failed initializer was given.
	kept bool
}

// lastDeclared returns a name's declaration, even if that is gone, or nil.
func (s *Scope) lastDeclared(name string) *Decl {
	if gone := s.gone[name]; gone != nil {
		return gone.last
	}
	return s.decls[name]
}

// removedBy returns the names that go if a cell compiles: see Unit.removed. replaced
// holds those that its declarations have.
func (s *Scope) removedBy(parsed *syntax, replaced map[string]bool) map[string]*depend.Loss {
	source, declared := parsed.source, maps.Clone(replaced)
	for _, def := range parsed.definitions {
		declared[def.name.Name] = true
	}
	removed := map[string]*depend.Loss{}
	for _, block := range parsed.blocks {
		for _, name := range block {
			for _, d := range s.blockOf(name) {
				if !slices.Contains(source.Forget, name) {
					removed[d.Name] = &depend.Loss{By: source.Cell()}
				}
			}
		}
	}
	for name, d := range source.cell.declares {
		if !source.isEdit() || !s.declaredBy(name, source.cell) || s.twinOf(d) != nil {
			continue
		}
		removed[name] = &depend.Loss{By: source.Cell()}
		if other := s.otherDeclarer(d); other != nil {
			removed[name].Rerun = &other.Cell
		}
	}
	forgotten := slices.DeleteFunc(slices.Clone(source.Forget), func(name string) bool {
		return s.decls[name] == nil && s.gone[name] == nil || replaced[name]
	})
	for _, name := range forgotten {
		removed[name] = nil
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(replaced)), slices.Collect(maps.Keys(removed))) {
		for method := range s.methods[name] {
			// Methods from the type's own cell are removed with it. Those of other cells stay.
			d, owner := s.decls[method], s.decls[name]
			if d != nil && removed[method] == nil && (replaced[name] && parsed.program || owner == nil || d.Source == owner.Source) {
				removed[method] = nil
			}
		}
	}
	maps.DeleteFunc(removed, func(name string, _ *depend.Loss) bool { return declared[name] && !slices.Contains(forgotten, name) })
	return removed
}

// blockOf returns the declarations in force that were made in one pair of parentheses with a name.
func (s *Scope) blockOf(name string) (block []*Decl) {
	d := s.decls[name]
	if d == nil {
		return nil
	}
	for _, member := range d.block {
		if other := s.decls[member]; other != nil && other.Source == d.Source {
			block = append(block, other)
		}
	}
	return block
}

// findBlocks tells each of the cell's declarations which block it is in.
func (u *Unit) findBlocks(parsed *syntax) {
	blockOf := map[string][]string{}
	for _, block := range parsed.blocks {
		for _, name := range block {
			blockOf[name] = block
		}
	}
	for _, d := range slices.Concat(u.pending, u.variables) {
		if d.Source == u.Source {
			d.block = blockOf[d.Name]
		}
	}
}

// blocksOf returns the names in each declaration that has parentheses.
func blocksOf(declarations []ast.Decl, statements []ast.Stmt) (blocks [][]string) {
	declarations = slices.Clone(declarations)
	for _, stmt := range statements {
		if stmt, ok := stmt.(*ast.DeclStmt); ok {
			declarations = append(declarations, stmt.Decl)
		}
	}
	for _, decl := range declarations {
		if group, ok := decl.(*ast.GenDecl); ok && group.Lparen.IsValid() {
			var names []string
			eachName([]ast.Decl{group}, func(name string, _ *ast.Ident, _ *ast.GenDecl, _ ast.Node) { names = append(names, name) })
			blocks = append(blocks, names)
		}
	}
	return blocks
}

// remove takes a name's declaration out of force, and returns it. There may be none.
func (s *Scope) remove(name string, loss *depend.Loss) *Decl {
	d := s.decls[name]
	if d != nil && isMethod(name) {
		s.lose(d)
	}
	if !isMethod(name) || loss != nil || s.gone[name] != nil {
		s.gone[name] = &goneName{loss: loss, last: s.lastDeclared(name)}
	}
	delete(s.decls, name)
	return d
}

// Abandon is called if the cell fails as it runs. The variables that it did not get to are
// then gone, as a program's are unless its main has started. Abandon returns their last
// declarations, if the values of those can be freed.
func (u *Unit) Abandon(mainStarted bool) (removed []*Decl) {
	s, failed := u.scope, &depend.Loss{By: u.Source.Cell(), Failed: true, Rerun: u.Source.Cell()}
	for _, v := range u.Globals {
		if !mainStarted {
			removed = append(removed, s.remove(v.Name(), failed))
			s.ledger.Remove(v.Name())
		}
	}
	for name, d := range u.latestVariables() {
		if s.decls[name] == d {
			continue
		}
		old := s.remove(name, failed)
		if s.gone[name].kept = old != nil && old.Source != u.Source && u.readsLastValue(old); old != nil && !s.gone[name].kept {
			removed = append(removed, old)
		}
		if !s.gone[name].kept {
			s.ledger.Remove(name)
		}
	}
	return removed
}

// readsLastValue reports whether the cell's statements name an earlier cell's declaration.
func (u *Unit) readsLastValue(d *Decl) bool {
	return lists.Any(maps.Values(u.Info.Uses), func(obj types.Object) bool { return u.Decl(obj) == d })
}

// retried returns the old variables that a cell may read although they are gone. After
// t := t.Sort("tpyo") has failed, t is good for nothing but to try that again.
func (s *Scope) retried(parsed *syntax) (variables []*Decl) {
	for _, def := range parsed.definitions {
		gone := s.gone[def.name.Name]
		if gone != nil && gone.kept && !slices.Contains(parsed.source.Forget, def.name.Name) &&
			(parsed.source.Origin.ID == "" || gone.loss.By == parsed.source.Cell()) && !slices.Contains(variables, gone.last) {
			variables = append(variables, gone.last)
		}
	}
	return variables
}

// explainGone rewords a type error that is caused by a name that is gone, and reports
// whether it was one.
func (c *checker) explainGone(unit *Unit, message string) (depend.Advice, bool) {
	start, _ := unit.views()
	name := undefinedName(message)
	loss := start.loss(name)
	switch {
	case loss == nil || strings.Contains(name, "."):
		return depend.Advice{Text: message}, false
	case loss.Rerun == nil:
		return depend.Advice{Text: "undefined: " + name + ", " + loss.String()}, true
	}
	return start.names().Advise("undefined: "+name+", "+loss.String(), unit.running(), loss.Rerun), true
}
