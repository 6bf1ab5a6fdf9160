package main

import (
	"go/types"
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
func tablesOf(pkgs []*packages.Package) (standard, others []*table) {
	var tables []*table
	taken := map[string]bool{}
	api := reach{seen: map[types.Type]bool{}, names: map[string][]types.Object{}}
	for _, pkg := range pkgs {
		t := &table{Path: pkg.PkgPath}
		if name := bareName(pkg.PkgPath, pkg.Name); !taken[name] {
			t.Name, taken[name] = name, true
		}
		members := codegen.Exports(pkg.Types)
		for _, obj := range members {
			api.visit(obj.Type())
		}
		t.Symbols = codegen.SymbolsOf(members)
		tables = append(tables, t)
	}
	for _, t := range tables {
		delete(api.names, t.Path)
	}
	for path, names := range api.names {
		slices.SortFunc(names, func(a, b types.Object) int { return strings.Compare(a.Name(), b.Name()) })
		if symbols := codegen.SymbolsOf(slices.DeleteFunc(names, isForLinuxOnly)); len(symbols.Types) > 0 {
			tables = append(tables, &table{Path: path, Indirect: true, Symbols: symbols})
		}
	}
	slices.SortFunc(tables, func(a, b *table) int { return strings.Compare(a.Path, b.Path) })
	for _, t := range tables {
		if codegen.IsStandard(t.Path) {
			standard = append(standard, t)
		} else {
			others = append(others, t)
		}
	}
	return standard, others
}

// isForLinuxOnly reports whether a type is missing from other systems that the product is built for.
func isForLinuxOnly(obj types.Object) bool {
	return obj.Pkg().Path() == "syscall" && !slices.Contains([]string{"RawConn", "Signal", "SysProcAttr"}, obj.Name())
}

// reach collects the exported types that a cell can meet, by import path.
type reach struct {
	seen  map[types.Type]bool
	names map[string][]types.Object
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
