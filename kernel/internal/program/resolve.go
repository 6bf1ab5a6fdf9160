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

	"github.com/sharkbook-go/sharkbook/internal/lazyregexp"
)

// latest returns the last item that declares a name, or nil.
func (n *notebook) latest(name string) *item {
	for _, it := range slices.Backward(n.items) {
		if slices.Contains(it.names, name) {
			return it
		}
	}
	return nil
}

// inForce returns copies of the items of the cells from number first on, but for
// those that were replaced. A name that was replaced by itself becomes "_".
func (n *notebook) inForce(first int) (items []*item) {
	declared := map[string]bool{}
	typeCells := map[string][]int{} // the cells that declare each type, the latest first
	for _, it := range slices.Backward(n.items) {
		if it.keyword == token.TYPE {
			typeCells[it.names[0]] = append(typeCells[it.names[0]], it.cell)
		}
	}
	for _, original := range slices.Backward(n.items) {
		it := *original
		// Methods that were declared beside a type go with it.
		if cells := typeCells[it.receiver()]; it.cell < first || len(cells) > 0 && cells[0] != it.cell && slices.Contains(cells, it.cell) {
			continue
		}
		it.names = slices.Clone(it.names)
		replaced := 0
		for i, name := range it.names {
			if declared[name] {
				it.names[i] = "_"
				replaced++
			}
			declared[name] = name != "_" && name != "init"
		}
		if replaced < len(it.names) {
			items = append(items, &it)
		}
	}
	slices.Reverse(items)
	return items
}

// resolve type-checks the items together, each as a file with its own cell's imports.
// It ignores errors, since an item that the program does not need may be outdated.
func (n *notebook) resolve(items []*item) *types.Info {
	declared := map[string]bool{}
	for _, it := range items {
		for _, name := range it.names {
			declared[name] = true
		}
	}
	var files []*ast.File
	for _, it := range items {
		n.parse(it, declared)
		files = append(files, it.syntax)
	}
	info := &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{},
	}
	unused := map[token.Pos]bool{}
	config := types.Config{Importer: n.library, Error: func(err error) {
		if e, ok := errors.AsType[types.Error](err); ok && e.Soft && strings.Contains(e.Msg, "declared and not used") {
			unused[e.Pos] = true
		}
	}}
	_, _ = config.Check("main", n.library.FileSet(), files, info)
	for _, it := range items {
		it.useLocals(unused)
	}
	return info
}

// parse gives an item its syntax tree, with an import for each package that it may name.
func (n *notebook) parse(it *item, declared map[string]bool) {
	header := "package main\n"
	for _, importPath := range it.dotted {
		header += fmt.Sprintf("import . %q\n", importPath)
	}
	imported := map[string]bool{}
	for _, match := range qualifier().FindAllStringSubmatch(it.text, -1) {
		name := match[1]
		importPath, ok := it.imports[name]
		if !ok && !declared[name] {
			importPath, ok = n.library.PathOf(name)
		}
		if ok && !imported[name] {
			header, imported[name] = header+fmt.Sprintf("import %s %q\n", name, importPath), true
		}
	}
	header += it.prefix()
	it.syntax, _ = parser.ParseFile(n.library.FileSet(), "", header+it.text+"\n", parser.SkipObjectResolution) // the cell has compiled
	it.start = it.syntax.FileStart + token.Pos(len(header))

	if it.keyword == token.FUNC {
		return
	}
	for i, id := range it.declaredIdents() {
		if it.names[i] != id.Name {
			it.edits = append(it.edits, edit{id.Pos(), id.End(), it.names[i]})
			id.Name = it.names[i]
		}
	}
}

// qualifier matches a name before a dot. An import too many does no harm.
var qualifier = lazyregexp.New(`([\pL_][\pL\pN_]*)\s*\.`)

// decl returns the item's declaration, which follows its imports.
func (it *item) decl() ast.Decl { return it.syntax.Decls[len(it.syntax.Decls)-1] }

// declaredIdents returns the identifiers of the item's names.
func (it *item) declaredIdents() (ids []*ast.Ident) {
	switch decl := it.decl().(type) {
	case *ast.FuncDecl:
		ids = append(ids, decl.Name)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				ids = append(ids, spec.Name)
			case *ast.ValueSpec:
				ids = append(ids, spec.Names...)
			}
		}
	}
	return ids
}

// useLocals adds "_ = x" for each local variable that is declared at one of the
// positions and never used. A cell allows those, and the compiler does not.
func (it *item) useLocals(unused map[token.Pos]bool) {
	ast.PreorderStack(it.decl(), nil, func(node ast.Node, stack []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && unused[id.Pos()] {
			if e, ok := useOf(id, stack); ok {
				it.edits = append(it.edits, e)
			}
		}
		return true
	})
}

// useOf returns the edit that uses a variable, given the nodes around its declaration.
func useOf(id *ast.Ident, stack []ast.Node) (edit, bool) {
	insert := func(at token.Pos, format string) (edit, bool) {
		return edit{at, at, fmt.Sprintf(format, id.Name)}, true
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
	return edit{}, false
}

func useInFirstCase(body *ast.BlockStmt, id *ast.Ident) (edit, bool) {
	for _, stmt := range body.List {
		if clause, ok := stmt.(*ast.CaseClause); ok {
			return edit{clause.Colon + 1, clause.Colon + 1, " _ = " + id.Name + ";"}, true
		}
	}
	return edit{}, false
}
