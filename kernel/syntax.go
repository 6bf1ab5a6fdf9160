package kernel

import (
	"go/scanner"
	"go/token"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
)

// Syntax says whether a console should run what has been typed so far.
type Syntax int

// The states of a cell's source.
const (
	WellFormed Syntax = iota
	Unfinished        // more lines could finish it
	Malformed         // no more lines could
)

// CheckSyntax classifies a cell's source. The body of a %% magic is unfinished
// until it ends in a blank line.
func CheckSyntax(source string) Syntax {
	if _, ok := question(source); ok {
		return WellFormed
	}
	start, isGo := goStart(source)
	switch {
	case strings.Contains(source[:start], "%%") && !strings.HasSuffix(strings.TrimRight(source, " \t"), "\n"):
		return Unfinished
	case !isGo:
		return WellFormed
	case cell.Incomplete(source[start:]):
		return Unfinished
	}
	return checkGo(source[start:])
}

func checkGo(source string) Syntax {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for depth := 0; ; {
		switch _, tok, _ := s.Scan(); {
		case tok == token.LPAREN || tok == token.LBRACK || tok == token.LBRACE:
			depth++
		case tok == token.RPAREN || tok == token.RBRACK || tok == token.RBRACE:
			depth--
		case depth < 0:
			return Malformed
		case tok == token.EOF && depth > 0:
			return Unfinished
		case tok == token.EOF:
			return WellFormed
		}
	}
}
