// Package assist completes and describes the names in a cell, from its types.
//
// The cell is usually unfinished. So it is cut off at the cursor, whatever is
// open there is closed, and the result is checked, errors ignored, against what
// earlier cells have declared. Nothing runs, and the scope stays as it is.
//
// Offsets count bytes.
package assist

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
	"golang.org/x/tools/go/types/typeutil"
)

// A probe is a checked version of the cell.
type probe struct {
	*cell.Unit
	scope   *cell.Scope
	library *library.Library
}

func newProbe(scope *cell.Scope, text string) probe {
	return probe{scope.Probe(&cell.Source{Name: "cell", Line: 1, Text: text}), scope, scope.Library()}
}

func (p probe) release() { p.scope.Release(p.Unit) }

// find returns the last node that matches, which of nested ones is the
// innermost, followed by its ancestors from the inside out.
func (p probe) find(matches func(ast.Node) bool) (path []ast.Node) {
	for _, file := range p.Files {
		ast.PreorderStack(file, nil, func(n ast.Node, ancestors []ast.Node) bool {
			if matches(n) {
				path = append(slices.Clone(ancestors), n)
			}
			return true
		})
	}
	slices.Reverse(path)
	return path
}

// nameAt returns the path to the identifier that spans an offset range, or nil.
func (p probe) nameAt(start, end int) []ast.Node {
	return p.find(func(n ast.Node) bool {
		_, isName := n.(*ast.Ident)
		return isName && p.Source.Offset(n.Pos()) == start && p.Source.Offset(n.End()) == end
	})
}

// selectedFrom returns the x of x.name, given the path to name, or nil.
func selectedFrom(path []ast.Node) ast.Expr {
	if selector, ok := path[1].(*ast.SelectorExpr); ok && selector.Sel == path[0] {
		return selector.X
	}
	return nil
}

// members returns all that can follow x and a dot. If lax, that includes what
// only a variable of x's type has.
func (p probe) members(x ast.Expr, lax bool) []types.Object {
	if name, ok := x.(*ast.Ident); ok {
		if pkg, ok := p.Info.Uses[name].(*types.PkgName); ok {
			return codegen.Exports(pkg.Imported())
		}
	}
	operand := p.Info.Types[x]
	if operand.Type == nil {
		return nil
	}
	members := p.membersOfType(operand.Type, lax || operand.Addressable())
	if operand.IsType() && !lax {
		members = slices.DeleteFunc(members, isField)
	}
	return members
}

// membersOfType returns the fields and methods that the cell may select, sorted.
func (p probe) membersOfType(t types.Type, addressable bool) (members []types.Object) {
	names := fieldNames(t, map[types.Type]bool{})
	for _, method := range typeutil.IntuitiveMethodSet(t, nil) {
		names = append(names, method.Obj().Name())
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if member, _, _ := types.LookupFieldOrMethod(t, addressable, p.Package, name); member != nil {
			members = append(members, member)
		}
	}
	return members
}

// fieldNames includes those of embedded fields, hidden or not.
func fieldNames(t types.Type, seen map[types.Type]bool) (names []string) {
	structure, ok := pointee(t).Underlying().(*types.Struct)
	if named, isNamed := pointee(t).(*types.Named); isNamed {
		t = named.Origin()
	}
	if !ok || seen[t] {
		return nil
	}
	seen[t] = true
	for field := range structure.Fields() {
		names = append(names, field.Name())
		if field.Embedded() {
			names = append(names, fieldNames(field.Type(), seen)...)
		}
	}
	return names
}

// pointee returns what t points to, or else t.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

func isField(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && v.IsField()
}

// qualifier names a package as a cell would.
func (p probe) qualifier(pkg *types.Package) string {
	if pkg == p.Package {
		return ""
	}
	if path, _ := p.library.PathOf("echarts"); path == pkg.Path() {
		return "echarts"
	}
	return pkg.Name()
}

// wordAt returns the bounds of the letters and digits around an offset.
func wordAt(text string, offset int) (start, end int) {
	inWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return len(strings.TrimRightFunc(text[:offset], inWord)), len(text) - len(strings.TrimLeftFunc(text[offset:], inWord))
}

// clamp moves an offset into the text, and to the start of a character.
func clamp(text string, offset int) int {
	offset = min(max(offset, 0), len(text))
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}
