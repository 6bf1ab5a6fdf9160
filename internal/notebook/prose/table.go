package prose

// goldmark's tables take quadratic time in two ways. It pads every short row to
// the table's width, and it compares each \| in code with every other.

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	textutil "github.com/sharkbook-go/sharkbook/internal/text"
)

// delimiterRow matches the line under a table's header, such as |:--|--:|.
var delimiterRow = textutil.LazyRegexp(`^\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?\s*$`)

// paddingCounter is a paragraph transformer that only counts the cells that the
// rows of tables lack, and gives up past maxPadding.
type paddingCounter struct{ count int }

func (p *paddingCounter) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	columns := 0
	for i := 1; i < paragraph.Lines().Len(); i++ {
		line := paragraph.Lines().At(i)
		row := line.Value(reader.Source())
		cells := bytes.Count(bytes.Trim(row, " \t\n|"), []byte("|")) + 1
		if columns == 0 && delimiterRow().Match(row) {
			columns = cells
		}
		if p.count += max(0, columns-bytes.Count(row, []byte("|"))-1); p.count > maxPadding {
			panic(pastLimit{line.Start, tooMuchPadding})
		}
	}
}

// unescapeBars drops the backslash of each \| in the code spans of tables.
func (d *Doc) unescapeBars() {
	for code := range d.spans {
		if code.Kind() != ast.KindCodeSpan || !isInside(code, extast.KindTableCell) {
			continue
		}
		for child := code.FirstChild(); child != nil; child = child.NextSibling() {
			segment := &child.(*ast.Text).Segment // a code span holds only text
			if at := bytes.Index(segment.Value(d.source), []byte(`\|`)); at >= 0 {
				code.InsertAfter(code, child, ast.NewRawTextSegment(segment.WithStart(segment.Start+at+1)))
				segment.Stop = segment.Start + at
			}
		}
	}
}
