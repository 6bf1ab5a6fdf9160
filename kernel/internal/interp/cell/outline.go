package cell

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"

	"golang.org/x/mod/module"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// An Outline is what a cell's text says of its names, whatever other cells have declared.
type Outline struct {
	// Uses holds those that may be an earlier cell's.
	Uses record.Set
	// Declares holds those that it declares, and InBlocks the ones in parentheses.
	Declares, InBlocks record.Set
}

// OutlineOf returns the outline of a cell. That of one with a syntax error is empty.
func OutlineOf(text string) Outline {
	o := Outline{Uses: record.Set{}, Declares: record.Set{}, InBlocks: record.Set{}}
	// The parser's own resolution is enough to tell a local name, and needs no types.
	parsed, errs := parseWith(token.NewFileSet(), &Source{Line: 1, Text: text}, parser.ParseComments)
	if len(errs) > 0 {
		return o
	}
	for _, spec := range parsed.imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if unversioned, _, _ := module.SplitPathVersion(imported); spec.Name == nil {
			o.Declares[path.Base(unversioned)] = true // as a rule
		} else {
			o.Declares[spec.Name.Name] = true
		}
	}
	eachName(parsed.declarations, func(name string, _ *ast.Ident, _ *ast.GenDecl, _ ast.Node) { o.Declares[name] = true })
	for _, file := range parsed.files {
		for _, id := range file.Unresolved {
			if !o.Declares[id.Name] {
				o.Uses[id.Name] = true
			}
		}
		for n := range ast.Preorder(file) {
			o.addUnsure(n)
		}
	}
	for _, def := range parsed.definitions {
		o.Declares[def.name.Name] = true
	}
	o.InBlocks.Add(slices.Concat(parsed.blocks...)...)
	return o
}

// addUnsure adds a name that the parser does not count as unresolved, though it may be.
func (o Outline) addUnsure(n ast.Node) {
	switch n := n.(type) {
	case *ast.KeyValueExpr: // of a map or an array, if not of a struct
		if id, ok := n.Key.(*ast.Ident); ok && id.Obj == nil && !o.Declares[id.Name] {
			o.Uses[id.Name] = true
		}
	case *ast.FuncDecl:
		if receiver := receiverName(funcName(n)); n.Recv != nil && !o.Declares[receiver] && types.Universe.Lookup(receiver) == nil {
			o.Uses[receiver] = true
		}
	}
}
