package prose

// As in Jupyter, formulas are found before Markdown can take their bars for a
// table's, their minus signs for bullets or their stars for emphasis. Each is
// masked by filler of the same length, so that positions in the tree hold for
// the real source.

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	textutil "github.com/sharkbook-go/sharkbook/internal/text"
)

const (
	// maxFormula is how many bytes are searched for the end of a formula.
	maxFormula = 8 << 10
	// maxBraces is the depth at which the search gives up on braces ever closing.
	maxBraces = 20
)

var (
	// formulaStart also matches the escapes that start none.
	formulaStart = textutil.LazyRegexp(`\$\$?|\\\\[(\[]|\\begin\{[a-zA-Z]+\*?\}|\\[\\$(\[]`)
	// texLike tells \[ x^2 \] from the escaped brackets of \[1\].
	texLike = textutil.LazyRegexp(`(?s)(?:^|[^\\])(?:\\[a-zA-Z]|[_^])|^\s.*=.*\s$`)
	// formulaInText matches the start of \text{if $x$ is odd}, up to the second dollar.
	formulaInText = textutil.LazyRegexp(`(\\(?:text|mbox)\{(?:[^{}$\\]|\\.)*)\$([^$]+)\$`)
	// No formula reaches past a blank line, code or the end of its cell.
	formulaLimit = textutil.LazyRegexp("\n[ \t>]*\n|`|" + noncharacter)
	containers   = textutil.LazyRegexp(`^(?:[ \t>]|[-+*] |\d+[.)] )*`)
	codeTag      = textutil.LazyRegexp(`(?i)^<(/?)(?:code|pre|kbd|samp)[\s>]`)
	texCommand   = textutil.LazyRegexp(`\\[a-zA-Z]{2}`)
	// closers turns the opener of a formula into its closer.
	closers = strings.NewReplacer("(", ")", "[", "]", `\begin`, `\end`)
)

// A Formula is TeX in prose.
type Formula struct {
	Place
	span
	// Source is the formula as written, and TeX is that without its delimiters.
	Source, TeX string
	// Display marks a formula that is set on a line of its own.
	Display bool
}

func (d *Doc) findFormulas() {
	literal, limit := d.literalSpans(), 0
	for at := 0; ; {
		m := formulaStart().FindIndex(d.source[at:])
		if m == nil {
			return
		}
		opener := span{at + m[0], at + m[1]}
		var inside bool
		if literal, inside = skipTo(literal, opener.start); inside {
			at = literal[0].end
			continue
		}
		if at = opener.end; limit < at {
			limit = at + formulaLimit().FindIndex(d.source[at:])[0] // a boundary always follows
		}
		if f, ok := d.formulaAt(opener, min(limit, at+maxFormula)); ok {
			d.formulas, at = append(d.formulas, f), f.end
		}
	}
}

// formulaAt returns the formula that has the opener and ends by the limit. If
// there is none where one was clearly meant, it adds a warning.
func (d *Doc) formulaAt(opener span, limit int) (Formula, bool) {
	open, rest := d.text(opener), d.source[opener.end:limit]
	if open == `\\` || open == `\$` {
		return Formula{}, false
	}
	closer := closers.Replace(open)
	f := Formula{Place: d.placeOf(opener.start), span: opener, Display: open != "$" && open != `\\(`}
	length := indexCloser(rest, closer)
	switch {
	case open == `\(` || open == `\[`:
		if length > 0 && texLike().Match(rest[:length]) {
			d.warnings = append(d.warnings, Warning{f.Place, fmt.Sprintf(`%s ... %s is shown as text, as in Jupyter: a formula takes \%[1]s ... \%[2]s`, open, closer)})
		}
		return f, false
	case length <= 0 && f.Display:
		d.warnings = append(d.warnings, Warning{f.Place, open + " is shown as text: its formula does not end before a blank line or code"})
		return f, false
	case length <= 0, open == "$" && !d.dollarsPair(opener.start, opener.end+length):
		return f, false
	}
	f.end = opener.end + length + len(closer)
	f.Source = d.unquoted(f.span)
	if f.TeX = f.Source; !strings.HasPrefix(open, `\begin`) {
		f.TeX = f.Source[len(open) : len(f.Source)-len(closer)]
	}
	f.TeX = withoutInnerDollars(f.TeX)
	return f, true
}

// indexCloser returns the offset of a formula's closer, or -1. Dollars within
// braces count only if no others follow.
func indexCloser(rest []byte, closer string) int {
	if closer[0] != '$' {
		return bytes.Index(rest, []byte(closer))
	}
	inBraces, depth := -1, 0
	for i := 0; i < len(rest) && (inBraces < 0 || depth <= maxBraces); i++ {
		switch c := rest[i]; {
		case c == '\\':
			i++
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c != '$' || !bytes.HasPrefix(rest[i:], []byte(closer)):
		case depth <= 0:
			return i
		case inBraces < 0:
			inBraces = i
		}
	}
	return inBraces
}

// withoutInnerDollars turns \text{if $x$ is odd} into \text{if }{x}\text{ is odd},
// since most sites would end the formula at the first dollar.
func withoutInnerDollars(tex string) string {
	var done strings.Builder
	for strings.Contains(tex, "$") {
		m := formulaInText().FindStringSubmatchIndex(tex)
		if m == nil {
			break
		}
		done.WriteString(tex[:m[3]] + "}{" + tex[m[4]:m[5]] + "}")
		tex = `\text{` + tex[m[1]:]
	}
	return done.String() + tex
}

