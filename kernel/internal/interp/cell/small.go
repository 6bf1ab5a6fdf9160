package cell

// This file says which functions package lower may inline.

import (
	"go/ast"
	"go/types"
)

// These bound the syntax of what is inlined.
const smallNodes, straightNodes = 250, 120

// IsSmall reports whether a function may be inlined: it is short, and defers nothing.
func IsSmall(fn *ast.FuncDecl) bool {
	return isShort(fn.Body, smallNodes, func(ast.Node) bool { return true })
}

// IsStraight reports whether a function is shorter yet, and has no calls, literals or labels. Its
// only loop may be one over its variadic parameter.
func IsStraight(info *types.Info, fn *ast.FuncDecl) bool {
	return isShort(fn.Body, straightNodes, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ForStmt, *ast.FuncLit, *ast.LabeledStmt:
			return false
		case *ast.RangeStmt:
			name, _ := n.X.(*ast.Ident)
			declared, ok := info.Defs[fn.Name].(*types.Func)
			if !ok || !declared.Signature().Variadic() {
				return false
			}
			params := declared.Signature().Params()
			return info.Uses[name] == params.At(params.Len()-1)
		case *ast.CallExpr:
			return info.Types[n.Fun].IsType() || info.Types[n.Fun].IsBuiltin()
		}
		return true
	})
}

// isShort reports whether a body has at most so many nodes, all of which are allowed and need no frame of their own.
func isShort(body *ast.BlockStmt, most int, allowed func(ast.Node) bool) bool {
	for n := range ast.Preorder(body) {
		switch n.(type) {
		case *ast.DeferStmt, *ast.GoStmt, *ast.SelectStmt:
			return false
		}
		if most--; most < 0 || !allowed(n) || MayBeRecover(n) {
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
	methods := map[string][]*Function{}
	for obj, fn := range u.functions {
		if obj.Signature().Recv() != nil {
			methods[obj.Name()] = append(methods[obj.Name()], fn)
		}
	}
	for _, stmt := range u.Statements {
		seen, dispatched, pending := map[*Function]bool{}, map[string]bool{}, []ast.Node{stmt}
		reach := func(fn *Function) {
			if fn != nil && !seen[fn] {
				seen[fn], pending = true, append(pending, fn.Syntax.Body)
				fn.Small = fn.Small && now.names().Check(u.Needs(fn.Syntax), fn.Source.Cell()) == nil
			}
		}
		for ; len(pending) > 0; pending = pending[1:] {
			for n := range ast.Preorder(pending[0]) {
				id, _ := n.(*ast.Ident)
				obj, ok := u.Info.Uses[id].(*types.Func)
				if !ok {
					continue
				}
				reach(u.Function(obj))
				for _, name := range dispatchedBy(obj) { // Generic code, and package heap, call methods that they do not name.
					if !dispatched[name] {
						dispatched[name] = true
						for _, method := range methods[name] {
							reach(method)
						}
					}
				}
			}
		}
		for _, d := range u.Defines[stmt] {
			now.pending[d.Name] = d
		}
	}
}
