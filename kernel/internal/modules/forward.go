package modules

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/library/codegen"
)

// A forwardFile gives dyn.Box the methods of the added packages' interfaces. Box can
// have one method of a name. An interface that it then fails to implement is refused
// when a cell uses its own type for it.
type forwardFile struct {
	methods map[string]string // the source of each, by name
	imports map[string]string // the name of each, by path
}

func newForwardFile() *forwardFile { return &forwardFile{map[string]string{}, map[string]string{}} }

func (f *forwardFile) add(pkg *types.Package) {
	for _, obj := range codegen.Exports(pkg) {
		for _, m := range codegen.ImplementableMethods(obj) {
			if f.methods[m.Name()] == "" && boxMayGain(m.Name()) {
				f.addMethod(m, pkg.Name()+"."+obj.Name())
			}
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
