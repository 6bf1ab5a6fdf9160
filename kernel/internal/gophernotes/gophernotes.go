// Package gophernotes lets cells keep the display calls of the kernel gophernotes.
//
// There, display.HTML returns a value for Display to show, and there are functions
// for more formats. Our package display cannot take that shape, so such calls are
// rewritten to ours. Only a call that would not compile is touched, and no line
// moves.
package gophernotes

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
)

const displayPath = "github.com/sharkbook-go/sharkbook/kernel/display"

// equivalent returns our function for one of gophernotes' package display that takes
// one argument, or "" if ours is the same or there is none.
func equivalent(name string) string {
	switch name {
	case "Any", "Auto", "Image":
		return "display.Show"
	case "SVG":
		return `func(s string) { display.Image([]byte(s), "SVG") }`
	case "PNG", "JPEG":
		return `func(b []byte) { display.Image(b, "` + name + `") }`
	case "Latex":
		return `func(s string) { display.Markdown("$" + s + "$") }`
	case "Math":
		return `func(s string) { display.Markdown("$$" + s + "$$") }`
	}
	return ""
}

// Rewrite returns a cell's source with gophernotes' display calls turned into ours.
func Rewrite(scope *cell.Scope, source string) string {
	if !strings.Contains(source, "Display(") && !strings.Contains(source, "display.") {
		return source
	}
	unit := scope.Probe(&cell.Source{Line: 1, Text: source})
	defer scope.Release(unit)
	type edit struct {
		start, end int
		text       string
	}
	var edits []edit
	for _, file := range unit.Files {
		for n := range ast.Preorder(file) {
			if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 {
				if text, ok := callee(unit.Info, call); ok {
					edits = append(edits, edit{unit.Source.Offset(call.Fun.Pos()), unit.Source.Offset(call.Fun.End()), text})
				}
			}
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	var rewritten strings.Builder
	copied := 0
	for _, e := range edits {
		rewritten.WriteString(source[copied:e.start] + e.text)
		copied = e.end
	}
	return rewritten.String() + source[copied:]
}

// callee returns what to call instead, if the call is one of gophernotes'.
func callee(info *types.Info, call *ast.CallExpr) (string, bool) {
	if name, ok := call.Fun.(*ast.Ident); ok && name.Name == "Display" && info.Uses[name] == nil {
		if inner, ok := call.Args[0].(*ast.CallExpr); ok && displayFunc(info, inner) != "" {
			return "", true // It shows by itself, and leaves only parentheses.
		}
		return "display.Show", true
	}
	text := equivalent(displayFunc(info, call))
	return text, text != ""
}

// displayFunc returns F if the call is of display.F, whether or not there is one.
func displayFunc(info *types.Info, call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name, _ := selector.X.(*ast.Ident)
		if pkg, ok := info.Uses[name].(*types.PkgName); ok && pkg.Imported().Path() == displayPath {
			return selector.Sel.Name
		}
	}
	return ""
}
