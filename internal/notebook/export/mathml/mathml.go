// Package mathml turns the TeX of everyday formulas into MathML, which browsers
// draw without a script or a web font.
//
// It knows scripts, fractions, roots, accents, text, delimiters, the common
// symbols, and matrices, cases and alignments. It refuses anything else, so that a caller
// can show the source rather than a wrong formula.
package mathml

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// maxDepth bounds the nesting of groups, and so the stack.
const maxDepth = 50

// maxLength is the length of the longest formula, in bytes.
const maxLength = 8 << 10

var tokenPattern = text.LazyRegexp(`(?s)%[^\n]*` + // a comment
	`|\\(?:text[a-z]*|mbox|math(?:rm|bb|cal|bf|it|sf|tt)|operatorname\*?|begin|end|label|tag|color|hspace)\s*\{(?:[^{}\\$]|\\[ %&#_$])*\}` + // a command with its text
	`|\\\\\[[\d.]+[a-z]{2}\]` + // the end of a row, with a gap
	`|\\[a-zA-Z]+|\\.|\d+(?:\{,\}\d{3})*(?:\.\d+)?|\S`)

var (
	colorCommand = text.LazyRegexp(`^\\(text)?color\s*\{([a-zA-Z]+|#[0-9a-fA-F]{6})\}$`)
	length       = text.LazyRegexp(`^[\d.]+(?:em|ex|pt|px|mm|cm|in)$`)
)

var errMalformed = errors.New("a brace, an argument or an \\end is missing or out of place")

// Convert returns the content of a math element for the formula. It fails if the
// formula uses something unknown or is malformed.
func Convert(tex string) (string, error) {
	if len(tex) > maxLength {
		return "", fmt.Errorf("it is longer than the limit of %d KiB", maxLength>>10)
	}
	p := &parser{}
	for _, token := range tokenPattern().FindAllString(tex, -1) {
		switch {
		case strings.HasPrefix(token, `\\`):
			p.tokens = append(p.tokens, `\\`)
		case token[0] != '%' && !strings.HasPrefix(token, `\label`) && !strings.Contains(ignored, " "+token+" "):
			p.tokens = append(p.tokens, token)
		}
	}
	markup := p.lines(`<mtable class="gathered">`)
	if len(p.tokens) > 0 {
		p.fail()
	}
	return markup, p.err
}

// A parser descends through a formula. Once it fails it has no tokens left.
type parser struct {
	tokens []string
	depth  int
	err    error
}

func (p *parser) fail() string {
	p.err, p.tokens = cmp.Or(p.err, errMalformed), nil
	return ""
}

func (p *parser) unknown(command string) string {
	p.err = cmp.Or(p.err, fmt.Errorf("%s is not supported", command))
	return p.fail()
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) take() string {
	if len(p.tokens) == 0 {
		return p.fail()
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *parser) accept(token string) bool {
	return p.peek() == token && p.take() != ""
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.fail()
	}
}

// row reads terms up to the end of a group, or up to one of the extra tokens.
func (p *parser) row(until ...string) string {
	until = append(until, "", "}", "&", `\\`, `\right`)
	var b strings.Builder
	closing := ""
	for !slices.Contains(until, p.peek()) && !strings.HasPrefix(p.peek(), `\end`) {
		// A style holds for the rest of the row.
		switch color := colorCommand().FindStringSubmatch(p.peek()); {
		case p.accept(`\displaystyle`):
			b.WriteString(`<mrow displaystyle="true">`)
			closing += "</mrow>"
		case color != nil && color[1] == "" && p.accept(color[0]):
			b.WriteString(`<mrow mathcolor="` + color[2] + `">`)
			closing += "</mrow>"
		default:
			b.WriteString(p.term(b.Len() == 0))
		}
	}
	return element("mrow", b.String(), closing)
}

