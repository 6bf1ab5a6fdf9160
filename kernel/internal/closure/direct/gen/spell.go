package main

import (
	"fmt"
	"go/token"
	"reflect"
	"strings"
)

// spell returns a type as Go source, if another package can name it. It spells no
// function type, as the machine holds functions in its own way.
func (g *generator) spell(t reflect.Type) (spelled string, ok bool) {
	if path := t.PkgPath(); path != "" {
		if t.Kind() == reflect.Func || !token.IsExported(t.Name()) || strings.Contains(path, "internal") || strings.Contains(t.Name(), "[") {
			return "", false
		}
		g.imports[path] = "_" + strings.NewReplacer("/", "_").Replace(strings.TrimPrefix(path, module+"/"))
		return g.imports[path] + "." + t.Name(), true
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		elem, ok := g.spell(t.Elem())
		switch t.Kind() {
		case reflect.Pointer:
			return "*" + elem, ok
		case reflect.Slice:
			return "[]" + elem, ok
		}
		return fmt.Sprintf("[%d]%s", t.Len(), elem), ok
	case reflect.Interface:
		if t.NumMethod() == 0 {
			return "any", true
		}
	}
	return t.Name(), t.Name() != ""
}

// spellAll returns the parameters and the results of a function type. For a variadic
// parameter, that is the type of an element.
func (g *generator) spellAll(t reflect.Type) (spelled []string, ok bool) {
	for i, operand := range operands(t) {
		if t.IsVariadic() && i == t.NumIn()-1 {
			operand = operand.Elem()
		}
		name, ok := g.spell(operand)
		if !ok {
			return nil, false
		}
		spelled = append(spelled, name)
	}
	return spelled, true
}

// instanceOf returns a function type as an instance of the templates.
func (g *generator) instanceOf(t reflect.Type) (i instance, ok bool) {
	i.shape = shape{t.NumIn(), t.NumOut(), t.IsVariadic()}
	i.types, ok = g.spellAll(t)
	return i, ok
}
