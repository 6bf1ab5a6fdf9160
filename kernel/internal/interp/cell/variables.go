package cell

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// planVariables finishes a unit that has no errors. It goes through the statements
// as they will run, puts each group of var statements in Go's order, and records
// what every variable is built from.
func (u *Unit) planVariables(parsed *syntax) Errors {
	now, _ := u.views()
	u.trackGlobals(now)
	if errs := u.checkOverwritten(now); errs != nil {
		return errs
	}
	typeOf := map[*Decl]types.Type{} // for the variables of this cell
	for obj, d := range u.decls {
		if d != nil && d.Kind == Var && d.Source == u.Source {
			typeOf[d] = obj.Type()
		}
	}
	groups := parsed.varGroups
	for i := range u.Statements {
		if len(groups) > 0 && groups[0].start == i {
			u.orderGroup(groups[0], now)
			groups = groups[1:]
		}
		if errs := u.checkRepeated(parsed, u.Statements[i], now); errs != nil {
			return errs
		}
		u.trackWrites(u.Statements[i], now)
		defined := u.Defines[u.Statements[i]]
		for _, d := range defined {
			u.forbidLastValue(d, u.Statements[i], now)
			u.trackVariable(d, typeOf[d], now)
		}
		for _, d := range defined {
			now.pending[d.Name] = d
		}
	}
	for _, entry := range append(slices.Clone(u.Inits), u.Main) {
		if entry != nil {
			u.trackWrites(entry.Syntax.Body, now)
		}
	}
	u.findChanges(now)
	u.limitInlining()
	return nil
}

// trackGlobals tracks a program's variables, each after those that it is built from.
func (u *Unit) trackGlobals(now view) {
	place := map[*types.Var]int{} // 0 for a variable with no initial value
	for i, init := range u.Info.InitOrder {
		for _, v := range init.Lhs {
			place[v] = i + 1
		}
	}
	for _, v := range slices.SortedStableFunc(slices.Values(u.Globals), func(a, b *types.Var) int { return place[a] - place[b] }) {
		u.trackVariable(u.Decl(v), v.Type(), now)
	}
}

// orderGroup puts var statements in Go's order, following the functions, methods and
// closures that they refer to, of this cell and of earlier ones. If there is no
// such order, they stay as they are.
func (u *Unit) orderGroup(g *varGroup, now view) {
	before := now.names()
	names := depend.Names(func(name string) *depend.Decl {
		if _, replaced := g.declaredBy[name]; replaced {
			return nil
		}
		return before(name)
	})
	waitsFor := make([][]int, len(g.statements))
	for i, stmt := range g.statements {
		for name := range names.Reach(u.needs(stmt), true) {
			if j, ok := g.declaredBy[name]; ok {
				waitsFor[i] = append(waitsFor[i], j)
			}
		}
	}
	order, ok := depend.InitOrder(waitsFor)
	if !ok {
		return
	}
	g.arrange(u.Statements, order)
	// A statement above the group, or a call through an interface, could still have a
	// function read a variable too early. On the cell's first run that fails, as the
	// variable is not declared, and on a rerun it must fail too. The exception is a
	// variable that is computed from its own last value.
	for name, i := range g.declaredBy {
		if previous := u.scope.decls[name]; previous != nil && previous == now.lookup(name) && !slices.Contains(waitsFor[i], i) {
			u.uninitialized[name] = previous.tracked.ID
		}
	}
}

// forbidLastValue keeps the cell's functions from reading the last run's value of d,
// which stmt declares with :=. It takes the cell for a rerun if the variable and one of
// the functions were last declared together. Otherwise the value is an earlier cell's,
// and may be meant: before := f(); n := 5; after := f().
func (u *Unit) forbidLastValue(d *Decl, stmt ast.Stmt, now view) {
	previous := u.scope.decls[d.Name]
	if varSpecs(stmt) != nil || previous == nil || previous != now.lookup(d.Name) {
		return
	}
	rerun := slices.ContainsFunc(u.pending, func(fn *Decl) bool {
		earlier := u.scope.decls[fn.Name]
		return fn.Kind == Func && fn.Source == u.Source && earlier != nil && earlier.Source == previous.Source
	})
	if rerun && !now.names().Reach(u.needs(stmt), true)[d.Name] {
		u.uninitialized[d.Name] = previous.tracked.ID
	}
}

// limitInlining keeps a function from being inlined if a statement names it before
// the variables that it uses are declared. A call is guarded against that, but
// code that is inlined in a cell's statements is not.
func (u *Unit) limitInlining() {
	now, _ := u.views()
	for _, stmt := range u.Statements {
		for n := range ast.Preorder(stmt) {
			id, _ := n.(*ast.Ident)
			obj, ok := u.Info.Uses[id].(*types.Func)
			if !ok {
				continue
			}
			if fn := u.Function(obj); fn != nil && fn.Small && now.names().Check(u.Needs(fn.Syntax), fn.Source.Cell()) != nil {
				fn.Small = false
			}
		}
		for _, d := range u.Defines[stmt] {
			now.pending[d.Name] = d
		}
	}
}
