package randprog

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
)

// importable are the packages that programs may mention, sorted.
const importable = `bufio cmp container/heap container/list encoding/json errors fmt io iter maps math math/big math/bits
	slices sort strconv strings sync`

// Tidy drops the declarations that main cannot reach, writes the imports that
// the rest need, and formats the program.
func Tidy(source string) (string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", fmt.Errorf("%w in\n%s", err, source)
	}
	kept, packages := reachable(file)
	var out strings.Builder
	out.WriteString("package main\n\nimport (\n")
	for importPath := range strings.FieldsSeq(importable) {
		if packages[path.Base(importPath)] {
			fmt.Fprintf(&out, "%q\n", importPath)
		}
	}
	out.WriteString(")\n")
	for _, decl := range file.Decls {
		if kept[decl] {
			out.WriteString("\n" + source[fset.Position(decl.Pos()).Offset:fset.Position(decl.End()).Offset] + "\n")
		}
	}
	formatted, err := format.Source([]byte(out.String()))
	return string(formatted), err
}

// reachable goes by names alone, and keeps a type's methods with it. It also
// returns the names that stand before a dot.
func reachable(file *ast.File) (kept map[ast.Decl]bool, qualifiers map[string]bool) {
	owned := map[string][]ast.Decl{}
	for _, decl := range file.Decls {
		for _, name := range owners(decl) {
			owned[name] = append(owned[name], decl)
		}
	}
	kept, qualifiers = map[ast.Decl]bool{}, map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok {
				qualifiers[x.Name] = true
			}
		case *ast.Ident:
			for _, decl := range owned[n.Name] {
				if !kept[decl] {
					kept[decl] = true
					ast.Inspect(decl, visit)
				}
			}
		}
		return true
	}
	visit(ast.NewIdent("main"))
	return kept, qualifiers
}

// owners returns the names that a declaration declares, or a method's type.
func owners(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			return []string{decl.Name.Name}
		}
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return []string{name.Name}
			}
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}
