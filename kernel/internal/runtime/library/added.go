package library

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

// An Added is a package that is not built in, and that was compiled into a worker
// because a cell imports it. Package modules generates these.
type Added struct {
	Path string
	// Imports are the paths by which cells import it, such as "./helpers".
	Imports []string
	// Dir holds its source, from which doc comments are read.
	Dir string
	// Digest changes with its code, and with that of the packages that it uses. Go's own have none.
	Digest string
	// Standard says that it is Go's own.
	Standard bool
	// Opaque says that it cannot look into an any: see [Library.IsOpaque].
	Opaque bool
	// Sought lists the methods that it may look for in an any. If nil, it may use any method.
	Sought []string
	// Export holds its types, in the export format of x/tools.
	Export string
	// Values holds each function, and a pointer to each variable. Types holds a nil
	// pointer to each type.
	Values, Types map[string]any
}

func (l *Library) add(packages []Added) {
	for _, a := range packages {
		l.symbols[a.Path] = func() symbols { return symbols{a.Values, a.Types} }
		l.added[a.Path] = a
		for _, path := range a.Imports {
			l.paths[path], l.added[path] = true, a
		}
	}
	l.reachable = sync.OnceValue(func() map[typeName]reflect.Type { return reachableTypes(packages) })
}

// IsBuiltIn reports whether every worker has the package.
func (l *Library) IsBuiltIn(path string) bool {
	_, added := l.added[path]
	return l.paths[path] && !added
}

// IsStandard reports whether a package is in Go's standard library.
func (l *Library) IsStandard(path string) bool {
	return l.added[path].Standard || l.IsBuiltIn(path) && codegen.IsStandard(path)
}

// ImportPath returns the path by which cells import a package, which for a local
// one, such as "./helpers", is not the package's own.
func (l *Library) ImportPath(path string) string {
	if imports := l.added[path].Imports; len(imports) > 0 {
		return imports[0]
	}
	return path
}

// Digest returns the [Added.Digest] of a package, or "".
func (l *Library) Digest(path string) string { return l.added[path].Digest }

// IsOpaque reports whether an added package can do no more with an any than
// store it, compare it, print it and encode it as JSON.
func (l *Library) IsOpaque(path string) bool { return l.added[path].Opaque }

// Seeks reports whether a package may look for the named method in an any.
func (l *Library) Seeks(path, method string) bool {
	sought := l.added[path].Sought
	return sought == nil || slices.Contains(sought, method)
}

type typeName struct{ path, name string }

// reachableTypes finds the named types in the API of packages, whichever package
// declares them, and whether or not it exports them.
func reachableTypes(packages []Added) map[typeName]reflect.Type {
	named, seen := map[typeName]reflect.Type{}, map[reflect.Type]bool{}
	var pending []reflect.Type
	for _, a := range packages {
		for _, members := range []map[string]any{a.Values, a.Types} {
			for _, member := range members {
				pending = append(pending, reflect.TypeOf(member))
			}
		}
	}
	for len(pending) > 0 {
		t := pending[0]
		if pending = pending[1:]; seen[t] {
			continue
		}
		seen[t] = true
		if t.Name() != "" {
			// In a type argument, the compiler escapes a dot in the last element of a path.
			named[typeName{t.PkgPath(), strings.ReplaceAll(t.Name(), "%2e", ".")}] = t
			pending = append(pending, reflect.PointerTo(t))
		}
		pending = appendParts(pending, t)
	}
	return named
}

// appendParts appends the types that a cell can reach from a value of type t.
func appendParts(parts []reflect.Type, t reflect.Type) []reflect.Type {
	for method := range t.Methods() {
		parts = append(parts, method.Type)
	}
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if field.IsExported() || field.Anonymous {
				parts = append(parts, field.Type)
			}
		}
	}
	return append(parts, retype.Parts(t)...)
}
