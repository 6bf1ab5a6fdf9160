package main

import (
	"fmt"
	"go/token"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

// spell returns an operand of a vm.CallType as Go source, if another package can name it.
func (g *generator) spell(t reflect.Type) (spelled string, ok bool) {
	switch path := t.PkgPath(); {
	case t == reflect.TypeFor[vm.Pointer]():
		return "vm.Pointer", true
	case t == reflect.TypeFor[any]():
		return "any", true
	case t == reflect.TypeFor[[]byte](), t == reflect.TypeFor[struct{}]():
		return t.String(), true
	case path != "":
		if !token.IsExported(t.Name()) || strings.Contains(path, "internal") || strings.Contains(t.Name(), "[") {
			return "", false
		}
		g.imports[path] = "_" + strings.ReplaceAll(strings.TrimPrefix(path, module+"/"), "/", "_")
		return g.imports[path] + "." + t.Name(), true
	case t.Kind() == reflect.Array:
		elem, ok := g.spell(t.Elem())
		return fmt.Sprintf("[%d]%s", t.Len(), elem), ok
	}
	return t.Name(), t.Name() != ""
}

// instanceOf returns the instance of the templates that serves a function type.
func (g *generator) instanceOf(t reflect.Type) (i instance, ok bool) {
	i.shape = shape{t.NumIn(), t.NumOut()}
	for _, operand := range retype.Parts(vm.CallType(t)) {
		name, ok := g.spell(operand)
		if !ok {
			return instance{}, false
		}
		i.types = append(i.types, name)
	}
	return i, true
}
