package assist

import (
	"go/token"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// lex returns a text's tokens, comments among them, but not the semicolon that
// its end implies.
func lex(text string) []cell.Lexeme {
	lexemes, _ := cell.Lex(text)
	return slices.DeleteFunc(lexemes, func(l cell.Lexeme) bool { return l.Offset >= len(text) })
}

// tokensUpTo returns the tokens of a text as they are if a name is typed at its
// end. The last is that name, or else the comment or literal that swallows it.
func tokensUpTo(text string) []cell.Lexeme { return lex(text + "x") }

// An opening is a bracket, or the header of a statement, that is not yet closed.
type opening struct {
	token.Token
	semicolons int  // in a header so far
	assigns    bool // a header's last clause is an assignment
}

func (o opening) isHeader() bool { return o.IsKeyword() }

// closer is the text that ends o.
func (o opening) closer() string {
	switch {
	case o.Token == token.LPAREN:
		return ")"
	case o.Token == token.LBRACK:
		return "]"
	case o.Token == token.LBRACE:
		return "}"
	case o.Token == token.CASE:
		return ":"
	case o.Token == token.FOR && (o.assigns || o.semicolons > 0):
		return strings.Repeat(";", max(0, 2-o.semicolons)) + " {}"
	case o.assigns:
		return "; true {}"
	}
	return " {}"
}

// openings returns what the tokens leave open, from the outside in.
func openings(lexemes []cell.Lexeme) (open []opening) {
	for i, l := range lexemes {
		top := &opening{}
		if len(open) > 0 {
			top = &open[len(open)-1]
		}
		switch l.Token {
		case token.IF, token.FOR, token.SWITCH, token.CASE, token.LPAREN, token.LBRACK:
			open = append(open, opening{Token: l.Token})
		case token.LBRACE:
			if top.isHeader() && top.Token != token.CASE && !endsInLiteralType(lexemes[:i]) {
				open = open[:len(open)-1]
			}
			open = append(open, opening{Token: l.Token})
		case token.RPAREN, token.RBRACK, token.RBRACE:
			for len(open) > 0 && open[len(open)-1].isHeader() {
				open = open[:len(open)-1]
			}
			open = open[:max(0, len(open)-1)]
		case token.COLON:
			if top.Token == token.CASE {
				open = open[:len(open)-1]
			}
		case token.DEFINE, token.ASSIGN, token.RANGE:
			top.assigns = l.Token != token.RANGE
		case token.SEMICOLON:
			top.semicolons, top.assigns = top.semicolons+1, false
		}
	}
	return open
}

// endsInLiteralType reports whether a brace after the tokens, in a header, is
// a literal's or a struct's, as after []T, []pkg.T or []struct{...}.
func endsInLiteralType(lexemes []cell.Lexeme) bool {
	back := func(n int) token.Token {
		if n > len(lexemes) {
			return token.ILLEGAL
		}
		return lexemes[len(lexemes)-n].Token
	}
	switch back(1) {
	case token.STRUCT, token.INTERFACE:
		return true
	case token.RBRACE:
		depth, n := 1, 1
		for depth > 0 && n < len(lexemes) {
			n++
			depth -= cell.Nesting(back(n))
		}
		return back(n+1) == token.STRUCT || back(n+1) == token.INTERFACE
	case token.IDENT:
		n := 2
		if back(n) == token.PERIOD && back(n+1) == token.IDENT {
			n += 2
		}
		return back(n) == token.RBRACK || back(n) == token.MUL && back(n+1) == token.RBRACK && back(n+2) == token.LBRACK
	}
	return false
}

// closed returns text with all that is open at its end closed.
func closed(text string) string {
	var closers strings.Builder
	for _, o := range slices.Backward(openings(lex(text))) {
		closers.WriteString(o.closer())
	}
	return text + closers.String()
}

// unindented matches the start of a line that looks like a top-level construct.
var unindented = text.LazyRegexp(`\n(\pL|//)`)

// cutOff joins head, closed, with the top-level constructs that start in rest,
// since they may declare what head uses.
func cutOff(head, rest string) string {
	return closed(head) + "\n" + rest[nextConstruct(head, rest):]
}

// nextConstruct returns where in rest the construct ends that head ends in. If
// its brackets do not match, it goes by indentation.
func nextConstruct(head, rest string) int {
	depth := 0
	for _, l := range lex(head + rest) {
		depth += cell.Nesting(l.Token)
		if l.Offset >= len(head) && depth == 0 && l.Token == token.SEMICOLON && l.Text == "\n" {
			return l.Offset - len(head)
		}
	}
	if at := unindented().FindStringIndex(rest); at != nil {
		return at[0]
	}
	return len(rest)
}
