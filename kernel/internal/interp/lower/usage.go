package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// usage says what is done with each variable beyond declaring and reading it.
type usage map[*types.Var]use

type use uint8

const (
	assigned  use = 1 << iota
	stepped       // assigned by the post statement of the loop that declares it
	addressed     // something may point to it
	captured      // by a function literal
)

// scan records the uses under a node.
func (us usage) scan(info *types.Info, root ast.Node) {
	ast.PreorderStack(root, []ast.Node{nil}, func(n ast.Node, stack []ast.Node) bool {
		mark := func(e ast.Expr, how use) {
			v := rootVariable(info, e)
			if v == nil {
				return
			}
			if loop, ok := stack[len(stack)-1].(*ast.ForStmt); ok && how == assigned && loop.Post == n && within(loop, v) {
				how = stepped
			}
			us[v] |= how
		}
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, left := range n.Lhs {
				mark(left, assigned)
			}
		case *ast.IncDecStmt:
			mark(n.X, assigned)
		case *ast.RangeStmt:
			mark(n.Key, assigned)
			mark(n.Value, assigned)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				mark(n.X, addressed)
			}
		case *ast.SliceExpr:
			if mayBeArray(info.TypeOf(n.X)) {
				mark(n.X, addressed)
			}
		case *ast.SelectorExpr:
			if s := info.Selections[n]; s != nil && s.Kind() == types.MethodVal && takesAddress(s) {
				mark(n.X, addressed)
			}
		case *ast.Ident:
			if v, ok := info.Uses[n].(*types.Var); ok && crossesLiteral(stack, v) {
				us[v] |= captured
			}
		}
		return true
	})
}

func within(n ast.Node, obj types.Object) bool { return n.Pos() <= obj.Pos() && obj.Pos() < n.End() }

// crossesLiteral reports whether v was declared outside the innermost function literal.
func crossesLiteral(stack []ast.Node, v *types.Var) bool {
	for _, n := range slices.Backward(stack) {
		if literal, ok := n.(*ast.FuncLit); ok {
			return !within(literal, v)
		}
	}
	return false
}

func takesAddress(s *types.Selection) bool {
	receiver := s.Obj().(*types.Func).Signature().Recv()
	return receiver != nil && isPointer(receiver.Type()) && !isPointer(s.Recv())
}

// rootVariable returns the variable that e is, or is a part of. It returns nil
// for the name in a declaration.
func rootVariable(info *types.Info, e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := info.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		if info.Selections[e] != nil && !isPointer(info.TypeOf(e.X)) {
			return rootVariable(info, e.X)
		}
	case *ast.IndexExpr:
		if mayBeArray(info.TypeOf(e.X)) {
			return rootVariable(info, e.X)
		}
	}
	return nil
}

// contains reports whether match holds for a node under root, leaving out the
// bodies of function literals.
func contains(root ast.Node, match func(ast.Node) bool) (found bool) {
	ast.Inspect(root, func(n ast.Node) bool {
		found = found || n != nil && match(n)
		return !found && !isNode[*ast.FuncLit](n)
	})
	return found
}

// isNode reports whether a node is a T.
func isNode[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}

// isType reports whether a type's underlying type is a T.
func isType[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isPointer(t types.Type) bool { return isType[*types.Pointer](t) }
func isSlice(t types.Type) bool   { return isType[*types.Slice](t) }

// mayBeArray reports whether t is an array, or a type parameter.
func mayBeArray(t types.Type) bool { return isType[*types.Array](t) || types.IsInterface(t) }

func isGoto(n ast.Node) bool {
	branch, ok := n.(*ast.BranchStmt)
	return ok && branch.Tok == token.GOTO
}
