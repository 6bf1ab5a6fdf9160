package lower

// A literal of constants, such as the directions in
//
//	for _, d := range [][]int{{0, 1}, {1, 0}} {
//
// would be built each time that it is reached. If nothing can change it or keep it, it is
// built once instead, as a table that all calls share. Any other long one is a copy of a table.

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// largestTable is the size in bytes of the largest array that is tried as a table.
const largestTable = 1 << 16

// table returns a literal of an array or a slice as a value that is built only once, if it can be.
func (f *function) table(e *ast.CompositeLit, t types.Type) (value, bool) {
	rep, isShared := f.rep(t), !isSlice(t) || f.readOnly[e]
	if len(e.Elts) == 0 || rep.Size() > largestTable || !isShared && (len(e.Elts) <= shortList || rep.Elem().Kind() == reflect.Slice) {
		return value{}, false
	}
	p := reflect.New(rep)
	if rep.Elem().Size() > largestTable || !f.fillTable(p.Elem(), e, true) {
		return value{}, false
	}
	table := f.copied(deref(compiledValue("table", p), t))
	if isShared {
		return table, true
	}
	own := f.compute(t, &flat.Make{Rep: rep, Sizes: []flat.Expr{f.integer(len(e.Elts)).expr}})
	f.emit(&flat.Copy{Count: f.temp(intType).asVar(), To: own.expr, From: table.expr})
	return own, true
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
