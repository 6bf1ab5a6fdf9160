package editor

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// A buffer is text with a cursor. Positions are offsets in bytes. The cursor moves
// by whole characters, such as a letter with its accent.
type buffer struct {
	text    string
	cursor  int
	lastCut string
}

func (b *buffer) set(text string) { b.text, b.cursor = text, len(text) }

func (b *buffer) insert(text string) { b.replace(b.cursor, b.cursor, text) }

func (b *buffer) replace(from, to int, text string) {
	b.text, b.cursor = b.text[:from]+text+b.text[to:], from+len(text)
}

func (b *buffer) cut(from, to int) {
	if from < to {
		b.lastCut = b.text[from:to]
		b.replace(from, to, "")
	}
}

func (b *buffer) lineStart() int { return strings.LastIndexByte(b.text[:b.cursor], '\n') + 1 }

func (b *buffer) lineEnd() int {
	rest, _, _ := strings.Cut(b.text[b.cursor:], "\n")
	return b.cursor + len(rest)
}

// next returns where the character after the cursor ends.
func (b *buffer) next() int {
	character, _, _, _ := uniseg.FirstGraphemeClusterInString(b.text[b.cursor:], -1)
	return b.cursor + len(character)
}

// previous returns where the character before the cursor starts.
func (b *buffer) previous() int {
	previous := max(0, b.cursor-1)
	for scan := (buffer{text: b.text, cursor: b.lineStart()}); scan.cursor < b.cursor; scan.cursor = scan.next() {
		previous = scan.cursor
	}
	return previous
}

func inWord(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.N) }

func outsideWord(r rune) bool { return !inWord(r) }

func (b *buffer) wordStart() int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(b.text[:b.cursor], outsideWord), inWord))
}

func (b *buffer) wordEnd() int {
	return len(b.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(b.text[b.cursor:], outsideWord), inWord))
}

// moveUp and moveDown keep the cursor's column. They report whether there was a line to go to.
func (b *buffer) moveUp() bool { return b.moveToLineAt(b.lineStart() - 1) }

func (b *buffer) moveDown() bool { return b.moveToLineAt(b.lineEnd() + 1) }

func (b *buffer) moveToLineAt(position int) bool {
	if position < 0 || position > len(b.text) {
		return false
	}
	column := widthOf(b.text[b.lineStart():b.cursor])
	b.cursor = position
	end := b.lineEnd()
	for b.cursor = b.lineStart(); b.cursor < end; b.cursor = b.next() {
		if column -= widthOf(b.text[b.cursor:b.next()]); column < 0 {
			break
		}
	}
	return true
}
