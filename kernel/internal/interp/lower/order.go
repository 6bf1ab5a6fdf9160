package lower

// Go leaves part of the order of a statement's operands open, but people rely on
// what the compiler does: it makes the calls first, left to right, and reads
// variables after. So do we.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// hoist evaluates what in the expressions must come first, if any has effects.
func (f *function) hoist(roots ...ast.Expr) {
	// A slice expression may panic before what is to its left.
	matters := func(n ast.Node) bool { return isNode[*ast.SliceExpr](n) || f.isEffect(n) }
	if !slices.ContainsFunc(roots, func(e ast.Expr) bool { return e != nil && contains(e, matters) }) {
		return
	}
	for _, root := range roots {
		if root == nil {
			continue
		}
		ast.Inspect(root, func(n ast.Node) bool {
			e, ok := n.(ast.Expr)
			if !ok {
				return false
			}
			recorded := f.ctx.info.Types[e]
			if _, isLiteral := n.(*ast.FuncLit); isLiteral || recorded.Value != nil || recorded.IsType() || f.ctx.evaluated[e] != nil {
				return false
			}
			if f.ctx.boxedInTurn[e] {
				delete(f.ctx.boxedInTurn, e)
				f.hoist(e)
			} else if !f.isOrdered(e) {
				return true
			}
			values := lists.Map(f.values(e), f.pinned)
			f.ctx.evaluated[e] = append([]value{}, values...)
			return false
		})
	}
}

// isEffect reports whether evaluating n itself can change what others read.
func (f *function) isEffect(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.UnaryExpr:
		return n.Op == token.ARROW
	case *ast.CallExpr:
		if name := f.builtinName(n); name != "" {
			return name == "append" || name == "copy" || name == "recover"
		}
		return !f.ctx.info.Types[n.Fun].IsType()
	}
	return false
}

// isOrdered reports whether the compiler evaluates e in its turn among the calls.
func (f *function) isOrdered(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CallExpr:
		if !f.ctx.info.Types[e.Fun].IsType() {
			return true
		}
		return isSlice(f.typeOf(e)) && is(f.typeOf(e.Args[0]), types.IsString)
	case *ast.UnaryExpr:
		return e.Op == token.ARROW
	case *ast.BinaryExpr:
		return e.Op == token.LAND || e.Op == token.LOR
	case *ast.CompositeLit:
		return isType[*types.Map](f.typeOf(e))
	case *ast.SliceExpr, *ast.TypeAssertExpr:
		return true
	}
	return false
}

// orderArguments marks the arguments of a call that the compiler computes in
// their turn, because it puts them in an interface by way of their address.
func (f *function) orderArguments(e *ast.CallExpr) {
	sig := f.typeOf(e.Fun).Underlying().(*types.Signature)
	for i, arg := range e.Args {
		param := sig.Params().At(min(i, sig.Params().Len()-1)).Type()
		if sig.Variadic() && i >= sig.Params().Len()-1 && !e.Ellipsis.IsValid() {
			param = param.(*types.Slice).Elem()
		}
		if types.IsInterface(param) && f.hasNoAddress(arg) && !isBoxedByValue(f.rep(f.typeOf(arg))) {
			f.ctx.boxedInTurn[arg] = true
		}
	}
}

func (f *function) hasNoAddress(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr, *ast.UnaryExpr, *ast.CompositeLit:
		return true
	case *ast.IndexExpr:
		return is(f.typeOf(e.X), types.IsString)
	}
	return false
}

func isBoxedByValue(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.String, reflect.Slice, reflect.Interface:
		return true
	case reflect.Pointer, reflect.Map:
		return false
	}
	if t.Kind() == reflect.Struct && t.NumField() == 1 {
		return isBoxedByValue(t.Field(0).Type)
	}
	return t.Size() > 1 && t.Size() == uintptr(t.Align())
}

// evaluate returns the value of an expression that stands alone.
func (f *function) evaluate(e ast.Expr) value {
	f.hoist(e)
	return f.expr(e)
}

// operands returns the values of a list of expressions, or of one that has several.
func (f *function) operands(list []ast.Expr) []value {
	f.hoist(list...)
	return slices.Concat(lists.Map(list, f.values)...)
}
