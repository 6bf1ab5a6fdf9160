package grid

import (
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Scale gives numbers their shades, texts their colours, and large arrays their used corner.
type Scale struct {
	Lang      i18n.Lang // of its key
	low, high value     // of the numbers on the scale; of textKind if there is none
	sentinels sentinels
	colors    map[string]sim.Color // by text
	others    sim.Color            // of the texts that have none of their own
	corners
}

// NewScale returns one scale for all the grids.
func NewScale(lang i18n.Lang, grids ...Grid) *Scale {
	values := func(k kind) iter.Seq[value] {
		return func(yield func(value) bool) {
			for _, g := range grids {
				for v := range g.all {
					if v.kind == k && !yield(v) {
						return
					}
				}
			}
		}
	}
	s := &Scale{Lang: lang, sentinels: findSentinels(values(numberKind)), corners: corners{}}
	for v := range values(numberKind) {
		if !s.sentinels.has(v.number) {
			s.widen(v)
		}
	}
	for _, g := range grids {
		s.Include(g.rest)
		s.include(g)
	}
	s.chooseColors(values(textKind), slices.ContainsFunc(grids, func(g Grid) bool { return !s.shown(g).Detailed() }))
	return s
}

// widen makes the scale reach a number.
func (s *Scale) widen(v value) {
	if s.low.kind != numberKind || v.number < s.low.number {
		s.low = v
	}
	if s.high.kind != numberKind || v.number > s.high.number {
		s.high = v
	}
}

// wall is the text of a cell that is drawn as an obstacle.
const wall = "#"

// isBackground reports whether a text is one of the usual ways to write an empty cell.
func isBackground(text string) bool {
	return text == "." || text == "0" || strings.TrimSpace(text) == "" || isComposite(text) && zeroComposite().MatchString(text)
}

// isComposite reports whether a text is that of a struct or a list.
func isComposite(text string) bool {
	return strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") || board.IsList(text)
}

// zeroComposite matches what fmt prints of a struct or an array whose parts are all zero.
var zeroComposite = text.LazyRegexp(`^(?:[\[\]{} 0]|false|<nil>|map)*$`)

// chooseColors gives each text a colour if they are few. If they are many it
// colours them only where it must, since a cell is too small to write in.
func (s *Scale) chooseColors(texts iter.Seq[value], must bool) {
	palette := []sim.Color{sim.Blue, sim.Red, sim.Green, sim.Purple, sim.Yellow}
	distinct := map[string]bool{}
	for v := range texts {
		if v.text != wall && !isBackground(v.text) {
			distinct[v.text] = true
		}
	}
	if len(distinct) > len(palette) {
		if !must {
			return
		}
		s.others = sim.Gray
	}
	s.colors = map[string]sim.Color{}
	for i, text := range slices.Sorted(maps.Keys(distinct))[:min(len(distinct), len(palette))] {
		s.colors[text] = palette[i]
	}
}

func trueTile() sim.Tile { return sim.Tile{Color: sim.Blue, Shade: 0.8} }

func offScaleTile(text string) sim.Tile { return sim.Tile{Text: text, Color: sim.Gray, Shade: 0.3} }

func (s *Scale) tile(v value) sim.Tile {
	switch {
	case v.kind == tileKind:
		return board.CloneTile(*v.tile)
	case v.kind == trueKind:
		return trueTile()
	case v.kind == numberKind && s.sentinels.has(v.number):
		return offScaleTile(s.sentinels.spell(v))
	case v.kind == numberKind:
		return sim.Tile{Text: v.text, Shade: s.shade(v.number)}
	case v.text == wall:
		return sim.Tile{Text: v.text, Wall: true}
	case isBackground(v.text):
		return sim.Tile{Text: v.text}
	}
	color, ok := s.colors[v.text]
	if !ok {
		color = s.others
	}
	if color == 0 && isComposite(v.text) { // so that it stands out from the empty ones
		return sim.Tile{Text: v.text, Color: sim.Blue, Shade: 0.3}
	}
	return sim.Tile{Text: v.text, Color: color}
}

func (s *Scale) shade(n float64) float64 {
	// Halved, the widest range of float64 does not overflow.
	if low, high := s.low.number/2, s.high.number/2; low < high {
		return (n/2 - low) / (high - low)
	}
	return 0.5 * math.Min(math.Abs(n), 1)
}

// key explains the shades and the colours of one of the scale's grids. A text
// that is written in its cell needs no entry.
func (s *Scale) key(g Grid) []sim.KeyEntry {
	var scale []sim.KeyEntry
	entries, detailed := map[string]sim.Tile{}, s.shown(g).Detailed()
	for v := range g.all {
		switch {
		case v.kind == trueKind:
			entries["true"] = trueTile()
		case v.kind == numberKind && s.sentinels.has(v.number):
			if symbol := s.sentinels.spell(v); symbol != v.text && !math.IsInf(v.number, 0) {
				entries[symbol+" = "+v.text] = offScaleTile(symbol)
			} else {
				entries[s.Lang.Text("off the scale")] = offScaleTile("")
			}
		case v.kind == numberKind && scale == nil:
			scale = s.rangeKey()
		case v.kind == textKind && !detailed && !isBackground(v.text):
			t, label := s.tile(v), v.text
			if t.Text = ""; t.Color == sim.Gray {
				label = s.Lang.Text("other")
			}
			entries[label] = t
		}
	}
	for _, label := range slices.Sorted(maps.Keys(entries)) {
		scale = append(scale, sim.KeyEntry{Label: label, Tile: entries[label]})
	}
	return scale
}

func (s *Scale) rangeKey() []sim.KeyEntry {
	entry := sim.KeyEntry{Label: s.Lang.Sprintf("%s to %s", s.low.text, s.high.text), Tile: sim.Tile{Shade: 1}}
	if s.low.number == s.high.number {
		entry = sim.KeyEntry{Label: s.low.text, Tile: sim.Tile{Shade: s.shade(s.low.number)}}
	}
	entry.Range = &sim.Range{Low: s.low.number, High: s.high.number}
	return []sim.KeyEntry{entry}
}
