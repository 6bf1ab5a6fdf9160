package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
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
	excluded map[string]depend.Advice
	// bodiless holds the functions whose bodies are left out.
	bodiless map[string]bool
	// allBodies asks for the body of every function that can be reached.
	allBodies bool

	chosen map[string]*Decl
	// depths holds the fewest bodies by way of which the cell reaches each of those.
	depths map[string]int
}

// deepestInlined is the depth from which small functions are only called, so that a cell
// is not checked with the whole of a long chain of them.
const deepestInlined = 4

func newPrelude(scope *Scope, replaced map[string]bool) *prelude {
	return &prelude{
		scope: scope, replaced: replaced, recompiled: scope.copies.Recompile(scope.Names(), replaced),
		outdatedMethods: map[string]string{}, excluded: map[string]depend.Advice{}, bodiless: map[string]bool{},
	}
}

// choose gathers the declarations of the given names, and all that they need.
func (p *prelude) choose(names map[string]bool) {
	p.chosen, p.depths = map[string]*Decl{}, map[string]int{}
	for name := range names {
		p.include(name, 0)
	}
	for name := range p.replaced {
		p.includeMethods(name, 0)
		p.include(receiverName(name), 0)
		for alias := range p.scope.derived[receiverName(name)] {
			p.include(alias, 0)
		}
	}
	for name := range p.recompiled {
		p.include(name, 0)
	}
}

func (p *prelude) include(name string, depth int) {
	d := p.scope.decls[name]
	if d == nil || p.replaced[name] || p.chosen[name] != nil && p.depths[name] <= depth || p.excluded[name].Text != "" {
		return
	}
	p.chosen[name], p.depths[name] = d, depth
	p.includeUsed(d.tracked.Header, depth)
	if p.hasBody(d) {
		p.includeUsed(d.tracked.Body, min(depth+1, deepestInlined))
	}
	p.includeMethods(name, depth)
}

func (p *prelude) includeUsed(needs Needs, depth int) {
	for n := range needs {
		if n.Aspect != depend.Predeclared {
			p.include(n.Name, depth)
		}
	}
}

func (p *prelude) includeMethods(typeName string, depth int) {
	for method := range p.scope.methods[typeName] {
		p.include(method, depth)
	}
}

func (p *prelude) hasBody(d *Decl) bool {
	return (p.allBodies || d.generic || d.small && p.depths[d.Name] < deepestInlined || p.recompiled[d.Name]) && !p.bodiless[d.Name]
}

// sorted returns the chosen declarations in a fixed order.
func (p *prelude) sorted() []*Decl {
	return slices.SortedFunc(maps.Values(p.chosen), byName)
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
func (p *prelude) excludeOutdated(start, end view, running func() *depend.Cell, declared func(string) bool) (changed bool) {
	whyNot := func(name string, unmet *depend.UnmetNeed, builtins []string) depend.Advice {
		if unmet != nil {
			return start.names().Explain(name, unmet, running())
		}
		for _, builtin := range builtins {
			if shadow := end.lookup(builtin); shadow != nil && declared(builtin) {
				return depend.Advice{Text: fmt.Sprintf("%s uses Go's %s, which %s has hidden: choose another name, and %%reset", name, builtin, shadow.tracked.Cell)}
			}
		}
		return depend.Advice{}
	}
	for name, d := range p.chosen {
		var inHeader, inBody *depend.UnmetNeed
		if p.outdatedMethods[name] == "" {
			inHeader = start.names().CheckDecl(start.tracked(d))
			if p.hasBody(d) {
				inBody = end.names().Check(d.tracked.Body, d.tracked.Cell)
			}
			if isMethod(name) && (inHeader != nil || inBody != nil && d.generic) {
				p.outdatedMethods[name], p.recompiled[name], changed = cmp.Or(inHeader, inBody).Name, true, true
				continue
			}
		}
		switch header, body := whyNot(name, inHeader, d.headerBuiltins), whyNot(name, inBody, d.bodyBuiltins); {
		case header.Text != "":
			p.excluded[name], changed = header, true
		case body.Text == "" || !p.hasBody(d):
		case d.generic:
			p.excluded[name], changed = body, true
		default: // It can still be called, and its guard gives the reason then.
			p.bodiless[name], changed = true, true
		}
	}
	return changed
}

func isMethod(name string) bool { return strings.Contains(name, ".") }

// receiverName returns the Type of Type.Method, and any other name as it is.
func receiverName(name string) string {
	receiver, _, _ := strings.Cut(name, ".")
	return receiver
}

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
			p.excluded[name] = depend.Advice{Text: name + " no longer fits what it uses: rerun " + d.tracked.Cell.Name, Rerun: []*depend.Cell{d.tracked.Cell}}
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
		if p.excluded[id.Name].Text != "" && obj.Parent() == types.Universe {
			errs = append(errs, types.Error{Pos: id.Pos(), Msg: "undefined: " + id.Name})
		}
	}
	slices.SortFunc(errs, func(a, b types.Error) int { return cmp.Compare(a.Pos, b.Pos) })
	return errs
}

// explain rewords a type error that is caused by an excluded declaration, and reports
// whether it was one.
func (p *prelude) explain(message string) (depend.Advice, bool) {
	for _, name := range slices.Sorted(maps.Keys(p.excluded)) {
		advice := p.excluded[name]
		_, method, _ := strings.Cut(name, ".")
		switch {
		case undefinedName(message) == name:
			return advice, true
		case isMethod(name) && strings.Contains(message, " method "+method+")"):
			advice.Text = message + "; " + advice.Text
			return advice, true
		}
	}
	return depend.Advice{Text: message}, false
}

// undefinedName returns the name that a type error says is undefined, or "".
func undefinedName(message string) string {
	for _, prefix := range []string{"undefined: ", "undefined array length "} {
		if rest, ok := strings.CutPrefix(message, prefix); ok {
			name, _, _ := strings.Cut(rest, " ")
			return name
		}
	}
	return ""
}
