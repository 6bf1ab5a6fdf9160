package charts

import (
	"cmp"
	"image"
	"image/draw"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/grid"
	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/still"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A pane is one picture of a figure, or of a frame of a film, as it was when it
// was added. Grids and charts stay data until they are drawn, so that several
// can share a scale or axes.
type pane struct {
	caption string
	alt     string // replaces the usual description
	cost    int    // of drawing it, in cells of a grid

	// A pane is a grid, a chart, or else a panel that is ready to draw.
	grid  *grid.Grid
	chart *chartPane
	panel board.Panel
}

type chartPane struct {
	content       *option.Chart
	width, height float64
	tallied       tallied
}

// panesOf returns the panes of a picture, a table or two-dimensional data, and
// the title over them. It returns no pane for any other value.
func panesOf(function string, v any) (panes []pane, title string) {
	if isNil(v) {
		return nil, ""
	}
	switch v := v.(type) {
	case *Figure:
		if len(v.panes) == 1 {
			return []pane{v.panes[0].named(v.title, v.alt)}, ""
		}
		return v.panes, v.title
	case *GridPicture:
		return panesOf(function, v.figure())
	case *Chart:
		return []pane{v.pane(function)}, ""
	case *sim.Table:
		return []pane{tablePane(v)}, ""
	}
	if c, ok := adopt(v); ok {
		return panesOf(function, c)
	}
	if frame, ok := frameOf(v); ok {
		return []pane{framePane(function, frame)}, ""
	}
	if t, ok := cellvalue.As[sim.Tabler](v); ok {
		return panesOf(function, t.Table())
	}
	if picture, ok := cellvalue.As[image.Image](v); ok && !picture.Bounds().Empty() {
		return []pane{imagePane(picture)}, ""
	}
	if grid.IsTwoDimensional(v) {
		return []pane{gridPane(must(function)(grid.Read(v)))}, ""
	}
	return nil, ""
}

// named returns the pane with another caption and description, where they are given.
func (p pane) named(caption, alt string) pane {
	p.caption, p.alt = cmp.Or(caption, p.caption), cmp.Or(alt, p.alt)
	return p
}

// A pixel of a bitmap costs less to draw than a cell with text, and a crowded cell more.
const pixelsPerCell, crowdedCellCost = 8, 6

func gridPane(g grid.Grid) pane {
	cost := g.Bounds.Cells()
	if !g.Bounds.Detailed() {
		cost /= pixelsPerCell
	} else if g.Crowded() {
		cost *= crowdedCellCost
	}
	return pane{caption: g.Caption(), cost: cost, grid: new(g.Snapshot())}
}

func framePane(function string, frame sim.Frame) pane {
	return gridPane(must(function)(grid.FromFrame(frame)))
}

func (c *Chart) pane(function string) pane {
	const axesCost, pointCost = 500, 2
	content, err := c.read()
	if err != nil {
		refuse(function, "%v", err)
	}
	if content.Undrawable != "" {
		refuse(function, "a chart with %s can only be shown live, by itself", content.Undrawable)
	}
	width, height := c.size()
	var counted tallied
	if c.plot != nil {
		counted = c.plot.tallied
	}
	p := pane{alt: c.alt, cost: axesCost + len(counted.values)/pixelsPerCell, chart: &chartPane{content, width, height, counted}}
	for _, s := range content.Series {
		p.cost += pointCost * len(s.Points)
	}
	return p
}

func (c *chartPane) panel() board.Panel {
	const leastWidth, leastHeight = 300, 280
	p := board.Drawing(c.width, min(c.width, leastWidth), func(width float64) *scene.Scene {
		width = min(width, c.width)
		return still.Draw(c.content, width, min(c.height, max(c.height*width/c.width, leastHeight)))
	})
	p.Text, p.Alt = c.content.Text(), c.content.Alt()
	return p
}

func tablePane(t *sim.Table) pane {
	const textCost = 4
	rows := t.Strings()
	p := board.Table(rows)
	p.Text = t.String()
	p.Alt = i18n.Sprintf("A table with the columns %s. Rows: %d.", strings.Join(t.Columns(), ", "), t.Len())
	return pane{cost: textCost * len(rows) * len(rows[0]), panel: p}
}

func imagePane(picture image.Image) pane {
	size := picture.Bounds().Size()
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, picture, picture.Bounds().Min, draw.Src)
	natural := float64(size.X)
	p := board.Drawing(natural, min(natural, narrow/2), func(width float64) *scene.Scene {
		width = min(width, natural)
		s := &scene.Scene{Width: width, Height: width * float64(size.Y) / natural}
		s.Add(scene.Bitmap{W: s.Width, H: s.Height, Image: pixels})
		return s
	})
	p.Alt = i18n.Sprintf("An image of %d by %d pixels.", size.X, size.Y)
	p.Text = p.Alt
	return pane{cost: size.X * size.Y / pixelsPerCell, panel: p}
}

// diagram returns a figure of panels that are ready to draw.
func diagram(title string, panels ...board.Panel) *Figure {
	f := &Figure{title: title}
	for _, p := range panels {
		f.panes = append(f.panes, pane{caption: p.Caption, cost: crowdedCellCost * p.Bounds.Cells(), panel: p})
	}
	return f
}

// withPath returns the pane with a path on it, if it has cells.
func (p pane) withPath(function string, cells []sim.Pos) pane {
	switch bounds := p.panel.Bounds; {
	case p.grid != nil:
		p.grid = new(must(function)(p.grid.WithPath(cells)))
	case bounds.Cells() > 0 && len(cells) > 0:
		if err := bounds.CheckCells(cells...); err != nil {
			refuse(function, "%v", err)
		}
		p.panel = p.panel.WithPath(cells)
	}
	return p
}

// A paneDrawer makes panels of panes, whose grids share one scale and whose
// marks share their outlines.
type paneDrawer struct {
	scale   *grid.Scale
	painter board.Painter
}

func newPaneDrawer(panes []pane) *paneDrawer {
	var grids []grid.Grid
	for _, p := range panes {
		if p.grid != nil {
			grids = append(grids, *p.grid)
		}
	}
	return &paneDrawer{scale: grid.NewScale(grids...)}
}

// panels returns the panels of panes, with their texts and descriptions.
func (d *paneDrawer) panels(panes []pane) []board.Panel {
	panels := make([]board.Panel, len(panes))
	for i, p := range panes {
		panel := p.panel
		if p.grid != nil {
			panel = d.painter.Panel(p.grid.Frame(d.scale))
		} else if p.chart != nil {
			panel = p.chart.panel()
		}
		panel.Caption, panel.Alt = p.caption, cmp.Or(p.alt, panel.Alt)
		panels[i] = panel
	}
	return panels
}
