// Package gophernotes lets cells keep the display calls of the kernel gophernotes.
//
// There, display.HTML returns a value for Display to show, and there are functions
// for more formats. Our package display cannot take that shape, so such calls are
// rewritten to ours. Only a call that would not compile is touched, and no line
// moves.
package gophernotes

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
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

// valueEquivalent is [equivalent] for a call whose value is used. It shows nothing, and
// returns what shows later, as a cell's result or by Display.
func valueEquivalent(name string) string {
	data := func(parameter, text, mediaType, content string) string {
		return fmt.Sprintf("func(s %s) (d display.Data) { d.Forms = map[string][]byte{%q: []byte(%s), %q: []byte(%s)}; return }",
			parameter, display.MIMEText, text, mediaType, content)
	}
	switch name {
	case "Any", "Auto", "Image":
		return "any"
	case "HTML":
		return data("string", "s", display.MIMEHTML, "s")
	case "Markdown":
		return data("string", "s", display.MIMEMarkdown, "s")
	case "Latex":
		return data("string", "s", display.MIMEMarkdown, `"$" + s + "$"`)
	case "Math":
		return data("string", "s", display.MIMEMarkdown, `"$$" + s + "$$"`)
	case "SVG":
		return data("string", `"[image: SVG]"`, display.MIMESVG, "s")
	case "PNG":
		return data("[]byte", `"[image: PNG]"`, display.MIMEPNG, "s")
	case "JPEG":
		return data("[]byte", `"[image: JPEG]"`, display.MIMEJPEG, "s")
	}
	return ""
}

// mediaName returns what stands for gophernotes' MIMEMap or one of its media types, or "".
func mediaName(name string) string {
	if name == "MIMEMap" {
		return "map[string]any"
	}
	mediaType, ok := map[string]string{
		"MIMETypeHTML": display.MIMEHTML, "MIMETypeMarkdown": display.MIMEMarkdown, "MIMETypeText": display.MIMEText,
		"MIMETypePNG": display.MIMEPNG, "MIMETypeJPEG": display.MIMEJPEG, "MIMETypeSVG": display.MIMESVG,
		"MIMETypeJavaScript": "application/javascript", "MIMETypeJSON": "application/json",
		"MIMETypeLatex": "text/latex", "MIMETypePDF": "application/pdf",
	}[name]
	if !ok {
		return ""
	}
	return strconv.Quote(mediaType)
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
		ast.PreorderStack(file, nil, func(n ast.Node, parents []ast.Node) bool {
			if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 {
				if text, ok := callee(unit.Info, call, parents[len(parents)-1]); ok {
					edits = append(edits, edit{unit.Source.Offset(call.Fun.Pos()), unit.Source.Offset(call.Fun.End()), text})
				}
			}
			if selector, ok := n.(*ast.SelectorExpr); ok {
				if text := mediaName(displayMember(unit.Info, selector)); text != "" {
					edits = append(edits, edit{unit.Source.Offset(n.Pos()), unit.Source.Offset(n.End()), text})
				}
			}
			return true
		})
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	var rewritten strings.Builder
	copied := 0
	for _, e := range edits {
		rewritten.WriteString(source[copied:e.start] + e.text)
		copied = e.end
	}
	rewritten.WriteString(source[copied:])
	if slices.ContainsFunc(edits, func(e edit) bool { return e.text == mediaName("MIMEMap") }) {
		return Rewrite(scope, rewritten.String()) // The checker skipped the keys of a literal of unknown type.
	}
	return rewritten.String()
}

// callee returns what to call instead, if the call is one of gophernotes'.
func callee(info *types.Info, call *ast.CallExpr, parent ast.Node) (string, bool) {
	if isDisplay(info, call) {
		if inner, ok := call.Args[0].(*ast.CallExpr); ok && displayMember(info, inner.Fun) != "" {
			return "", true // It shows by itself, and leaves only parentheses.
		}
		return "display.Show", true
	}
	replace := equivalent
	if usesValue(info, parent) {
		replace = valueEquivalent
	}
	text := replace(displayMember(info, call.Fun))
	return text, text != ""
}

// isDisplay reports whether the call is of gophernotes' Display, and not of one that cells have declared.
func isDisplay(info *types.Info, call *ast.CallExpr) bool {
	name, ok := call.Fun.(*ast.Ident)
	return ok && name.Name == "Display" && info.Uses[name] == nil
}

// usesValue reports whether the parent of a call does more with its value than show it.
func usesValue(info *types.Info, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt, *ast.ParenExpr:
		return false
	case *ast.CallExpr:
		return !isDisplay(info, parent)
	}
	return true
}

// displayMember returns X if the expression is display.X, whether or not there is one.
func displayMember(info *types.Info, e ast.Expr) string {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		name, _ := selector.X.(*ast.Ident)
		if pkg, ok := info.Uses[name].(*types.PkgName); ok && pkg.Imported().Path() == displayPath {
			return selector.Sel.Name
		}
	}
	return ""
}
