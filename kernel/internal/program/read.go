package program

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/library"
)

// A notebook holds all that its cells have declared, replaced or not.
type notebook struct {
	library *library.Library
	cells   []Cell
	items   []*item
	imports map[string]string // from a name to its path, as the next cell would see them
	dotted  []string          // the paths imported with a dot
	// untyped holds each cell's statements, as if they changed all that they name.
	untyped map[int][]statement
}

// An item is the smallest piece of a declaration that can be left out by itself:
// a function, one specification of a group, or a group of constants that counts by iota.
type item struct {
	cell     int // its number, from 0
	cellName string
	line     int
	keyword  token.Token
	names    []string // Type.Method for a method
	doc      string   // the comments above it, with their line ends
	text     string   // without the keyword, unless it is a function
	group    *ast.GenDecl
	imports  map[string]string
	dotted   []string

	// These are set by resolve.
	syntax *ast.File
	start  token.Pos // of text, in syntax
	edits  []edit
	uses   []*item
}

func (it *item) place() string { return fmt.Sprintf("%s:%d", it.cellName, it.line) }

// receiver returns the name of a method's type, or "".
func (it *item) receiver() string {
	if receiver, _, ok := strings.Cut(it.names[0], "."); ok {
		return receiver
	}
	return ""
}

// A section is one of the three parts of a cell, parsed.
type section struct {
	Cell
	text string // with what was put before it to make a file
	fset *token.FileSet
	file *ast.File
}

// parseSection has no error to return: the cell has compiled.
func parseSection(c Cell, text string) section {
	s := section{Cell: c, text: text, fset: token.NewFileSet()}
	s.file, _ = parser.ParseFile(s.fset, "", text, parser.ParseComments|parser.SkipObjectResolution)
	return s
}

func (s section) offset(pos token.Pos) int { return s.fset.Position(pos).Offset }

// lineOf allows for the one line that was put before the cell's text.
func (s section) lineOf(pos token.Pos) int { return s.Line + s.fset.PositionFor(pos, false).Line - 2 }

func (s section) between(from, to token.Pos) string { return s.text[s.offset(from):s.offset(to)] }

// withComments returns a node's text with any comment after it on its last line,
// and the comments just above the position top.
func (s section) withComments(top token.Pos, node ast.Node) (doc, text string) {
	end := node.End()
	for _, group := range s.file.Comments {
		before := s.text[:s.offset(group.Pos())]
		alone := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) == ""
		switch {
		case alone && s.lineOf(group.End()) == s.lineOf(top)-1:
			doc = s.between(group.Pos(), group.End()) + "\n"
		case group.Pos() >= node.End() && strings.Trim(s.between(node.End(), group.Pos()), " \t") == "":
			end = group.End()
		}
	}
	return doc, s.between(node.Pos(), end)
}

// read adds a cell's declarations.
func (n *notebook) read(c Cell) {
	imports, declarations, statements := cell.Split(strings.TrimPrefix(c.Source, "\ufeff"))
	n.imports = maps.Clone(n.imports)
	if n.imports == nil {
		n.imports = map[string]string{}
	}
	for _, spec := range parseSection(c, "package main\n"+imports).file.Imports {
		n.readImport(spec)
	}

	first := len(n.items)
	s := parseSection(c, "package main\n"+declarations)
	for _, decl := range s.file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			n.add(s, &item{keyword: token.FUNC, names: []string{funcName(decl)}}, decl.Pos(), decl)
		case *ast.GenDecl:
			n.readGroup(s, decl)
		}
	}
	s = parseSection(c, "package main; func _() {\n"+statements+"\n}")
	if body, ok := s.file.Decls[0].(*ast.FuncDecl); ok {
		for _, stmt := range body.Body.List {
			n.readStatement(s, stmt)
		}
	}
	slices.SortStableFunc(n.items[first:], func(a, b *item) int { return a.line - b.line })
	for _, it := range n.items[first:] {
		for _, name := range it.names {
			delete(n.imports, name)
		}
	}
	n.cells = append(n.cells, c)
}

func (n *notebook) readImport(spec *ast.ImportSpec) {
	importPath, _ := strconv.Unquote(spec.Path.Value)
	name := path.Base(importPath)
	if pkg, err := n.library.Import(importPath); err == nil {
		name = pkg.Name()
	}
	if spec.Name != nil {
		name = spec.Name.Name
	}
	switch {
	case name == "." && !slices.Contains(n.dotted, importPath):
		n.dotted = append(n.dotted, importPath)
	case name != "." && name != "_":
		n.imports[name] = importPath
	}
}

// add completes an item from its node. Its comments are those above the position top.
func (n *notebook) add(s section, it *item, top token.Pos, node ast.Node) {
	it.cell, it.cellName, it.line, it.imports, it.dotted = len(n.cells), s.Name, s.lineOf(node.Pos()), n.imports, n.dotted
	it.doc, it.text = s.withComments(top, node)
	n.items = append(n.items, it)
}

func (n *notebook) readGroup(s section, group *ast.GenDecl) {
	if countsByPosition(group) {
		it := &item{keyword: group.Tok}
		for _, spec := range group.Specs {
			it.names = append(it.names, specNames(spec)...)
		}
		n.add(s, it, group.Pos(), group)
		it.text = strings.TrimPrefix(it.text, token.CONST.String())
		return
	}
	for _, spec := range group.Specs {
		if it := (&item{keyword: group.Tok, names: specNames(spec)}); group.Lparen.IsValid() {
			it.group = group
			n.add(s, it, spec.Pos(), spec)
		} else {
			n.add(s, it, group.Pos(), spec)
		}
	}
}

// countsByPosition reports whether a constant in the group depends on its place there.
func countsByPosition(group *ast.GenDecl) bool {
	if group.Tok != token.CONST {
		return false
	}
	for node := range ast.Preorder(group) {
		switch node := node.(type) {
		case *ast.ValueSpec:
			if len(node.Values) == 0 {
				return true
			}
		case *ast.Ident:
			if node.Name == "iota" {
				return true
			}
		}
	}
	return false
}

func (n *notebook) readStatement(s section, stmt ast.Stmt) {
	if decl, ok := stmt.(*ast.DeclStmt); ok {
		if group, ok := decl.Decl.(*ast.GenDecl); ok {
			n.readGroup(s, group)
		}
		return
	}
	if define, ok := stmt.(*ast.AssignStmt); ok && define.Tok == token.DEFINE {
		it := &item{keyword: token.VAR}
		for _, left := range define.Lhs {
			it.names = append(it.names, rootName(left))
		}
		n.add(s, it, stmt.Pos(), stmt)
		it.text = strings.Replace(it.text, ":=", "=", 1)
		return
	}
	number, place := len(n.cells), fmt.Sprintf("%s:%d", s.Name, s.lineOf(stmt.Pos()))
	n.untyped[number] = append(n.untyped[number], statement{number, place, identifiers(stmt)})
}
