package prose

import (
	"maps"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// WithoutUnused returns the source of each cell with blank lines in place of the footnotes and link
// definitions that nothing refers to. No page shows those, so authors use them for comments, as in
//
//	[//]: # (ask about this)
func (d *Doc) WithoutUnused() []string {
	unused, labels := maps.Clone(d.footnotes), map[string]bool{}
	note := func(r *ast.ReferenceLink) {
		if r != nil {
			labels[util.ToLinkReference(r.Value)] = true
		}
	}
	d.walk(func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			note(node.Reference)
		case *ast.Image:
			note(node.Reference)
		default:
			delete(unused, node) // Only a footnote that is referred to is in the tree.
		}
	})
	d.walk(func(node ast.Node) {
		if definition, ok := node.(*ast.LinkReferenceDefinition); ok && !labels[util.ToLinkReference(definition.Label)] {
			unused[node] = extent(node)
		}
	})
	edits := lists.Map(slices.Collect(maps.Values(unused)), func(s span) edit {
		return edit{s, strings.Repeat("\n", strings.Count(d.text(s), "\n"))}
	})
	sortEdits(edits)
	return d.edited(edits)
}
