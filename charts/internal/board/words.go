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
	b := BoundsOf(f)
	if b.longerSide() > maxPrintedSide {
		return tooLargeToPrint(lang, b)
	}
	rows := make([][]string, len(f.Tiles))
	for at, t := range tiles(f) {
		rows[at.Row-f.Origin] = append(rows[at.Row-f.Origin], tileText(t))
	}
	lines := []string{text.Grid(rows, " ", func(int) bool { return true })}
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

// tileText returns a tile as one word, such as "7↖", or "S" for a shark.
func tileText(t *sim.Tile) string {
	word := text.Printable(t.Text)
	switch {
	case t.Icon == sim.Shark:
		word = "S" + word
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
	b := BoundsOf(f)
	sentences := []string{lang.Sprintf("A %d by %d grid.", b.Rows, b.Cols)}
	if len(f.Key) > 0 {
		labels := lists.Join(f.Key, "; ", func(e sim.KeyEntry) string { return e.Label })
		sentences = append(sentences, lang.Sprintf("Its key has: %s.", labels))
	}
	for r := 0; r < b.Rows && b.Cells() <= maxSpelledCells; r++ {
		words := lists.Of(len(f.Tiles[r]), func(c int) string { return tileText(&f.Tiles[r][c]) })
		sentences = append(sentences, lang.Sprintf("Row %d: %s;", f.Origin+r, strings.Join(words, " ")))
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
