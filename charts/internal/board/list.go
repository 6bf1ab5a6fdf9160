package board

import (
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// IsList reports whether the text of a cell is a list, as fmt prints one.
func IsList(text string) bool {
	return len(text) > 2 && text[0] == '[' && text[len(text)-1] == ']' && strings.TrimSpace(text[1:len(text)-1]) != ""
}

// itemsOf returns the items of a list, or else the whole text.
func itemsOf(text string) (items []string) {
	if !IsList(text) {
		return []string{text}
	}
	depth := 0
	text = strings.ToValidUTF8(text[1:len(text)-1], "\uFFFD")
	start := 0
	for i, r := range text + " " {
		switch {
		case strings.ContainsRune("[{(", r):
			depth++
		case strings.ContainsRune("]})", r):
			depth--
		case r == ' ' && (depth <= 0 || i == len(text)):
			if i > start {
				items = append(items, text[start:i])
			}
			start = i + 1
		}
	}
	return items
}

// fitList lays items out in a square, in the largest font in which they fit. If even the least
// has no room for them all, the last line counts the rest.
func fitList(items []string, side float64, font, least scene.Font) (lines []string, _ scene.Font) {
	for ; ; font.Size = max(0.9*font.Size, least.Size) {
		most, cut := max(int(side/(1.1*font.Size)), 1), false
		var firsts []int // the index of each line's first item
		lines = nil
		for i := 0; i < len(items) && len(lines) <= most; i++ {
			if last := len(lines) - 1; last >= 0 && font.Width(lines[last]+" "+items[i]) <= side {
				lines[last] += " " + items[i]
				continue
			}
			line := font.Truncate(items[i], side)
			lines, firsts, cut = append(lines, line), append(firsts, i), cut || line != items[i]
		}
		switch fits := len(lines) <= most; {
		case font.Size > least.Size && (cut || !fits):
		case fits:
			return lines, font
		default:
			return append(lines[:most-1], "+"+strconv.Itoa(len(items)-firsts[most-1])), font
		}
	}
}
