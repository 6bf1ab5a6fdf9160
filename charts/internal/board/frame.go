package board

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// MaxCells is the size of the largest grid, counting its longest row for each.
const MaxCells = 4_200_000

// Check returns an error unless a frame can be drawn.
func Check(f sim.Frame) error {
	b := BoundsOf(f)
	if err := b.Check(); err != nil {
		return err
	}
	if f.Crop != nil {
		if err := b.CheckArea(*f.Crop); err != nil {
			return fmt.Errorf("in Crop, %w", err)
		}
	}
	for _, path := range f.Paths {
		if err := b.CheckCells(path...); err != nil {
			return fmt.Errorf("in a path, %w", err)
		}
	}
	return nil
}

// Check returns an error if the bounds are too small or too large to draw.
func (b Bounds) Check() error {
	switch {
	case b.Rows == 0 || b.Cols == 0:
		return fmt.Errorf("the grid is %d by %d, so it has no cell to draw", b.Rows, b.Cols)
	case b.Rows > MaxCells/b.Cols:
		return fmt.Errorf("the grid is %d by %d, and the limit is %d cells; draw a part of it", b.Rows, b.Cols, MaxCells)
	}
	return nil
}

// CheckCells returns an error if a position is not one of the cells.
func (b Bounds) CheckCells(cells ...sim.Pos) error {
	for _, at := range cells {
		if !b.Holds(at) {
			return fmt.Errorf("%v is off the %d by %d board, whose cells count from %d", at, b.Rows, b.Cols, b.First.Row)
		}
	}
	return nil
}

// CheckArea returns an error unless an area is some of the cells.
func (b Bounds) CheckArea(a sim.Area) error {
	if a.Last.Row < a.First.Row || a.Last.Col < a.First.Col {
		return fmt.Errorf("got %v to %v, want the top left cell and then the bottom right one", a.First, a.Last)
	}
	return b.CheckCells(a.First, a.Last)
}

// Clone returns a copy of a frame that shares no memory with it.
func Clone(f sim.Frame) sim.Frame {
	f.Tiles, f.Paths, f.Key = slices.Clone(f.Tiles), slices.Clone(f.Paths), slices.Clone(f.Key)
	for r, row := range f.Tiles {
		f.Tiles[r] = lists.Map(row, CloneTile)
	}
	if f.Crop != nil {
		f.Crop = new(*f.Crop)
	}
	for i := range f.Paths {
		f.Paths[i] = slices.Clone(f.Paths[i])
	}
	for i, e := range f.Key {
		if e.Range != nil {
			f.Key[i].Range = new(*e.Range)
		}
	}
	return f
}

// CloneTile returns a copy of a tile that shares no memory with it.
func CloneTile(t sim.Tile) sim.Tile {
	t.Arrows = slices.Clone(t.Arrows)
	for i, a := range t.Arrows {
		if a.Count != nil {
			t.Arrows[i].Count = new(big.Int).Set(a.Count)
		}
	}
	return t
}

// tiles yields the tiles of a frame that are drawn, in reading order.
func tiles(f sim.Frame) func(yield func(sim.Pos, *sim.Tile) bool) {
	return func(yield func(sim.Pos, *sim.Tile) bool) {
		b := shownOf(f)
		for r := b.First.Row; r <= b.Last().Row; r++ {
			row := f.Tiles[r-f.Origin]
			for c := b.First.Col; c < min(b.First.Col+b.Cols, f.Origin+len(row)); c++ {
				if !yield(sim.At(r, c), &row[c-f.Origin]) {
					return
				}
			}
		}
	}
}

// tileAt returns a tile of a frame, or nil where a short row has none.
func tileAt(f sim.Frame, at sim.Pos) *sim.Tile {
	if row := f.Tiles[at.Row-f.Origin]; at.Col-f.Origin < len(row) {
		return &row[at.Col-f.Origin]
	}
	return nil
}

// A Painter makes panels of frames. Those of one painter draw a mark in the
// same way, and share the shapes of equal cells. The zero value is ready for use.
type Painter struct {
	Lang       i18n.Lang
	markStyles map[string]int // by label
	stamps     map[look]*scene.Stamp
}

