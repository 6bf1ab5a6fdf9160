package export

// Formulas are found before Markdown can take their stars and underscores for
// emphasis. The rule for dollars is pandoc's, which leaves prices alone: no
// space inside either one, and no digit after the last.

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/sharkbook-go/sharkbook/internal/export/mathml"
)

var (
	kindMath      = ast.NewNodeKind("Math")
	kindMathBlock = ast.NewNodeKind("MathBlock")
)

// formula returns the HTML for TeX between its dollars: MathML that carries the
// source, or else the source itself.
func formula(source string) string {
	mode := "inline"
	if strings.HasPrefix(source, "$$") {
		mode = "block"
	}
	tex := strings.Trim(source, "$")
	markup, ok := mathml.Convert(tex)
	if !ok {
		return `<span class="tex ` + mode + `">` + html.EscapeString(source) + "</span>"
	}
	return `<math display="` + mode + `" alttext="` + html.EscapeString(source) + `"><semantics>` + markup +
		`<annotation encoding="application/x-tex">` + html.EscapeString(tex) + "</annotation></semantics></math>"
}

// A mathNode is a formula within a line. Its one child is its source.
type mathNode struct{ ast.BaseInline }

func (*mathNode) Kind() ast.NodeKind              { return kindMath }
func (n *mathNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte("$") }

func (mathParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	length := formulaLength(line)
	if length == 0 {
		return nil
	}
	node := &mathNode{}
	node.AppendChild(node, ast.NewRawTextSegment(segment.WithStop(segment.Start+length)))
	reader.Advance(length)
	return node
}

// formulaLength returns the length of the formula that the line starts with,
// dollars included, or 0.
func formulaLength(line []byte) int {
	if rest, ok := bytes.CutPrefix(line, []byte("$$")); ok {
		if end := bytes.Index(rest, []byte("$$")); end > 0 {
			return end + 4
		}
		return 0
	}
	for i := 1; i < len(line) && line[i] != '`'; i++ {
		switch line[i] {
		case '\\':
			i++
		case '$':
			if util.IsSpace(line[1]) || util.IsSpace(line[i-1]) || i+1 < len(line) && util.IsNumeric(line[i+1]) {
				return 0
			}
			return i + 1
		}
	}
	return 0
}

// A mathBlock is a formula that takes several lines, the first starting with $$.
type mathBlock struct {
	ast.BaseBlock
	closed bool
}

func (*mathBlock) Kind() ast.NodeKind              { return kindMathBlock }
func (*mathBlock) IsRaw() bool                     { return true }
func (n *mathBlock) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type mathBlockParser struct{}

func (mathBlockParser) Trigger() []byte                             { return []byte("$") }
func (mathBlockParser) CanInterruptParagraph() bool                 { return true }
func (mathBlockParser) CanAcceptIndentedLine() bool                 { return false }
func (mathBlockParser) Close(ast.Node, text.Reader, parser.Context) {}

func (mathBlockParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if line = bytes.TrimSpace(line); !bytes.HasPrefix(line, []byte("$$")) || bytes.Count(line, []byte("$$")) > 1 {
		return nil, parser.NoChildren
	}
	node := &mathBlock{}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (mathBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := node.(*mathBlock)
	line, segment := reader.PeekLine()
	if block.closed || util.IsBlank(line) {
		return parser.Close
	}
	block.closed = bytes.Contains(line, []byte("$$"))
	block.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}
