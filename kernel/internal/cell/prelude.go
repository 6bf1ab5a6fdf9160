package cell

import (
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"
)

// A prelude chooses the earlier declarations that a cell is checked with. What
// the cell outdates is known only from a check, so the choice is narrowed and
// the check repeated until it holds.
type prelude struct {
	scope *Scope
	// replaced holds the names that the cell declares or removes.
	replaced map[string]bool
	// again holds the earlier functions to compile again, since they hold the
	// code of one that the cell replaces.
	again map[string]bool
	// barred says why a declaration must be left out; bodiless, a function's body.
	barred   map[string]string
	bodiless map[string]bool

	chosen map[string]*Decl
}

func newPrelude(scope *Scope, replaced map[string]bool) *prelude {
	p := &prelude{
		scope: scope, replaced: replaced,
		again: map[string]bool{}, barred: map[string]string{}, bodiless: map[string]bool{},
	}
	for name := range replaced {
		for b := range scope.holders[name] {
			for _, d := range b.funcs {
				if scope.decls[d.Name] == d && !replaced[d.Name] {
					p.again[d.Name] = true
				}
			}
		}
	}
	return p
}

// choose gathers the declarations of the given names, and all that they need.
func (p *prelude) choose(names map[string]bool) {
	p.chosen = map[string]*Decl{}
	for name := range names {
		p.include(name)
	}
	for name := range p.replaced {
		p.includeMethods(name)
		typeName, _, _ := strings.Cut(name, ".")
		for heir := range p.scope.heirs[typeName] {
			p.include(heir)
		}
	}
	for name := range p.again {
		p.include(name)
	}
}

func (p *prelude) include(name string) {
	d := p.scope.decls[name]
	if d == nil || p.replaced[name] || p.chosen[name] != nil || p.barred[name] != "" {
		return
	}
	p.chosen[name] = d
	for n := range d.header.Needs {
		p.include(n.name)
	}
	if p.hasBody(d) {
		for n := range d.body.Needs {
			p.include(n.name)
		}
	}
	p.includeMethods(name)
}

func (p *prelude) includeMethods(typeName string) {
	for method := range p.scope.methods[typeName] {
		p.include(method)
	}
}

func (p *prelude) hasBody(d *Decl) bool {
	return (d.generic || d.small || p.again[d.Name]) && !p.bodiless[d.Name]
}

// sorted returns the chosen declarations in a fixed order.
func (p *prelude) sorted() []*Decl {
	var decls []*Decl
	for _, name := range slices.Sorted(maps.Keys(p.chosen)) {
		decls = append(decls, p.chosen[name])
	}
	return decls
}

// syntax returns what declares d in this prelude.
func (p *prelude) syntax(d *Decl) ast.Decl {
	if fn, ok := d.syntax.(*ast.FuncDecl); ok && !p.hasBody(d) {
		return withoutBody(fn)
	}
	return d.syntax
}

// withoutBody returns a function with a body that is valid for any signature.
func withoutBody(fn *ast.FuncDecl) *ast.FuncDecl {
	at := fn.Type.End()
	empty := &ast.BlockStmt{Lbrace: at, Rbrace: at}
	stub := *fn
	stub.Body = &ast.BlockStmt{Lbrace: at, List: []ast.Stmt{&ast.ForStmt{For: at, Body: empty}}, Rbrace: at}
	return &stub
}

// narrow leaves out what no longer holds, and reports whether there was any.
// Headers must hold when the cell starts, and bodies also when it ends.
func (p *prelude) narrow(start, end view, declared func(string) bool) (narrowed bool) {
	why := func(v view, d *Decl, needs needsToCheck) string {
		for _, name := range needs.unshadowed {
			if shadow := end.lookup(name); shadow != nil && declared(name) {
				return fmt.Sprintf("uses Go's %s, which %s has hidden: choose another name, and %%reset", name, shadow.Source.Name)
			}
		}
		return v.outdated(needs.Needs, d.Source.Name)
	}
	for name, d := range p.chosen {
		reason := why(start, d, d.header)
		if reason == "" && p.hasBody(d) {
			reason = why(end, d, d.body)
			p.bodiless[name] = reason != ""
			narrowed = narrowed || reason != ""
			if !d.generic {
				continue
			}
		}
		if reason != "" {
			p.barred[name], narrowed = reason, true
		}
	}
	return narrowed
}

// blame leaves out the declaration that an error was found in, or its body, and
// reports whether the error was in the prelude.
func (p *prelude) blame(in func(ast.Node) bool) bool {
	for name, d := range p.chosen {
		if d.Kind != Func && d.Kind != Type || !in(d.syntax) {
			continue
		}
		if fn, ok := d.syntax.(*ast.FuncDecl); ok && !d.generic && p.hasBody(d) && in(fn.Body) {
			p.bodiless[name] = true
		} else {
			p.barred[name] = "no longer fits what it uses: rerun " + d.Source.Name
		}
		return true
	}
	return false
}

// explain rewords an error that comes of leaving a declaration out.
func (p *prelude) explain(message string) (string, bool) {
	for _, name := range slices.Sorted(maps.Keys(p.barred)) {
		reason := name + " " + p.barred[name]
		_, method, isMethod := strings.Cut(name, ".")
		switch {
		case message == "undefined: "+name:
			return reason, true
		case isMethod && strings.Contains(message, " method "+method+")"):
			return message + "; " + reason, true
		}
	}
	return message, false
}
