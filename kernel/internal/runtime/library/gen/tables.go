package main

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// A table lists the members of a package that are linked for cells.
type table struct {
	Path, Name string
	Indirect   bool
	codegen.Symbols
}

// tablesOf returns the tables of the packages and of those whose types they
// mention, the standard library's apart from the others.
func tablesOf(pkgs []*packages.Package) (standard, others []*table, err error) {
	var tables []*table
	taken := map[string]bool{}
	api := reach{seen: map[types.Type]bool{}, names: map[string][]*types.TypeName{}}
	for _, pkg := range pkgs {
		t := &table{Path: pkg.PkgPath}
		if name := bareName(pkg.PkgPath, pkg.Name); !taken[name] {
			t.Name, taken[name] = name, true
		}
		members := codegen.Exports(pkg.Types)
		for _, obj := range members {
			api.visit(obj.Type())
		}
		if err := t.fill(members, pkg.Dir); err != nil {
			return nil, nil, err
		}
		tables = append(tables, t)
	}
	for _, t := range tables {
		delete(api.names, t.Path)
	}
	indirect, err := indirectTables(api.names, pkgs)
	if err != nil {
		return nil, nil, err
	}
	tables = append(tables, indirect...)
	slices.SortFunc(tables, func(a, b *table) int { return strings.Compare(a.Path, b.Path) })
	for _, t := range tables {
		if codegen.IsStandard(t.Path) {
			standard = append(standard, t)
		} else {
			others = append(others, t)
		}
	}
	return standard, others, nil
}

// indirectTables returns tables of the named types alone. Their packages are
// among the dependencies of roots.
func indirectTables(names map[string][]*types.TypeName, roots []*packages.Package) ([]*table, error) {
	dirs := map[string]string{}
	for pkg := range packages.Postorder(roots) {
		dirs[pkg.PkgPath] = pkg.Dir
	}
	var tables []*table
	for _, path := range slices.Sorted(maps.Keys(names)) {
		var members []types.Object
		for _, name := range names[path] {
			members = append(members, name)
		}
		slices.SortFunc(members, func(a, b types.Object) int { return strings.Compare(a.Name(), b.Name()) })
		t := &table{Path: path, Indirect: true}
		if err := t.fill(members, dirs[path]); err != nil {
			return nil, err
		}
		if len(t.Types) > 0 {
			tables = append(tables, t)
		}
	}
	return tables, nil
}

// fill adds the members that have a compiled form on every platform.
func (t *table) fill(members []types.Object, dir string) error {
	portable, err := portableNames(dir)
	if err != nil {
		return err
	}
	t.Symbols = codegen.SymbolsOf(slices.DeleteFunc(members, func(obj types.Object) bool { return !portable[obj.Name()] }))
	return nil
}

// reach collects the exported types that a cell can meet, by import path.
type reach struct {
	seen  map[types.Type]bool
	names map[string][]*types.TypeName
}

func (r reach) visit(t types.Type) {
	t = types.Unalias(t)
	if r.seen[t] {
		return
	}
	r.seen[t] = true
	switch t := t.(type) {
	case *types.Named:
		r.visitNamed(t)
	case *types.Map:
		r.visit(t.Key())
		r.visit(t.Elem())
	case interface{ Elem() types.Type }:
		r.visit(t.Elem())
	case *types.Signature:
		r.visit(t.Params())
		r.visit(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			r.visit(v.Type())
		}
	case *types.Struct:
		for f := range t.Fields() {
			if f.Exported() || f.Embedded() {
				r.visit(f.Type())
			}
		}
	case *types.Interface:
		for m := range t.Methods() {
			r.visitMethod(m)
		}
	}
}

func (r reach) visitNamed(t *types.Named) {
	obj := t.Obj()
	if obj.Pkg() != nil && obj.Exported() && !codegen.IsInternal(obj.Pkg().Path()) && t.TypeParams().Len() == 0 {
		r.names[obj.Pkg().Path()] = append(r.names[obj.Pkg().Path()], obj)
	}
	for arg := range t.TypeArgs().Types() {
		r.visit(arg)
	}
	r.visit(t.Underlying())
	for m := range t.Origin().Methods() {
		r.visitMethod(m)
	}
}

func (r reach) visitMethod(m *types.Func) {
	if m.Exported() {
		r.visit(m.Type())
	}
}
