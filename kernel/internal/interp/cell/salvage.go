package cell

// A cell that has run may no longer compile once a package has been edited. Its variables
// still have their values, and most of its declarations still stand.

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// A cut replaces a part of a text, and keeps the number of its lines.
type cut struct {
	start, end int
	with       string
}

// Salvage returns the source's text without the parts that have the errors, on the same
// lines. A statement gives way to declarations of its variables, with the given types. A
// function whose body is at fault gets one that fails, and is among stubs. Any other
// declaration is dropped. The text is unchanged only if nothing is left to drop.
func Salvage(source *Source, errs Errors, typeOf map[string]string) (text string, stubs []string) {
	parsed, _ := parse(token.NewFileSet(), &Source{Line: 1, Text: source.Text})
	var faults []int
	for _, e := range errs {
		if e.Source == source {
			before := strings.SplitAfter(source.Text, "\n")[:e.Line-source.Line]
			faults = append(faults, len(strings.Join(before, ""))+e.Column-1)
		}
	}
	s := salvage{syntax: parsed, typeOf: typeOf}
	s.cutAll(func(start, end int) bool {
		return slices.ContainsFunc(faults, func(at int) bool { return start <= at && at < end })
	})
	if s.cuts == nil { // The errors do not say where.
		parsed.imports = nil
		s.cutAll(func(int, int) bool { return true })
	}
	text = source.Text
	slices.SortFunc(s.cuts, func(a, b cut) int { return b.start - a.start })
	for _, c := range s.cuts {
		text = text[:c.start] + c.with + strings.Repeat("\n", strings.Count(text[c.start:c.end], "\n")) + text[c.end:]
	}
	return text, s.stubs
}

type salvage struct {
	*syntax
	typeOf map[string]string
	cuts   []cut
	stubs  []string
}

func (s *salvage) cutAll(atFault func(start, end int) bool) {
	// replace reports whether it has: whether the node is at fault, and is not that text already.
	replace := func(node ast.Node, with string) bool {
		c := cut{s.source.Offset(node.Pos()), s.source.Offset(node.End()), with}
		if !atFault(c.start, c.end) || s.source.Text[c.start:c.end] == with {
			return false
		}
		s.cuts = append(s.cuts, c)
		return true
	}
	// drop leaves declarations of the variables, unless it is just those that are at fault.
	drop := func(node ast.Node, variables []*ast.Ident) {
		var declarations []string
		for _, v := range variables {
			if t := s.typeOf[v.Name]; t != "" {
				declarations = append(declarations, "var "+v.Name+" "+t)
			}
		}
		_ = replace(node, strings.Join(declarations, "; ")) || replace(node, "")
	}
	for _, spec := range s.imports {
		replace(spec, `_ "fmt"`) // An import with no path is no Go.
	}
	for _, decl := range s.declarations {
		fn, isFunc := decl.(*ast.FuncDecl)
		if isFunc && !atFault(s.source.Offset(fn.Pos()), s.source.Offset(fn.Body.Pos())) {
			message := funcName(fn) + " no longer compiles with the imported packages: mend its cell, and run that again"
			if replace(fn.Body, fmt.Sprintf("{ panic(%q) }", message)) {
				s.stubs = append(s.stubs, funcName(fn))
				continue
			}
		}
		var variables []*ast.Ident
		eachName([]ast.Decl{decl}, func(_ string, id *ast.Ident, group *ast.GenDecl, _ ast.Node) {
			if group != nil && group.Tok == token.VAR {
				variables = append(variables, id)
			}
		})
		drop(decl, variables)
	}
	for _, stmt := range s.written {
		var variables []*ast.Ident
		for _, def := range s.definitions {
			if stmt.Pos() <= def.name.Pos() && def.name.Pos() < stmt.End() {
				variables = append(variables, def.name)
			}
		}
		drop(stmt, variables)
	}
}
