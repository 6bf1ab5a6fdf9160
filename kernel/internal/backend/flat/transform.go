package flat

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// Transform returns a copy of s in which each node is what with returns for it, from the leaves up.
// The leaves are variables, labels, functions, sites (nil ones too) and the expressions that have
// no operands. Any other statement or expression that with gets is a copy, which it may change.
func Transform(s Stmt, with func(node any) any) Stmt {
	return transform(reflect.ValueOf(s), with).Interface().(Stmt)
}

var ownPackage = reflect.TypeFor[Var]().PkgPath()

func transform(v reflect.Value, with func(any) any) reflect.Value {
	switch t := v.Type(); {
	case t.Kind() == reflect.Interface && !v.IsNil():
		return transform(v.Elem(), with)
	case t.Kind() == reflect.Slice && !v.IsNil():
		list := reflect.MakeSlice(t, v.Len(), v.Len())
		for i := range v.Len() {
			list.Index(i).Set(transform(v.Index(i), with))
		}
		return list
	case t.Kind() == reflect.Struct && t.PkgPath() == ownPackage:
		parts := reflect.New(t).Elem()
		for i := range v.NumField() {
			parts.Field(i).Set(transform(v.Field(i), with))
		}
		return parts
	case t.Kind() != reflect.Pointer:
		return v
	}
	switch node := v.Interface().(type) {
	case *rt.Site:
		return reflect.ValueOf(with(node))
	case *Var, *Label, *Func, *Const, *Zero, *Routine, *Method:
		if !v.IsNil() {
			return reflect.ValueOf(with(node))
		}
	case Stmt, Expr:
		return reflect.ValueOf(with(transform(v.Elem(), with).Addr().Interface()))
	}
	return v
}

// Functions returns fn, and the literals in it at any depth.
func Functions(fn *Func) []*Func {
	all := []*Func{fn}
	for s := range Statements(fn.Body) {
		for e := range Walk(s.operands()...) {
			if literal, ok := e.(*Literal); ok {
				all = append(all, Functions(literal.Func)...)
			}
		}
	}
	return all
}

// Reanalyze is Analyze for a function that has changed since.
func Reanalyze(fn *Func) {
	for _, inner := range Functions(fn) {
		inner.Free = nil
		mentioned := variables(inner.Params...)
		for s := range Statements(inner.Body) {
			mentioned = append(mentioned, s.operands()...)
		}
		for e := range Walk(mentioned...) {
			if v, ok := e.(*Var); ok {
				v.Addressed, v.Captured = false, false
			}
		}
	}
	Analyze(fn)
}
