package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

func mapType(m value) *types.Map { return m.typ.Underlying().(*types.Map) }

// mapKey returns key as a key of the map m.
func (f *function) mapKey(m, key value) value {
	key = f.represent(key, mapType(m).Key(), m.rep.Key())
	if holdsInterface(key.typ) {
		key = f.simple(key)
		f.callHost(f.here(), "CheckKey", key)
	}
	return key
}

// lookup returns both results of m[k].
func (f *function) lookup(e *ast.IndexExpr) []value {
	m := f.expr(e.X)
	key := f.mapKey(m, f.expr(e.Index))
	v, ok := f.scratch(m.rep.Elem()).as(mapType(m).Elem()), f.temp(boolType)
	f.emit(&flat.MapLoad{Value: v.asVar(), OK: ok.asVar(), Map: m.expr, Key: key.expr})
	return []value{v, ok}
}

// mapOperands returns m and k if e is an entry m[k] of a map.
func (f *function) mapOperands(e ast.Expr) (m, key value, ok bool) {
	index, ok := ast.Unparen(e).(*ast.IndexExpr)
	if !ok || !isType[*types.Map](f.typeOf(index.X)) {
		return m, key, false
	}
	m, key = f.expr(index.X), f.expr(index.Index)
	f.visitAt(index.Lbrack)
	return m, f.mapKey(m, key), true
}

// storeEntry is m[key] = v.
func (f *function) storeEntry(m, key, v value) {
	v = f.represent(v, mapType(m).Elem(), m.rep.Elem())
	f.emit(&flat.MapStore{Map: m.expr, Key: key.expr, Value: v.expr, Op: token.ASSIGN, Site: f.here()})
}
