package charts

import (
	"cmp"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/film"
	"github.com/sharkbook-go/sharkbook/charts/internal/grid"
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// The icons that [GridPicture.Icon] draws.
const (
	Shark    = sim.Shark
	Fish     = sim.Fish
	Circle   = sim.Circle
	Square   = sim.Square
	Triangle = sim.Triangle
	Star     = sim.Star
	Flag     = sim.Flag
	Person   = sim.Person
)

// A GridPicture is a picture of a two-dimensional state, made by [Grid]. Each
// setter changes one thing and returns the same picture. One that names a cell
// takes the data's own indexes.
type GridPicture struct {
	grid     grid.Grid
	settings film.Settings
}

// Grid draws a copy of two-dimensional data: slices or arrays of rows, such as a
// [][]int or a [4][4]Fish, or a []string with a character to a cell.
//
// Numbers are shaded by value, except for a -1 or an "infinity" such as
// math.MaxInt. A true is a filled cell. Bytes are text if all are printable. Any
// other value is what fmt prints, so a String method decides; for more than
// text, see [GridPicture.TileFunc].
//
// Of an array that is far larger than the board in it, only the used corner is
// drawn. [GridPicture.Crop] chooses another part.
//
// Grid also takes a [sim.Frame] or a [sim.Framer], such as a board, which keeps
// its own numbering of rows and columns.
func Grid(data any) *GridPicture {
	if frame, ok := frameOf(data); ok {
		return &GridPicture{grid: must[grid.Grid]("Grid")(grid.FromFrame(frame))}
	}
	return &GridPicture{grid: must[grid.Grid]("Grid")(grid.Read(data))}
}

// In sets the language of the grid's own words, as [Figure.In] does.
func (g *GridPicture) In(lang string) *GridPicture {
	g.settings.Lang = language("Grid.In", lang)
	return g
}

// Title sets the title, which is the caption in a row or a film.
func (g *GridPicture) Title(text string) *GridPicture {
	g.settings.Title = i18n.Verbatim(text)
	return g
}

// Alt replaces the description given to those who cannot see the grid.
func (g *GridPicture) Alt(text string) *GridPicture {
	g.settings.Alt = text
	return g
}

// AsText draws whole numbers as the characters whose codes they are, and 0 as a
// blank. A [][]rune needs it, since to Go it is a [][]int32.
func (g *GridPicture) AsText() *GridPicture {
	g.grid.AsText = true
	return g
}

// AsNumbers draws bytes as numbers, even if all are printable.
func (g *GridPicture) AsNumbers() *GridPicture {
	g.grid.AsText = false
	return g
}

// Crop draws only the cells from a top left one to a bottom right one, which keep their indexes.
func (g *GridPicture) Crop(top, left, bottom, right int) *GridPicture {
	g.grid = must[grid.Grid]("Grid.Crop")(g.grid.WithCrop(sim.Area{First: sim.At(top, left), Last: sim.At(bottom, right)}))
	return g
}

// TileFunc replaces what each cell shows with what a function returns for it.
// It calls the function at once.
func (g *GridPicture) TileFunc(tile func(row, col int) sim.Tile) *GridPicture {
	if tile == nil {
		plot.Refuse("Grid.TileFunc", "the function is nil")
	}
	g.grid = g.grid.WithTiles(tile)
	return g
}

// Mark outlines a cell. Cells with one label get one outline, which the key explains.
func (g *GridPicture) Mark(row, col int, label string) *GridPicture {
	return g.edit("Grid.Mark", row, col, func(t *sim.Tile, lang i18n.Lang) {
		label := cmp.Or(label, lang.Text("marked"))
		if t.Mark == "" || t.Mark == label {
			t.Mark = label
		} else {
			t.Mark += ", " + label
		}
	})
}

// Label replaces the text of a cell.
func (g *GridPicture) Label(row, col int, text string) *GridPicture {
	return g.edit("Grid.Label", row, col, func(t *sim.Tile, _ i18n.Lang) { t.Text = text })
}

// Color replaces the shade of a cell with a colour, or colours its icon.
func (g *GridPicture) Color(row, col int, color sim.Color) *GridPicture {
	return g.edit("Grid.Color", row, col, func(t *sim.Tile, _ i18n.Lang) { t.Color, t.Shade, t.Wall = color, 0, false })
}

// Icon draws an icon such as [Shark] or [Star] in a cell, with the cell's text on it.
func (g *GridPicture) Icon(row, col int, icon sim.Icon) *GridPicture {
	label := board.IconName(icon)
	if label == "" {
		plot.Refuse("Grid.Icon", "got %d, want charts.Shark, Fish, Circle, Square, Triangle, Star, Flag or Person", icon)
	}
	g.edit("Grid.Icon", row, col, func(t *sim.Tile, _ i18n.Lang) { t.Icon = icon })
	g.grid = g.grid.WithKeyEntry(grid.KeyEntry{Message: label, Tile: sim.Tile{Icon: icon}})
	return g
}

// Arrow draws an arrow in a cell. A cell can have several.
func (g *GridPicture) Arrow(row, col int, d sim.Direction) *GridPicture {
	if d < sim.Left || d > sim.DownLeft {
		plot.Refuse("Grid.Arrow", "got %d, want a direction such as sim.Up, from 1 to 8", d)
	}
	return g.edit("Grid.Arrow", row, col, func(t *sim.Tile, _ i18n.Lang) { t.Arrows = append(slices.Clip(t.Arrows), sim.Arrow{Dir: d}) })
}

func (g *GridPicture) edit(function string, row, col int, apply func(*sim.Tile, i18n.Lang)) *GridPicture {
	g.grid = must[grid.Grid](function)(g.grid.WithEdit(sim.At(row, col), apply))
	return g
}

// Path draws a path through cells. Each further path gets another colour. One that goes cell
// by cell, but for steps from an edge to the opposite one, wraps around the outside there.
func (g *GridPicture) Path(cells []sim.Pos) *GridPicture {
	g.grid = must[grid.Grid]("Grid.Path")(g.grid.WithPath(cells))
	return g
}

// Wrap makes every step of a path from an edge to the opposite one go around the outside,
// even if the path has no other step.
func (g *GridPicture) Wrap() *GridPicture {
	g.grid = g.grid.WithWrapping()
	return g
}

// AddKey adds an entry to the key, for the cells that look like a tile.
func (g *GridPicture) AddKey(label string, tile sim.Tile) *GridPicture {
	g.grid = g.grid.WithKeyEntry(grid.KeyEntry{Label: label, Tile: tile})
	return g
}

// Key replaces the labels of the key, one for each symbol. With no labels, it
// removes the key. A row or a film has one key for all its grids, and its own
// Key method.
func (g *GridPicture) Key(labels ...string) *GridPicture {
	check("Grid.Key", g.settings.Relabel(g.figure().Key(), labels))
	return g
}

// Frame returns the picture as data, so that a type's own Frame method can be
// written with Grid.
func (g *GridPicture) Frame() sim.Frame {
	s := g.settings
	f := g.grid.WholeFrame(grid.NewScale(s.Lang, g.grid))
	f.Caption, f.Alt = cmp.Or(s.Title.In(s.Lang), f.Caption), cmp.Or(s.Alt, f.Alt)
	return f
}

// Display returns the grid in the forms that a front end asks for.
func (g *GridPicture) Display(options display.Options) (display.Bundle, error) {
	return web.Display(g.figure(), options)
}

// Save writes the grid to a file whose name ends in .png, .svg or .html.
func (g *GridPicture) Save(path string) error { return web.Save(g.figure(), path) }

// String returns the grid as aligned text, with a line for each mark and path.
func (g *GridPicture) String() string { return g.figure().String() }

// figure returns the grid by itself, under its title.
func (g *GridPicture) figure() *film.Figure {
	f := &film.Figure{Settings: g.settings}
	if g.grid.Bounds.Cells() > 0 {
		f.Panes = []film.Pane{film.Grid(g.grid)}
	}
	return f
}