func isEscaped(text []byte, at int) bool {
	return (at-len(bytes.TrimRight(text[:at], `\`)))%2 == 1
}

// dollarsPair reports whether the dollars at two offsets enclose a formula.
// Jupyter pairs any two. We leave alone what reads as prices or shell
// variables: "$5 and $6", "5$ or 6$", "($) and ($)", "$HOME and $PATH".
func (d *Doc) dollarsPair(open, closing int) bool {
	s := d.source
	switch tight := !util.IsSpace(s[open+1]) && !util.IsSpace(s[closing-1]); {
	case s[open+1] == ')' || util.IsBlank(s[open+1:closing]):
		return false
	case texCommand().Match(s[open+1 : closing]):
		return true
	case util.IsNumeric(s[closing+1]): // "$n$2" is a formula, and "$5-$6" and "$DIR/$1" are not
		return tight && !util.IsNumeric(s[open+1]) && s[closing-1] != '/' && !bytes.ContainsRune(s[open:closing], ' ')
	case tight:
		return true
	}
	digitFollows := func(at int) bool { return util.IsNumeric(s[at+1]) || s[at+1] == ' ' && util.IsNumeric(s[at+2]) }
	prices := open > 0 && util.IsNumeric(s[open-1]) || digitFollows(open) && digitFollows(closing)
	opensAnother := !util.IsSpace(s[closing+1]) && (!util.IsSpace(s[open+1]) || util.IsAlphaNumeric(s[closing+1]))
	return !prices && (!opensAnother || !util.IsSpace(s[closing-1])) && s[closing-1] != '\n'
}

// unquoted returns the text of a span without the marks of the block quotes
// that it is in.
func (d *Doc) unquoted(s span) string {
	lines := strings.Split(d.text(s), "\n")
	if len(lines) == 1 {
		return lines[0]
	}
	depth := bytes.Count(containers().Find(d.source[d.lineStart(s.start):s.start]), []byte(">"))
	for i := 1; i < len(lines); i++ {
		for range depth {
			lines[i] = strings.TrimPrefix(strings.TrimLeft(lines[i], " \t"), ">")
		}
	}
	return strings.Join(lines, "\n")
}

// literalSpans returns, in order, the code, tags and addresses of the document.
// No formula starts in one.
func (d *Doc) literalSpans() []span {
	var spans []span
	var code ast.Node // the tag that opened the code element we are in
	d.walk(func(node ast.Node) {
		switch node := node.(type) {
		case *ast.CodeSpan, *ast.AutoLink, *ast.Link, *ast.Image:
			spans = append(spans, d.spans[node])
		case *ast.FencedCodeBlock:
			if spans = append(spans, extent(node)); node.Info != nil {
				spans = append(spans, span{node.Info.Segment.Start, node.Info.Segment.Stop})
			}
		case *ast.CodeBlock, *ast.LinkReferenceDefinition:
			spans = append(spans, extent(node))
		case *ast.HTMLBlock:
			spans = append(spans, find(notText(), d.source, extent(node))...)
		case *ast.RawHTML:
			s := extent(node)
			switch m := codeTag().FindStringSubmatch(d.text(s)); {
			case m == nil:
			case m[1] == "":
				code = node
			case code != nil && code.Parent() == node.Parent():
				s.start, code = extent(code).start, nil
			}
			spans = append(spans, s)
		}
	})
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	return spans
}

// masked returns the source with each formula as $xxx$, on one line.
func (d *Doc) masked() []byte {
	source := bytes.Clone(d.source)
	for _, f := range d.formulas {
		copy(source[f.start:], "$"+strings.Repeat("x", f.end-f.start-2)+"$")
	}
	return source
}

// formulasIn returns the formulas that start in a span.
func (d *Doc) formulasIn(s span) []Formula {
	index := func(offset int) int {
		i, _ := slices.BinarySearchFunc(d.formulas, offset, func(f Formula, offset int) int { return f.start - offset })
		return i
	}
	return d.formulas[index(s.start):index(s.end)]
}

var kindFormula = ast.NewNodeKind("Formula")

// A formulaNode has its source as its one child, for an image's description.
type formulaNode struct {
	ast.BaseInline
	formula Formula
}

func (*formulaNode) Kind() ast.NodeKind              { return kindFormula }
func (n *formulaNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// formulaParser makes a node of each masked formula.
type formulaParser struct{ doc *Doc }

func (formulaParser) Trigger() []byte { return []byte("$") }

func (p formulaParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	_, line := reader.PeekLine()
	found := p.doc.formulasIn(span{line.Start, line.Start + 1})
	if len(found) == 0 {
		return nil
	}
	node := &formulaNode{formula: found[0]}
	node.AppendChild(node, ast.NewRawTextSegment(text.NewSegment(line.Start, found[0].end)))
	reader.Advance(found[0].end - line.Start)
	return node
}

// fencedFormula returns the formula in a block whose language is "math".
func (d *Doc) fencedFormula(block *ast.FencedCodeBlock) (Formula, bool) {
	if string(block.Language(d.source)) != "math" {
		return Formula{}, false
	}
	tex := d.code(block)
	return Formula{Place: d.placeOf(block.Pos()), Source: "$$" + tex + "$$", TeX: withoutInnerDollars(tex), Display: true}, true
}
