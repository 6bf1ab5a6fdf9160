package prose

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// ExpressionMark starts a code span that stands for the value of its Go.
const ExpressionMark = "{go}"

var (
	escaper = strings.NewReplacer(
		`\`, `\\`, "[", `\[`, "]", `\]`, "*", `\*`, "_", `\_`, "`", "\\`", "$", `\$`, "&", "&amp;", "<", "&lt;",
	)
	// valueEscaper covers what else is markup in a sentence, a table or a heading.
	valueEscaper = strings.NewReplacer("~", `\~`, "|", `\|`, "#", `\#`, "://", `\://`, "www.", `www\.`)
	blockStart   = regexp.MustCompile(`^(?:(?:[-+]|\d{1,9}[.)]|#{1,6})(?:\s|$)|>|[-=]+[ \t]*(?:\n|$))`)
)

// Escape returns Markdown that shows the text, for use between brackets.
func Escape(text string) string { return escaper.Replace(text) }

// Text returns Markdown that shows the text on one line, within a sentence or
// as a paragraph.
func Text(text string) string {
	if text = inSentence(text); blockStart.MatchString(text) {
		return asReference(text)
	}
	return text
}

func inSentence(text string) string {
	return valueEscaper.Replace(Escape(strings.Join(strings.Fields(text), " ")))
}

// An Expression is the Go in a code span such as `{go} run.Answer()`.
type Expression struct {
	Place
	span
	Code string
}

// Expressions returns the document's expressions.
func (d *Doc) Expressions() []Expression {
	var found []Expression
	d.walk(func(node ast.Node) {
		if node.Kind() != ast.KindCodeSpan {
			return
		}
		code, marked := strings.CutPrefix(d.plainText(node), ExpressionMark)
		if trimmed := strings.TrimSpace(code); marked && trimmed != "" && !strings.HasPrefix(code, trimmed) {
			s := d.spans[node]
			found = append(found, Expression{d.placeOf(s.start), s, strings.ReplaceAll(trimmed, "\n", " ")})
		}
	})
	return found
}

// Fill returns the source of each cell with values, as text on one line, in
// place of expressions. One that has no value stays.
func (d *Doc) Fill(values map[Expression]string) []string {
	var edits []edit
	for e, value := range values {
		text := inSentence(value)
		before := d.source[d.lineStart(e.start):e.start]
		switch {
		case text == "":
		case len(containers.Find(before)) == len(before) && blockStart.MatchString(text+d.text(span{e.end, e.end + 2})),
			text[0] == '(' && strings.HasSuffix(string(before[max(0, len(before)-1):]), "]"):
			text = asReference(text)
		}
		edits = append(edits, edit{e.span, text})
	}
	cells, _ := d.cut(apply(d.source, span{0, len(d.source)}, sortEdits(edits)))
	for i := range cells {
		cells[i] = strings.TrimSuffix(cells[i], "\n")
	}
	return cells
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