// lines reads a group, or several that \\ parts. Those go in a table with the given tag.
func (p *parser) lines(tag string) string {
	first := p.group()
	if p.peek() != `\\` {
		return first
	}
	rows := []string{element("mtr", element("mtd", first))}
	for p.accept(`\\`) {
		rows = append(rows, element("mtr", element("mtd", p.group())))
	}
	return tag + strings.Join(rows, "") + "</mtable>"
}

// group reads a row, which \over or \choose may divide in two.
func (p *parser) group() string {
	switch row := p.row(`\over`, `\choose`); {
	case p.accept(`\over`):
		return element("mfrac", row, p.row())
	case p.accept(`\choose`):
		return binomial(row, p.row())
	default:
		return row
	}
}

// term reads an atom with its subscript and superscript. The first of a row may
// have no atom, as in _nC_r.
func (p *parser) term(first bool) string {
	names := [3]string{"msub", "msup", "msubsup"}
	if takesLimits(p.peek()) {
		names = [3]string{"munder", "mover", "munderover"}
	}
	base := "<mrow></mrow>"
	if !first || p.peek() != "_" && p.peek() != "^" {
		base = p.atom()
	}
	var below, above string
	for {
		switch {
		case below == "" && p.accept("_"):
			below = p.argument()
		case above == "" && p.accept("^"):
			above = p.argument()
		case below != "" && above != "":
			return element(names[2], base, below, above)
		case below != "":
			return element(names[0], base, below)
		case above != "":
			return element(names[1], base, above)
		default:
			return base
		}
	}
}

// argument reads a group or one character: in TeX, 2^10 is 2¹0.
func (p *parser) argument() string {
	if token := p.peek(); len(token) > 1 && isDigit(token[0]) && token[1] != '{' {
		p.tokens[0] = token[1:]
		return element("mn", token[:1])
	}
	return p.atom()
}

