package prose

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// ExpressionMark starts a code span that stands for the value of its Go.
const ExpressionMark = "{go}"

var (
	escaper = strings.NewReplacer(
		`\`, `\\`, "[", `\[`, "]", `\]`, "*", `\*`, "_", `\_`, "`", "\\`", "$", `\$`, "&", "&amp;", "<", "&lt;",
	)
	// valueEscaper covers what else is markup in a sentence, a table or a heading.
	valueEscaper = strings.NewReplacer("~", `\~`, "|", `\|`, "#", `\#`, "://", `\://`, "www.", `www\.`, "@", `\@`)
	htmlEscaper  = strings.NewReplacer("&", "&amp;", "<", "&lt;", "$", "&#36;", `\`, "&#92;", "`", "&#96;")
	texEscaper   = strings.NewReplacer(
		"%", `\%`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`, " ", `\ `,
		`\`, `\backslash{}`, "^", `\hat{}`, "~", `\sim{}`, "`", `\grave{}`,
	)

	expressionPattern   = "`" + regexp.QuoteMeta(ExpressionMark) + `\s`
	expressionStart     = text.LazyRegexp(expressionPattern)
	expressionOrNotText = text.LazyRegexp(expressionPattern + "[^`]+`|" + notTextPattern)
	blockStart          = text.LazyRegexp(`^(?:(?:[-+]|\d{1,9}[.)]|#{1,6})(?:\s|$)|>|[-=]+[ \t]*(?:\n|$))`)
)

// Escape returns Markdown that shows the text, for use between brackets.
func Escape(text string) string { return escaper.Replace(text) }

// Text returns Markdown that shows the text on one line, within a sentence or
// as a paragraph.
func Text(text string) string {
	if text = inSentence(text); blockStart().MatchString(text) {
		return asReference(text)
	}
	return text
}

func inSentence(text string) string { return valueEscaper.Replace(Escape(oneLine(text))) }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// An Expression is the Go in a code span such as `{go} run.Answer()`.
type Expression struct {
	Place
	span
	Code   string
	inHTML bool // in a block of HTML, such as a summary element
}

// Expressions returns the document's expressions, in order.
func (d *Doc) Expressions() []Expression {
	var found []Expression
	add := func(s span, content string, inHTML bool) {
		code, marked := strings.CutPrefix(content, ExpressionMark)
		if trimmed := strings.TrimSpace(code); marked && trimmed != "" && !strings.HasPrefix(code, trimmed) {
			found = append(found, Expression{d.placeOf(s.start), s, strings.ReplaceAll(trimmed, "\n", " "), inHTML})
		}
	}
	// The tree would lack a footnote that only another cell refers to.
	for node, s := range d.spans {
		if node.Kind() == ast.KindCodeSpan {
			add(s, d.plainText(node), false)
		}
	}
	d.walk(func(node ast.Node) {
		if node.Kind() == ast.KindHTMLBlock {
			for _, s := range find(expressionOrNotText(), d.source, extent(node)) {
				add(s, strings.Trim(d.text(s), "`"), true)
			}
		}
	})
	slices.SortFunc(found, func(a, b Expression) int { return a.start - b.start })
	return found
}

// brokenExpressions warns of each backtick and mark that start no expression.
func (d *Doc) brokenExpressions() (warnings []Warning) {
	starts := find(expressionStart(), d.source, span{0, len(d.source)})
	if len(starts) == 0 {
		return nil
	}
	sound := append(d.literalSpans(), lists.Map(d.Expressions(), func(e Expression) span { return e.span })...)
	slices.SortFunc(sound, func(a, b span) int { return a.start - b.start })
	for _, s := range starts {
		var inside bool
		if sound, inside = skipTo(sound, s.start); !inside && !isEscaped(d.source, s.start) {
			warnings = append(warnings, Warning{d.placeOf(s.start),
				"`" + ExpressionMark + ` is shown as text: its code span does not end; in a table, write | as \|`})
		}
	}
	return warnings
}

// Fill returns the source of each cell with values, as text on one line, in
// place of expressions. One that has no value stays.
func (d *Doc) Fill(values map[Expression]string) []string {
	var edits []edit
	formulas := d.formulasAround(values)
	for _, e := range slices.SortedFunc(maps.Keys(values), func(a, b Expression) int { return a.start - b.start }) {
		var inFormula bool
		formulas, inFormula = skipTo(formulas, e.start)
		edits = append(edits, edit{e.span, d.valueAt(e, values[e], inFormula)})
	}
	return d.edited(edits)
}

// edited returns the source of each cell after some sorted edits.
func (d *Doc) edited(edits []edit) []string {
	cells, _ := d.cut(apply(d.source, span{0, len(d.source)}, edits))
	return lists.Map(cells, func(cell string) string { return strings.TrimSuffix(cell, "\n") })
}

// formulasAround returns where formulas will be once the values are in. Until
// then, the backticks of an expression end the formula that it is in.
func (d *Doc) formulasAround(values map[Expression]string) []span {
	filled := &Doc{source: bytes.Clone(d.source), cellStarts: d.cellStarts, lineStarts: d.lineStarts, syntax: d.syntax}
	for e := range values {
		copy(filled.source[e.start:], strings.Repeat("x", e.end-e.start))
	}
	filled.findFormulas()
	return lists.Map(filled.formulas, func(f Formula) span { return f.span })
}

// valueAt returns what shows the value, and nothing else, in an expression's place.
func (d *Doc) valueAt(e Expression, value string, inFormula bool) string {
	before := d.source[d.lineStart(e.start):e.start]
	follows := func(chars string) bool { return bytes.ContainsAny(before[max(0, len(before)-1):], chars) }
	switch text := inSentence(value); {
	case inFormula && follows("^_"): // 2^10 would be 2 to the 1, and then 0
		return "{" + texEscaper.Replace(oneLine(value)) + "}"
	case inFormula:
		return texEscaper.Replace(oneLine(value))
	case e.inHTML:
		return htmlEscaper.Replace(oneLine(value))
	case text == "":
		return ""
	case len(containers().Find(before)) == len(before) && blockStart().MatchString(text+d.text(span{e.end, e.end + 2})),
		text[0] == '(' && follows("]"):
		return asReference(text)
	default:
		return text
	}
}

// asReference writes the text's first character, which is ASCII, as a numeric
// reference. Markdown then takes it for no list, quote or address.
func asReference(text string) string { return "&#" + strconv.Itoa(int(text[0])) + ";" + text[1:] }

// plainText returns the text under a node, without its markup.
func (d *Doc) plainText(node ast.Node) string {
	if t, ok := node.(*ast.Text); ok {
		return string(t.Value(d.source))
	}
	var b strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		b.WriteString(d.plainText(child))
	}
	return b.String()
}
