package export

// Two rules of GitHub's Markdown misread ordinary Korean. Reports bend them.

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// strikethrough asks for two tildes. GitHub takes one too, but in Korean that
// is how a range is written: 1~6, 2~20.
type strikethrough struct{ parser.InlineParser }

func (strikethrough) Extend(md goldmark.Markdown) {
	md.Parser().AddOptions(parser.WithInlineParsers(util.Prioritized(strikethrough{extension.NewStrikethroughParser()}, 500)))
	md.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500)))
}

func (s strikethrough) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	if line, _ := reader.PeekLine(); !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	return s.InlineParser.Parse(parent, reader, pc)
}

// emphasis lets stars after punctuation close before a particle, as in
// **(2, 3)**에서. CommonMark wants a space there, which Korean does not write.
type emphasis struct{ parser.InlineParser }

func (emphasis) Extend(md goldmark.Markdown) {
	md.Parser().AddOptions(parser.WithInlineParsers(util.Prioritized(emphasis{parser.NewEmphasisParser()}, 499)))
}

func (e emphasis) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	node := e.InlineParser.Parse(parent, reader, pc)
	if stars, ok := node.(*parser.Delimiter); ok && stars.Char == '*' && !unicode.IsSpace(before) {
		rest, _ := reader.PeekLine()
		if after, _ := utf8.DecodeRune(rest); unicode.Is(unicode.Hangul, after) {
			stars.CanClose = true
		}
	}
	return node
}
