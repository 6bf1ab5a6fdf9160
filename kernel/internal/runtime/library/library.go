// Package library holds what cells can import: for each package its types, for
// the type checker, and its native functions, variables and types, for the
// interpreter. All of it is linked into the binary, so a cell needs no Go
// toolchain. A worker that was built for a notebook has more: see [Added].
//
// The files *_gen.go and the folder data are derived from the packages
// themselves. After changing what one of them exports, run
//
//	go generate ./kernel/internal/runtime/library
package library

import (
	"bytes"
	"embed"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// The generator is a program of its own that does not import this package, so
// it runs even when the tables here no longer compile.

//go:generate go run ./gen

//go:embed data
var data embed.FS

// An entry is one package in the generated tables.
type entry struct {
	path string
	// name is what the package is called in a cell that does not import it.
	// It is empty when another package has the better claim to the name.
	name string
	// indirect marks a package that cells cannot import, some of whose types
	// appear in the API of one that they can.
	indirect bool
	load     func() symbols
}

// groupEntries holds those of each [codegen.Group] that is in this build. Its generated file adds them.
var groupEntries []entry

// symbols are the compiled members of a package, by name.
type symbols struct {
	values map[string]any // a function, or a pointer to a variable
	types  map[string]any // a nil pointer to the type
}

// A Library loads packages on first use. It is safe for concurrent use.
type Library struct {
	fset    *token.FileSet
	symbols map[string]func() symbols // by import path
	names   map[string]string         // the import path of each bare name
	paths   map[string]bool           // what cells can import
	added   map[string]Added          // by Path, and by each of Imports
	// reachable returns the types that the API of the added packages mentions.
	reachable func() map[typeName]reflect.Type

	mu       sync.Mutex
	packages map[string]*types.Package // complete, or as far as others mention them
	docs     map[string]codegen.Comments
}

// New returns a library of the built-in packages and the added ones, with nothing loaded yet.
func New(added ...Added) *Library {
	l := &Library{
		fset:     token.NewFileSet(),
		symbols:  map[string]func() symbols{},
		names:    map[string]string{},
		paths:    map[string]bool{},
		added:    map[string]Added{},
		packages: map[string]*types.Package{},
		docs:     map[string]codegen.Comments{},
	}
	for _, e := range slices.Concat(standardEntries(), moduleEntries(), groupEntries) {
		l.symbols[e.path] = sync.OnceValue(e.load)
		if !e.indirect {
			l.paths[e.path] = true
		}
		if e.name != "" {
			l.names[e.name] = e.path
		}
	}
	l.add(added)
	for _, pkg := range hostPackages() {
		l.packages[pkg.Path()] = pkg
	}
	return l
}

// FileSet returns the file set to check cells with. The library's own objects
// have no position.
func (l *Library) FileSet() *token.FileSet { return l.fset }

// Import implements [types.Importer]. A path always gives the same package.
func (l *Library) Import(path string) (*types.Package, error) {
	if !l.paths[path] {
		return nil, fmt.Errorf("package %s is not available in cells", path)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	added, isAdded := l.added[path]
	if isAdded {
		path = added.Path
	}
	if pkg := l.packages[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	if isAdded {
		return gcexportdata.Read(strings.NewReader(added.Export), l.fset, l.packages, path)
	}
	export, err := data.ReadFile(codegen.DataFile(path, ".types"))
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(bytes.NewReader(export), l.fset, l.packages, path)
}

// PathOf returns the import path that a name stands for in a cell that neither
// imports nor declares it.
func (l *Library) PathOf(name string) (path string, ok bool) {
	path, ok = l.names[name]
	return path, ok
}

// Names returns the names that PathOf knows, sorted.
func (l *Library) Names() []string { return slices.Sorted(maps.Keys(l.names)) }

// Paths returns the paths that cells can import, sorted.
func (l *Library) Paths() []string { return slices.Sorted(maps.Keys(l.paths)) }

// Value returns an exported function that is not generic, or a pointer to an
// exported variable. Constants are left to the type checker.
func (l *Library) Value(path, name string) (reflect.Value, bool) {
	v, ok := l.symbolsOf(path).values[name]
	return reflect.ValueOf(v), ok
}

// Type returns an exported type that is neither generic nor a constraint. It
// also knows the types of other packages that appear in the API of ours, and by a
// name such as Stack[int] the instances that an added package's API mentions.
func (l *Library) Type(path, name string) (reflect.Type, bool) {
	pointer, ok := l.symbolsOf(path).types[name]
	if !ok {
		t, ok := l.reachable()[typeName{path, name}]
		return t, ok
	}
	return reflect.TypeOf(pointer).Elem(), true
}

func (l *Library) symbolsOf(path string) symbols {
	if load := l.symbols[path]; load != nil {
		return load()
	}
	return symbols{}
}

// Interfaces returns the exported interfaces, other than empty ones, of the
// packages outside the standard library whose paths start with prefix.
func Interfaces(prefix string) []reflect.Type {
	var interfaces []reflect.Type
	for _, e := range moduleEntries() {
		if e.indirect || !strings.HasPrefix(e.path, prefix) {
			continue
		}
		for _, pointer := range e.load().types {
			if t := reflect.TypeOf(pointer).Elem(); t.Kind() == reflect.Interface && t.NumMethod() > 0 {
				interfaces = append(interfaces, t)
			}
		}
	}
	return interfaces
}
