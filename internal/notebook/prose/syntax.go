package prose

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A syntax is the result of one parse: the tree, and the positions that
// goldmark does not keep in it.
type syntax struct {
	tree ast.Node
	// spans holds what the parser of each inline node consumed. For a link, that
	// starts at its closing bracket.
	spans map[ast.Node]span
	// footnotes holds each definition, from its label to the end of its last line.
	footnotes map[ast.Node]span
	// koreanTags replace the delimiters that only our rules for Korean pair.
	koreanTags []edit
}

// parse sets d.syntax from the source, or from a copy with formulas masked.
func (d *Doc) parse(source []byte) (err error) {
	defer func() {
		switch e := recover().(type) {
		case nil:
		case pastLimit:
			err = &LimitError{d.placeOf(min(e.offset, len(source)-1)), e.message}
		default:
			panic(e)
		}
	}()
	d.syntax = &syntax{spans: map[ast.Node]span{}, footnotes: map[ast.Node]span{}}
	d.tree = d.newParser().Parse(text.NewReader(source))
	checkDepth(d.tree, 0, 0)
	d.unescapeBars()
	return nil
}

// newParser uses goldmark's own priorities, of which the lowest goes first.
func (d *Doc) newParser() parser.Parser {
	blocks := append(parser.DefaultBlockParsers(), util.Prioritized(footnoteBlocks{extension.NewFootnoteBlockParser(), d}, 999))
	for i, p := range blocks {
		blocks[i].Value = shallowBlocks{bounded{p.Value.(parser.BlockParser)}}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(
			util.Prioritized(&markCounter{}, -1),
			util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
			util.Prioritized(spanned{parser.NewCodeSpanParser(), d.spans}, 100),
			util.Prioritized(spanned{extension.NewFootnoteParser(), d.spans}, 101),
			util.Prioritized(formulaParser{d}, 150),
			util.Prioritized(&shallowBrackets{}, 199),
			util.Prioritized(spanned{parser.NewLinkParser(), d.spans}, 200),
			util.Prioritized(spanned{parser.NewAutoLinkParser(), d.spans}, 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized(&delimiters{syntax: d.syntax, bent: map[*parser.Delimiter]extraRoles{}}, 500),
			util.Prioritized(spanned{extension.NewLinkifyParser(), d.spans}, 999),
		),
		parser.WithParagraphTransformers(
			util.Prioritized(definitionCounter{}, 99),
			util.Prioritized(parser.LinkReferenceParagraphTransformer, 100),
			util.Prioritized(&paddingCounter{}, 199),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200),
		),
		parser.WithASTTransformers(util.Prioritized(extension.NewFootnoteASTTransformer(), 999)),
	)
}

// bounded makes a block end at a boundary.
type bounded struct{ parser.BlockParser }

func (b bounded) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if line, _ := reader.PeekLine(); string(line) == boundary {
		return parser.Close
	}
	return b.BlockParser.Continue(node, reader, pc)
}

// spanned is an inline parser that notes what it consumed for each node.
type spanned struct {
	parser.InlineParser
	spans map[ast.Node]span
}

func (s spanned) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	_, from := reader.Position()
	node := s.InlineParser.Parse(parent, reader, pc)
	if node != nil {
		_, to := reader.Position()
		s.spans[node] = span{from.Start, to.Start}
	}
	return node
}

// CloseBlock implements [parser.CloseBlocker].
func (s spanned) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	if closer, ok := s.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, pc)
	}
}

// footnoteBlocks is a block parser that notes the span of each definition.
type footnoteBlocks struct {
	parser.BlockParser
	doc *Doc
}

func (f footnoteBlocks) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	_, next := reader.Position()
	f.doc.footnotes[node] = span{node.Pos(), max(node.Pos(), f.doc.lineStart(next.Start)-1)}
	if len(f.doc.footnotes) > maxMarks {
		panic(pastLimit{node.Pos(), tooManyFootnotes})
	}
	f.BlockParser.Close(node, reader, pc)
}
