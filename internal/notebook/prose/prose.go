// Package prose parses the Markdown of a notebook, and writes it as HTML or as
// Markdown for another site. It knows nothing of cells' outputs or of files.
//
// The dialect is GitHub's, with Jupyter's formulas and two changes for Korean.
// Markdown is written by editing the source in place, so whatever needs no
// change stays as its author typed it.
package prose

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

const (
	// noncharacter is reserved by Unicode for a program's own use.
	noncharacter = "\ufdd0"
	// A boundary follows each cell. It ends whatever block the cell left open. To
	// Markdown it is raw HTML, which passes through and marks where to cut.
	boundary = "<!--" + noncharacter + "-->\n"
)

// A Doc is the prose of several cells, parsed as one document so that footnotes
// and link definitions reach across them.
type Doc struct {
	source     []byte
	cellStarts []int
	lineStarts []int
	*syntax
	formulas []Formula // in order
	warnings []Warning // of formulas
	relinks  []edit    // made by Relink
}

// A Place is a line of one of the cells. Both count from 0.
type Place struct{ Cell, Line int }

// A Warning tells of prose that will not show as its author seems to mean it.
type Warning struct {
	Place
	Message string
}

// A span is the bytes of the source from start up to end.
type span struct{ start, end int }

// Parse parses the sources of cells. It fails only with a [*LimitError].
func Parse(cells ...string) (*Doc, error) {
	d := &Doc{}
	for _, cell := range cells {
		d.cellStarts = append(d.cellStarts, len(d.source))
		// The replacement has the same length, so offsets in a cell still hold.
		d.source = append(d.source, strings.ReplaceAll(cell, noncharacter, "\ufffd")+"\n"+boundary...)
	}
	offset := 0
	for line := range bytes.Lines(d.source) {
		d.lineStarts, offset = append(d.lineStarts, offset), offset+len(line)
	}

	// The first parse tells where code is. The second sees each formula masked.
	if err := d.parse(d.source); err != nil {
		return nil, err
	}
	if d.findFormulas(); len(d.formulas) > 0 {
		if err := d.parse(d.masked()); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Warnings returns what looks like a formula or an expression, and is not one.
func (d *Doc) Warnings() []Warning { return slices.Concat(d.warnings, d.brokenExpressions()) }

// skipTo drops the sorted spans that end by an offset, and reports whether the
// first one left holds it.
func skipTo(spans []span, offset int) (rest []span, inside bool) {
	for len(spans) > 0 && spans[0].end <= offset {
		spans = spans[1:]
	}
	return spans, len(spans) > 0 && spans[0].start <= offset
}

// lastAtOrBefore returns the index of the last of the sorted offsets that is not
// past the given one.
func lastAtOrBefore(offsets []int, offset int) int {
	i, _ := slices.BinarySearch(offsets, offset+1)
	return i - 1
}

func (d *Doc) placeOf(offset int) Place {
	cell := lastAtOrBefore(d.cellStarts, offset)
	return Place{cell, lastAtOrBefore(d.lineStarts, offset) - lastAtOrBefore(d.lineStarts, d.cellStarts[cell])}
}

func (d *Doc) lineStart(offset int) int { return d.lineStarts[lastAtOrBefore(d.lineStarts, offset)] }

func (d *Doc) text(s span) string { return string(d.source[s.start:s.end]) }

// code returns the text of a code block, without its last newline.
func (d *Doc) code(block ast.Node) string {
	return strings.TrimSuffix(string(block.Lines().Value(d.source)), "\n")
}

// walk visits the nodes in order, parents first.
func (d *Doc) walk(visit func(ast.Node)) {
	_ = ast.Walk(d.tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // no visit fails
		if entering {
			visit(node)
		}
		return ast.WalkContinue, nil
	})
}

// extent returns the span from a block's first line to its last, or of a tag.
func extent(node ast.Node) span {
	var s span
	if tag, ok := node.(*ast.RawHTML); ok {
		return span{tag.Segments.At(0).Start, tag.Segments.At(tag.Segments.Len() - 1).Stop}
	}
	if lines := node.Lines(); lines.Len() > 0 {
		s = span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
	}
	if block, ok := node.(*ast.HTMLBlock); ok && block.HasClosure() {
		s.end = block.ClosureLine.Stop
	}
	return s
}

// cut returns the text of each cell, and what follows the last.
func (d *Doc) cut(text string) (cells []string, rest string) {
	// The padding matters only if a parser swallowed a boundary after all.
	n := len(d.cellStarts)
	pieces := append(strings.Split(text, boundary), make([]string, n)...)
	return pieces[:n], pieces[n]
}

// An edit replaces a span of the source.
type edit struct {
	span
	text string
}

// sortEdits orders edits by position. Of two at one position, an insertion
// comes first, and otherwise the earlier.
func sortEdits(edits []edit) {
	slices.SortStableFunc(edits, func(a, b edit) int {
		return cmp.Or(a.start-b.start, min(a.end-a.start, 1)-min(b.end-b.start, 1))
	})
}

// apply returns a span of the source after the sorted edits that start in it.
// An edit that starts inside an earlier one is dropped.
func apply(source []byte, s span, edits []edit) string {
	var b strings.Builder
	first, _ := slices.BinarySearchFunc(edits, s.start, func(e edit, start int) int { return e.start - start })
	at := s.start
	for _, e := range edits[first:] {
		if e.start >= s.end {
			break
		}
		if e.start >= at {
			b.Write(source[at:e.start])
			b.WriteString(e.text)
			at = e.end
		}
	}
	b.Write(source[min(at, s.end):s.end])
	return b.String()
}
