package cell

// A variable is shared if a statement declares it and the cell's declarations can use
// it. The type checker then sees it twice: as a local of the statements, and in the
// package, with the type that the last pass found for the local. Passes repeat until
// the two agree, which takes more than two only in a case like this:
//
//	var dx = [...]int{0, 1, 0, -1}
//	const dirs = len(dx)
//	var seen [dirs]bool

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// hasInvalidType reports whether an error has left a variable with no type. The type
// checker would say nothing about the uses of such a variable, so it is not shared.
func hasInvalidType(_ string, d *Decl) bool {
	return strings.Contains(d.Type, types.Typ[types.Invalid].Name())
}

// retyped returns the name of a variable whose type differs between two passes, or "".
func retyped(before, after map[string]*Decl) string {
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name] == nil || before[name].typeKey != after[name].typeKey {
			return name
		}
	}
	return ""
}

// typeCycle returns the error for a variable whose type never settles.
func (c *checker) typeCycle(name string) Errors {
	i := slices.IndexFunc(c.definitions, func(d definition) bool { return d.name.Name == name })
	return Errors{{Position: c.source.Position(c.definitions[i].name.Pos()), Message: "invalid cycle in the type of " + name}}
}

// earlyUses returns an error for each use of a shared variable by a statement above
// its declaration. The type checker finds the one in the package, and sees no fault.
func (c *checker) earlyUses(u *Unit, shared map[string]*Decl) (errs []types.Error) {
	if len(shared) == 0 {
		return nil
	}
	for n := range ast.Preorder(c.body) {
		id, ok := n.(*ast.Ident)
		if !ok || shared[id.Name] == nil || u.Info.Uses[id] != u.Package.Scope().Lookup(id.Name) {
			continue
		}
		message := "undefined: " + id.Name
		if earlier := c.scope.decls[id.Name]; earlier != nil && earlier.Kind != Var {
			message = id.Name + " stands for both a " + string(earlier.Kind) + " and a variable in this cell: give the variable another name"
		}
		errs = append(errs, types.Error{Pos: id.Pos(), Msg: message})
	}
	return errs
}
