package prose

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Renderers return the HTML for what this package does not draw.
type Renderers struct {
	Code    func(language, code string) string
	Formula func(Formula) string
}

// HTML returns the markup of each cell, and that of the footnotes.
func (d *Doc) HTML(with Renderers) (cells []string, footnotes string) {
	var out strings.Builder
	_ = renderer.NewRenderer(renderer.WithNodeRenderers( // writing to a Builder cannot fail
		util.Prioritized(nodeRenderer{d, with}, 100),
		util.Prioritized(extension.NewTableHTMLRenderer(), 500),
		util.Prioritized(extension.NewFootnoteHTMLRenderer(), 500),
		util.Prioritized(extension.NewTaskCheckBoxHTMLRenderer(), 500),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(html.NewRenderer(html.WithUnsafe()), 1000),
	)).Render(&out, d.source, d.tree)
	return d.cut(out.String())
}

// nodeRenderer draws code blocks, formulas and raw HTML.
type nodeRenderer struct {
	doc *Doc
	Renderers
}

func (n nodeRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindFencedCodeBlock, leaf(func(block *ast.FencedCodeBlock) string {
		if f, ok := n.doc.fencedFormula(block); ok {
			return n.Formula(f)
		}
		return n.Code(string(block.Language(n.doc.source)), n.doc.code(block))
	}))
	r.Register(kindFormula, leaf(func(node *formulaNode) string { return n.Formula(node.formula) }))
	r.Register(ast.KindRawHTML, leaf(func(tag *ast.RawHTML) string { return n.raw(tag.Segments.Sliced(0, tag.Segments.Len())) }))
	r.Register(ast.KindHTMLBlock, leaf(n.block))
}

func (n nodeRenderer) block(block *ast.HTMLBlock) string {
	lines := block.Lines().Sliced(0, block.Lines().Len())
	if block.HasClosure() {
		lines = append(slices.Clip(lines), block.ClosureLine)
	}
	return n.raw(lines)
}

// raw returns lines of the author's HTML, relinked and with formulas drawn.
func (n nodeRenderer) raw(lines []text.Segment) string {
	var b strings.Builder
	for _, line := range lines {
		at := line.Start
		for _, f := range n.doc.formulasIn(span{line.Start, line.Stop}) {
			b.WriteString(apply(n.doc.source, span{at, f.start}, n.doc.relinks) + n.Formula(f))
			at = f.end
		}
		b.WriteString(apply(n.doc.source, span{at, line.Stop}, n.doc.relinks))
	}
	return b.String()
}

// leaf adapts a function that renders a whole node at once.
func leaf[N ast.Node](render func(N) string) renderer.NodeRendererFunc {
	return func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (status ast.WalkStatus, err error) {
		if entering {
			_, err = w.WriteString(render(node.(N)))
		}
		return ast.WalkSkipChildren, err
	}
}
