package grid

import "github.com/sharkbook-go/sharkbook/internal/text"

// Legible reports whether the grid's picture says about as much as its text
// would. It does not if its texts would be cut, or if it is a long, thin list,
// whose cells are too small for their numbers and form no pattern.
func (g Grid) Legible() bool {
	const widestText, leastSide = 24, 10
	if b := g.Bounds; !b.Detailed() && min(b.Rows, b.Cols) < leastSide {
		return false
	}
	for v := range g.all {
		if len(v.text) > widestText && text.Width(v.text) > widestText {
			return false
		}
	}
	return true
}
