package board

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// Table returns the panel of rows of text, the first of which may be a header. A column whose
// cells are all numbers is aligned to the right. The rows with the given indexes have changed.
func Table(rows [][]string, hasHeader bool, changed []int) Panel {
	const fontSize, leastFontSize, padding, widestColumn = 13, 7, 8, 260
	widths, total := make([]float64, len(rows[0])), 0.0
	anchors := slices.Repeat([]scene.Anchor{scene.End}, len(widths))
	for c := range widths {
		for r, row := range rows {
			widths[c] = max(widths[c], min(scene.Font{Size: fontSize, Bold: r == 0 && hasHeader}.Width(row[c]), widestColumn)+2*padding)
			if (r > 0 || !hasHeader) && row[c] != "" && !strings.ContainsAny(string([]rune(row[c])[:1]), "0123456789-…≈") {
				anchors[c] = scene.Start
			}
		}
		total += widths[c]
	}
	return Drawing(max(total, 1), min(total, minSheetWidth), func(width float64) *scene.Scene {
		// A table that is too wide shrinks while it can be read, and then its cells are cut.
		squeeze := min(width/total, 1)
		size := max(fontSize*squeeze, leastFontSize)
		pitch := 1.75 * size
		s := &scene.Scene{Width: total * squeeze, Height: pitch * float64(len(rows))}
		for r, row := range rows {
			font, x, y := scene.Font{Size: size, Bold: r == 0 && hasHeader}, 0.0, pitch*float64(r)
			if r%2 == 1 {
				s.Add(scene.Rect{Y: y, W: s.Width, H: pitch, Style: scene.Fill(water)})
			}
			if slices.Contains(changed, r) {
				s.Add(scene.Rect{X: 1, Y: y + 1, W: s.Width - 2, H: pitch - 2, Radius: 3, Style: changedStyle()})
			}
			for c, cell := range row {
				room := (widths[c] - 2*padding) * squeeze
				at := scene.Pt(x+padding*squeeze, y+pitch/2)
				if anchors[c] == scene.End {
					at.X += room
				}
				s.Add(scene.Text{At: at, Text: font.Truncate(cell, room+0.5), Font: font, Color: scene.Ink, Anchor: anchors[c]})
				x += widths[c] * squeeze
			}
		}
		return s
	})
}
