package prose

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

var (
	// particle matches from the last character of an address. After a slash, Korean is part of it.
	particle      = text.LazyRegexp(`^[^/=#_-][)"']?\p{Hangul}`)
	footnoteLabel = text.LazyRegexp(`^.*?\]:\s*`)
)

// A Dialect says how a site's Markdown differs from ours. Every dialect is taken
// to have GitHub's rules for tildes and emphasis.
type Dialect struct {
	// Velog is set for that site, whose parser is of another kind. Of the other
	// fields, only Anchor then counts.
	Velog bool
	Math  MathSyntax
	// BreaksLines is set if each newline in a paragraph becomes a line break.
	BreaksLines bool
	NoFootnotes bool
	// Anchor, if not nil, returns the id for a heading, which the site gives none.
	Anchor func(heading string) string
}

// A rewriter collects the edits that put a document in a dialect.
type rewriter struct {
	*Doc
	*Dialect
	edits    []edit
	blockEnd int      // where the last formula that became a block ended
	counted  ast.Node // the last block whose dollar signs were counted
	dollars  int
}

// Markdown returns each cell in the dialect, and a list of the footnotes if the
// dialect has none. With no dialect, only addresses have changed.
func (d *Doc) Markdown(dialect *Dialect) (cells []string, footnotes string) {
	if dialect != nil && dialect.Velog {
		return d.velog(dialect.Anchor)
	}
	r := &rewriter{Doc: d, Dialect: dialect, edits: slices.Clone(d.relinks), blockEnd: -1}
	if dialect != nil {
		r.edits = append(r.edits, d.koreanTags...)
		d.walk(r.rewriteInline)
		d.walk(r.rewriteBlock) // second, so that a formula's edit wins over joining its line
		if sortEdits(r.edits); r.NoFootnotes {
			footnotes = r.moveFootnotes()
		}
	}
	cells, _ = d.cut(apply(d.source, span{0, len(d.source)}, r.edits))
	return cells, footnotes
}

func (r *rewriter) replace(s span, text string) { r.edits = append(r.edits, edit{s, text}) }

func (r *rewriter) rewriteInline(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		if !node.IsRaw() {
			r.escapeText(node)
		}
	case *formulaNode:
		r.rewriteFormula(node)
	case *ast.AutoLink:
		r.endAddress(node)
	case *extast.FootnoteLink:
		if s := r.spans[node]; r.NoFootnotes {
			s.start += bytes.IndexByte(r.source[s.start:], '[')        // past a "!" that the parser took too
			r.replace(s, fmt.Sprintf(`<sup>\[%d\]</sup>`, node.Index)) // brackets, for a site that drops the tags
		}
	}
}

func (r *rewriter) rewriteBlock(node ast.Node) {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		if r.BreaksLines {
			r.joinLines(node)
		}
	case *ast.Heading:
		if r.Anchor != nil && node.Lines().Len() > 0 {
			start := extent(node).start
			r.replace(span{start, start}, `<a id="`+r.Anchor(r.plainText(node))+`"></a>`)
		}
	case *ast.FencedCodeBlock:
		r.rewriteMathFence(node)
	}
}

// escapeText escapes what is text to us and may be markup to the site.
func (r *rewriter) escapeText(text *ast.Text) {
	for at := text.Segment.Start; at < text.Segment.Stop; at++ {
		switch c := r.source[at]; {
		case c == '$' && r.mayPair(text):
			// The site sees no backslash, and pairs no dollars across elements.
			dollar := span{at, at + 1}
			if isEscaped(r.source, at) {
				dollar.start--
			}
			r.replace(dollar, "<span>$</span>")
		case c == '~' && !isEscaped(r.source, at):
			r.replace(span{at, at + 1}, `\~`)
		}
	}
}

// mayPair reports whether the site could take a dollar sign in the text for one end of a formula.
func (r *rewriter) mayPair(text ast.Node) bool {
	if isInside(text, ast.KindImage) {
		return false
	}
	if r.Math == PageScript {
		return len(r.formulas) > 0
	}
	block := text
	for block.Type() == ast.TypeInline {
		block = block.Parent()
	}
	if block != r.counted {
		s := extent(block)
		r.counted, r.dollars = block, bytes.Count(r.source[s.start:s.end], []byte("$"))+len(r.formulasIn(s))
	}
	return r.dollars > 1
}

// endAddress marks where a bare address ends if Korean follows with no space, as
// in "https://example.com/16236을". A site would make that part of the link.
func (r *rewriter) endAddress(link *ast.AutoLink) {
	end, label := r.spans[link].end, link.Label(r.source)
	if link.AutoLinkType != ast.AutoLinkURL || !bytes.HasSuffix(r.source[:end], label) || !particle().Match(r.source[end-1:]) {
		return
	}
	address := "<" + string(link.URL(r.source)) + ">"
	if link.Protocol != nil { // it was written from www.
		address = "[" + Escape(string(label)) + "](" + address + ")"
	}
	r.replace(span{end - len(label), end}, address)
}

// joinLines puts a paragraph on one line, but for the breaks that it asks for.
func (r *rewriter) joinLines(paragraph ast.Node) {
	lines := paragraph.Lines()
	for i := range lines.Len() - 1 {
		line := lines.At(i)
		if hard := bytes.HasSuffix(line.Value(r.source), []byte("  \n")) || isEscaped(r.source, line.Stop-1); !hard {
			r.replace(span{line.TrimRightSpace(r.source).Stop, lines.At(i + 1).Start}, " ")
		}
	}
}

// moveFootnotes removes the definitions, and returns them as a numbered list.
func (r *rewriter) moveFootnotes() string {
	var list []string
	r.walk(func(node ast.Node) {
		if note, ok := node.(*extast.Footnote); ok {
			text := footnoteLabel().ReplaceAllString(apply(r.source, r.footnotes[note], r.edits), "")
			list = append(list, fmt.Sprintf("%d. %s", note.Index, strings.TrimRight(text, " \t\n")))
		}
	})
	for _, s := range r.footnotes {
		r.replace(s, "")
	}
	sortEdits(r.edits)
	return strings.Join(list, "\n")
}

// HTML returns a fragment of HTML as the site can show it.
func (dialect *Dialect) HTML(markup string) string {
	if !dialect.Velog {
		return markup
	}
	return new(velogTags).translate(markup)
}
