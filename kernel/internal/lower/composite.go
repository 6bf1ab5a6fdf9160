package lower

// In yaegi, v = T{...} makes v a new variable, cutting off pointers to the old
// one, unless the literal is in parentheses. Its elements must be plain names.

import (
	"go/ast"
	exact "go/constant"
	"go/types"
	"reflect"
	"strings"
)

func (f *function) composite(e *ast.CompositeLit) value {
	t := f.typeOf(e)
	if isPointer(t) { // an element that stands for &T{...}
		return f.convert(f.allocate(f.build(e, pointee(t))), t)
	}
	return f.build(e, t)
}

func (f *function) build(e *ast.CompositeLit, t types.Type) value {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		return f.structLiteral(e, t, under)
	case *types.Map:
		return f.mapLiteral(e, t)
	}
	return f.listLiteral(e, t)
}

func (f *function) structLiteral(e *ast.CompositeLit, t types.Type, s *types.Struct) value {
	rep := f.rep(t)
	var fields []string
	for i, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
			for i = 0; s.Field(i).Name() != pair.Key.(*ast.Ident).Name; {
				i++
			}
		}
		v := f.represent(f.expr(element), s.Field(i).Type(), rep.Field(i).Type)
		if s.Field(i).Name() != "_" {
			fields = append(fields, fieldName(s, i)+": "+f.simple(v).code)
		}
	}
	if fields == nil {
		return f.zero(t, rep)
	}
	return f.compute(t, rep, "(%s{%s})", f.spell(rep), strings.Join(fields, ", "))
}

func (f *function) mapLiteral(e *ast.CompositeLit, t types.Type) value {
	m := f.compute(t, f.rep(t), "make(%s)", f.spell(f.rep(t)))
	for _, element := range e.Elts {
		mark, pair := len(f.inUse), element.(*ast.KeyValueExpr)
		operands := f.operands([]ast.Expr{pair.Key, pair.Value})
		f.storeEntry(m, f.mapKey(m, operands[0]), operands[1])
		f.release(mark)
	}
	return m
}

// shortList is the most elements that are all held in temporaries at once.
const shortList = 16

func (f *function) listLiteral(e *ast.CompositeLit, t types.Type) value {
	rep := f.rep(t)
	elements, indexes := make([]ast.Expr, len(e.Elts)), make([]int, len(e.Elts))
	next, length, keyed := 0, 0, false
	for i, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, _ := exact.Int64Val(exact.ToInt(f.ctx.info.Types[pair.Key].Value))
			next, element, keyed = int(key), pair.Value, true
		}
		elements[i], indexes[i] = element, next
		next++
		length = max(length, next)
	}
	if rep.Kind() == reflect.Array && len(elements) == 0 {
		return f.zero(t, rep)
	}
	if !keyed && len(elements) <= shortList {
		values := make([]value, len(elements))
		for i, e := range elements {
			values[i] = f.expr(e)
		}
		return f.listOf(values, t, rep)
	}
	var result value
	if rep.Kind() == reflect.Array {
		result = f.copied(f.zero(t, rep))
	} else {
		result = f.compute(t, rep, "make(%s, %s)", f.spell(rep), f.integer(length))
	}
	for i, e := range elements {
		mark := len(f.inUse)
		f.store(element(result, f.integer(indexes[i])), f.expr(e))
		f.release(mark)
	}
	return result
}

// listOf returns an array or a slice of the values.
func (f *function) listOf(values []value, t types.Type, rep reflect.Type) value {
	elem := t.Underlying().(interface{ Elem() types.Type }).Elem()
	names := make([]value, len(values))
	for i, v := range values {
		names[i] = f.simple(f.represent(v, elem, rep.Elem()))
	}
	return f.compute(t, rep, "(%s{%s})", f.spell(rep), list(names))
}

// pack returns the slice that a variadic function gets for the values.
func (f *function) pack(values []value, t types.Type, rep reflect.Type) value {
	if len(values) == 0 {
		return f.zero(t, rep)
	}
	return f.listOf(values, t, rep)
}
