package cell

// This file says which functions package lower may inline.

import (
	"go/ast"
	"go/types"
)

// smallNodes bounds the syntax of what is inlined.
const smallNodes = 250

// IsSmall reports whether a function may be inlined: it is short, and defers nothing. With
// straight, it must have no calls or loops either.
func IsSmall(info *types.Info, fn *ast.FuncDecl, straight bool) bool {
	nodes := 0
	for n := range ast.Preorder(fn.Body) {
		switch n := n.(type) {
		case *ast.DeferStmt, *ast.GoStmt, *ast.SelectStmt:
			return false
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit, *ast.LabeledStmt:
			if straight {
				return false
			}
		case *ast.CallExpr:
			if MayBeRecover(n) || straight && !info.Types[n.Fun].IsType() && !info.Types[n.Fun].IsBuiltin() {
				return false
			}
		}
		if nodes++; nodes > smallNodes {
			return false
		}
	}
	return true
}

// MayBeRecover reports whether a node calls something of that name.
func MayBeRecover(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && CalleeName(call.Fun) != nil && CalleeName(call.Fun).Name == "recover"
}

// limitInlining keeps a function from being inlined if a statement names it before
// the variables that it uses are declared. A call is guarded against that, but
// code that is inlined in a cell's statements is not.
func (u *Unit) limitInlining() {
	now, _ := u.views()
	for _, stmt := range u.Statements {
		seen := map[*Function]bool{}
		for pending := []ast.Node{stmt}; len(pending) > 0; pending = pending[1:] {
			for n := range ast.Preorder(pending[0]) {
				id, _ := n.(*ast.Ident)
				obj, ok := u.Info.Uses[id].(*types.Func)
				if !ok {
					continue
				}
				if fn := u.Function(obj); fn != nil && !seen[fn] {
					seen[fn], pending = true, append(pending, fn.Syntax.Body)
					fn.Small = fn.Small && now.names().Check(u.Needs(fn.Syntax), fn.Source.Cell()) == nil
				}
			}
		}
		for _, d := range u.Defines[stmt] {
			now.pending[d.Name] = d
		}
	}
}
