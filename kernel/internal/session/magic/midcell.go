package magic

import (
	"context"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
)

// runGo runs what follows a cell's magics. Between its statements, that may have
// shell lines, gonb's %% line, and a final question such as "chart.Title?".
func (x execution) runGo(ctx context.Context, source string, line int) error {
	at := foreignLine(source)
	before, after := source[:at], source[at:]
	head, body, _ := firstLine(after)
	c := call{execution: x, line: line + strings.Count(before, "\n")}
	switch words := strings.Fields(head); {
	case head == "":
		return x.send(ctx, source, line)
	case IsQuestion(after):
		if err := x.send(ctx, before, line); err != nil {
			return err
		}
		return x.run(ctx, after, c.line)
	case isMainMarker(words[0]) && len(words) > 1:
		return c.errorf("%s takes no arguments here; %s", words[0], argumentsAdvice)
	case isMainMarker(words[0]):
		next, _, _ := firstLine(body[foreignLine(body):])
		if isMainMarker(next) {
			return c.errorf("a cell can have only one %s line", words[0])
		}
		if function, ok := asFunction(body); ok && next == "" {
			return x.send(ctx, before+function+"()", line)
		}
		return x.runGo(ctx, before+"\n"+body, line)
	case head[0] == '%':
		if _, err := c.find(words[0]); err != nil {
			return err
		}
		return c.errorf("%s must be at the top of a cell, before its Go", words[0])
	case head[0] == '$':
		return c.errorf("a shell line starts with ! here, as in !%s", head[1:])
	}
	if isShell, err := x.isShell(ctx, before, head); err != nil {
		return err
	} else if !isShell { // Then it is the cell's final expression.
		return x.send(ctx, source, line)
	}
	if err := x.send(ctx, before, line); err != nil {
		return err
	}
	rest, err := x.shell(ctx, after, c.line)
	if err != nil {
		return err
	}
	return x.run(ctx, rest, c.line+strings.Count(after[:len(after)-len(rest)], "\n"))
}

// foreignLine returns the offset of the first line that starts where a statement
// could, and that may not be Go. If there is none, it returns the source's length.
func foreignLine(source string) int {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, 0)
	depth, startsLine, lineStart := 0, true, 0
	for {
		pos, tok, text := s.Scan()
		if offset := file.Offset(pos); startsLine && tok != token.EOF {
			lineStart = strings.LastIndexByte(source[:offset], '\n') + 1
			indent := strings.TrimPrefix(source[lineStart:offset], "\ufeff")
			if strings.TrimSpace(indent) == "" && (tok == token.REM || tok == token.NOT || text == "$") {
				return lineStart
			}
		}
		switch tok {
		case token.EOF:
			return len(source)
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		case token.ILLEGAL:
			if text == "?" && IsQuestion(source[lineStart:]) {
				return lineStart
			}
		}
		startsLine = tok == token.SEMICOLON && depth == 0 && (text == "\n" || endsLine(source[file.Offset(pos)+1:]))
	}
}

func endsLine(rest string) bool {
	rest = strings.TrimLeft(rest, " \t\r")
	return strings.HasPrefix(rest, "\n") || strings.HasPrefix(rest, "//")
}

// isMainMarker reports whether a word is gonb's mark for the start of func main.
func isMainMarker(word string) bool { return word == "%%" || word == "%main" }

// asFunction returns a function literal to replace a main marker's line and the body
// after it, so that, as in gonb, the body's variables are its own. It reports false
// for a body that a function cannot have, such as one that ends in a value to show.
func asFunction(body string) (function string, ok bool) {
	function = "func() {\n" + body + "\n}"
	parsed, err := parser.ParseExpr(function)
	literal, ok := parsed.(*ast.FuncLit)
	if err != nil || !ok || len(literal.Body.List) == 0 {
		return "", false
	}
	last, isExpression := literal.Body.List[len(literal.Body.List)-1].(*ast.ExprStmt)
	return function, !isExpression || hasEffect(last.X)
}

// hasEffect reports whether Go allows the expression as a statement.
func hasEffect(e ast.Expr) bool {
	_, isCall := ast.Unparen(e).(*ast.CallExpr)
	unary, isUnary := ast.Unparen(e).(*ast.UnaryExpr)
	return isCall || isUnary && unary.Op == token.ARROW
}

// BlankForeignLines returns source with its shell lines and main markers turned to
// spaces, for reading its Go without running it.
func BlankForeignLines(source string) string {
	var b strings.Builder
	for line := range strings.Lines(source) {
		if text := strings.TrimRight(line, " \t\r\n"); surelyShell(text) || isMainMarker(text) {
			line = strings.Repeat(" ", len(text)) + line[len(text):]
		}
		b.WriteString(line)
	}
	return b.String()
}
