package lower

// In yaegi, v, ok := m[k] leaves v as it was when k is missing.

import (
	"go/ast"
	"go/types"
)

// mapKey returns key as a key of the map m.
func (f *function) mapKey(m, key value) value {
	t := m.typ.Underlying().(*types.Map).Key()
	key = f.simple(f.represent(key, t, m.rep.Key()))
	if holdsInterface(t) {
		f.mayPanic()
		f.emit("%s(%s)", f.host("CheckKey"), key)
	}
	return key
}

func entry(m, key value, t *types.Map) value {
	return value{code: m.operand(postfix) + "[" + key.code + "]", typ: t.Elem(), rep: m.rep.Elem(), form: postfix}
}

// lookup returns both results of m[k].
func (f *function) lookup(e *ast.IndexExpr) []value {
	m := f.expr(e.X)
	found := entry(f.varying(m), f.mapKey(m, f.expr(e.Index)), m.typ.Underlying().(*types.Map))
	v, ok := f.copied(f.zero(found.typ, found.rep)), f.temp(boolType)
	v.disposable = false
	f.emit("%s, %s = %s", v, ok, found)
	return []value{v, ok}
}

// mapOperands returns m and k if e is an entry m[k] of a map.
func (f *function) mapOperands(e ast.Expr) (m, key value, ok bool) {
	index, ok := ast.Unparen(e).(*ast.IndexExpr)
	if ok {
		_, ok = f.typeOf(index.X).Underlying().(*types.Map)
	}
	if !ok {
		return m, key, false
	}
	m, key = f.simple(f.expr(index.X)), f.expr(index.Index)
	f.visitAt(index.Lbrack)
	f.checkNotNil(m, "FailNilMap")
	return m, f.mapKey(m, key), true
}

// storeEntry is m[key] = v, for a map that is not nil.
func (f *function) storeEntry(m, key, v value) {
	place := entry(m, key, m.typ.Underlying().(*types.Map))
	f.emit("%s = %s", place, f.varying(f.simple(f.represent(v, place.typ, place.rep))))
}
