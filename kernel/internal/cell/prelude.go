package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/depend"
)

// A prelude chooses the earlier declarations that a cell is type-checked with. Only a
// check can show which of them the cell makes outdated, so those are then excluded and
// the check is repeated, until it finds no more.
type prelude struct {
	scope *Scope
	// replaced holds the names that the cell declares or removes.
	replaced map[string]bool
	// recompiled holds the earlier functions to compile again, since they have a
	// copy of one that the cell replaces.
	recompiled map[string]bool
	// outdatedMethods maps each outdated method to the name whose change outdated it.
	// Such a method is compiled again, not excluded. Leaving one out would silently
	// change its type's method set: fmt would print a value as if it had no String method.
	outdatedMethods map[string]string
	// excluded says why a declaration is left out.
	excluded map[string]string
	// bodiless holds the functions whose bodies are left out.
	bodiless map[string]bool

	chosen map[string]*Decl
}

func newPrelude(scope *Scope, replaced map[string]bool) *prelude {
	return &prelude{
		scope: scope, replaced: replaced, recompiled: scope.copies.Recompile(scope.names(), replaced),
		outdatedMethods: map[string]string{}, excluded: map[string]string{}, bodiless: map[string]bool{},
	}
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
		for alias := range p.scope.derived[typeName] {
			p.include(alias)
		}
	}
	for name := range p.recompiled {
		p.include(name)
	}
}

func (p *prelude) include(name string) {
	d := p.scope.decls[name]
	if d == nil || p.replaced[name] || p.chosen[name] != nil || p.excluded[name] != "" {
		return
	}
	p.chosen[name] = d
	for n := range d.tracked.Header {
		p.include(n.Name)
	}
	if p.hasBody(d) {
		for n := range d.tracked.Body {
			p.include(n.Name)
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
	return (d.generic || d.small || p.recompiled[d.Name]) && !p.bodiless[d.Name]
}

// sorted returns the chosen declarations in a fixed order.
func (p *prelude) sorted() []*Decl {
	var decls []*Decl
	for _, name := range slices.Sorted(maps.Keys(p.chosen)) {
		decls = append(decls, p.chosen[name])
	}
	return decls
}

// syntax returns d's declaration, without its body if that is not needed.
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

// excludeOutdated leaves out what is outdated, and reports whether there was any.
// The needs of signatures and types must be met when the cell starts. Those of bodies
// must be met when it ends, since a body may use a variable that the cell declares.
func (p *prelude) excludeOutdated(start, end view, declared func(string) bool) (changed bool) {
	hiddenBuiltin := func(builtins []string) string {
		for _, name := range builtins {
			if shadow := end.lookup(name); shadow != nil && declared(name) {
				return fmt.Sprintf("uses Go's %s, which %s has hidden: choose another name, and %%reset", name, shadow.Source.Title())
			}
		}
		return ""
	}
	for name, d := range p.chosen {
		header, body := hiddenBuiltin(d.headerBuiltins), hiddenBuiltin(d.bodyBuiltins)
		if p.outdatedMethods[name] == "" {
			headerErr := start.names().CheckDecl(start.tracked(d))
			var bodyErr *depend.OutdatedError
			if p.hasBody(d) {
				bodyErr = end.names().Check(d.tracked.Body, d.Source.Title())
			}
			if err := cmp.Or(headerErr, bodyErr); isMethod(name) && (headerErr != nil || bodyErr != nil && d.generic) {
				p.outdatedMethods[name], p.recompiled[name], changed = err.Need.Name, true, true
				continue
			}
			header, body = cmp.Or(header, reason(headerErr)), cmp.Or(body, reason(bodyErr))
		}
		switch {
		case header != "":
			p.excluded[name], changed = header, true
		case body == "" || !p.hasBody(d):
		case d.generic:
			p.excluded[name], changed = body, true
		default: // It can still be called, and its guard gives the reason then.
			p.bodiless[name], changed = true, true
		}
	}
	return changed
}

func reason(err *depend.OutdatedError) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func isMethod(name string) bool { return strings.Contains(name, ".") }

// excludeAt leaves out the declaration that an error was found in, or its body, and
// reports whether the error was in the prelude.
func (p *prelude) excludeAt(in func(ast.Node) bool) bool {
	for name, d := range p.chosen {
		if d.Kind != Func && d.Kind != Type || !in(d.syntax) {
			continue
		}
		if fn, ok := d.syntax.(*ast.FuncDecl); ok && (!d.generic || p.outdatedMethods[name] != "") && p.hasBody(d) && in(fn.Body) {
			p.bodiless[name] = true
		} else {
			p.excluded[name] = "no longer fits what it uses: rerun " + d.Source.Title()
		}
		return true
	}
	return false
}

// mistakenForBuiltins returns an error for each use of a declaration that is left
// out and has the name of a built-in, such as min, which the use would get instead.
func (p *prelude) mistakenForBuiltins(info *types.Info) (errs []types.Error) {
	if len(p.excluded) == 0 {
		return nil
	}
	for id, obj := range info.Uses {
		if p.excluded[id.Name] != "" && obj.Parent() == types.Universe {
			errs = append(errs, types.Error{Pos: id.Pos(), Msg: "undefined: " + id.Name})
		}
	}
	slices.SortFunc(errs, func(a, b types.Error) int { return cmp.Compare(a.Pos, b.Pos) })
	return errs
}

// explain rewords a type error that is caused by an excluded declaration, and reports
// whether it was one.
func (p *prelude) explain(message string) (string, bool) {
	for _, name := range slices.Sorted(maps.Keys(p.excluded)) {
		reason := name + " " + p.excluded[name]
		_, method, _ := strings.Cut(name, ".")
		switch {
		case message == "undefined: "+name, strings.HasPrefix(message, "undefined array length "+name+" "):
			return reason, true
		case isMethod(name) && strings.Contains(message, " method "+method+")"):
			return message + "; " + reason, true
		}
	}
	return message, false
}
