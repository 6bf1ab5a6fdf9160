package program

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// An insertion is text to put at a position.
type insertion struct {
	at   token.Pos
	text string
}

func isPredeclared(name string) bool { return types.Universe.Lookup(name) != nil }

// vet returns the first error that the compiler would find in a program. If it has none but
// unused variables, which a cell may have, vet returns the program mended.
func (n *notebook) vet(source string) (string, error) {
	fset := n.library.FileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	unused := map[token.Pos]bool{}
	if err == nil {
		defer fset.RemoveFile(fset.File(file.FileStart))
		config := types.Config{Importer: n.library, Error: func(found error) {
			if e, ok := errors.AsType[types.Error](found); ok && e.Soft && strings.Contains(e.Msg, "declared and not used") {
				unused[e.Pos] = true
			} else if err == nil {
				err = found
			}
		}}
		_, _ = config.Check("main", fset, []*ast.File{file}, nil)
	}
	if err != nil {
		return "", fmt.Errorf("the cells do not compile as one program: %w", err)
	}
	var insertions []insertion
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && unused[id.Pos()] {
			if use, ok := useOf(id, stack); ok {
				insertions = append(insertions, use)
			}
		}
		return true
	})
	slices.SortStableFunc(insertions, func(a, b insertion) int { return int(b.at - a.at) })
	for _, i := range insertions {
		source = source[:i.at-file.FileStart] + i.text + source[i.at-file.FileStart:]
	}
	return source, nil
}

// useOf returns the insertion that uses a variable, given the nodes around its declaration.
func useOf(id *ast.Ident, stack []ast.Node) (insertion, bool) {
	insert := func(at token.Pos, format string) (insertion, bool) {
		return insertion{at, fmt.Sprintf(format, id.Name)}, true
	}
	for i, node := range slices.Backward(stack) {
		switch node := node.(type) {
		case *ast.BlockStmt, *ast.CaseClause:
			return insert(stack[i+1].End(), "; _ = %s")
		case *ast.CommClause:
			if stack[i+1] == node.Comm {
				return insert(node.Colon+1, " _ = %s;")
			}
			return insert(stack[i+1].End(), "; _ = %s")
		case *ast.IfStmt:
			return insert(node.Body.Lbrace+1, " _ = %s;")
		case *ast.ForStmt:
			return insert(node.Body.Lbrace+1, " _ = %s;")
		case *ast.RangeStmt:
			return insert(node.Body.Lbrace+1, " _ = %s;")
		case *ast.SwitchStmt:
			return useInFirstCase(node.Body, id)
		case *ast.TypeSwitchStmt:
			return useInFirstCase(node.Body, id)
		}
	}
	return insertion{}, false
}

func useInFirstCase(body *ast.BlockStmt, id *ast.Ident) (insertion, bool) {
	if len(body.List) == 0 {
		return insertion{}, false
	}
	return insertion{body.List[0].(*ast.CaseClause).Colon + 1, " _ = " + id.Name + ";"}, true
}
