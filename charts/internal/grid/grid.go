// Package grid turns a user's two-dimensional data into frames. A [Grid] is a
// compact copy of the data. It gets its shades and colours last, from a [Scale],
// so that the grids of one film can share them.
package grid

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Grid is a state as it was at one moment. It never changes: each method
// returns another, which shares the cells.
type Grid struct {
	Bounds board.Bounds
	// AsText says that whole numbers are the codes of characters.
	AsText bool

	rows    [][]uint32 // indexes into values
	values  []value
	used    sim.Pos  // the last row and column, from 0, with a value other than the last cell's
	cropped []uint32 // the indexes of the values in the part that was chosen, if one was
	edits   []edit
	added   []KeyEntry
	rest    sim.Frame // all but the tiles

	repeated int // see [Grid.Repeated]
}

// A value is what a cell holds.
type value struct {
	kind   kind
	number float64
	text   string
	tile   *sim.Tile
}

type kind uint8

const (
	textKind kind = iota
	numberKind
	trueKind
	tileKind // the user has said what it looks like
)

// An edit changes one tile, once it has its shade.
type edit struct {
	row, col int
	apply    func(*sim.Tile, i18n.Lang)
}

// A KeyEntry is one that was added to a grid's key, under a label or else a message.
type KeyEntry struct {
	Label   string
	Message i18n.Message
	Tile    sim.Tile
}

// FromFrame returns a copy of a frame.
func FromFrame(f sim.Frame) (Grid, error) {
	if err := board.Check(f); err != nil {
		return Grid{}, err
	}
	var b builder
	for _, row := range f.Tiles {
		b.startRow(len(row))
		for _, t := range row {
			b.addTile(t)
		}
	}
	bounds := board.BoundsOf(f)
	f.Tiles = nil
	return Grid{Bounds: bounds, rest: board.Clone(f)}.withCells(b), nil
}

// WithTiles returns a grid of the same shape, whose tiles a function gives.
func (g Grid) WithTiles(tile func(row, col int) sim.Tile) Grid {
	var b builder
	for r, row := range g.rows {
		b.startRow(len(row))
		for c := range row {
			b.addTile(tile(g.rest.Origin+r, g.rest.Origin+c))
		}
	}
	g.rest.Text, g.rest.Alt, g.repeated = "", "", 0
	g.rest.Key = slices.DeleteFunc(slices.Clone(g.rest.Key), hasRange)
	return g.withCells(b)
}

func (g Grid) withCells(b builder) Grid {
	g.rows, g.values = b.rows, b.values
	g.used, g.cropped = g.findUsed(), g.findCropped()
	return g
}

// WithWrapping returns the grid with [sim.Frame.Wraps] set.
func (g Grid) WithWrapping() Grid {
	g.rest.Wraps = true
	return g
}

// WithEdit returns the grid with a change to one tile. Like append, it may use
// spare capacity: branch from a [Grid.Snapshot].
func (g Grid) WithEdit(at sim.Pos, apply func(*sim.Tile, i18n.Lang)) (Grid, error) {
	if err := g.check(at); err != nil {
		return g, err
	}
	g.edits = append(g.edits, edit{at.Row - g.rest.Origin, at.Col - g.rest.Origin, apply})
	g.rest.Text, g.rest.Alt = "", ""
	return g, nil
}

// Snapshot returns a grid that can be edited apart from g.
func (g Grid) Snapshot() Grid {
	g.edits = slices.Clip(g.edits)
	return g
}

// WithPath returns the grid with one more path.
func (g Grid) WithPath(path []sim.Pos) (Grid, error) {
	for _, at := range path {
		if err := g.check(at); err != nil {
			return g, err
		}
	}
	if len(path) > 0 {
		g.rest.Paths = append(slices.Clip(g.rest.Paths), slices.Clone(path))
	}
	return g, nil
}

// WithKeyEntry returns the grid with one more entry in its key, unless it has
// one of that label.
func (g Grid) WithKeyEntry(entry KeyEntry) Grid {
	if !slices.ContainsFunc(g.added, func(e KeyEntry) bool { return e.Label == entry.Label && e.Message == entry.Message }) {
		g.added = append(slices.Clip(g.added), entry)
	}
	return g
}

func (g Grid) check(at sim.Pos) error {
	if err := g.Bounds.CheckCells(at); err != nil {
		return err
	}
	if n := len(g.rows[at.Row-g.rest.Origin]); at.Col-g.rest.Origin >= n {
		return fmt.Errorf("%v is past the end of row %d, whose length is %d", at, at.Row, n)
	}
	return nil
}

// Caption returns the caption of the frame that the grid was made from.
func (g Grid) Caption() string { return g.rest.Caption }

// Crowded reports whether the grid has the layout of [sim.Frame.Crowded].
func (g Grid) Crowded() bool { return g.rest.Crowded }

// Frame returns what the grid looks like on a scale that was made for it, for drawing: the
// rows that are out of view are empty. The caller may change the frame.
func (g Grid) Frame(scale *Scale) sim.Frame {
	crop := scale.crop(g.Bounds, g.rest)
	f := g.frame(scale, g.Bounds.Cropped(crop))
	f.Crop, f.Padded = crop, f.Padded && f.Crop == nil
	return f
}

// WholeFrame is like [Grid.Frame], but has every tile, and leaves the used corner to be found later.
func (g Grid) WholeFrame(scale *Scale) sim.Frame { return g.frame(scale, g.Bounds) }

func (g Grid) frame(scale *Scale, wanted board.Bounds) sim.Frame {
	f := board.Clone(g.rest)
	f.Tiles = make([][]sim.Tile, len(g.rows))
	for r := wanted.First.Row - f.Origin; r <= wanted.Last().Row-f.Origin; r++ {
		f.Tiles[r] = lists.Map(g.rows[r], func(i uint32) sim.Tile { return scale.tile(g.value(i)) })
	}
	for _, entry := range g.added {
		label := cmp.Or(entry.Label, scale.Lang.Text(entry.Message))
		if !slices.ContainsFunc(f.Key, func(e sim.KeyEntry) bool { return e.Label == label }) {
			f.Key = append(f.Key, sim.KeyEntry{Label: label, Tile: entry.Tile})
		}
	}
	scale.Reshade(f)
	f.Key = append(scale.key(g), f.Key...)
	for _, e := range g.edits {
		if row := f.Tiles[e.row]; len(row) > 0 {
			e.apply(&row[e.col], scale.Lang)
		}
	}
	return f
}

// value returns one of the values, as a character if the grid is text.
func (g Grid) value(i uint32) value {
	v := g.values[i]
	if g.AsText && v.kind == numberKind {
		return character(v)
	}
	return v
}

// all yields each value that some cell holds, or some cell of the part that was chosen.
func (g Grid) all(yield func(value) bool) {
	for i := range uint32(len(g.values)) {
		if _, isShown := slices.BinarySearch(g.cropped, i); (isShown || g.rest.Crop == nil) && !yield(g.value(i)) {
			return
		}
	}
}
