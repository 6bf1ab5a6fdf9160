package prose

import (
	"bytes"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// A MathSyntax is how a site wants formulas written.
type MathSyntax int

const (
	// GitHub finds formulas after Markdown has had its way with them, except in
	// $`...`$ and in a fence whose language is "math".
	GitHub MathSyntax = iota
	// PageScript is for a site that knows no formulas. A script in the page can
	// draw them, if they come through Markdown unchanged.
	PageScript
)

var (
	// markupInTeX matches what Markdown would not leave as it is.
	markupInTeX = text.LazyRegexp(`[*<>&~\[]|\\[^a-zA-Z]|[^a-zA-Z0-9]_|_[^a-zA-Z0-9]`)
	notQuote    = text.LazyRegexp(`[^>\t]`)
)

// HasFormulas reports whether the document has a formula.
func (d *Doc) HasFormulas() bool {
	found := len(d.formulas) > 0
	d.walk(func(node ast.Node) {
		if block, ok := node.(*ast.FencedCodeBlock); ok && !found {
			_, found = d.fencedFormula(block)
		}
	})
	return found
}

func (r *rewriter) rewriteFormula(node *formulaNode) {
	f, parent := node.formula, node.Parent()
	inParagraph := parent.Kind() == ast.KindParagraph || parent.Kind() == ast.KindTextBlock
	if f.Display && inParagraph && !isInside(node, extast.KindFootnote) {
		r.setApart(f, parent)
		return
	}
	tex := f.compact()
	if f.Display {
		tex = `\displaystyle ` + tex
	}
	if isInside(node, extast.KindTableCell) {
		tex = strings.TrimSpace(withoutBars.Replace(tex))
	}
	spaced := (f.start == 0 || util.IsSpace(r.source[f.start-1])) && bytes.IndexByte([]byte(" \n.,"), r.source[f.end]) >= 0
	switch {
	case r.Math == PageScript:
		tex = escapeTeX(tex)
	case r.Math == GitHub && (!spaced || markupInTeX().MatchString(tex)):
		tex = "`" + tex + "`"
	}
	r.replace(f.span, "$"+tex+"$")
}

func escapeTeX(tex string) string { return strings.ReplaceAll(Escape(tex), "~", `\~`) }

func isInside(node ast.Node, kind ast.NodeKind) bool {
	for node != nil && node.Kind() != kind {
		node = node.Parent()
	}
	return node != nil
}

// block returns the lines of a displayed formula, each later one after the indent.
func (r *rewriter) block(f Formula, indent string) string {
	if r.Math == GitHub {
		return "```math\n" + indent + f.compact() + "\n" + indent + "```"
	}
	return "$$" + escapeTeX(f.compact()) + "$$"
}

// indentAt returns what keeps a new line in the lists and quotes of the block
// that starts at an offset.
func (d *Doc) indentAt(offset int) string {
	return notQuote().ReplaceAllString(d.text(span{d.lineStart(offset), offset}), " ")
}

// setApart splits a paragraph around a displayed formula.
func (r *rewriter) setApart(f Formula, paragraph ast.Node) {
	lines := paragraph.Lines()
	i := sort.Search(lines.Len(), func(i int) bool { return lines.At(i).Stop > f.start })
	line, whole := lines.At(i), extent(paragraph)

	// The edit takes in the spaces and line breaks on either side.
	s := span{line.Start + len(bytes.TrimRight(r.source[line.Start:f.start], " \t")), f.end}
	if s.start == line.Start && i > 0 {
		previous := lines.At(i - 1)
		s.start = previous.TrimRightSpace(r.source).Stop
	}
	s.end = line.Stop - len(bytes.TrimLeft(r.source[f.end:line.Stop], " \t\n"))
	if s.end == line.Stop && i+1 < lines.Len() {
		s.end = lines.At(i + 1).Start
	}

	indent := r.indentAt(whole.start)
	gap, text := "\n"+strings.TrimRight(indent, " ")+"\n"+indent, r.block(f, indent)
	if s.start = max(s.start, r.blockEnd); s.start > whole.start && s.start != r.blockEnd {
		text = gap + text
	}
	if s.end < whole.end {
		text += gap
		if blockStart().Match(r.source[s.end:whole.end]) {
			text, s.end = text+asReference(r.text(span{s.end, s.end + 1})), s.end+1
		}
	}
	r.replace(s, text)
	r.blockEnd = s.end
}

// rewriteMathFence writes a fence of "math" for a site that has no such fence.
func (r *rewriter) rewriteMathFence(block *ast.FencedCodeBlock) {
	f, ok := r.fencedFormula(block)
	if !ok || r.Math == GitHub || block.Lines().Len() == 0 {
		return
	}
	s := span{block.Pos(), extent(block).end - 1}
	next, _, _ := bytes.Cut(r.source[s.end+1:], []byte("\n"))
	if fence := bytes.TrimLeft(next, " \t>"); bytes.HasPrefix(fence, r.source[s.start:s.start+3]) {
		s.end += 1 + len(next)
	}
	r.replace(s, r.block(f, r.indentAt(s.start)))
}
