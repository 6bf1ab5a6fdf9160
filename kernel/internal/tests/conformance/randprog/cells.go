package randprog

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// numbered matches the start of a generated variable or function, whose number
// gives the order in which they depend on each other.
var numbered = regexp.MustCompile(`^(var v|func fn)(\d+)`)

// Cells returns a notebook that prints what a generated program prints. The
// first cell has the types and the variables. Then each function has a cell,
// and each statement of main.
func Cells(source string) ([]string, error) { return CellsWithMain(source, -1) }

// CellsWithMain is [Cells], but only the first statements of main get cells, up to the
// given number. The last cell is a main that has the others, unless the number is negative.
func CellsWithMain(source string, setUp int) ([]string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	text := func(first, last ast.Node) string {
		return source[fset.Position(first.Pos()).Offset:fset.Position(last.End()).Offset]
	}
	var decls []string
	var body []ast.Stmt
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Name.Name == "main" {
			body = fn.Body.List
		} else {
			decls = append(decls, text(decl, decl))
		}
	}
	slices.SortStableFunc(decls, func(a, b string) int { return numberOf(a) - numberOf(b) })
	cells := []string{""}
	for _, decl := range decls {
		if strings.HasPrefix(decl, "func fn") {
			cells = append(cells, decl)
		} else {
			cells[0] += decl + "\n"
		}
	}
	for i, s := range body {
		if setUp >= 0 && (i == setUp || i == len(body)-1 || defers(s)) {
			return append(cells, "func main() {\n"+text(s, body[len(body)-1])+"\n}"), nil
		}
		if defers(s) {
			return append(cells, "func() {\n"+text(s, body[len(body)-1])+"\n}()"), nil
		}
		if _, final := s.(*ast.ExprStmt); final {
			cells = append(cells, text(s, s)+"\n_ = 0") // or a result that is an error would fail the cell
		} else {
			cells = append(cells, text(s, s))
		}
	}
	return cells, nil
}

func numberOf(decl string) (n int) {
	if match := numbered.FindStringSubmatch(decl); match != nil {
		n, _ = strconv.Atoi(match[2])
	}
	return n
}

// defers reports whether a statement leaves a call for its function's end.
func defers(s ast.Stmt) (found bool) {
	ast.Inspect(s, func(n ast.Node) bool {
		_, isDefer := n.(*ast.DeferStmt)
		_, isLiteral := n.(*ast.FuncLit)
		found = found || isDefer
		return !isLiteral
	})
	return found
}
