package lower

// A panic's stack shows each call's parameters, and the variables in its line. No code is
// written for that: each site only lists them.

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// mostShown is how many variables of one line are shown, and mostScanned how many of its names are looked at.
const mostShown, mostScanned = 12, 64

// A siteKey is the same for the sites that can be one pointer.
type siteKey struct {
	rt.Site
	fn     *flat.Func
	ctx    *context
	inLine [mostShown]*types.Var
}

// intern returns the one pointer to a site, which is at the present position.
func (f *function) intern(site rt.Site, p cell.Position) *rt.Site {
	key := siteKey{site, f.fn, f.ctx, f.variablesInLine(p)}
	key.Text = "" // Its number says as much, and the line of a huge literal is slow to hash.
	if f.sites[key] == nil {
		f.sites[key] = p.Site(site)
		f.siteSources[f.sites[key]] = p.Source
		f.show(f.sites[key], slices.Concat(f.ctx.params, key.inLine[:]))
	}
	return f.sites[key]
}

// variableUses returns the names that refer to variables, in the order of their positions.
func variableUses(info *types.Info) (names []*ast.Ident) {
	for name, obj := range info.Uses {
		if v, ok := obj.(*types.Var); ok && !v.IsField() && cell.IsOwn(v) {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b *ast.Ident) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return names
}

// variablesInLine returns those that the present line uses, and that have a value at the present position.
func (f *function) variablesInLine(p cell.Position) (found [mostShown]*types.Var) {
	if !f.pos.IsValid() {
		return found
	}
	start := f.pos - token.Pos(p.Column-1)
	end := start + token.Pos(len(p.Text()))
	first, _ := slices.BinarySearchFunc(f.uses, start, func(name *ast.Ident, pos token.Pos) int { return cmp.Compare(name.Pos(), pos) })
	n := 0
	for _, name := range f.uses[first:min(first+mostScanned, len(f.uses))] {
		if name.Pos() >= end || n == mostShown {
			break
		}
		obj := f.cell.Info.Uses[name].(*types.Var)
		_, hasValue := f.ctx.vars[obj]
		if f.cell.Decl(obj) != nil {
			hasValue = f.assigned[obj] || obj.Pos() < start || obj.Pos() >= end
		} else if obj.Parent() != nil && !obj.Parent().Contains(f.pos) {
			hasValue = false
		}
		if hasValue && !slices.Contains(found[:n], obj) {
			found[n] = obj
			n++
		}
	}
	return found
}

// show lists the variables of a site. Some may be nil, or repeated.
func (f *function) show(site *rt.Site, variables []*types.Var) {
	for i, obj := range variables {
		if obj == nil || obj.Name() == "" || obj.Name() == "_" || slices.Contains(variables[:i], obj) {
			continue
		}
		shown := flat.Shown{Variable: rt.Variable{Name: obj.Name()}}
		switch e := f.ctx.vars[obj].expr.(type) {
		case *flat.Var:
			shown.Var = e
		case *flat.Const:
			shown.Value = e.Value
		case *flat.Zero:
			shown.Value = reflect.Zero(e.Rep)
		default:
			d := f.cell.Decl(obj)
			if d == nil || !d.Variable.Pointer.IsValid() {
				continue
			}
			shown.Value = d.Variable.Pointer.Elem()
		}
		if shown.Type = f.outline(f.ctx.types.apply(obj.Type())); isWorthShowing(shown.Type.Rep) && shown.Fits() {
			f.fn.Show(site, shown)
		}
	}
}

// isWorthShowing leaves out functions, and locks, which other goroutines write to at any time.
func isWorthShowing(t reflect.Type) bool {
	if t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Func {
		return false
	}
	return t.Kind() != reflect.Func && t.PkgPath() != "sync"
}

// outline describes a type for showing its values: it has the names of fields, and tells a rune
// from an int32. Unlike [unit.describe], it compiles no method and leaves nothing for later cells.
func (u *unit) outline(t types.Type) *dyn.Type {
	t = types.Unalias(t)
	_, isNamed := t.(*types.Named)
	if isNamed && u.outlines[u.key(t)] != nil {
		return u.outlines[u.key(t)]
	}
	d := &dyn.Type{Rep: u.rep(t), Native: compiled(t) != nil}
	if isNamed {
		u.outlines[u.key(t)] = d
	}
	if d.Native {
		return d
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		d.Name = under.Name()
	case *types.Map:
		d.Key, d.Elem = u.outline(under.Key()), u.outline(under.Elem())
	case interface{ Elem() types.Type }:
		d.Elem = u.outline(under.Elem())
	case *types.Struct:
		if libraryStruct(under) != nil {
			break
		}
		for field := range under.Fields() {
			d.Fields = append(d.Fields, dyn.Field{Name: field.Name(), Type: u.outline(field.Type())})
		}
	}
	return d
}
