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
	// Packed says that the panels are variables, which are in the same order in every sheet of
	// an animation. Title is then the calls in progress.
	Packed bool
}

// A drawnSheet is the picture of a sheet, and that of its first panel.
type drawnSheet struct {
	*scene.Scene
	first   *scene.Scene
	firstAt scene.Point
}

// A page is a sheet that is being drawn, from the top.
type page struct {
	*scene.Scene
	columns int
	width   float64 // of a column
	y       float64
}

// begin draws the heading of a picture that is no wider than it must be, and at most maxWidth.
func (sheet Sheet) begin(maxWidth float64) page {
	columns, width := sheet.arrange(maxWidth - 2*margin)
	s := &scene.Scene{Width: max(float64(columns)*(width+gutter)-gutter+2*margin, minSheetWidth)}
	y := s.Heading(sheet.Title, sheet.Subtitle)
	if sheet.Title != "" {
		y += 6
	}
	return page{s, columns, width, y}
}

func (p page) left(column int) float64 { return margin + float64(column)*(p.width+gutter) }

// writeCaptions writes those of a row, in at least so many lines, and returns the y below them.
func (p page) writeCaptions(row []Panel, lines int) float64 {
	below, width := p.y+18*float64(lines), p.width
	if p.columns == 1 { // The panel may be a narrow grid.
		width = p.Width - 2*margin
	}
	for i, panel := range row {
		below = max(below, p.Paragraph(panel.Caption, scene.Pt(p.left(i), p.y), width, scene.Font{Size: 13}, scene.Ink))
	}
	return below
}

// top returns the y of the first panels.
func (sheet Sheet) top(maxWidth float64) float64 {
	p := sheet.begin(maxWidth)
	return p.writeCaptions(sheet.Panels[:p.columns], sheet.CaptionLines)
}

// draw lays the sheet out, with its first panels no higher than top. If wide is not nil, it is
// the same sheet drawn wider, whose one panel is only to shrink.
func (sheet Sheet) draw(maxWidth, top float64, wide *drawnSheet) drawnSheet {
	p := sheet.begin(maxWidth)
	s := drawnSheet{Scene: p.Scene}
	for row := range slices.Chunk(sheet.Panels, p.columns) {
		below, height := max(p.writeCaptions(row, sheet.CaptionLines), top), 0.0
		for i, panel := range row {
			at := scene.Pt(p.left(i), below+2)
			if wide != nil {
				scale := min(p.width/wide.first.Width, 1)
				s.Add(scene.Copy{Part: wide.first, Original: wide.firstAt, At: at, Scale: scale})
				height = scale * wide.first.Height
				continue
			}
			drawn := panel.draw(min(p.width, maxStretch*panel.width), panel.Paths)
			s.Place(drawn, at, 1)
			if height = max(height, drawn.Height); s.first == nil {
				s.first, s.firstAt = drawn, at
			}
		}
		p.y = below + height + 14
	}
	sheet.finish(s.Scene, p.y)
	return s
}

// finish draws what goes under the panels, from a y.
func (sheet Sheet) finish(s *scene.Scene, top float64) {
	s.Height = drawKey(s, sheet.Key, top)
	if note := sheet.notes(); sheet.Footer != "" || note != "" {
		y := s.Paragraph(sheet.Footer, scene.Pt(margin, s.Height-6), s.Width-2*margin, scene.Font{Size: 14}, scene.Ink)
		const spare = 0.88 // in case the reader's font is wider than ours
		s.Height = s.Paragraph(note, scene.Pt(margin, y), spare*(s.Width-2*margin), scene.Font{Size: 12}, scene.Muted) + 10
	}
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

// reflows reports whether the panels have another layout on a narrow screen. One
// grid by itself only shrinks.
func (sheet Sheet) reflows() bool {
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
