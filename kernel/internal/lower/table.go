package lower

// A literal of constants, such as the directions in
//
//	for _, d := range [][]int{{0, 1}, {1, 0}} {
//
// would be built each time that it is reached. If nothing can change it or keep it, it is
// built once instead, as a table that all calls share.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/flat"
)

// largestTable is the size in bytes of the largest array that is tried as a table.
const largestTable = 1 << 16

// table returns a literal of an array or a slice as a value that is built only once, if it can be.
func (f *function) table(e *ast.CompositeLit, t types.Type) (value, bool) {
	if len(e.Elts) == 0 || isSlice(t) && !f.readOnly[e] || f.rep(t).Size() > largestTable {
		return value{}, false
	}
	p := reflect.New(f.rep(t))
	if !f.fillTable(p.Elem(), e, true) {
		return value{}, false
	}
	return f.copied(deref(compiledValue("table", p), t)), true
}

// fillTable sets dst to e, and reports whether that is a constant, or a literal of them with
// no keys. allowSlice is false within an array or a struct, whose copies would share the slice.
func (f *function) fillTable(dst reflect.Value, e ast.Expr, allowSlice bool) bool {
	literal, isLiteral := e.(*ast.CompositeLit)
	known := f.ctx.info.Types[e].Value
	if !isLiteral && known == nil || f.rep(f.typeOf(e)) != dst.Type() || !dst.CanSet() {
		return false
	}
	if !isLiteral {
		dst.Set(f.constant(f.typeOf(e), known).expr.(*flat.Const).Value)
		return true
	}
	part, n := dst.Index, len(literal.Elts)
	switch kind := dst.Kind(); {
	case kind == reflect.Slice && allowSlice:
		dst.Set(reflect.MakeSlice(dst.Type(), n, n))
	case kind == reflect.Array && dst.Len() == n:
		allowSlice = false
	case kind == reflect.Struct && dst.NumField() == n && !hasBlankField(f.typeOf(e)):
		part, allowSlice = dst.Field, false
	default:
		return false
	}
	for i, element := range literal.Elts {
		if !f.fillTable(part(i), element, allowSlice) {
			return false
		}
	}
	return true
}

func hasBlankField(t types.Type) bool {
	s, ok := t.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(s.Fields()), func(v *types.Var) bool { return v.Name() == "_" })
}

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

// findReadOnly records the slice literals in a body whose elements are only ever read.
func (u *unit) findReadOnly(info *types.Info, body ast.Node) {
	r := readFinder{info, body, func(v *types.Var) bool { return u.cell.Decl(v) == nil }}
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		if e, ok := n.(*ast.CompositeLit); ok && isSlice(info.TypeOf(e)) && r.onlyReadsSlice(e, stack) {
			u.readOnly[e] = true
		}
		return true
	})
}

// A readFinder follows a slice through a function's body. Where a method takes a stack, that
// holds the nodes that enclose its expression. Any use that it does not know counts as a write.
type readFinder struct {
	info    *types.Info
	body    ast.Node
	isLocal func(*types.Var) bool
}

// onlyReadsSlice reports whether the slice e is only measured, or has its elements read,
// there or by way of a new variable.
func (r readFinder) onlyReadsSlice(e ast.Expr, stack []ast.Node) bool {
	s, ok := r.info.TypeOf(e).Underlying().(*types.Slice)
	if !ok {
		return false
	}
	// An element whose type is a parameter may turn out to be a slice.
	nested := isSlice(s.Elem()) || types.IsInterface(s.Elem())
	switch parent := stack[len(stack)-1].(type) {
	case *ast.IndexExpr:
		if nested {
			return r.onlyReadsSlice(parent, stack[:len(stack)-1])
		}
		return r.onlyReadsElement(parent, stack[:len(stack)-1])
	case *ast.RangeStmt:
		return parent.X == e && (!nested || isBlank(parent.Value) || r.onlyReadsVariable(parent.Value))
	case *ast.CallExpr:
		name, _ := parent.Fun.(*ast.Ident)
		return r.info.Uses[name] == types.Universe.Lookup("len")
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, e)
		return i >= 0 && r.onlyReadsVariable(parent.Lhs[i])
	}
	return false
}

// onlyReadsVariable reports whether e declares a local variable, whose slice is only read.
func (r readFinder) onlyReadsVariable(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	v, ok := r.info.Defs[name].(*types.Var)
	ok = ok && r.isLocal(v)
	ast.PreorderStack(r.body, nil, func(n ast.Node, stack []ast.Node) bool {
		if use, isName := n.(*ast.Ident); ok && isName && r.info.Uses[use] == v {
			ok = r.onlyReadsSlice(use, stack)
		}
		return ok
	})
	return ok
}

// onlyReadsElement reports whether e, an element or a part of one, is used for its value alone.
func (r readFinder) onlyReadsElement(e ast.Expr, stack []ast.Node) bool {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.IndexExpr:
		return parent.Index == e || r.onlyReadsElement(parent, stack[:len(stack)-1])
	case *ast.SelectorExpr:
		return r.info.Selections[parent].Kind() == types.FieldVal && r.onlyReadsElement(parent, stack[:len(stack)-1])
	case *ast.AssignStmt:
		return slices.Contains(parent.Rhs, e)
	case *ast.UnaryExpr:
		return parent.Op != token.AND
	case *ast.BinaryExpr, *ast.CallExpr, *ast.CompositeLit, *ast.ReturnStmt:
		return true
	}
	return false
}
