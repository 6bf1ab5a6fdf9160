// Package terminal works out what printed text looks like on a screen, once
// its colour codes, carriage returns and backspaces have acted. It follows
// Jupyter, which moves the cursor only within a line.
package terminal

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

var escapeSequence = text.LazyRegexp("^\x1b(?:\\[([0-?]*)[ -/]*([@-~])|\\][^\a\x1b]*(?:\a|\x1b\\\\)|[()][0-~])?")

// A Screen is text in runs of one style, without a last newline.
type Screen []run

type run struct {
	text  string
	style style
}

// A glyph is one character of the line that the cursor is on.
type glyph struct {
	char  rune
	style style
}

// A printer builds a screen.
type printer struct {
	screen Screen
	last   strings.Builder // the text of the screen's last run
	style  style
	line   []glyph
	cursor int
}

// Print returns the screen that the text leaves.
func Print(text string) Screen {
	text = strings.TrimSuffix(strings.ToValidUTF8(text, "\ufffd"), "\n")
	if !strings.ContainsFunc(text, isControl) {
		return Screen{{text: text}}
	}
	var p printer
	for text != "" {
		char, size := utf8.DecodeRuneInString(text)
		switch {
		case char == '\x1b':
			m := escapeSequence().FindStringSubmatch(text)
			p.command(m[2], m[1])
			size = len(m[0])
		case char == '\n':
			p.endLine()
			p.add(glyph{char: '\n'})
		case char == '\r':
			p.cursor = 0
		case char == '\b':
			p.backspace()
		case char == 0:
			p.put('\ufffd')
		case !isControl(char):
			p.put(char)
		}
		text = text[size:]
	}
	p.endLine()
	if last := len(p.screen) - 1; last >= 0 {
		p.screen[last].text = strings.TrimSuffix(p.screen[last].text, "\n")
	}
	return p.screen
}

func isControl(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r == 0x7f }

func (p *printer) put(char rune) {
	if p.cursor == len(p.line) {
		p.line = append(p.line, glyph{})
	}
	p.line[p.cursor] = glyph{char, p.style}
	p.cursor++
}

// backspace removes the last character of a line. Within a line it only moves
// the cursor, so that the next character overwrites.
func (p *printer) backspace() {
	if p.cursor == 0 {
		return
	}
	if p.cursor--; p.cursor == len(p.line)-1 {
		p.line = p.line[:p.cursor]
	}
}

// command obeys the sequences that set the style or erase the line.
func (p *printer) command(name, parameters string) {
	switch {
	case name == "m":
		p.style.set(parameters)
	case name == "K" && parameters == "2":
		p.line, p.cursor = p.line[:0], 0
	case name == "K" && parameters != "1":
		p.line = p.line[:p.cursor]
	}
}

func (p *printer) endLine() {
	for _, g := range p.line {
		p.add(g)
	}
	p.line, p.cursor = p.line[:0], 0
}

func (p *printer) add(g glyph) {
	if len(p.screen) == 0 || p.screen[len(p.screen)-1].style != g.style {
		p.screen = append(p.screen, run{style: g.style})
		p.last.Reset()
	}
	p.last.WriteRune(g.char)
	p.screen[len(p.screen)-1].text = p.last.String()
}

// String returns the text without its styles.
func (s Screen) String() string {
	return lists.Join(s, "", func(r run) string { return r.text })
}

// HTML returns the text for a pre element.
func (s Screen) HTML() string {
	var b strings.Builder
	for _, r := range s {
		if css := r.style.css(); css != "" {
			b.WriteString(`<span style="` + css + `">` + html.EscapeString(r.text) + "</span>")
		} else {
			b.WriteString(html.EscapeString(r.text))
		}
	}
	return b.String()
}

// HasBackground reports whether any of the screen is filled with colour, as a
// board that is drawn with spaces is.
func (s Screen) HasBackground() bool {
	return slices.ContainsFunc(s, func(r run) bool { return r.style.background != 0 || r.style.inverse })
}
