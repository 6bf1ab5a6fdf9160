package prose

// goldmark takes quadratic time on deeply nested blocks and brackets, and on a
// paragraph full of marks that do not pair, so those are measured while it
// parses. Other nesting is measured in the finished tree.

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const (
	// maxNesting is how deep lists, quotes, footnotes, brackets and emphasis may go.
	maxNesting = 100
	// maxMarks is how many marks a paragraph may hold, and how many footnotes a document.
	maxMarks = 10_000
	// maxPadding is how many cells the rows of a document's tables may lack.
	maxPadding = 100_000
	// marks are the characters that goldmark searches for a partner of.
	marks = "*_~`[<"
)

var (
	tooDeep          = fmt.Sprintf("the Markdown is nested deeper than the limit of %d levels", maxNesting)
	tooManyMarks     = fmt.Sprintf("a paragraph has more than the limit of %d of the marks %s; put data in a code block", maxMarks, marks)
	tooManyFootnotes = fmt.Sprintf("there are more than the limit of %d footnotes", maxMarks)
	tooMuchPadding   = fmt.Sprintf("the rows of tables lack more than the limit of %d cells", maxPadding)
)

// A LimitError says where prose passes a limit of size or nesting.
type LimitError struct {
	Place
	Message string
}

func (e *LimitError) Error() string { return e.Message }

// pastLimit is the panic that abandons a parse, since goldmark's parsers cannot
// return an error. It does not leave [Doc.parse].
type pastLimit struct {
	offset  int
	message string
}

// markCounter is an inline parser that only counts the marks of each block.
type markCounter struct{ count int }

func (*markCounter) Trigger() []byte { return []byte(marks) }

func (m *markCounter) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	if m.count++; m.count > maxMarks {
		_, at := reader.Position()
		panic(pastLimit{at.Start, tooManyMarks})
	}
	return nil
}

// CloseBlock implements [parser.CloseBlocker].
func (m *markCounter) CloseBlock(ast.Node, text.Reader, parser.Context) { m.count = 0 }

// definitionCounter is a paragraph transformer that only counts the lines that
// may define a link, which markCounter never sees.
type definitionCounter struct{}

func (definitionCounter) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	count := 0
	for i := range paragraph.Lines().Len() {
		line := paragraph.Lines().At(i)
		if line = line.TrimLeftSpace(reader.Source()); reader.Source()[line.Start] == '[' {
			count++
		}
		if count > maxMarks {
			panic(pastLimit{line.Start, tooManyMarks})
		}
	}
}

// checkDepth measures the tree under a node, whose parent is at the given depth
// and offset.
func checkDepth(node ast.Node, depth, offset int) {
	depth, offset = depth+levels(node), max(offset, node.Pos())
	if depth > maxNesting {
		panic(pastLimit{offset, tooDeep})
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		checkDepth(child, depth, offset)
	}
}

// levels returns 1 for a node that a writer would count as a level of nesting.
func levels(node ast.Node) int {
	switch node.(type) {
	case *ast.List, *ast.Blockquote, *ast.Emphasis, *ast.Link, *ast.Image, *extast.Footnote, *extast.Strikethrough:
		return 1
	}
	return 0
}

// shallowBlocks is a block parser that gives up past maxNesting.
type shallowBlocks struct{ parser.BlockParser }

func (s shallowBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth += levels(node)
	}
	if depth > maxNesting {
		_, at := reader.Position()
		panic(pastLimit{at.Start, tooDeep})
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// shallowBrackets is an inline parser that only watches square brackets, and
// gives up past maxNesting. A bracket that never closes, as in [0, 1), does not
// count.
type shallowBrackets struct {
	inside []int // for each open bracket, the depth of the closed ones within it
}

func (*shallowBrackets) Trigger() []byte { return []byte("[]") }

func (s *shallowBrackets) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, at := reader.PeekLine()
	last := len(s.inside) - 1
	switch {
	case line[0] == '[':
		s.inside = append(s.inside, 0)
	case line[0] == ']' && last >= 0:
		depth := s.inside[last] + 1
		if depth > maxNesting || addressTooDeep(line[1:]) {
			panic(pastLimit{at.Start, tooDeep})
		}
		if s.inside = s.inside[:last]; last > 0 {
			s.inside[last-1] = max(s.inside[last-1], depth)
		}
	}
	return nil
}

// CloseBlock implements [parser.CloseBlocker].
func (s *shallowBrackets) CloseBlock(ast.Node, text.Reader, parser.Context) { s.inside = s.inside[:0] }

// addressTooDeep reports whether the text starts with a link's address in which
// parentheses nest past maxNesting.
func addressTooDeep(rest []byte) bool {
	depth := 0
	for _, b := range rest {
		switch b {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth <= 0 || depth > maxNesting || b == ' ' {
			break
		}
	}
	return depth > maxNesting
}
