package cell

// Each run of main starts from the variables as its first did. This file finds those
// variables, and the statements that change them between runs.

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// Variables returns the variables that code with the given needs may use, sorted by name.
func (s *Scope) Variables(needs Needs) (variables []*Decl) {
	for _, name := range slices.Sorted(maps.Keys(s.view().mayUse(needs))) {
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
// name, those are all the methods of its types.
func (v view) mayUse(needs Needs) map[string]bool {
	declared := maps.Clone(v.scope.decls)
	maps.Copy(declared, v.pending)
	for needs = maps.Clone(needs); ; {
		reached, count := v.names().Reach(needs, true), len(needs)
		for name, d := range declared {
			if d.Kind == Func && !reached[name] && reached[receiverName(name)] {
				needs[depend.Need{Name: name}] = ""
			}
		}
		if len(needs) == count {
			return reached
		}
	}
}

// findChanges fills in u.Assigned, u.Changes, u.Tried and u.ReadsInput. now has all that the cell declares.
func (u *Unit) findChanges(now view) {
	if now.lookup("main") == nil || len(u.Statements) == 0 {
		return
	}
	used := now.mayUse(MainNeeds())
	maps.Copy(used, u.scope.usedByMains)
	tried := record.Set{}
	for _, top := range u.Statements {
		whole := u.newFlowReader()
		whole.read(top)
		u.ReadsInput = u.ReadsInput || u.follow(whole.code, now, true).readsInput(now)
		ast.Inspect(top, func(n ast.Node) bool {
			switch stmt := n.(type) {
			case *ast.AssignStmt, *ast.IncDecStmt, *ast.SendStmt, *ast.ExprStmt:
				u.findChangesBy(stmt.(ast.Stmt), whole, used, now)
				return false
			}
			_, isLiteral := n.(*ast.FuncLit)
			return !isLiteral
		})
		delete(whole.code.Names, "main")
		maps.Copy(tried, u.changedBy(whole.code, nil, now, func(c *record.Code) bool { return used[c.Function] }))
	}
	changed := slices.Concat(slices.Collect(maps.Values(u.Changes))...)
	for name := range tried {
		if d := u.scope.decls[name]; d != nil && d.Kind == Var && used[name] && !slices.Contains(changed, d.Variable) {
			u.Tried = append(u.Tried, d)
		}
	}
}

// readsInput reports whether the code may get at standard input.
func (r reached) readsInput(now view) bool {
	return lists.Any(maps.Values(r.variables(now)), func(v record.Variable) bool { return v.Input }) ||
		slices.ContainsFunc(r.code, func(c *record.Code) bool {
			return c.Acts&record.Escapes != 0 || slices.ContainsFunc(c.Flows, func(f record.Flow) bool { return f.From == record.Stdin })
		})
}

// findChangesBy is findChanges for a simple statement, which is the cell's statement that
// whole has read, or a part of it. used holds the names that main may use.
func (u *Unit) findChangesBy(stmt ast.Stmt, whole *flowReader, used map[string]bool, now view) {
	r := u.flowReaderOf(whole.locals)
	if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN {
		for _, value := range assign.Rhs {
			r.read(value)
		}
		read := u.follow(r.code, now, true).names
		for _, target := range assign.Lhs {
			place := u.flowReaderOf(whole.locals)
			place.assignAll([]ast.Expr{target}, nil)
			holders := u.changedBy(place.code, whole.code, now, func(c *record.Code) bool { return c == place.code }).Sorted()
			if slices.ContainsFunc(holders, func(name string) bool { return read[name] }) || hasCall(u.Info, target) {
				r.assign(target, nothing)
			} else if slices.ContainsFunc(holders, func(name string) bool { return used[name] }) {
				u.Assigned[stmt] = append(u.Assigned[stmt], target)
			}
		}
	} else {
		r.read(stmt)
	}
	u.keepPlainChanges(r.code, stmt)
	// A call of a function that main uses is taken for a trial of it, and no set-up.
	trials := map[*record.Code]bool{}
	for name := range used {
		if d := now.lookup(name); d != nil && d.code != nil {
			d.code.Walk(func(c *record.Code) { trials[c] = true })
		} else if v := now.ledger[name]; v != nil {
			for _, held := range v.Code {
				held.Walk(func(c *record.Code) { trials[c] = true })
			}
		}
	}
	for _, name := range u.changedBy(r.code, whole.code, now, func(c *record.Code) bool { return !trials[c] }).Sorted() {
		if d := now.lookup(name); d != nil && d.Kind == Var && used[name] {
			u.Changes[stmt] = append(u.Changes[stmt], d.Variable)
		}
	}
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
