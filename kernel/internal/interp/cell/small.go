package cell

// This file says which functions package lower may inline.

import (
	"go/ast"
	"go/token"
	"go/types"
)

// These bound the syntax of what is inlined.
const smallNodes, smallIteratorNodes = 120, 300

// IsSmall reports whether a function can be inlined: it is an [Iterator], or else it is short, and
// has no calls, closures or labels. Its only loop may be one over its variadic parameter.
func IsSmall(info *types.Info, fn *ast.FuncDecl) bool {
	return IteratorOf(info, fn) != nil || isShort(fn.Body, smallNodes, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ForStmt:
			return false
		case *ast.RangeStmt:
			name, ok := n.X.(*ast.Ident)
			return ok && isVariadicParameter(info, fn, info.Uses[name])
		case *ast.CallExpr:
			return info.Types[n.Fun].IsType() || info.Types[n.Fun].IsBuiltin()
		}
		return true
	})
}

func isVariadicParameter(info *types.Info, fn *ast.FuncDecl, obj types.Object) bool {
	declared, ok := info.Defs[fn.Name].(*types.Func)
	if !ok || !declared.Signature().Variadic() {
		return false
	}
	params := declared.Signature().Params()
	return obj == params.At(params.Len()-1)
}

// isShort reports whether a body has at most so many nodes, all of which are allowed and need no
// function of their own.
func isShort(body *ast.BlockStmt, most int, allowed func(ast.Node) bool) bool {
	for n := range ast.Preorder(body) {
		switch n.(type) {
		case *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt, *ast.LabeledStmt, *ast.SelectStmt:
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

// An Iterator is a function that only returns a short literal, which yields in one place:
//
//	if condition && !yield(values) {
//		return
//	}
type Iterator struct {
	Literal *ast.FuncLit
	Yield   *ast.IfStmt
	// Condition may be nil.
	Condition ast.Expr
	Call      *ast.CallExpr
}

// IteratorOf returns a function as an Iterator, or nil if it is none.
func IteratorOf(info *types.Info, fn *ast.FuncDecl) *Iterator {
	results := soleReturn(fn.Body)
	if len(results) != 1 || fn.Type.Results.NumFields() != 1 || fn.Type.Results.List[0].Names != nil {
		return nil
	}
	literal, ok := results[0].(*ast.FuncLit)
	if !ok || literal.Type.Params.NumFields() != 1 || literal.Type.Params.List[0].Names == nil || literal.Type.Results != nil {
		return nil
	}
	yield, uses := info.Defs[literal.Type.Params.List[0].Names[0]], 0
	isYield := func(n ast.Node) bool {
		name, ok := n.(*ast.Ident)
		return ok && yield != nil && info.Uses[name] == yield
	}
	var found *Iterator
	short := isShort(literal.Body, smallIteratorNodes, func(n ast.Node) bool {
		if isYield(n) {
			uses++
		}
		if s, ok := n.(*ast.IfStmt); ok && s.Init == nil && s.Else == nil && soleReturn(s.Body) != nil {
			if condition, call := negatedCall(s.Cond); call != nil && isYield(call.Fun) && !call.Ellipsis.IsValid() {
				found = &Iterator{literal, s, condition, call}
			}
		}
		return true
	})
	if !short || uses != 1 {
		return nil
	}
	return found
}

// soleReturn returns the results of a block's only statement, or nil if that is no return statement.
func soleReturn(block *ast.BlockStmt) []ast.Expr {
	if len(block.List) == 1 {
		if s, ok := block.List[0].(*ast.ReturnStmt); ok {
			return append([]ast.Expr{}, s.Results...)
		}
	}
	return nil
}

// negatedCall takes apart "condition && !call" or "!call". It returns no call for anything else.
func negatedCall(e ast.Expr) (condition ast.Expr, call *ast.CallExpr) {
	if and, ok := e.(*ast.BinaryExpr); ok && and.Op == token.LAND {
		condition, e = and.X, and.Y
	}
	if not, ok := e.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		call, _ = not.X.(*ast.CallExpr)
	}
	return condition, call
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
				if fn := u.Function(obj); fn != nil && fn.Small && !seen[fn] {
					seen[fn], pending = true, append(pending, fn.Syntax.Body)
					fn.Small = now.names().Check(u.Needs(fn.Syntax), fn.Source.Cell()) == nil
				}
			}
		}
		for _, d := range u.Defines[stmt] {
			now.pending[d.Name] = d
		}
	}
}
