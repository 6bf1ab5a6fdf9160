package cell

// Each run of main starts from the variables as its first did. This file finds those
// variables, and the statements that change them between runs.

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// Variables returns the variables that code with the given needs may use, sorted by name.
func (s *Scope) Variables(needs Needs) (variables []*Decl) {
	for _, name := range slices.Sorted(maps.Keys(view{scope: s}.mayUse(needs))) {
		if d := s.decls[name]; d != nil && d.Kind == Var && d.Variable.Pointer.IsValid() {
			variables = append(variables, d)
		}
	}
	return variables
}

// StartMain returns the variables that main may use. Writes to them are reported from now
// on, even while another main is in force, since this one may be declared again.
func (s *Scope) StartMain() []*Decl {
	variables := s.Variables(MainNeeds())
	for _, d := range variables {
		s.usedByMains[d.Name] = true
	}
	return variables
}

// MainNeeds are the needs of code that calls main.
func MainNeeds() Needs { return Needs{{Name: "main"}: ""} }

// mayUse returns the names that running code may come to use. Beyond what it leads to by
// name, those are all the methods of its types, and the functions that may have stored
// code in its variables.
func (v view) mayUse(needs Needs) map[string]bool {
	declared := maps.Clone(v.scope.decls)
	maps.Copy(declared, v.pending)
	for needs = maps.Clone(needs); ; {
		reached, count := v.names().Reach(needs, true), len(needs)
		for name, d := range declared {
			if d.Kind == Func && !reached[name] && (reached[receiverName(name)] || d.storesCode(reached, declared)) {
				needs[depend.Need{Name: name}] = ""
			}
		}
		if len(needs) == count {
			return reached
		}
	}
}

// storesCode reports whether a function may store a function in one of the variables.
func (d *Decl) storesCode(variables map[string]bool, declared map[string]*Decl) bool {
	return slices.ContainsFunc(d.effects.targets, func(r root) bool {
		return r.parameter == 0 && variables[r.name] && declared[r.name] != nil && declared[r.name].holdsCode
	})
}

// findChanges fills in u.Assigned, u.Changes and u.Tried. now has all that the cell declares.
func (u *Unit) findChanges(now view) {
	if now.lookup("main") == nil || len(u.Statements) == 0 {
		return
	}
	used := now.mayUse(MainNeeds())
	maps.Copy(used, u.scope.usedByMains)
	for _, top := range u.Statements {
		ast.Inspect(top, func(n ast.Node) bool {
			switch stmt := n.(type) {
			case *ast.AssignStmt, *ast.IncDecStmt, *ast.SendStmt, *ast.ExprStmt:
				u.findChangesBy(stmt.(ast.Stmt), top, used, now)
				return false
			}
			_, isLiteral := n.(*ast.FuncLit)
			return !isLiteral
		})
	}
	var trials []effects
	for _, stmt := range u.Statements {
		needs := u.needs(stmt)
		maps.DeleteFunc(needs, func(need depend.Need, _ string) bool { return need.Name == "main" })
		for name := range now.names().Reach(needs, true) {
			if d := now.lookup(name); d != nil && d.Kind == Func && used[name] {
				trials = append(trials, d.effects)
			}
		}
	}
	changed := slices.Concat(slices.Collect(maps.Values(u.Changes))...)
	for name := range writtenVariables(trials) {
		if d := u.scope.decls[name]; d != nil && d.Kind == Var && used[name] && !slices.Contains(changed, d.Variable) {
			u.Tried = append(u.Tried, d)
		}
	}
}

// findChangesBy is findChanges for a simple statement, which is the cell's statement top or
// a part of it. used holds the names that main may use.
func (u *Unit) findChangesBy(stmt, top ast.Stmt, used map[string]bool, now view) {
	finder := u.newEffectFinder()
	for n := range ast.Preorder(top) {
		finder.noteValues(n)
	}
	parts := []ast.Node{stmt}
	if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN {
		parts = nil
		read := map[string]bool{}
		for _, value := range assign.Rhs {
			parts = append(parts, value)
			maps.Copy(read, now.names().Reach(u.needs(value), true))
		}
		for _, target := range assign.Lhs {
			holders := finder.holders(target, map[types.Object]bool{})
			if slices.ContainsFunc(holders, func(r root) bool { return read[r.name] }) || hasCall(u.Info, target) {
				finder.assign(target)
			} else if slices.ContainsFunc(holders, func(r root) bool { return used[r.name] }) {
				u.Assigned[stmt] = append(u.Assigned[stmt], target)
			}
		}
	}
	for _, part := range parts {
		finder.find(part)
	}
	// A call of a function that main uses is taken for a trial of it, and no set-up.
	code := []effects{finder.effects}
	for name := range now.names().Reach(u.needs(stmt), true) {
		if d := now.lookup(name); d != nil && !used[name] {
			code = append(code, d.effects)
		}
	}
	for name := range writtenVariables(code) {
		if d := now.lookup(name); d != nil && d.Kind == Var && used[name] {
			u.Changes[stmt] = append(u.Changes[stmt], d.Variable)
		}
	}
}

// hasCall reports whether evaluating e again could do more than give its value.
func hasCall(info *types.Info, e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if CallsFunction(info, n) {
				return true
			}
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return true
			}
		}
	}
	return false
}

// CodeHolders returns the variables in which the cell may store a function.
func (u *Unit) CodeHolders() (holders []*Variable) {
	for _, d := range slices.Concat(u.pending, u.variables, slices.Collect(maps.Keys(u.written))) {
		if d.holdsCode {
			holders = append(holders, d.Variable)
		}
	}
	return holders
}
