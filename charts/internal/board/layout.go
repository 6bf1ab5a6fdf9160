// Package board draws the boards of both problems, alone or side by side.
//
// No meaning rests on colour alone: fish differ by size and number, smell has
// waves, and paths have arrowheads.
package board

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Panel is a square drawing with a caption.
type Panel struct {
	Caption string
	Text    string // the same as plain text
	Alt     string
	Size    int // of the board on which paths can be drawn, or 0
	Paths   [][]sim.Pos
	Key     []KeyEntry

	side, minSide float64 // the width that suits it, and the least that reads well
	draw          func(side float64, paths [][]sim.Pos) *scene.Scene
}

// A KeyEntry explains one symbol.
type KeyEntry struct {
	Label string
	icon  func(s *scene.Scene, at scene.Point)
}

// Key returns the entries that the panels need, each once.
func Key(panels []Panel) []KeyEntry {
	var key []KeyEntry
	for _, p := range panels {
		entries := slices.Clone(p.Key)
		for i := range p.Paths {
			entries = append(entries, pathKey(i, len(p.Paths)))
		}
		for _, e := range entries {
			if !slices.ContainsFunc(key, func(other KeyEntry) bool { return other.Label == e.Label }) {
				key = append(key, e)
			}
		}
	}
	return key
}

const (
	margin   = scene.Margin
	gutter   = 16  // between panels
	minWidth = 300 // so that a heading has room
)

// A Sheet is panels in rows, between a heading and a key.
type Sheet struct {
	Title, Subtitle string
	Panels          []Panel
	Key             []KeyEntry
	// CaptionLines is the least room kept for captions, so that the frames of
	// an animation are of one size.
	CaptionLines int
}

// Draw lays the sheet out, no wider than it must be and at most width.
func (sheet Sheet) Draw(width float64) *scene.Scene {
	columns, side := sheet.arrange(width - 2*margin)
	s := &scene.Scene{Width: max(float64(columns)*(side+gutter)-gutter+2*margin, minWidth)}
	y := s.Heading(sheet.Title, sheet.Subtitle)
	if sheet.Title != "" || sheet.Subtitle != "" {
		y += 6
	}
	for row := range slices.Chunk(sheet.Panels, columns) {
		below := y + 18*float64(sheet.CaptionLines)
		for i, p := range row {
			at := scene.Pt(margin+float64(i)*(side+gutter), y)
			below = max(below, s.Paragraph(p.Caption, at, side, scene.Font{Size: 13}, scene.Ink))
		}
		for i, p := range row {
			s.Place(p.draw(side, p.Paths), scene.Pt(margin+float64(i)*(side+gutter), below+2), 1)
		}
		y = below + side + 14
	}
	s.Height = drawKey(s, sheet.Key, y)
	return s
}

// arrange returns how many panels go in a row, evenly, and how wide each is.
func (sheet Sheet) arrange(room float64) (columns int, side float64) {
	var least float64
	for _, p := range sheet.Panels {
		side, least = max(side, p.side), max(least, p.minSide)
	}
	n := len(sheet.Panels)
	fitting := max(int((room+gutter)/(least+gutter)), 1)
	rows := (n + fitting - 1) / fitting
	columns = (n + rows - 1) / rows
	return columns, math.Floor(min(side, (room+gutter)/float64(columns)-gutter))
}

// drawKey flows the entries in rows from top, and returns the sheet's height.
func drawKey(s *scene.Scene, key []KeyEntry, top float64) float64 {
	const iconWidth, rowHeight = 28, 22
	if len(key) == 0 {
		return top + 4
	}
	font := scene.Font{Size: 12}
	at := scene.Pt(margin, top+8)
	for _, e := range key {
		label := font.Truncate(e.Label, s.Width-2*margin-iconWidth)
		width := iconWidth + font.Width(label)
		if at.X > margin && at.X+width > s.Width-margin {
			at = scene.Pt(margin, at.Y+rowHeight)
		}
		e.icon(s, at.Add(11, 0))
		s.Add(scene.Text{At: at.Add(iconWidth, 0), Text: label, Font: font, Color: scene.Muted})
		at.X += width + 14
	}
	return at.Y + 22
}

// SizedAs returns the panel at the size of another, and no smaller than a
// sheet, so that a caption fits above it.
func (p Panel) SizedAs(other Panel) Panel {
	p.side, p.minSide = max(other.side, minWidth-2*margin), other.minSide
	return p
}
