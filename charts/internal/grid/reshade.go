package grid

import (
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/sim"
)

// A frame that a Frame method returns is shaded already, by its own numbers. Its key
// has their range, from which this file puts it on the scale of a film or a row.

func hasRange(e sim.KeyEntry) bool { return e.Range != nil }

// Include widens the scale to the range that a frame's key gives, if it gives one.
func (s *Scale) Include(f sim.Frame) {
	if i := slices.IndexFunc(f.Key, hasRange); i >= 0 {
		ends := []value{floatValue(f.Key[i].Range.Low), floatValue(f.Key[i].Range.High)}
		roundComputed(ends, false)
		s.widen(ends[0])
		s.widen(ends[1])
	}
}

// Reshade changes the shades and the key of a frame from its own range to the scale's.
func (s *Scale) Reshade(f sim.Frame) {
	i := slices.IndexFunc(f.Key, hasRange)
	if i < 0 || s.low.kind != numberKind {
		return
	}
	own, shared := *f.Key[i].Range, s.rangeKey()[0]
	if own == *shared.Range {
		return
	}
	f.Key[i] = shared
	for _, row := range f.Tiles {
		for c, t := range row {
			if isOnScale(t) {
				row[c].Shade = s.shade((1-t.Shade)*own.Low + t.Shade*own.High)
			}
		}
	}
}

// isOnScale reports whether a tile's shade stands for a number. The least number has
// no shade, and is told from an empty cell by its text.
func isOnScale(t sim.Tile) bool {
	if t.Color != 0 || t.Wall {
		return false
	}
	_, err := strconv.ParseFloat(t.Text, 64)
	return t.Shade > 0 || err == nil && t.Text != "NaN"
}
