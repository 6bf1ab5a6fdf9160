package cell

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// syntax is a parsed cell.
type syntax struct {
	source       *Source
	imports      []*ast.ImportSpec
	declarations []ast.Decl
	statements   []ast.Stmt
	written      []ast.Stmt // the statements as the source has them, with a var block as one
	// body holds the statements, in a new block wherever they declare a name again.
	body *ast.BlockStmt
	// definitions are the variables that the statements declare, in order.
	definitions []definition
	// varGroups are the runs of var statements that are initialized in Go's order.
	varGroups []*varGroup
	// blocks holds the names of each declaration in parentheses.
	blocks [][]string
	// repeated holds the declarations that a goto runs again, which make locals; see goto.go.
	repeated map[*ast.Ident]bool
	files    []*ast.File

	hasPackage, program, quiet bool
}

type definition struct {
	name      *ast.Ident
	statement ast.Stmt
}

// parse reads a cell. With errors, it still returns what it could read.
func parse(fset *token.FileSet, source *Source) (*syntax, Errors) {
	return parseWith(fset, source, parser.ParseComments|parser.SkipObjectResolution)
}

func parseWith(fset *token.FileSet, source *Source, mode parser.Mode) (*syntax, Errors) {
	if rest, ok := strings.CutPrefix(source.Text, "\ufeff"); ok {
		source.Text = "   " + rest
	}
	parts := split(source.Text)
	s := &syntax{source: source, hasPackage: parts.hasPackage, program: parts.program, quiet: parts.quiet}
	var errs Errors
	read := func(header string, text []byte, footer string) *ast.File {
		if len(bytes.TrimSpace(text)) == 0 && footer == "" {
			return &ast.File{}
		}
		file, err := parser.ParseFile(fset, "", header+string(text)+footer, mode)
		f := fset.File(file.FileStart)
		f.AddLineColumnInfo(headerSize, source.Name, source.Line, 1)
		source.files = append(source.files, f)
		s.files = append(s.files, file)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			errs = append(errs, &Error{Position: source.at(max(0, list[0].Pos.Offset-headerSize)), Message: "syntax error: " + list[0].Msg})
		}
		return file
	}
	s.imports = read(declarationsHeader, parts.imports, "").Imports
	s.declarations = read(declarationsHeader, parts.declarations, "").Decls
	s.body = &ast.BlockStmt{}
	if decls := read(statementsHeader, parts.statements, "\n}").Decls; len(decls) > 0 {
		if wrapper, ok := decls[0].(*ast.FuncDecl); ok && wrapper.Body != nil {
			s.written = slices.Clone(wrapper.Body.List)
			s.body, s.statements = wrapper.Body, splitVarStatements(wrapper.Body.List)
			s.blocks = blocksOf(s.declarations, wrapper.Body.List)
			s.localizeRepeated()
			s.findVarGroups()
			s.nest()
		}
	}
	if parts.stray >= 0 {
		errs = append(errs, &Error{Position: source.at(parts.stray), Message: "syntax error: unexpected " + source.Text[parts.stray:parts.stray+1]})
	}
	slices.SortStableFunc(errs, func(a, b *Error) int { return a.Line - b.Line })
	return s, errs[:min(1, len(errs))]
}

// nest builds body and definitions from the statements. It opens a block wherever
// they declare a variable again, so that a cell can do that as the next cell could.
func (s *syntax) nest() {
	s.body, s.definitions = &ast.BlockStmt{Lbrace: s.body.Lbrace, Rbrace: s.body.Rbrace}, nil
	block, declared := s.body, map[string]bool{}
	for _, stmt := range s.statements {
		names := definedNames(stmt)
		redeclared := 0
		for _, name := range names {
			if declared[name.Name] {
				redeclared++
			}
		}
		_, isVar := stmt.(*ast.DeclStmt)
		if redeclared > 0 && (isVar || redeclared == len(names)) {
			inner := &ast.BlockStmt{Lbrace: stmt.Pos(), Rbrace: s.body.Rbrace}
			block.List = append(block.List, inner)
			block = inner
			clear(declared)
		}
		for _, name := range names {
			if !declared[name.Name] && !s.repeated[name] {
				s.definitions = append(s.definitions, definition{name, stmt})
			}
			declared[name.Name] = true
		}
		block.List = append(block.List, stmt)
	}
}

// definedNames returns the names on the left of a var or := statement.
func definedNames(stmt ast.Stmt) (names []*ast.Ident) {
	switch stmt := stmt.(type) {
	case *ast.LabeledStmt:
		return definedNames(stmt.Stmt)
	case *ast.AssignStmt:
		for _, left := range stmt.Lhs {
			if name, ok := left.(*ast.Ident); ok && stmt.Tok == token.DEFINE {
				names = append(names, name)
			}
		}
	case *ast.DeclStmt:
		for _, spec := range varSpecs(stmt) {
			names = append(names, spec.(*ast.ValueSpec).Names...)
		}
	}
	return slices.DeleteFunc(names, func(name *ast.Ident) bool { return name.Name == "_" })
}

// final returns the cell's last statement if that is an expression.
func (s *syntax) final() *ast.ExprStmt {
	if len(s.statements) == 0 {
		return nil
	}
	last, _ := s.statements[len(s.statements)-1].(*ast.ExprStmt)
	return last
}

// mentions returns the identifiers under the nodes, except the f of x.f. The value
// is true for such an x, which could be a package.
func mentions[N ast.Node](nodes ...N) map[string]bool {
	names := map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if _, seen := names[n.Name]; !seen {
				names[n.Name] = false
			}
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok {
				names[x.Name] = true
			}
			ast.Inspect(n.X, visit)
			return false
		}
		return true
	}
	for _, n := range nodes {
		ast.Inspect(n, visit)
	}
	return names
}

// funcName returns the name that a scope holds a function or a method under.
func funcName(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return decl.Name.Name
	}
	for receiver := decl.Recv.List[0].Type; ; {
		switch t := receiver.(type) {
		case *ast.StarExpr:
			receiver = t.X
		case *ast.ParenExpr:
			receiver = t.X
		case *ast.IndexExpr:
			receiver = t.X
		case *ast.IndexListExpr:
			receiver = t.X
		case *ast.Ident:
			return t.Name + "." + decl.Name.Name
		default:
			return "." + decl.Name.Name
		}
	}
}

// Malformed reports whether a cell has a syntax error.
func Malformed(text string) bool {
	_, errs := parse(token.NewFileSet(), &Source{Line: 1, Text: text})
	return len(errs) > 0
}

// CalleeName returns the name in f, pkg.f, x.f or f[T], or else nil.
func CalleeName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return CalleeName(e.X)
	case *ast.IndexListExpr:
		return CalleeName(e.X)
	}
	return nil
}
