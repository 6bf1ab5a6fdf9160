package board

import (
	"cmp"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A KeyEntry explains one symbol.
type KeyEntry struct {
	Label string
	// Scale says that the symbol is the whole scale of shades.
	Scale  bool
	symbol func(s *scene.Scene, at scene.Point)
}

// Key returns the entries that the panels need, each once.
func Key(lang i18n.Lang, panels []Panel) []KeyEntry {
	var key []KeyEntry
	seen := map[string]bool{}
	add := func(e KeyEntry) {
		if !seen[e.Label] {
			seen[e.Label], key = true, append(key, e)
		}
	}
	for _, p := range panels {
		for _, e := range p.Key {
			add(e)
		}
		for i := range p.Paths {
			add(PathKey(lang, i, len(p.Paths)))
		}
	}
	return key
}

// TileKey returns an entry whose symbol is the most striking part of a tile. A
// tile with no more than the full shade stands for the whole scale of shades.
func TileKey(entry sim.KeyEntry) KeyEntry {
	t := entry.Tile
	scale := isPlain(&t) && t.Shade == 1 && t.Text == "" && t.Color == 0
	return KeyEntry{Label: entry.Label, Scale: scale, symbol: func(s *scene.Scene, at scene.Point) {
		switch {
		case t.Icon == sim.Shark:
			drawShark(s, at, 11)
		case t.Icon == sim.Fish:
			if t.Wall {
				s.Add(square(at, 20, scene.Fill(rock)))
			}
			drawFish(s, at, 9, hue(t.Color))
		case isPlainIcon(t.Icon):
			drawPlainIcon(s, at, 9, &t, "")
		case len(t.Arrows) > 0:
			drawArrow(s, at, 8, t.Arrows[0].Dir, scene.Blue)
		case t.Waves > 0:
			s.Add(square(at, 18, scene.Fill(waveTint)))
			drawWave(s, at, 6)
		case scale:
			for i, shade := range []float64{0.01, 0.33, 0.66, 1} {
				s.Add(scene.Rect{X: at.X - 12 + 6*float64(i), Y: at.Y - 8, W: 6.2, H: 16, Style: scene.Fill(background(&sim.Tile{Shade: shade}))})
			}
		default:
			s.Add(square(at, 18, scene.Fill(cmp.Or(background(&t), water))))
			writeCell(s, at, t.Text, 22)
		}
	}}
}

// PathKey returns the entry for path i, from 0, of so many.
func PathKey(lang i18n.Lang, i, of int) KeyEntry {
	label := lang.Text("path")
	if of > 1 {
		label = lang.Sprintf("path %d", i+1)
	}
	return KeyEntry{Label: label, symbol: func(s *scene.Scene, at scene.Point) {
		drawTrail(s, []scene.Point{at.Add(-11, 0), at.Add(11, 0)}, pathStyle(i, 3))
	}}
}

// drawKey flows the entries in rows from top, and returns the sheet's height.
func drawKey(s *scene.Scene, key []KeyEntry, top float64) float64 {
	const symbolWidth, rowHeight = 28, 22
	if len(key) == 0 {
		return top + 4
	}
	font := scene.Font{Size: 12}
	at := scene.Pt(margin, top+8)
	for _, e := range key {
		label := font.Truncate(e.Label, s.Width-2*margin-symbolWidth)
		// A long label gets room to spare, in case the reader's font is wider than ours.
		width := symbolWidth + font.Width(label) + 0.18*max(font.Width(label)-30, 0)
		if at.X > margin && at.X+width > s.Width-margin {
			at = scene.Pt(margin, at.Y+rowHeight)
		}
		e.symbol(s, at.Add(11, 0))
		s.Add(scene.Text{At: at.Add(symbolWidth, 0), Text: label, Font: font, Color: scene.Muted})
		at.X += width + 14
	}
	return at.Y + 22
}
