package randprog

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// An edit replaces a range of a program's bytes.
type edit struct {
	start, end int
	text       string
}

func (e edit) saving() int { return e.end - e.start - len(e.text) }

// window is how many edits are tried in one batch.
const window = 48

// Shrink returns a smaller program that still fails. Fails is given tidy
// programs in batches. They may be ill typed, and may not end.
func Shrink(source string, fails func(programs []string) []bool) string {
	for before := ""; source != before; {
		before = source
		for tried := 0; ; {
			edits := editsOf(source)
			if tried >= len(edits) {
				break
			}
			edits = edits[tried:min(tried+window, len(edits))]
			var applied int
			source, applied = shrinkBy(source, edits, fails)
			tried += len(edits) - applied
		}
	}
	return source
}

// shrinkBy tries each edit alone, then as many together as keep the failure.
func shrinkBy(source string, edits []edit, fails func([]string) []bool) (smaller string, applied int) {
	programs := lists.Of(len(edits), func(i int) string { return apply(source, edits[i:i+1]) })
	var good []edit
	var together []string
	for i, failed := range fails(programs) {
		e := edits[i]
		overlaps := func(other edit) bool { return e.start < other.end && other.start < e.end }
		if failed && len(programs[i]) < len(source) && !slices.ContainsFunc(good, overlaps) {
			good = append(good, e)
			together = append(together, apply(source, good))
		}
	}
	if len(good) == 0 {
		return source, 0
	}
	for i, failed := range slices.Backward(fails(together[1:])) {
		if failed {
			return together[i+1], i + 2
		}
	}
	return together[0], 1
}

// apply returns "" if the result does not parse.
func apply(source string, edits []edit) string {
	source = splice(source, edits)
	source, _ = Tidy(splice(source, blankUses(source)))
	source = strings.NewReplacer("{\n\n", "{\n", "\n\n\t", "\n\t", "\n\n}", "\n}").Replace(source) // the cuts' gaps
	return source
}

func splice(source string, edits []edit) string {
	for _, e := range slices.SortedFunc(slices.Values(edits), func(a, b edit) int { return b.start - a.start }) {
		source = source[:e.start] + e.text + source[e.end:]
	}
	return source
}

// blankUses adds "_ = v" for each variable whose last use has been cut. It
// counts on the generator's names being unique.
func blankUses(source string) (edits []edit) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	count := map[string]int{"_": 2}
	var statements []ast.Stmt
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.Ident:
			count[n.Name]++
		case *ast.BlockStmt:
			statements = append(statements, n.List...)
		case *ast.CaseClause:
			statements = append(statements, n.Body...)
		}
	}
	for _, s := range statements {
		for _, name := range definedBy(s) {
			if end := fset.Position(s.End()).Offset; count[name] == 1 {
				edits = append(edits, edit{end, end, "\n_ = " + name})
			}
		}
	}
	return edits
}

func definedBy(s ast.Stmt) (names []string) {
	switch s := s.(type) {
	case *ast.DeclStmt:
		if s.Decl.(*ast.GenDecl).Tok == token.VAR {
			return owners(s.Decl)
		}
	case *ast.AssignStmt:
		for _, left := range s.Lhs {
			if name, ok := left.(*ast.Ident); ok && s.Tok == token.DEFINE {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// editsOf lists the ways to make a program shorter, the boldest first.
func editsOf(source string) []edit {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	c := &cutter{file: fset.File(file.Pos()), source: source}
	ast.Inspect(file, c.visit)
	slices.SortStableFunc(c.edits, func(a, b edit) int { return cmp.Compare(b.saving(), a.saving()) })
	return c.edits
}

type cutter struct {
	file   *token.File
	source string
	edits  []edit
}

func (c *cutter) drop(first, last ast.Node) {
	c.edits = append(c.edits, edit{start: c.file.Offset(first.Pos()), end: c.file.Offset(last.End())})
}

// hoist puts each of the parts in the place of the whole.
func hoist[N ast.Node](c *cutter, whole ast.Node, parts ...N) {
	for _, part := range parts {
		text := c.source[c.file.Offset(part.Pos()):c.file.Offset(part.End())]
		c.edits = append(c.edits, edit{c.file.Offset(whole.Pos()), c.file.Offset(whole.End()), text})
	}
}

// dropStatements drops halves, single statements, and a declaration together
// with the uses that follow it.
func (c *cutter) dropStatements(list []ast.Stmt) {
	if n := len(list); n > 4 {
		c.drop(list[0], list[n/2-1])
		c.drop(list[n/2], list[n-1])
	}
	for i, s := range list {
		c.drop(s, s)
		for _, last := range list[i+1 : min(i+1+len(definedBy(s)), len(list))] {
			c.drop(s, last)
		}
		if block, ok := s.(*ast.BlockStmt); ok {
			c.edits = append(c.edits, edit{c.file.Offset(s.Pos()), c.file.Offset(s.End()),
				c.source[c.file.Offset(block.Lbrace)+1 : c.file.Offset(block.Rbrace)]})
		}
	}
}

func (c *cutter) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncDecl:
		if n.Recv != nil {
			c.drop(n, n)
		}
	case *ast.BlockStmt:
		c.dropStatements(n.List)
	case *ast.CaseClause:
		c.dropStatements(n.Body)
	case *ast.IfStmt:
		hoist(c, n, n.Body)
	case *ast.RangeStmt:
		hoist(c, n, n.Body)
	case *ast.ForStmt:
		hoist(c, n, n.Body)
		if n.Cond != nil && n.Post != nil {
			ast.Inspect(n.Body, c.visit)
		}
		return false // other cuts could make the loop endless
	case *ast.ParenExpr:
		hoist(c, n, n.X)
	case *ast.BinaryExpr:
		hoist(c, n, n.X, n.Y)
	case *ast.CallExpr:
		hoist(c, n, n.Args...)
		for i := 1; i < len(n.Args); i++ {
			c.edits = append(c.edits, edit{start: c.file.Offset(n.Args[i-1].End()), end: c.file.Offset(n.Args[i].End())})
		}
	}
	return true
}
