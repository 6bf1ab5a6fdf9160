package cell

import (
	"bytes"
	"go/scanner"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Lexeme is a token and its offset.
type Lexeme struct {
	token.Token
	Offset int
	Text   string // of a name, a literal or a comment
}

// Lex returns a text's tokens, comments among them, and whether the text ends
// inside a comment or a raw string.
func Lex(text string) (lexemes []Lexeme, open bool) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, []byte(text), func(_ token.Position, message string) {
		open = open || message == "comment not terminated" || message == "raw string literal not terminated"
	}, scanner.ScanComments)
	for {
		pos, tok, lit := s.Scan()
		if tok == token.EOF {
			return lexemes, open
		}
		lexemes = append(lexemes, Lexeme{tok, file.Offset(pos), lit})
	}
}

// Nesting returns by how much a token changes the depth of brackets.
func Nesting(t token.Token) int {
	switch t {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return +1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

// Incomplete reports whether more lines could make a cell of the text: it ends
// within brackets, a raw string or a comment, or after an operator.
func Incomplete(text string) bool {
	lexemes, open := Lex(text)
	depth, last := 0, token.SEMICOLON
	for _, l := range lexemes {
		if depth += Nesting(l.Token); depth < 0 || l.Token == token.ILLEGAL {
			return false
		}
		if l.Token != token.COMMENT {
			last = l.Token
		}
	}
	return open || depth > 0 || last != token.SEMICOLON
}

// A chunk is a part of a cell, from the end of one top-level construct to
// the end of the next.
type chunk struct {
	start, end int
	code       []Lexeme // without comments
}

func (c chunk) is(i int, t token.Token) bool { return i < len(c.code) && c.code[i].Token == t }

// isFunc reports whether the chunk declares a function or a method, which a
// statement that starts with a function literal does not.
func (c chunk) isFunc() bool {
	if !c.is(0, token.FUNC) {
		return false
	}
	i := 1
	if c.is(i, token.LPAREN) {
		for depth := 0; i < len(c.code) && (i == 1 || depth > 0); i++ {
			depth += Nesting(c.code[i].Token)
		}
		return c.is(i, token.IDENT) && c.is(i+1, token.LPAREN)
	}
	return true
}

func (c chunk) isMain() bool { return c.isFunc() && c.is(1, token.IDENT) && c.code[1].Text == "main" }

func (c chunk) isDeclaration() bool {
	return c.is(0, token.IMPORT) || c.is(0, token.TYPE) || c.is(0, token.CONST) || c.isFunc()
}

func (c chunk) isStatement() bool {
	return !c.isDeclaration() && !c.is(0, token.PACKAGE) && !c.is(0, token.SEMICOLON) && len(c.code) > 0
}

// sections holds three copies of a cell's text: with only its imports, only its
// declarations, and only its statements. The rest is blanked, so offsets are kept.
type sections struct {
	imports, declarations, statements []byte

	hasMain, hasPackage bool
	// program is set for a Go file: it has a main and no statements, so its
	// variables are the package's.
	program bool
	// quiet is set if the cell ends with a semicolon.
	quiet bool
	// stray is the offset of a bracket that closes nothing, or -1.
	stray int
}

// Split returns three copies of a cell's text: with only its imports, only its
// declarations, and only its statements. The rest is blanked, so offsets are kept.
// A var is a statement, unless the cell is a whole program.
func Split(text string) (imports, declarations, statements string) {
	parts := split(text)
	return string(parts.imports), string(parts.declarations), string(parts.statements)
}

func split(text string) sections {
	clean := []byte(text)
	lexemes, _ := Lex(text)
	parts := sections{stray: -1}
	var chunks []chunk
	current, depth, commentEnd := chunk{}, 0, 0
	for _, l := range lexemes {
		if l.Token == token.COMMENT && strings.HasPrefix(l.Text, "/*") {
			commentEnd = l.Offset + len("/*") + max(0, strings.Index(text[l.Offset+len("/*"):], "*/")) + len("*/")
		}
		if l.Token == token.COMMENT || l.Token == token.ILLEGAL && erasePastedSpace(clean[l.Offset:]) {
			continue
		}
		current.code = append(current.code, l)
		if depth += Nesting(l.Token); depth < 0 {
			parts.stray = l.Offset
			break
		}
		if l.Token == token.SEMICOLON && depth == 0 {
			current.end = min(l.Offset+1, len(text))
			if l.Text != ";" && !strings.HasPrefix(text[l.Offset:], "\n") {
				current.end = l.Offset
			}
			// A line end inside a comment ends the construct, which keeps the comment whole.
			current.end = max(current.end, min(commentEnd, len(text)))
			chunks = append(chunks, current)
			current = chunk{start: current.end}
		}
		parts.quiet = l.Token == token.SEMICOLON && l.Text == ";"
	}
	current.end = len(text)
	chunks = append(chunks, current)

	parts.program = true
	for _, c := range chunks {
		parts.hasMain, parts.hasPackage = parts.hasMain || c.isMain(), parts.hasPackage || c.is(0, token.PACKAGE)
		parts.program = parts.program && (!c.isStatement() || c.is(0, token.VAR))
	}
	parts.program = parts.program && parts.hasMain

	parts.imports = blank(clean)
	parts.declarations, parts.statements = bytes.Clone(parts.imports), bytes.Clone(parts.imports)
	for _, c := range chunks {
		switch {
		case c.is(0, token.IMPORT):
			copy(parts.imports[c.start:], clean[c.start:c.end])
		case c.isDeclaration() || parts.program && c.is(0, token.VAR):
			copy(parts.declarations[c.start:], clean[c.start:c.end])
		case !c.is(0, token.PACKAGE):
			copy(parts.statements[c.start:], clean[c.start:c.end])
		}
	}
	return parts
}

// erasePastedSpace turns a leading no-break, ideographic or zero-width space,
// which web pages put in code, into plain spaces.
func erasePastedSpace(text []byte) bool {
	r, size := utf8.DecodeRune(text)
	if !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) {
		return false
	}
	copy(text, strings.Repeat(" ", size))
	return true
}

// blank returns text with all but its line ends turned to spaces.
func blank(text []byte) []byte {
	blanked := bytes.Clone(text)
	for i, b := range blanked {
		if b != '\n' {
			blanked[i] = ' '
		}
	}
	return blanked
}
