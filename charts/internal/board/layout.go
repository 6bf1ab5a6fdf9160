// Package board draws frames, alone or side by side, with the icons of
// package sim. Its files named sharks_*.go draw the diagrams of the built-in problems.
//
// No meaning rests on colour alone: fish differ by size and number, traces have
// waves, marks differ in shape, and paths have arrowheads.
package board

import (
	"math"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Panel is a drawing with a caption, which can be drawn at any width.
type Panel struct {
	Caption string
	Text    string // the same as plain text
	Alt     string
	Note    string // goes under the sheet's key
	Bounds  Bounds // of the grid on which paths can be drawn; zero if there is none
	Paths   [][]sim.Pos
	Key     []KeyEntry

	width, minWidth float64 // the width that suits it, and the least that reads well
	draw            func(width float64, paths [][]sim.Pos) *scene.Scene
}

// Drawing returns the panel of something that is not a grid, such as a chart.
func Drawing(width, minWidth float64, draw func(width float64) *scene.Scene) Panel {
	return Panel{width: width, minWidth: minWidth, draw: func(width float64, _ [][]sim.Pos) *scene.Scene { return draw(width) }}
}

const (
	margin        = scene.Margin
	gutter        = 16  // between panels
	minSheetWidth = 300 // so that a heading has room
	maxStretch    = 1.5 // of a panel beside wider ones
)

// A Sheet is panels in rows, between a heading and a key.
type Sheet struct {
	Title  string
	Panels []Panel
	Key    []KeyEntry
	// CaptionLines is the least room kept for captions, so that the frames of
	// an animation are of one size.
	CaptionLines int
	// Subtitle goes under the title. Footer and Note go under the key.
	Subtitle, Footer, Note string
}

// Draw lays the sheet out, no wider than it must be and at most maxWidth.
func (sheet Sheet) Draw(maxWidth float64) *scene.Scene {
	columns, width := sheet.arrange(maxWidth - 2*margin)
	s := &scene.Scene{Width: max(float64(columns)*(width+gutter)-gutter+2*margin, minSheetWidth)}
	y := s.Heading(sheet.Title, sheet.Subtitle)
	if sheet.Title != "" {
		y += 6
	}
	captionWidth := width
	if columns == 1 && width < 136 { // a narrow grid
		captionWidth = s.Width - 2*margin
	}
	for row := range slices.Chunk(sheet.Panels, columns) {
		below, height := y+18*float64(sheet.CaptionLines), 0.0
		for i, p := range row {
			at := scene.Pt(margin+float64(i)*(width+gutter), y)
			below = max(below, s.Paragraph(p.Caption, at, captionWidth, scene.Font{Size: 13}, scene.Ink))
		}
		for i, p := range row {
			drawn := p.draw(min(width, maxStretch*p.width), p.Paths)
			s.Place(drawn, scene.Pt(margin+float64(i)*(width+gutter), below+2), 1)
			height = max(height, drawn.Height)
		}
		y = below + height + 14
	}
	s.Height = drawKey(s, sheet.Key, y)
	if note := sheet.notes(); sheet.Footer != "" || note != "" {
		y = s.Paragraph(sheet.Footer, scene.Pt(margin, s.Height-6), s.Width-2*margin, scene.Font{Size: 14}, scene.Ink)
		s.Height = s.Paragraph(note, scene.Pt(margin, y), s.Width-2*margin, scene.Font{Size: 12}, scene.Muted) + 10
	}
	return s
}

// notes returns the notes of the panels and of the sheet, each once, on a line of its own.
func (sheet Sheet) notes() string {
	var notes []string
	for _, note := range append(lists.Map(sheet.Panels, func(p Panel) string { return p.Note }), sheet.Note) {
		if note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return strings.Join(notes, "\n")
}

// Reflows reports whether the sheet has another layout on a narrow screen. One
// grid by itself only shrinks.
func (sheet Sheet) Reflows() bool {
	return len(sheet.Panels) > 1 || sheet.Panels[0].Bounds.Cells() == 0
}

// arrange returns how many panels go in a row, evenly, and how wide each is.
func (sheet Sheet) arrange(room float64) (columns int, width float64) {
	var least float64
	for _, p := range sheet.Panels {
		width, least = max(width, p.width), max(least, p.minWidth)
	}
	n := len(sheet.Panels)
	fitting := max(int((room+gutter)/(least+gutter)), 1)
	rows := (n + fitting - 1) / fitting
	columns = (n + rows - 1) / rows
	return columns, math.Floor(min(width, (room+gutter)/float64(columns)-gutter))
}

// SizedAs returns the panel at the size of another, and no smaller than a
// sheet, so that a caption fits above it.
func (p Panel) SizedAs(other Panel) Panel {
	p.width, p.minWidth = max(other.width, minSheetWidth-2*margin), other.minWidth
	return p
}

// Widen gives each grid the width of the widest one that has the same bounds,
// so that it keeps its size through a film while its numbers grow longer.
func Widen(panels []*Panel) {
	widest := map[Bounds]float64{}
	for _, p := range panels {
		widest[p.Bounds] = max(widest[p.Bounds], p.width)
	}
	for _, p := range panels {
		if p.Bounds.Cells() > 0 {
			p.width = widest[p.Bounds]
		}
	}
}
