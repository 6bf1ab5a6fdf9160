package cell

// A variable is often declared empty and filled later, by its own cell or by another.
// After for i := range N { sum += i }, sum is built from N as if by its initializer.

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// trackWrites counts stmt among the inputs of each variable that it may write to, by
// itself or through the functions that it names.
func (u *Unit) trackWrites(stmt ast.Stmt, now view) {
	finder := u.newEffectFinder()
	own := finder.find(stmt)
	for n := range ast.Preorder(stmt) {
		if assign, ok := n.(*ast.AssignStmt); ok {
			for i, target := range assign.Lhs {
				u.trackStored(finder, target, assign.Rhs[min(i, len(assign.Rhs)-1)], now)
			}
		}
	}
	for name := range writtenVariables(append(u.namedEffects(stmt, now), own)) {
		d := now.lookup(name)
		if d == nil || d.Kind != Var {
			continue
		}
		inputs, _, _ := u.inputs(d, now, stmt)
		if d.Source == u.Source {
			maps.Copy(d.tracked.Header, inputs)
		} else if u.collector(stmt) != name {
			u.written[d] = now.tracked(d).Written(inputs, u.Source.Cell())
		}
	}
}

// collector returns the variable that a statement adds one result to, as results =
// append(results, f(N)) or byN[N] = f(N) does, and otherwise "". Notebooks do that
// once for each value of a constant, and the earlier results are meant to stay.
func (u *Unit) collector(stmt ast.Stmt) string {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 {
		return ""
	}
	switch target := assign.Lhs[0].(type) {
	case *ast.Ident:
		call, ok := assign.Rhs[0].(*ast.CallExpr)
		if ok && types.ExprString(call.Fun) == "append" && !call.Ellipsis.IsValid() && len(call.Args) == 2 && types.ExprString(call.Args[0]) == target.Name {
			return target.Name
		}
	case *ast.IndexExpr:
		if t := u.Info.TypeOf(target.X); t != nil {
			if _, isMap := t.Underlying().(*types.Map); isMap {
				return types.ExprString(target.X)
			}
		}
	}
	return ""
}

// namedEffects returns the effects of the functions that some code names, and of all
// that those lead to.
func (u *Unit) namedEffects(code ast.Node, now view) (named []effects) {
	for name := range now.names().Reach(u.needs(code), true) {
		if d := now.lookup(name); d != nil {
			named = append(named, d.effects)
		}
	}
	return named
}

// pointedVariables returns the variables that a value may point into, which are those
// that a write through it would reach.
func (f *effectFinder) pointedVariables(value ast.Expr, now view) (variables []root) {
	targets := f.pointees(value, map[types.Object]bool{})
	if len(targets) == 0 {
		return nil
	}
	code := []effects{{targets, f.newEffectFinder().find(value).passed}}
	for _, named := range f.namedEffects(value, now) {
		code = append(code, effects{passed: named.passed})
	}
	for name := range writtenVariables(code) {
		variables = append(variables, root{name: name})
	}
	return variables
}

// trackStored notes what a variable leads to once a value is assigned to it, or to a part
// of it: the memory that the value points into, and the code that it holds, as in
// var visit func(int); visit = func(n int) { seen[n] = N }.
func (u *Unit) trackStored(finder *effectFinder, target, value ast.Expr, now view) {
	t := u.Info.TypeOf(value)
	for _, holder := range finder.holders(target, map[types.Object]bool{}) {
		d := now.lookup(holder.name)
		if t == nil || d == nil || d.Kind != Var {
			continue
		}
		d.pointees = distinct(slices.Concat(d.pointees, finder.pointedVariables(value, now)))
		if !holds[*types.Signature](t, isVisible) {
			continue
		}
		d.effects = d.effects.union(u.newEffectFinder().find(value))
		if tracked := now.tracked(d).Holding(u.needs(value)); d.Source == u.Source {
			d.tracked = *tracked
		} else {
			u.written[d] = tracked
		}
	}
}

// findOverwritten finds the earlier variables whose first mention in the cell is a
// statement x = value. What other cells wrote to those no longer matters, so the cell
// that fills a variable can be run again after a constant has changed.
func (u *Unit) findOverwritten() {
	mentioned := map[string]bool{}
	for _, stmt := range u.Statements {
		if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN {
			maps.Copy(mentioned, mentions(assign.Rhs...))
			for _, target := range assign.Lhs {
				id, ok := target.(*ast.Ident)
				if !ok {
					continue
				}
				_, used := mentioned[id.Name]
				if d := u.scope.decls[id.Name]; !used && d != nil && len(d.tracked.Writers) > 0 {
					u.written[d], u.overwritten[d] = d.tracked.Unwritten(), assign
				}
			}
		}
		maps.Copy(mentioned, mentions(stmt))
	}
}

// checkOverwritten undoes findOverwritten for each variable that a function may read
// before it is assigned to. If that variable is outdated, the cell must not run.
func (u *Unit) checkOverwritten(now view) Errors {
	reads := Needs{}
	for _, stmt := range u.Statements {
		assign, _ := stmt.(*ast.AssignStmt)
		if assign != nil {
			for _, value := range assign.Rhs {
				maps.Copy(reads, u.needs(value))
			}
		}
		for d, by := range u.overwritten {
			if by != assign || !now.names().Reach(reads, true)[d.Name] {
				continue
			}
			delete(u.written, d)
			delete(u.overwritten, d)
			if unmet := now.names().CheckDecl(&d.tracked); unmet != nil {
				advice := now.names().Explain(d.Name, unmet, u.Source.Cell())
				return Errors{{Position: u.Source.Position(stmt.Pos()), Message: advice.Text, Rerun: advice.Rerun}}
			}
		}
		maps.Copy(reads, u.needs(stmt))
	}
	return nil
}

// commitWrites puts in force what the cell writes to earlier cells' variables.
func (u *Unit) commitWrites() {
	for d := range u.overwritten {
		before := d.tracked
		u.beforeOverwrite[d] = &before
	}
	for d, tracked := range u.written {
		d.tracked = *tracked
	}
}

// abandonWrites is for a cell that has failed. The variables that it was to overwrite
// may still have their old values, so they depend again on what those were built from.
func (u *Unit) abandonWrites() {
	for d, before := range u.beforeOverwrite {
		for need, writer := range d.tracked.Writers {
			before = before.Written(depend.Needs{need: d.tracked.Header[need]}, writer)
		}
		d.tracked = *before
	}
}
