package modules

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// A forwardFile gives dyn.Box the methods of the added packages' interfaces. Box can
// have one method of a name. An interface that it then fails to implement is refused
// when a cell uses its own type for it.
type forwardFile struct {
	methods map[string]string // the source of each, by name
	imports map[string]string // the name of each, by path
}

func newForwardFile() *forwardFile { return &forwardFile{map[string]string{}, map[string]string{}} }

// addDeclared adds the interfaces that a package exports.
func (f *forwardFile) addDeclared(pkg *types.Package) {
	for _, obj := range codegen.Exports(pkg) {
		f.addMethods(codegen.ImplementableMethods(obj), pkg.Name()+"."+obj.Name())
	}
}

// addWanted adds the interfaces that a package's functions and methods take, and that
// its fields hold. They may have no name, or be of a package that no cell imports, as
// gonum's graph.Node is for one that uses only graph/simple.
func (f *forwardFile) addWanted(pkg *types.Package) {
	for _, obj := range codegen.Exports(pkg) {
		if codegen.IsAbstract(obj.Type()) {
			continue
		}
		owner := "an interface that " + pkg.Name() + "." + obj.Name() + " takes"
		switch t := obj.Type().Underlying().(type) {
		case *types.Signature:
			f.addParameters(t, owner)
		case *types.Struct:
			for field := range t.Fields() {
				if field.Exported() {
					f.addInterface(field.Type(), owner)
				}
			}
		}
		for _, selection := range typeutil.IntuitiveMethodSet(obj.Type(), nil) {
			if m, ok := selection.Obj().(*types.Func); ok && m.Exported() {
				f.addParameters(m.Signature(), owner)
			}
		}
	}
}

func (f *forwardFile) addParameters(signature *types.Signature, owner string) {
	for parameter := range signature.Params().Variables() {
		f.addInterface(parameter.Type(), owner)
	}
}

// addInterface adds t if it is an interface, or its elements are. It leaves out those of
// the built-in packages, so that these behave alike in every worker.
func (f *forwardFile) addInterface(t types.Type, owner string) {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		t = container.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && (named.Obj().Pkg() == nil || builtIn().IsBuiltIn(named.Obj().Pkg().Path())) {
		return
	}
	f.addMethods(codegen.ImplementableMethods(types.NewTypeName(token.NoPos, nil, "", t)), owner)
}

func (f *forwardFile) addMethods(methods []*types.Func, owner string) {
	for _, m := range methods {
		if f.methods[m.Name()] == "" && boxMayGain(m.Name()) {
			f.addMethod(m, owner)
		}
	}
}

func boxMayGain(method string) bool {
	box := reflect.TypeFor[dyn.Box]()
	_, isMethod := box.MethodByName(method)
	_, isField := box.FieldByName(method)
	// The standard library looks for these, and could not do without them if they failed.
	probed := []string{"ColorIndexAt", "Flush", "Opaque", "ReadFrom", "WriteTo"}
	return !isMethod && !isField && !slices.Contains(probed, method)
}

// addMethod does nothing if package dyn cannot spell the method's signature.
func (f *forwardFile) addMethod(m *types.Func, owner string) {
	imports, hidden := maps.Clone(f.imports), false
	source := codegen.ForwardingMethod(m, owner, func(pkg *types.Package) string {
		path := pkg.Path()
		hidden = hidden || codegen.IsInternal(path) || strings.HasPrefix(path, "vendor/") || path == ourModule+"/kernel"
		if imports[path] == "" {
			imports[path] = fmt.Sprint("added", len(imports))
		}
		return imports[path]
	})
	if unexported := regexp.MustCompile(`\badded\d+\.\P{Lu}`); !hidden && !unexported.MatchString(source) {
		f.methods[m.Name()], f.imports = source, imports
	}
}

// source returns nil if there are no methods, so that package dyn and all that
// imports it need not be compiled again.
func (f *forwardFile) source() []byte {
	if len(f.methods) == 0 {
		return nil
	}
	source := []byte("package dyn\n")
	for _, path := range slices.Sorted(maps.Keys(f.imports)) {
		source = fmt.Appendf(source, "import %s %q\n", f.imports[path], path)
	}
	for _, name := range slices.Sorted(maps.Keys(f.methods)) {
		source = append(source, f.methods[name]...)
	}
	return source
}
