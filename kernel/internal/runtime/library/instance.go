package library

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"
)

// Instance returns an instance of a generic type, such as Stack[int], if the API of
// an added package mentions it. No other instance has been compiled.
func (l *Library) Instance(t *types.Named) (reflect.Type, bool) {
	rep, ok := l.reachable()[typeName{t.Obj().Pkg().Path(), instanceName(t)}]
	return rep, ok
}

// instanceName returns the name that package reflect gives t, with its paths unescaped.
func instanceName(t *types.Named) string {
	var arguments []string
	for argument := range t.TypeArgs().Types() {
		arguments = append(arguments, argumentName(argument))
	}
	if arguments == nil {
		return t.Obj().Name()
	}
	return t.Obj().Name() + "[" + strings.Join(arguments, ",") + "]"
}

// argumentName spells a type argument as the compiler does in the name of an instance.
// A rarer kind, such as a struct literal, may differ, and its instance is then not found.
func argumentName(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // uint8 for byte
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil {
			return pkg.Path() + "." + instanceName(t)
		}
	case *types.Pointer:
		return "*" + argumentName(t.Elem())
	case *types.Slice:
		return "[]" + argumentName(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), argumentName(t.Elem()))
	case *types.Map:
		return "map[" + argumentName(t.Key()) + "]" + argumentName(t.Elem())
	case *types.Interface:
		if t.Empty() {
			return "interface {}"
		}
	}
	return t.String()
}
