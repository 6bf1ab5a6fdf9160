package still

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// A plot is a chart with axes, laid out in a scene.
type plot struct {
	*scene.Scene
	chart                    *option.Chart
	layers                   []layer
	x                        *scale
	y                        []*scale
	xLabels                  xLabels
	left, right, top, bottom float64
}

// newPlot fits the axes to the data, and the data to the room below top.
func newPlot(s *scene.Scene, c *option.Chart, layers []layer, top float64) *plot {
	p := &plot{Scene: s, chart: c, layers: layers, top: top + 14, bottom: s.Height - 34, right: s.Width - 24}
	if slices.ContainsFunc(c.Y, func(a option.Axis) bool { return a.Name != "" }) {
		p.top += 22
	}
	if c.X.Name != "" {
		p.bottom -= 20
	}
	xs, ys := p.coordinates()
	for i, axis := range c.Y {
		p.y = append(p.y, newScale(axis, ys[i], max(2, (p.bottom-p.top)/34)))
		p.y[i].span(p.bottom, p.top)
	}
	p.left = margin + p.labelRoom(p.y[0]) + 8
	if len(p.y) > 1 {
		p.right = s.Width - margin - p.labelRoom(p.y[1]) - 8
	}
	if c.Scale != nil && !c.Scale.Hidden {
		p.right -= p.colorKeyWidth(c.Scale)
	}
	p.x = newScale(c.X, xs, max(2, (p.right-p.left)/70))
	if c.X.Kind == option.Linear || c.X.Kind == option.Log {
		p.right = min(p.right, s.Width-p.x.widestLabel()/2-4) // room for the last label
	}
	p.x.span(p.left, p.right)
	p.xLabels = layOutXLabels(p.x)
	p.left = max(p.left, p.xLabels.overhang+4-p.x.unit()/2)
	p.x.span(p.left, p.right)
	// Tall labels take their room from the plot, and past its least height they make the picture grow.
	grown := max(0, p.xLabels.extraHeight-(p.bottom-p.top-100))
	s.Height, p.bottom = s.Height+grown, p.bottom+grown-p.xLabels.extraHeight
	for _, y := range p.y {
		y.span(p.bottom, p.top)
	}
	return p
}

// leastLogBar is the length of the shortest bar on a log axis, in powers of ten.
// Without it, a count of 1 would end at the foot of the axis, and not be seen.
const leastLogBar = 0.1

// coordinates returns all that the x axis and each y axis must hold.
func (p *plot) coordinates() (xs []float64, ys [][]float64) {
	ys = make([][]float64, len(p.chart.Y))
	half := p.barSpacing() / 2
	for _, l := range p.layers {
		for _, m := range l.Marks {
			if m.Vertical {
				xs = append(xs, m.At)
			} else {
				ys[l.YAxis] = append(ys[l.YAxis], m.At)
			}
		}
		for _, point := range l.Points {
			xs, ys[l.YAxis] = append(xs, point.X), append(append(ys[l.YAxis], point.Y), point.Spread...)
			switch {
			case l.Type != "bar":
			case p.chart.Horizontal() && p.chart.X.Kind == option.Log:
				xs = append(xs, point.X-leastLogBar)
			case !p.chart.Horizontal() && p.chart.Y[l.YAxis].Kind == option.Log:
				ys[l.YAxis] = append(ys[l.YAxis], point.Y-leastLogBar)
			}
			if l.Type == "bar" && p.chart.X.Kind != option.Category && !p.chart.Horizontal() {
				xs = append(xs, point.X-half, point.X+half)
			}
		}
	}
	return xs, ys
}

func (p *plot) labelRoom(y *scale) float64 { return min(y.widestLabel(), p.Width/3) }

func (p *plot) draw() {
	for i, y := range p.y {
		if !y.Hidden {
			p.drawYAxis(y, i > 0)
		}
	}
	if !p.x.Hidden {
		p.drawXAxis()
	}
	for _, l := range p.layers {
		switch l.Type {
		case "line":
			if l.Role != option.Fit {
				p.drawLine(l)
			}
		case "boxplot":
			p.drawBoxes(l)
		case "scatter":
			p.drawDots(l, 0.8)
		case "bar":
			p.drawBars(l)
		case "heatmap":
			p.drawTiles(l)
		}
	}
	if p.chart.Scale != nil && !p.chart.Scale.Hidden {
		p.drawColorKey(p.chart.Scale)
	}
	for _, l := range p.layers {
		switch l.Role {
		case option.Fit:
			p.drawLine(l)
		case option.Errors:
			p.drawErrorBars(l)
		}
		if l.HasTriangles() {
			p.drawTriangles(l)
		}
		for _, m := range l.Marks {
			p.drawMark(m, p.y[l.YAxis])
		}
	}
}

func (p *plot) label(text string, x, y float64, anchor scene.Anchor) {
	if text != "" {
		p.Add(scene.Text{At: scene.Pt(x, y), Text: text, Font: labelFont(), Color: scene.Muted, Anchor: anchor})
	}
}

func (p *plot) drawYAxis(y *scale, onRight bool) {
	labelX, labelAnchor, nameX, nameAnchor := p.left-8, scene.End, float64(margin), scene.Start
	if onRight {
		labelX, labelAnchor, nameX, nameAnchor = p.right+8, scene.Start, p.Width-margin, scene.End
	}
	p.label(labelFont().Truncate(y.Name, (p.Width-2*margin)/float64(len(p.y))), nameX, p.top-21, nameAnchor)
	room := p.labelRoom(y)
	for _, t := range y.spacedTicks(15) {
		at := y.pixel(t.at)
		p.label(shorten(t.label, room), labelX, at, labelAnchor)
		if y.Kind != option.Category && !onRight {
			p.Add(scene.Line(scene.Stroke(scene.Grid, 1), scene.Pt(p.left, crisp(at)), scene.Pt(p.right, crisp(at))))
		}
	}
}

func (p *plot) drawXAxis() {
	for _, t := range p.xLabels.ticks {
		at := p.x.pixel(t.at)
		p.drawXLabel(t.label, at)
		if p.x.Kind != option.Category {
			p.Add(scene.Line(scene.Stroke(scene.Grid, 1), scene.Pt(crisp(at), p.top), scene.Pt(crisp(at), p.bottom)))
		}
	}
	p.Add(scene.Line(scene.Stroke(scene.Rule, 1), scene.Pt(p.left, crisp(p.bottom)), scene.Pt(p.right, crisp(p.bottom))))
	p.label(labelFont().Truncate(p.x.Name, p.right-p.left), (p.left+p.right)/2, p.bottom+36+p.xLabels.extraHeight, scene.Middle)
}

// crisp moves a thin line to the middle of a row of pixels.
func crisp(v float64) float64 { return math.Floor(v) + 0.5 }

func (p *plot) drawMark(m option.Mark, y *scale) {
	style := scene.Style{Stroke: scene.Muted, Width: 1, Dashed: true}
	switch {
	case m.Vertical && p.x.holds(m.At):
		at := crisp(p.x.pixel(m.At))
		half := labelFont().Width(m.Label)/2 + 2
		p.Add(scene.Line(style, scene.Pt(at, p.top), scene.Pt(at, p.bottom)))
		p.label(m.Label, min(max(at, half), p.Width-half), p.top-8, scene.Middle)
	case !m.Vertical && y.holds(m.At):
		at := crisp(y.pixel(m.At))
		p.Add(scene.Line(style, scene.Pt(p.left, at), scene.Pt(p.right, at)))
		p.label(m.Label, p.left+6, at-9, scene.Start)
	}
}
