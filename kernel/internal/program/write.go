package program

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An edit replaces a stretch of an item's text.
type edit struct {
	from, to token.Pos
	text     string
}

// importsOf returns the import specifications that the items need, sorted by path.
func importsOf(items []*item, info *types.Info) ([]string, error) {
	paths := map[string]string{} // by name
	specs := map[string]string{} // the path of each
	for _, it := range items {
		for name, pkg := range it.packages(info) {
			if first, _, _ := strings.Cut(pkg.Path(), "/"); strings.Contains(first, ".") {
				return nil, fmt.Errorf("%s: %s uses package %s, but the judge has none beyond Go's standard library", it.place(), it.names[0], pkg.Name())
			}
			if other, taken := paths[name]; taken && other != pkg.Path() && name != "." {
				return nil, fmt.Errorf("%s: %s means %q here and %q in another cell; import one of them under another name", it.place(), name, pkg.Path(), other)
			}
			spec := strconv.Quote(pkg.Path())
			if name != pkg.Name() {
				spec = name + " " + spec
			}
			paths[name], specs[spec] = pkg.Path(), pkg.Path()
		}
	}
	return slices.SortedFunc(maps.Keys(specs), func(a, b string) int { return cmp.Or(cmp.Compare(specs[a], specs[b]), cmp.Compare(a, b)) }), nil
}

// packages yields each package that an item names, with the name that it has there.
func (it *item) packages(info *types.Info) iter.Seq2[string, *types.Package] {
	return func(yield func(string, *types.Package) bool) {
		selected := map[*ast.Ident]bool{}
		for node := range ast.Preorder(it.decl()) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				selected[selector.Sel] = true
			}
			id, _ := node.(*ast.Ident)
			switch obj := info.Uses[id].(type) {
			case nil:
			case *types.PkgName:
				if !yield(id.Name, obj.Imported()) {
					return
				}
			default:
				pkg := obj.Pkg()
				if pkg != nil && !selected[id] && obj.Parent() == pkg.Scope() && slices.Contains(it.dotted, pkg.Path()) && !yield(".", pkg) {
					return
				}
			}
		}
	}
}

// prefix returns what goes before an item's text to make a declaration.
func (it *item) prefix() string {
	if it.keyword == token.FUNC {
		return ""
	}
	return it.keyword.String() + " "
}

func (it *item) editedText() string {
	text := it.text
	for _, e := range slices.SortedStableFunc(slices.Values(it.edits), func(a, b edit) int { return int(b.from - a.from) }) {
		text = text[:e.from-it.start] + e.text + text[e.to-it.start:]
	}
	return text
}

// write returns the text of the program, with line directives if located is set.
func write(imports []string, items []*item, located bool) string {
	var b strings.Builder
	b.WriteString("package main\n\n")
	if len(imports) == 1 {
		fmt.Fprintf(&b, "import %s\n", imports[0])
	} else if len(imports) > 1 {
		fmt.Fprintf(&b, "import (\n%s\n)\n", strings.Join(imports, "\n"))
	}
	for i, it := range items {
		continues := it.group != nil && i > 0 && items[i-1].group == it.group
		goesOn := it.group != nil && i+1 < len(items) && items[i+1].group == it.group
		prefix := ""
		switch {
		case continues:
		case goesOn:
			b.WriteString("\n" + it.prefix() + "(\n")
		default:
			b.WriteString("\n")
			prefix = it.prefix()
		}
		b.WriteString(it.doc)
		if located {
			fmt.Fprintf(&b, "//line %s:%d:1\n", strings.ReplaceAll(it.cellName, "\n", " "), it.line)
		}
		b.WriteString(prefix + it.editedText() + "\n")
		if continues && !goesOn {
			b.WriteString(")\n")
		}
	}
	return b.String()
}
