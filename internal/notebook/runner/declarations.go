package runner

// Parameters are typed before anything runs, so that a bad value costs no time.
// The parameters cell is checked alone: a type that depends on another cell or
// on a package is unknown, except for time.Duration.

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// timeSource is as much of package time as a parameter can use.
const timeSource = `package time
type Duration int64
const Nanosecond, Microsecond, Millisecond, Second, Minute, Hour Duration = 1, 1e3, 1e6, 1e9, 60e9, 3600e9`

// declarations returns the variables and constants of a cell, in order.
func declarations(source string) []types.Object {
	body := strings.Join(declaringStatements(source), "\n")
	_, info := check("cell", "package cell\nimport \"time\"\nfunc _() {\n"+body+"\n}")
	var objects []types.Object
	for _, o := range info.Defs {
		switch o.(type) {
		case *types.Var, *types.Const:
			// Above the function's scope are those of the file and the package.
			if scope := o.Parent(); scope != nil && scope.Parent().Parent() == o.Pkg().Scope() {
				objects = append(objects, o)
			}
		}
	}
	slices.SortFunc(objects, func(a, b types.Object) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return objects
}

// check type-checks as much of a file as it can. Errors are for the kernel to
// report, when it runs the cell.
func check(path, source string) (*types.Package, *types.Info) {
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: timeImporter{}, Error: func(error) {}}
	pkg, _ := config.Check(path, files, []*ast.File{file}, info)
	return pkg, info
}

type timeImporter struct{}

func (timeImporter) Import(path string) (*types.Package, error) {
	if path != "time" {
		return nil, errors.ErrUnsupported
	}
	pkg, _ := check(path, timeSource)
	return pkg, nil
}

// declaringStatements returns the cell's top-level statements that start with
// var, const or type, or that are short variable declarations.
func declaringStatements(source string) []string {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, 0)

	var (
		statements   []string
		first        = token.ILLEGAL
		start, depth int
		defines      bool
	)
	for {
		pos, tok, _ := s.Scan()
		if first == token.ILLEGAL {
			first, start, defines = tok, file.Offset(pos), false
		}
		switch tok {
		case token.EOF:
			return statements
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		case token.DEFINE:
			defines = defines || depth == 0 && first == token.IDENT
		case token.SEMICOLON:
			if depth > 0 {
				continue
			}
			if defines || first == token.VAR || first == token.CONST || first == token.TYPE {
				statements = append(statements, source[start:file.Offset(pos)])
			}
			first = token.ILLEGAL
		}
	}
}