func (p *parser) atom() string {
	if p.depth++; p.depth > maxDepth {
		return p.fail()
	}
	defer func() { p.depth-- }()

	switch token := p.take(); {
	case token == "" || strings.Contains(`}&^_#%$\`, token):
		return p.fail()
	case token == "{":
		defer p.expect("}")
		return p.group()
	case colorCommand().MatchString(token):
		return `<mrow mathcolor="` + colorCommand().FindStringSubmatch(token)[2] + `">` + p.argument() + "</mrow>"
	case token[0] == '\\':
		return p.command(token[1:])
	case isDigit(token[0]):
		return element("mn", strings.ReplaceAll(token, "{,}", ","))
	case unicode.IsLetter([]rune(token)[0]):
		return element("mi", token)
	default:
		return character(token)
	}
}

func (p *parser) command(name string) string {
	if name, text, ok := strings.Cut(name, "{"); ok && name != "" {
		return p.textCommand(strings.TrimSpace(name), strings.TrimSuffix(text, "}"))
	}
	switch name {
	case "frac", "dfrac", "tfrac", "cfrac":
		return element("mfrac", p.argument(), p.argument())
	case "binom", "dbinom", "tbinom":
		return binomial(p.argument(), p.argument())
	case "substack":
		p.expect("{")
		defer p.expect("}")
		return p.lines(`<mtable class="substack">`)
	case "phantom":
		return element("mphantom", p.argument())
	case "middle":
		return `<mo stretchy="true">` + p.delimiter() + "</mo>"
	case "xrightarrow", "xleftarrow":
		if arrow, _ := lookup(operators, "long"+name[1:]); p.peek() != "[" {
			return element("mover", element("mo", arrow), p.argument())
		}
	case "sqrt":
		if !p.accept("[") {
			return element("msqrt", p.argument())
		}
		index := p.row("]")
		p.expect("]")
		return element("mroot", p.argument(), index)
	case "left":
		open, content := p.delimiter(), p.row()
		p.expect(`\right`)
		return fenced(open, content, p.delimiter())
	case "pmod":
		return element("mrow", space("0.5em"), character("("), word("mod"), space("0.3em"), p.argument(), character(")"))
	case "mathbf", "boldsymbol", "bm":
		return `<mrow style="font-weight:bold">` + p.argument() + "</mrow>"
	case "boxed":
		return `<mrow style="border:1px solid;padding:.2em">` + p.argument() + "</mrow>"
	case "big", "Big", "bigg", "Bigg", "bigl", "Bigl", "biggl", "Biggl", "bigr", "Bigr", "biggr", "Biggr":
		size, _ := lookup(sizes, strings.TrimRight(name, "lr"))
		return `<mo stretchy="true" symmetric="true" lspace="0" rspace="0" minsize="` + size + `" maxsize="` + size + `">` + p.delimiter() + "</mo>"
	case "overset", "stackrel":
		above := p.argument()
		return element("mover", p.argument(), above)
	case "underset":
		below := p.argument()
		return element("munder", p.argument(), below)
	case "underline":
		return `<mrow style="border-bottom:1px solid">` + p.argument() + "</mrow>"
	case "overline":
		return `<mrow style="border-top:1px solid;padding-top:.1em">` + p.argument() + "</mrow>"
	case "underbrace":
		return element("munder", p.argument(), element("mo", "⏟"))
	case "overbrace":
		return element("mover", p.argument(), element("mo", "⏞"))
	case "not":
		if mark, ok := lookup(negations, strings.TrimPrefix(p.take(), `\`)); ok {
			return element("mo", mark)
		}
	}
	if mark, ok := lookup(accents, name); ok {
		return `<mover accent="true">` + p.argument() + element("mo", mark) + "</mover>"
	}
	if markup, ok := symbol(name); ok {
		return markup
	}
	return p.unknown(`\` + name)
}

// textCommand handles a command whose argument is text rather than a formula.
func (p *parser) textCommand(name, text string) string {
	escaped := html.EscapeString(textEscapes.Replace(text))
	if style, ok := lookup(textStyles, name); ok {
		return `<mtext style="` + style + `">` + strings.ReplaceAll(escaped, " ", "\u00a0") + "</mtext>"
	}
	switch name {
	case "text", "textrm", "mbox":
		return element("mtext", strings.ReplaceAll(escaped, " ", "\u00a0"))
	case "tag":
		return element("mrow", space("2em"), element("mtext", "("+escaped+")"))
	case "mathrm", "operatorname", "operatorname*", "mathbf", "mathit", "mathsf", "mathtt":
		style, _ := lookup(textStyles, "text"+strings.TrimPrefix(name, "math"))
		if !strings.ContainsAny(text, "^_") || strings.Contains(text, `\_`) {
			return `<mi mathvariant="normal" style="` + style + `">` + escaped + "</mi>"
		}
		markup, err := Convert(text) // which has no braces, so this goes no deeper
		p.err = cmp.Or(p.err, err)
		return `<mrow style="` + style + `">` + strings.ReplaceAll(markup, "<mi>", `<mi mathvariant="normal">`) + "</mrow>"
	case "mathbb", "mathcal":
		if letter, ok := styledLetter(name, strings.TrimSpace(text)); ok {
			return word(letter)
		}
	case "hspace":
		if length().MatchString(text) {
			return space(text)
		}
	case "begin":
		return p.table(text)
	}
	return p.unknown(`\` + name + "{" + text + "}")
}

func (p *parser) delimiter() string {
	token := p.take()
	switch token {
	case ".":
		return ""
	case `\|`:
		return "‖"
	}
	if mark, ok := lookup(delimiters, strings.TrimPrefix(token, `\`)); ok {
		return mark
	}
	return p.fail()
}

func element(name string, content ...string) string {
	return "<" + name + ">" + strings.Join(content, "") + "</" + name + ">"
}

// fenced puts delimiters, which grow with it, around the content.
func fenced(open, content, closing string) string {
	return element("mrow", element("mo", open), content, element("mo", closing))
}

func binomial(n, k string) string {
	return fenced("(", `<mfrac linethickness="0">`+n+k+"</mfrac>", ")")
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
