package export

// All the prose of a notebook is parsed as one document, so that footnotes and
// link definitions reach across cells. A boundary line stands between cells. It
// ends whatever block a cell left open, and marks where to cut the HTML.

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/sharkbook-go/sharkbook/internal/document"
	"github.com/sharkbook-go/sharkbook/internal/export/highlight"
)

const (
	// noncharacter is reserved by Unicode for a program's own use.
	noncharacter = "\ufdd0"
	// To Markdown the boundary is a block of raw HTML, which passes through.
	boundary = "<!--" + noncharacter + "-->\n"
)

func newMarkdown() goldmark.Markdown {
	blocks := append(parser.DefaultBlockParsers(), util.Prioritized(mathBlockParser{}, 650))
	for i, p := range blocks {
		blocks[i].Value = shallowBlocks{bounded{p.Value.(parser.BlockParser)}}
	}
	inlines := append(parser.DefaultInlineParsers(), util.Prioritized(mathParser{}, 150), util.Prioritized(&shallowBrackets{}, 199))
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...),
			parser.WithBlockParsers(util.Prioritized(shallowBlocks{extension.NewFootnoteBlockParser()}, 998)), // ahead of the extension's own
			parser.WithInlineParsers(inlines...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(extension.Table, extension.Footnote, extension.Linkify, extension.TaskList),
		goldmark.WithExtensions(strikethrough{}, emphasis{}),
		goldmark.WithRendererOptions(html.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(nodeRenderer{}, 100))),
	)
}

// renderProse returns the HTML of each cell of prose, and that of the footnotes.
// It fails only if a cell is nested too deep.
func (o Options) renderProse(cells []*document.Cell) (pieces []string, footnotes string, err error) {
	var source, out bytes.Buffer
	for _, cell := range cells {
		source.WriteString(strings.ReplaceAll(cell.Source, noncharacter, "") + "\n" + boundary)
	}
	md := newMarkdown()
	tree, offset := parseShallow(md, source.Bytes())
	if tree == nil {
		before := strings.Split(source.String()[:offset], boundary)
		last := len(before) - 1
		return nil, "", o.tooDeepIn(cells[min(last, len(cells)-1)], strings.Count(before[last], "\n"))
	}
	_ = md.Renderer().Render(&out, source.Bytes(), tree) // writing to a buffer cannot fail

	// The padding matters only if a parser swallowed a boundary after all.
	pieces = append(strings.Split(out.String(), boundary), make([]string, len(cells))...)
	return pieces[:len(cells)], pieces[len(cells)], nil
}

// tooDeepIn returns the error for a cell that is nested too deep at a line,
// counted from 0.
func (o Options) tooDeepIn(c *document.Cell, line int) error {
	if c.Line > 0 {
		return &document.Error{File: o.File, Line: c.Line + line, Message: tooDeepMessage}
	}
	first, _, _ := strings.Cut(c.Source, "\n")
	return &document.Error{File: o.File, Message: fmt.Sprintf("line %d of the cell that starts %.40q: %s", line+1, first, tooDeepMessage)}
}

// shownProse returns the cells of prose that no tag removes.
func shownProse(n *document.Notebook) []*document.Cell {
	var cells []*document.Cell
	for _, c := range n.Cells {
		if c.Kind == document.Prose && viewOf(c).cell != removed {
			cells = append(cells, c)
		}
	}
	return cells
}

// bounded makes a block end at a boundary.
type bounded struct{ parser.BlockParser }

func (b bounded) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if line, _ := reader.PeekLine(); string(line) == boundary {
		return parser.Close
	}
	return b.BlockParser.Continue(node, reader, pc)
}

// nodeRenderer draws code blocks and formulas.
type nodeRenderer struct{}

func (nodeRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindFencedCodeBlock, leaf(func(node ast.Node, source []byte) string {
		language := string(node.(*ast.FencedCodeBlock).Language(source))
		code := strings.TrimSuffix(string(node.Lines().Value(source)), "\n")
		if language == "math" {
			return formula("$$" + code + "$$")
		}
		return codeBlock(language, code)
	}))
	r.Register(kindMath, leaf(func(node ast.Node, source []byte) string {
		return formula(string(node.FirstChild().(*ast.Text).Value(source)))
	}))
	r.Register(kindMathBlock, leaf(func(node ast.Node, source []byte) string {
		return "<p>" + formula(strings.TrimSpace(string(node.Lines().Value(source)))) + "</p>\n"
	}))
}

// leaf adapts a function that renders a whole node at once.
func leaf(render func(node ast.Node, source []byte) string) renderer.NodeRendererFunc {
	return func(w util.BufWriter, source []byte, node ast.Node, entering bool) (status ast.WalkStatus, err error) {
		if entering {
			_, err = w.WriteString(render(node, source))
		}
		return ast.WalkSkipChildren, err
	}
}

func codeBlock(language, code string) string {
	return `<pre class="code"><code>` + highlight.HTML(language, code) + "</code></pre>\n"
}
