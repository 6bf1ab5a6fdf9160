package lower

import (
	"go/ast"
	exact "go/constant"
	"go/types"
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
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
	if table, ok := f.table(e, t); ok {
		return table
	}
	return f.listLiteral(e, t)
}

func (f *function) structLiteral(e *ast.CompositeLit, t types.Type, s *types.Struct) value {
	literal := &flat.Composite{Rep: f.rep(t)}
	for i, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
			for i = 0; s.Field(i).Name() != pair.Key.(*ast.Ident).Name; {
				i++
			}
		}
		if s.Field(i).Name() == "_" {
			f.discard(f.expr(element))
			continue
		}
		// A library's struct may have other fields on this system than in its type data.
		field, _ := literal.Rep.FieldByName(fieldNameIn(literal.Rep, s, i))
		v := f.represent(f.expr(element), s.Field(i).Type(), field.Type)
		literal.Parts = append(literal.Parts, flat.Part{Index: field.Index[0], Value: v.expr})
	}
	if literal.Parts == nil {
		return zero(t, literal.Rep)
	}
	return f.compute(t, literal)
}

func (f *function) mapLiteral(e *ast.CompositeLit, t types.Type) value {
	m := f.compute(t, &flat.Make{Rep: f.rep(t)})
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
		return zero(t, rep)
	}
	if !keyed && len(elements) <= shortList {
		return f.listOf(lists.Map(elements, f.expr), t, rep)
	}
	var result value
	if rep.Kind() == reflect.Array {
		result = f.copied(zero(t, rep))
	} else {
		result = f.compute(t, &flat.Make{Rep: rep, Sizes: []flat.Expr{f.integer(length).expr}})
	}
	for i, e := range elements {
		mark := len(f.inUse)
		f.store(element(result, f.integer(indexes[i])), f.expr(e))
		f.release(mark)
	}
	return result
}

// listOf returns an array or a slice that starts with the values.
func (f *function) listOf(values []value, t types.Type, rep reflect.Type) value {
	elem := t.Underlying().(interface{ Elem() types.Type }).Elem()
	literal := &flat.Composite{Rep: rep, Len: len(values)}
	for i, v := range values {
		literal.Parts = append(literal.Parts, flat.Part{Index: i, Value: f.represent(v, elem, rep.Elem()).expr})
	}
	return f.compute(t, literal)
}

// pack returns the slice that a variadic function gets for the values.
func (f *function) pack(values []value, t types.Type, rep reflect.Type) value {
	if len(values) == 0 {
		return zero(t, rep)
	}
	return f.listOf(values, t, rep)
}
