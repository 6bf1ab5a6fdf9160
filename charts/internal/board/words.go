package board

import (
	"cmp"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// maxPrintedSide is the most rows or columns that are printed as text.
const maxPrintedSide = 100

// Infinity is the text of a cell that holds a stand-in for it, such as math.MaxInt.
const Infinity = "∞"

func tooLargeToPrint(lang i18n.Lang, b Bounds) string {
	return lang.Sprintf("(a %d by %d grid, too large to print)", b.Rows, b.Cols)
}

// frameText returns a frame as aligned text, with a line for each mark.
func frameText(lang i18n.Lang, f sim.Frame) string {
	b := shownOf(f)
	if b.LongerSide() > maxPrintedSide {
		return tooLargeToPrint(lang, b)
	}
	lines := []string{text.Grid(wordsOf(f), " ", func(int) bool { return true })}
	for _, entry := range f.Key {
		if strings.HasSuffix(entry.Tile.Text, Infinity) {
			lines = append(lines, text.Printable(entry.Label))
		}
	}
	for _, m := range new(Painter).marks(f) {
		lines = append(lines, text.Printable(m.label)+": "+text.List(m.cells).In(lang))
	}
	return strings.Join(lines, "\n")
}

// wordsOf returns the rows that are drawn, with a word for each tile.
func wordsOf(f sim.Frame) [][]string {
	b := shownOf(f)
	rows := make([][]string, b.Rows)
	for at, t := range tiles(f) {
		rows[at.Row-b.First.Row] = append(rows[at.Row-b.First.Row], tileText(t))
	}
	return rows
}

// cropNote says that only a part of a frame is drawn, if that is so.
func cropNote(lang i18n.Lang, f sim.Frame) string {
	switch whole, shown := BoundsOf(f), shownOf(f); {
	case shown == whole:
		return ""
	case f.Padded:
		return lang.Sprintf("The used corner of a %d by %d grid.", whole.Rows, whole.Cols)
	default:
		return lang.Sprintf("Cells %v to %v of a %d by %d grid.", shown.First, shown.Last(), whole.Rows, whole.Cols)
	}
}

// tileText returns a tile as one word, such as "7↖", or "S" for a shark.
func tileText(t *sim.Tile) string {
	word := text.Printable(t.Text)
	switch {
	case t.Icon == sim.Shark:
		word = "S" + word
	case isPlainIcon(t.Icon):
		word = plainIcons[t.Icon].letter + word
	case word != "":
	case t.Icon == sim.Fish:
		word = "F"
	case t.Wall || strength(t) > 0:
		word = "#"
	}
	for _, a := range t.Arrows {
		if word += a.Dir.Arrow(); isCounted(a) {
			word += number.Rounded(a.Count)
		}
	}
	if t.Waves > 0 {
		word += "~"
	}
	return cmp.Or(word, ".")
}

// frameAlt describes a frame: its size, its key, where the sharks and the
// marks are, and every cell of a small one.
func frameAlt(lang i18n.Lang, f sim.Frame) string {
	const maxSpelledCells, maxMarks = 64, 12
	b := shownOf(f)
	sentences := []string{lang.Sprintf("A %d by %d grid.", b.Rows, b.Cols)}
	if len(f.Key) > 0 {
		labels := lists.Join(f.Key, "; ", func(e sim.KeyEntry) string { return e.Label })
		sentences = append(sentences, lang.Sprintf("Its key has: %s.", labels))
	}
	if b.Cells() <= maxSpelledCells {
		for r, words := range wordsOf(f) {
			sentences = append(sentences, lang.Sprintf("Row %d: %s;", b.First.Row+r, strings.Join(words, " ")))
		}
	}
	var sharks []sim.Pos
	for at, t := range tiles(f) {
		if t.Icon == sim.Shark {
			sharks = append(sharks, at)
		}
	}
	if sharks != nil {
		sentences = append(sentences, lang.Sprintf("The shark is at %s.", text.List(sharks)))
	}
	marks := new(Painter).marks(f)
	for _, m := range marks[:min(len(marks), maxMarks)] {
		sentences = append(sentences, lang.Sprintf("Marked %s: %s.", m.label, text.List(m.cells)))
	}
	return strings.Join(sentences, " ")
}
