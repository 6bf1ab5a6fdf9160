// Package codegen derives, from a package's types, the code by which cells reach
// it, and reads its doc comments. It serves the generator of the built-in tables, and
// the packages that are added to those.
package codegen

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Exports returns what a package exports, sorted by name.
func Exports(pkg *types.Package) []types.Object {
	members := lists.Map(pkg.Scope().Names(), pkg.Scope().Lookup)
	return slices.DeleteFunc(members, func(obj types.Object) bool { return !obj.Exported() })
}

// IsInternal reports whether only the packages beside it can import a package.
func IsInternal(path string) bool { return strings.Contains("/"+path+"/", "/internal/") }

// IsStandard reports whether a path has the form of the standard library's.
func IsStandard(path string) bool { return !strings.Contains(strings.Split(path, "/")[0], ".") }

// DataFile names a package's file among the library's data.
func DataFile(path, extension string) string {
	return "data/" + strings.ReplaceAll(path, "/", "_") + extension
}

// Symbols names the members of a package that have a compiled form.
type Symbols struct{ Funcs, Vars, Types []string }

// SymbolsOf sorts members by kind, and leaves out constants and generics.
func SymbolsOf(members []types.Object) (s Symbols) {
	for _, obj := range members {
		if IsAbstract(obj.Type()) {
			continue
		}
		switch obj.(type) {
		case *types.Func:
			s.Funcs = append(s.Funcs, obj.Name())
		case *types.Var:
			s.Vars = append(s.Vars, obj.Name())
		case *types.TypeName:
			s.Types = append(s.Types, obj.Name())
		}
	}
	return s
}

// IsAbstract reports whether t is generic or a constraint, and so exists only
// at compile time.
func IsAbstract(t types.Type) bool {
	if i, ok := t.Underlying().(*types.Interface); ok && !i.IsMethodSet() {
		return true
	}
	if instance, ok := t.(interface{ TypeArgs() *types.TypeList }); ok && instance.TypeArgs().Len() > 0 {
		return false
	}
	generic, ok := t.(interface{ TypeParams() *types.TypeParamList })
	return ok && generic.TypeParams().Len() > 0
}

// ImplementableMethods returns the methods of obj if it is an interface that
// another package can implement.
func ImplementableMethods(obj types.Object) []*types.Func {
	iface, isInterface := obj.Type().Underlying().(*types.Interface)
	if _, isType := obj.(*types.TypeName); !isType || !isInterface || IsAbstract(obj.Type()) {
		return nil
	}
	methods := slices.Collect(iface.Methods())
	if slices.ContainsFunc(methods, func(m *types.Func) bool { return !m.Exported() }) {
		return nil
	}
	return methods
}

// ForwardingMethod returns the source of the method of dyn.Box that calls the boxed
// value's own. The interface named owner has the method m.
func ForwardingMethod(m *types.Func, owner string, qualifier types.Qualifier) string {
	signature := m.Signature()
	var params, resultTypes, results []string
	call := fmt.Sprintf("b.forward(%q", m.Name())
	for i := range signature.Params().Len() {
		paramType := types.TypeString(signature.Params().At(i).Type(), qualifier)
		if signature.Variadic() && i == signature.Params().Len()-1 {
			paramType = "..." + strings.TrimPrefix(paramType, "[]")
		}
		params = append(params, fmt.Sprintf("p%d %s", i, paramType))
		call += fmt.Sprintf(", Argument(p%d)", i)
	}
	for i := range signature.Results().Len() {
		resultTypes = append(resultTypes, types.TypeString(signature.Results().At(i).Type(), qualifier))
		results = append(results, fmt.Sprintf("result[%s](results[%d])", resultTypes[i], i))
	}
	body := call + ")"
	if len(results) > 0 {
		body = "results := " + body + "\nreturn " + strings.Join(results, ", ")
	}
	return fmt.Sprintf("\n// %s implements %s.\nfunc (b Box) %[1]s(%[3]s) (%[4]s) {\n%[5]s\n}\n",
		m.Name(), owner, strings.Join(params, ", "), strings.Join(resultTypes, ", "), body)
}
