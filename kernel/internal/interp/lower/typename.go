package lower

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// typeName returns a type as %T prints it. Within type arguments, that is with
// the packages' whole paths.
func typeName(t types.Type, argument bool) string {
	name := func(t types.Type) string { return typeName(t, argument) }
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Pointer:
		return "*" + name(t.Elem())
	case *types.Slice:
		return "[]" + name(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), name(t.Elem()))
	case *types.Map:
		return "map[" + name(t.Key()) + "]" + name(t.Elem())
	case *types.Chan:
		if elem, ok := types.Unalias(t.Elem()).(*types.Chan); ok && t.Dir() == types.SendRecv && elem.Dir() == types.RecvOnly {
			return "chan (" + name(elem) + ")"
		}
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + name(t.Elem())
	case *types.Signature:
		return "func" + signatureName(t, name)
	case *types.Struct:
		return braces("struct", t.NumFields(), func(i int) string { return fieldString(t, i, argument) })
	case *types.Interface:
		return braces("interface", t.NumMethods(), func(i int) string {
			return t.Method(i).Id() + signatureName(t.Method(i).Signature(), name)
		})
	case *types.Named:
		text := nameWithArguments(t)
		switch pkg := t.Obj().Pkg(); {
		case pkg == nil:
			return text
		case argument:
			return pkg.Path() + "." + text
		default:
			return pkg.Name() + "." + text
		}
	}
	return t.String()
}

// nameWithArguments returns the name that package reflect gives t, such as Stack[int].
func nameWithArguments(t *types.Named) string {
	return t.Obj().Name() + argumentNames(typeArguments(t))
}

func argumentNames(arguments []types.Type) string {
	if len(arguments) == 0 {
		return ""
	}
	return "[" + lists.Join(arguments, ",", func(t types.Type) string { return typeName(t, true) }) + "]"
}

func fieldString(s *types.Struct, i int, argument bool) string {
	f := s.Field(i)
	text := typeName(f.Type(), argument)
	switch {
	case f.Embedded():
	case argument:
		text = f.Id() + " " + text
	default:
		text = f.Name() + " " + text
	}
	if tag := s.Tag(i); tag != "" {
		text += " " + strconv.Quote(tag)
	}
	return text
}

func braces(keyword string, n int, item func(int) string) string {
	if n == 0 {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(lists.Of(n, item), "; ") + " }"
}

func signatureName(sig *types.Signature, name func(types.Type) string) string {
	names := func(vars *types.Tuple) []string {
		return lists.Of(vars.Len(), func(i int) string { return name(vars.At(i).Type()) })
	}
	params, results := names(sig.Params()), names(sig.Results())
	if sig.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	text := "(" + strings.Join(params, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	}
	return text + " (" + strings.Join(results, ", ") + ")"
}