// Panel returns the panel of a frame that passes [Check], with its text and
// its description.
func (p *Painter) Panel(f sim.Frame) Panel {
	panel := p.Picture(f)
	panel.Paths = nil
	if panel.Text = f.Text; f.Text == "" {
		panel.Text = frameText(p.Lang, f)
	}
	if panel.Alt = f.Alt; f.Alt == "" {
		panel.Alt = frameAlt(p.Lang, f)
	}
	for _, path := range f.Paths {
		panel = panel.WithPath(p.Lang, path)
	}
	if panel.Note != "" {
		panel.Text, panel.Alt = panel.Text+"\n"+panel.Note, panel.Alt+" "+panel.Note
	}
	return panel
}

// Picture is like Panel, but leaves out the words, which take time to make.
func (p *Painter) Picture(f sim.Frame) Panel {
	panel := gridPanel(shownOf(f))
	panel.Caption, panel.Paths, panel.Note = f.Caption, f.Paths, cropNote(p.Lang, f)
	marks, edges := p.marks(f), edgesOf(f)
	panel.Key = append(lists.Map(f.Key, TileKey), marksKey(marks)...)

	var draw func(canvas, [][]sim.Pos)
	if bounds := panel.Bounds; bounds.Detailed() {
		f = Clone(f) // its owner may go on changing it
		panel.widenFor(f)
		draw = func(g canvas, paths [][]sim.Pos) { p.drawTiles(g, f, paths) }
	} else {
		draw = patchesOf(f, bounds)
	}
	return panel.drawnBy(func(g canvas, paths [][]sim.Pos) {
		g.edges = edges
		draw(g, paths)
		p.drawMarks(g, marks)
	})
}

// gridPanel returns a panel of the size that suits a grid, still to be drawn.
func gridPanel(b Bounds) Panel {
	n, narrowing := float64(b.LongerSide()), float64(b.Cols)/float64(b.LongerSide())
	p := Panel{Bounds: b, width: min(62*n+12, max(32*n, 390), maxSide), minWidth: max(27*float64(b.Cols), 150)}
	if narrowing < 1 {
		p.width = max((p.width-b.edge())*narrowing+b.edge(), 60)
	}
	return p
}

// drawnBy returns the panel with a function that fills in its grid.
func (p Panel) drawnBy(draw func(g canvas, paths [][]sim.Pos)) Panel {
	bounds := p.Bounds
	p.draw = func(width float64, paths [][]sim.Pos) *scene.Scene {
		g := newCanvas(bounds, width)
		draw(g, paths)
		return g.Scene
	}
	return p
}

// widenFor makes room for the long texts or the crowded cells of a frame.
func (p *Panel) widenFor(f sim.Frame) {
	const manyArrows, letterWidth, widestCell = 100, 7, 110
	cols, longest, arrows := float64(p.Bounds.Cols), 0, new(big.Int)
	for _, t := range tiles(f) {
		if t.Icon == 0 && len(t.Text)+2 > longest {
			for _, item := range itemsOf(t.Text) {
				longest = max(longest, text.Width(item)+2*strings.Count(item, "{"))
			}
		}
		for _, a := range t.Arrows {
			arrows.Add(arrows, countOf(a))
		}
	}
	switch {
	case !f.Crowded:
		cell := float64(min(letterWidth*longest+8, widestCell))
		p.width = max(p.width, min(cell*cols+12, maxSide))
	case arrows.Cmp(big.NewInt(manyArrows)) > 0:
		p.width, p.minWidth = 124*cols, max(38*cols, 156)
	default:
		p.width, p.minWidth = 76*cols, max(38*cols, 156)
	}
}

// patchesOf returns the drawing of a large frame, in which a cell is a patch of
// colour. It does not hold on to the tiles, which take far more memory.
func patchesOf(f sim.Frame, b Bounds) func(canvas, [][]sim.Pos) {
	const maxSharks = 100 // any more are patches too
	var sharks []sim.Pos
	pixels := b.bitmap(func(at sim.Pos) scene.Color {
		switch t := tileAt(f, at); {
		case t == nil:
			return scene.Paper.Fade(0.5)
		case t.Icon != sim.Shark:
			return patch(t)
		case len(sharks) == maxSharks:
			return sharkColor
		}
		sharks = append(sharks, at)
		return 0
	})
	return func(g canvas, paths [][]sim.Pos) {
		g.cover(pixels)
		g.trails(paths)
		for _, at := range sharks {
			g.shark(at, "")
		}
	}
}
