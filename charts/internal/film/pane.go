// Package film lays out pictures that are made of panels: a figure, which has them
// side by side, a film, which is a series of figures, and the replay of a story.
// It knows no problem.
package film

import (
	"cmp"
	"image"
	"image/draw"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/grid"
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Pane is one picture of a figure, or of a frame of a film, as it was when it
// was added. It stays data until it is drawn, so that several can share a scale
// or axes, and be drawn in any language.
type Pane struct {
	Caption i18n.Phrase
	Alt     string // replaces the usual description
	cost    int    // of drawing it, in cells of a grid

	// A pane is a grid, a chart, or else a panel, with the bounds of its cells if it has any.
	grid   *grid.Grid
	chart  *plot.Snapshot
	panel  func(i18n.Lang) board.Panel
	bounds board.Bounds
	// cursors are on its grid, in a film.
	cursors []trace.Cursor
}

// A pixel of a bitmap costs less to draw than a cell with text, and a crowded cell more.
const pixelsPerCell, crowdedCellCost = 8, 6

// Grid returns the pane of a grid.
func Grid(g grid.Grid) Pane {
	shown := g.Shown()
	cost := shown.Cells()
	if !shown.Detailed() {
		cost /= pixelsPerCell
	} else if g.Crowded() {
		cost *= crowdedCellCost
	}
	// A cell that is out of view costs only its memory, or if it takes none, the time to copy it.
	const hiddenPerCell, repeatedPerCell = 32, 256
	cost += max(g.Bounds.Cells()-shown.Cells()-g.Repeated(), 0)/hiddenPerCell + g.Repeated()/repeatedPerCell
	return Pane{Caption: i18n.Verbatim(g.Caption()), cost: cost, grid: new(g.Snapshot())}
}

// Chart returns the pane of a chart's still picture.
func Chart(c *plot.Snapshot) Pane {
	const axesCost, pointCost = 500, 2
	p := Pane{cost: axesCost + c.Counted()/pixelsPerCell, chart: c}
	for _, s := range c.Content.Series {
		p.cost += pointCost * len(s.Points)
	}
	return p
}

func chartPanel(c *plot.Snapshot) board.Panel {
	const leastWidth, leastHeight = 300, 280
	p := board.Drawing(c.Width, min(c.Width, leastWidth), func(width float64) *scene.Scene {
		width = min(width, c.Width)
		return c.Draw(width, min(c.Height, max(c.Height*width/c.Width, leastHeight)))
	})
	p.Text, p.Alt = c.Content.Text(), c.Content.Alt()
	return p
}

// Table returns the pane of a table.
func Table(t *sim.Table) Pane {
	const textCost = 4
	rows := shownCells(t)
	p := board.Table(rows, true, nil)
	return Pane{cost: textCost * len(rows) * len(rows[0]), panel: func(lang i18n.Lang) board.Panel {
		p, t := p, t
		if lang != "" {
			t = t.In(string(lang))
		}
		p.Text, p.Alt = t.String(), lang.Sprintf("A table with the columns %s. Rows: %d.", strings.Join(t.Columns(), ", "), t.Len())
		return p
	}}
}

// shownCells returns the names and then the rows of a table, shortened and rounded as
// in its text, but without the padding and the quotes that a terminal needs.
func shownCells(t *sim.Table) [][]string {
	rows := [][]string{nil}
	for _, name := range t.Columns() {
		lines := strings.Split(t.Select(name).String(), "\n")
		if len(lines) <= t.Len() {
			lines = lines[:len(lines)-1] // the note that some rows are not shown
		}
		for r, line := range lines {
			if r == len(rows) {
				rows = append(rows, nil)
			}
			whole, cell := name, strings.TrimSpace(line)
			if r > len(lines)/2 { // A shortened table ends with its last rows.
				whole = t.Row(t.Len() - len(lines) + r).Text(name)
			} else if r > 0 {
				whole = t.Row(r - 1).Text(name)
			}
			if cell == strings.TrimSpace(text.Printable(whole)) {
				cell = whole
			}
			rows[r] = append(rows[r], cell)
		}
	}
	return rows
}

// Image returns the pane of a copy of an image.
func Image(picture image.Image) Pane {
	size := picture.Bounds().Size()
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, picture, picture.Bounds().Min, draw.Src)
	natural := float64(size.X)
	p := board.Drawing(natural, min(natural, web.Narrow/2), func(width float64) *scene.Scene {
		width = min(width, natural)
		s := &scene.Scene{Width: width, Height: width * float64(size.Y) / natural}
		s.Add(scene.Bitmap{W: s.Width, H: s.Height, Image: pixels})
		return s
	})
	return Pane{cost: size.X * size.Y / pixelsPerCell, panel: func(lang i18n.Lang) board.Panel {
		p, words := p, lang.Sprintf("An image of %d by %d pixels.", size.X, size.Y)
		p.Text, p.Alt = words, words
		return p
	}}
}

// Diagram returns the pane of a panel. Paths can be drawn within its bounds, which are
// zero if it has no cells.
func Diagram(caption i18n.Phrase, bounds board.Bounds, panel func(i18n.Lang) board.Panel) Pane {
	return Pane{Caption: caption, cost: crowdedCellCost * bounds.Cells(), panel: panel, bounds: bounds}
}

// WithPath returns the pane with a path on it, if it has cells.
func (p Pane) WithPath(cells []sim.Pos) (Pane, error) {
	if p.grid != nil {
		g, err := p.grid.WithPath(cells)
		p.grid = &g
		return p, err
	}
	if p.bounds.Cells() == 0 || len(cells) == 0 {
		return p, nil
	}
	panel, path := p.panel, slices.Clone(cells)
	p.panel = func(lang i18n.Lang) board.Panel { return panel(lang).WithPath(lang, path) }
	return p, p.bounds.CheckCells(cells...)
}

// A paneDrawer makes panels of panes, whose grids share one scale and whose
// marks share their outlines.
type paneDrawer struct {
	scale   *grid.Scale
	painter board.Painter
}

func newPaneDrawer(lang i18n.Lang, panes []Pane) *paneDrawer {
	var grids []grid.Grid
	for _, p := range panes {
		if p.grid != nil {
			grids = append(grids, *p.grid)
		}
	}
	return &paneDrawer{scale: grid.NewScale(lang, grids...), painter: board.Painter{Lang: lang}}
}

// panels returns the panels of panes, with their texts and descriptions.
func (d *paneDrawer) panels(panes []Pane) []board.Panel {
	panels, lang := make([]board.Panel, len(panes)), d.painter.Lang
	for i, p := range panes {
		switch {
		case p.grid != nil:
			panels[i] = d.painter.Panel(p.grid.Frame(d.scale))
		case p.chart != nil:
			panels[i] = chartPanel(p.chart.In(lang))
		default:
			panels[i] = p.panel(lang)
		}
		panels[i].Caption, panels[i].Alt = p.Caption.In(lang), cmp.Or(p.Alt, panels[i].Alt)
	}
	return panels
}
