// Package mathml turns the TeX of everyday formulas into MathML, which browsers
// draw without a script or a web font.
//
// It knows scripts, fractions, roots, accents, text, delimiters, the common
// symbols, and matrices and cases. It refuses anything else, so that a caller
// can show the source rather than a wrong formula.
package mathml

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// maxDepth bounds the nesting of groups, and so the stack.
const maxDepth = 50

var tokenPattern = regexp.MustCompile(`(?s)` +
	`\\(?:text|textrm|mathrm|mathbb|mathcal|operatorname|begin|end)\s*\{[^{}\\$]*\}` + // a command with its text
	`|\\[a-zA-Z]+|\\.|\d+(?:\{,\}\d{3})*(?:\.\d+)?|\S`)

// Convert returns the content of a math element for the formula, or false if
// the formula uses something unknown or is malformed.
func Convert(tex string) (string, bool) {
	p := &parser{tokens: tokenPattern.FindAllString(tex, -1)}
	markup := p.row()
	return markup, !p.failed && len(p.tokens) == 0
}

// A parser descends through a formula. Once it fails it has no tokens left.
type parser struct {
	tokens []string
	depth  int
	failed bool
}

func (p *parser) fail() string {
	p.failed, p.tokens = true, nil
	return ""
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
	for !slices.Contains(until, p.peek()) && !strings.HasPrefix(p.peek(), `\end`) {
		b.WriteString(p.term())
	}
	return element("mrow", b.String())
}

// term reads an atom with its subscript and superscript.
func (p *parser) term() string {
	names := [3]string{"msub", "msup", "msubsup"}
	if takesLimits(p.peek()) {
		names = [3]string{"munder", "mover", "munderover"}
	}
	base := p.atom()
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
		return p.row()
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
	case "frac", "dfrac", "tfrac":
		return element("mfrac", p.argument(), p.argument())
	case "binom":
		return fenced("(", `<mfrac linethickness="0">`+p.argument()+p.argument()+"</mfrac>", ")")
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
	case "mathbf":
		return `<mrow style="font-weight:bold">` + p.argument() + "</mrow>"
	}
	if mark, ok := lookup(accents, name); ok {
		return `<mover accent="true">` + p.argument() + element("mo", mark) + "</mover>"
	}
	if markup, ok := symbol(name); ok {
		return markup
	}
	return p.fail()
}

// textCommand handles a command whose argument is text rather than a formula.
func (p *parser) textCommand(name, text string) string {
	switch name {
	case "text", "textrm":
		return element("mtext", strings.ReplaceAll(html.EscapeString(text), " ", "\u00a0"))
	case "mathrm", "operatorname":
		if !strings.ContainsAny(text, "^_") {
			return word(html.EscapeString(text))
		}
	case "mathbb", "mathcal":
		if letter, ok := lookup(styledLetters, name+text); ok {
			return word(letter)
		}
	case "begin":
		return p.table(text)
	}
	return p.fail()
}

func (p *parser) delimiter() string {
	token := p.take()
	if token == "." {
		return ""
	}
	if mark, ok := lookup(delimiters, strings.TrimPrefix(token, `\`)); ok {
		return mark
	}
	return p.fail()
}

func (p *parser) table(environment string) string {
	var open, closing, class string
	switch environment {
	case "matrix":
	case "pmatrix":
		open, closing = "(", ")"
	case "bmatrix":
		open, closing = "[", "]"
	case "cases":
		open, class = "{", "cases"
	case "aligned", "align", "align*":
		class = "aligned"
	default:
		return p.fail()
	}
	var rows strings.Builder
	for !p.failed && !p.accept(`\end{`+environment+"}") {
		cells := []string{element("mtd", p.row())}
		for p.accept("&") {
			// The empty first term gives a leading relation its usual spacing.
			cells = append(cells, element("mtd", "<mi></mi>", p.row()))
		}
		rows.WriteString(element("mtr", cells...))
		if !p.accept(`\\`) && p.peek() != `\end{`+environment+"}" {
			p.fail()
		}
	}
	return fenced(open, `<mtable class="`+class+`">`+rows.String()+"</mtable>", closing)
}

func element(name string, content ...string) string {
	return "<" + name + ">" + strings.Join(content, "") + "</" + name + ">"
}

// fenced puts delimiters, which grow with it, around the content.
func fenced(open, content, closing string) string {
	return element("mrow", element("mo", open), content, element("mo", closing))
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
