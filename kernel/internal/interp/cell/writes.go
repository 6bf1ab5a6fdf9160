package cell

// The record counts a write wherever there may be one, and the machine then looks. This file
// is for those who cannot look, and would rather miss a library's write than make one up.

import (
	"go/ast"
	"go/token"
	"maps"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// Writes returns the variables that a statement plainly writes to, once all that comes before it is in force.
func (u *Unit) Writes(stmt ast.Stmt) map[string]bool {
	r := u.newFlowReader()
	r.read(stmt)
	u.keepPlainChanges(r.code, stmt)
	return u.changedBy(r.code, nil, u.scope.view(), func(*record.Code) bool { return true })
}

// keepPlainChanges drops what a statement's library calls may change, unless it is a call made
// for its effect or takes an address: sort.Ints(a) and n, err := fmt.Scan(&a), but not x := m.At(0, 0).
func (u *Unit) keepPlainChanges(code *record.Code, stmt ast.Stmt) {
	for n := range ast.Preorder(stmt) {
		switch n := n.(type) {
		case *ast.ExprStmt:
			if n != u.Result || u.Info.Types[n.X].IsVoid() {
				return
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				return
			}
		}
	}
	code.Changes = nil
}

// changedBy returns the variables that some code changes, by the parts of it that count. To read
// or write through a buffer is no change. The code may be a part of some other, its context.
func (u *Unit) changedBy(code, context *record.Code, now view, counts func(*record.Code) bool) record.Set {
	all := u.follow(code, now, true)
	parts, variables := all.code, all.variables(now)
	if context != nil {
		around := u.follow(context, now, true)
		parts = append(parts, around.code...)
		maps.Copy(variables, around.variables(now))
	}
	for i, c := range parts {
		if i >= len(all.code) || !counts(c) {
			parts[i] = &record.Code{Flows: c.Flows, Values: c.Values}
		}
	}
	s := record.Step{Effects: record.Analyze(parts, variables)}
	changed := now.ledger.Changed(&s)
	maps.DeleteFunc(changed, func(name string, _ bool) bool {
		d := now.lookup(name)
		return d == nil || !s.Sets[name] && hasAnyPrefix(d.Type, "*bufio. *os.File")
	})
	return changed
}
