package editor

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// A screen is the rows of the terminal from the first prompt down.
type screen struct {
	out       io.Writer
	options   Options
	cursorRow int // counted from the first row drawn
}

// write ignores an error: a terminal that has gone fails the next read.
func (s *screen) write(text string) { _, _ = io.WriteString(s.out, text) }

// erase returns the codes that remove what was drawn.
func (s *screen) erase() string {
	codes := move(s.cursorRow, 'A') + "\r\x1b[J"
	s.cursorRow = 0
	return codes
}

func (s *screen) clear() {
	s.write("\x1b[H\x1b[2J")
	s.cursorRow = 0
}

// draw shows the text, with a note under it. The cursor cannot go back to a row that
// has scrolled away, so only as many rows are drawn as the terminal has.
func (s *screen) draw(text string, cursor int, note string) {
	width, height := s.options.Size()
	rows := wrap(s.withPrompts(text), width)
	// The cursor is where the character at it starts, which may be in the next row.
	b := buffer{text: text, cursor: cursor}
	under := strings.TrimSuffix(text[cursor:b.next()], "\n")
	upToCursor := wrap(s.withPrompts(text[:cursor]+under), width)
	row := len(upToCursor) - 1
	column := max(0, widthOf(upToCursor[row])-widthOf(under))

	var notes []string
	if note != "" {
		if notes = wrap(visible(note), width); len(notes) > height/2+1 {
			notes = append(notes[:height/2], "…")
		}
	}
	room := max(1, height-len(notes))
	first := max(0, min(row-room/2, len(rows)-room))
	rows = slices.Concat(rows[first:min(len(rows), first+room)], notes)
	row -= first
	s.write(s.erase() + strings.Join(rows, "\r\n") + move(len(rows)-1-row, 'A') + "\r" + move(column, 'C'))
	s.cursorRow = row
}

// finish leaves the whole text on the screen, for the terminal to wrap, and the cursor under it.
func (s *screen) finish(text, mark string) {
	s.write(s.erase() + strings.ReplaceAll(s.withPrompts(text), "\n", "\r\n") + mark + "\r\n")
}

func (s *screen) withPrompts(text string) string {
	first, later := s.options.Prompts()
	return first + strings.ReplaceAll(visible(text), "\n", "\n"+later)
}

// move returns the code that moves the cursor up (A) or right (C).
func move(steps int, direction rune) string {
	if steps == 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%d%c", steps, direction)
}

// visible returns text as it is drawn, with nothing in it that a terminal would obey but newlines.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\t", "    "))
}

func widthOf(text string) int { return uniseg.StringWidth(visible(text)) }

// wrap cuts text into rows. The last column stays empty, since terminals differ in what filling it does.
func wrap(text string, width int) (rows []string) {
	for line := range strings.SplitSeq(text, "\n") {
		start, used := 0, 0
		for characters := uniseg.NewGraphemes(line); characters.Next(); used += characters.Width() {
			if at, _ := characters.Positions(); used+characters.Width() >= width && used > 0 {
				rows, start, used = append(rows, line[start:at]), at, 0
			}
		}
		rows = append(rows, line[start:])
	}
	return rows
}

// columns sets words out in as many columns as fit.
func columns(words []string, width int) string {
	each := 0
	for _, word := range words {
		each = max(each, widthOf(word)+2)
	}
	var rows []string
	for some := range slices.Chunk(words, max(1, width/each)) {
		var row strings.Builder
		for _, word := range some {
			row.WriteString(word + strings.Repeat(" ", each-widthOf(word)))
		}
		rows = append(rows, strings.TrimRight(row.String(), " "))
	}
	return strings.Join(rows, "\n")
}
