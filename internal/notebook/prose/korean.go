package prose

// Two rules of GitHub's Markdown misread ordinary Korean, so we change them.
//
// Strikethrough takes two tildes. GitHub takes one too, but in Korean that is
// how a range is written: 1~6, 2~20.
//
// Stars between punctuation and Hangul may open or close emphasis, as in
// **(2, 3)**에서. CommonMark wants a space there, which Korean does not write.

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// delimiters parses emphasis and strikethrough.
type delimiters struct {
	syntax         *syntax
	bent           map[*parser.Delimiter]extraRoles
	opener, closer *parser.Delimiter // the last pair tried, which is the one that OnMatch is for
}

// extraRoles says what a delimiter may do here, and may not on GitHub.
type extraRoles struct{ opens, closes bool }

func (*delimiters) Trigger() []byte         { return []byte("*_~") }
func (*delimiters) IsDelimiter(b byte) bool { return b == '*' || b == '_' || b == '~' }

func (p *delimiters) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	line, segment := reader.PeekLine()
	if line[0] == '~' && before == '~' {
		return nil
	}
	d := parser.ScanDelimiter(line, before, 1, p)
	if d.Char == '~' && d.Length != 2 {
		return nil
	}
	if after, size := utf8.DecodeRune(line[d.Length:]); d.Char != '_' && size > 0 {
		bent := extraRoles{
			opens:  !d.CanOpen && unicode.Is(unicode.Hangul, before) && !unicode.IsSpace(after) && !p.isOpen(d.Char, pc),
			closes: !d.CanClose && unicode.Is(unicode.Hangul, after) && !unicode.IsSpace(before),
		}
		p.bent[d], d.CanOpen, d.CanClose = bent, d.CanOpen || bent.opens, d.CanClose || bent.closes
	}
	d.Segment = segment.WithStop(segment.Start + d.Length)
	reader.Advance(d.Length)
	pc.PushDelimiter(d)
	return d
}

// isOpen reports whether the last delimiter is a like one that can only open.
// The next is then its closer, as in **상어**(2, 3).
func (*delimiters) isOpen(char byte, pc parser.Context) bool {
	last := pc.LastDelimiter()
	return last != nil && last.Char == char && last.CanOpen && !last.CanClose
}

func (p *delimiters) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	p.opener, p.closer = opener, closer
	return opener.Char == closer.Char
}

func (p *delimiters) OnMatch(length int) ast.Node {
	node, tag := ast.Node(ast.NewEmphasis(length)), []string{1: "em", 2: "strong"}[length]
	if p.opener.Char == '~' {
		node, tag = extast.NewStrikethrough(), "del"
	}
	if p.bent[p.opener].opens || p.bent[p.closer].closes {
		// A match has just taken the last characters of the opener, and the first of the closer.
		opens := p.opener.Segment.Start + p.opener.Length
		closed := p.closer.Segment.Start + p.closer.OriginalLength - p.closer.Length
		p.syntax.koreanTags = append(p.syntax.koreanTags,
			edit{span{opens, opens + length}, "<" + tag + ">"}, edit{span{closed - length, closed}, "</" + tag + ">"})
	}
	return node
}
