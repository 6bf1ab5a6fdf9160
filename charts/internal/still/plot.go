package still

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/number"
)

// A plot is a chart with axes, laid out in a scene.
type plot struct {
	*scene.Scene
	chart                    *option.Chart
	layers                   []layer
	x                        *scale
	y                        []*scale
	left, right, top, bottom float64
}

// newPlot fits the axes to the data, and the data to the room below top.
func newPlot(s *scene.Scene, c *option.Chart, top float64) *plot {
	p := &plot{Scene: s, chart: c, layers: stack(c), top: top + 14, bottom: s.Height - 34, right: s.Width - 24}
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
	if c.Scale != nil {
		p.right -= 48
	}
	p.x = newScale(c.X, xs, max(2, (p.right-p.left)/70))
	p.x.span(p.left, p.right)
	return p
}

// coordinates returns all that the x axis and each y axis must hold.
func (p *plot) coordinates() (xs []float64, ys [][]float64) {
	ys = make([][]float64, len(p.chart.Y))
	for _, l := range p.layers {
		for _, point := range l.Points {
			xs, ys[l.YAxis] = append(xs, point.X), append(ys[l.YAxis], point.Y)
		}
		if l.Type == "bar" && p.chart.X.Kind != option.Category && !p.chart.Horizontal() && len(l.Points) > 0 {
			half := l.spacing(false) / 2
			for _, point := range l.Points {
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
			p.drawLine(l)
		case "scatter":
			p.drawDots(l, 0.8)
		case "bar":
			p.drawBars(l)
		case "heatmap":
			p.drawTiles(l)
			p.drawColorScale()
		}
	}
	for _, l := range p.layers {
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
		p.label(labelFont().Truncate(t.label, room), labelX, at, labelAnchor)
		if y.Kind != option.Category && !onRight {
			p.Add(scene.Line(scene.Stroke(scene.Grid, 1), scene.Pt(p.left, crisp(at)), scene.Pt(p.right, crisp(at))))
		}
	}
}

func (p *plot) drawXAxis() {
	room := min(p.x.widestLabel(), max(110, p.x.unit()-8))
	// A skipped number can be guessed from its neighbours, but a name cannot,
	// so names are cut short instead.
	if p.x.unit() >= 36 && slices.ContainsFunc(p.x.Categories, isName) {
		room = min(room, math.Floor(p.x.unit())-9)
	}
	for _, t := range p.x.spacedTicks(room + 8) {
		at, text := p.x.pixel(t.at), labelFont().Truncate(t.label, room)
		half := labelFont().Width(text)/2 + 2
		p.label(text, min(max(at, half), p.Width-half), p.bottom+15, scene.Middle)
		if p.x.Kind != option.Category {
			p.Add(scene.Line(scene.Stroke(scene.Grid, 1), scene.Pt(crisp(at), p.top), scene.Pt(crisp(at), p.bottom)))
		}
	}
	p.Add(scene.Line(scene.Stroke(scene.Rule, 1), scene.Pt(p.left, crisp(p.bottom)), scene.Pt(p.right, crisp(p.bottom))))
	p.label(labelFont().Truncate(p.x.Name, p.right-p.left), (p.left+p.right)/2, p.bottom+36, scene.Middle)
}

func isName(label string) bool {
	return strings.IndexFunc(strings.TrimPrefix(label, "-"), unicode.IsDigit) != 0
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

func (p *plot) drawColorScale() {
	const steps, height = 30, 120
	scale := p.chart.Scale
	x, top := p.Width-margin-28, (p.top+p.bottom-height)/2
	for i := range steps {
		color := scene.Along(scale.Colors, 1-float64(i)/(steps-1))
		p.Add(scene.Rect{X: x - 6, Y: top + float64(i)*height/steps, W: 12, H: height/steps + 0.5, Style: scene.Fill(color)})
	}
	p.label(number.Brief(scale.Max), x, top-12, scene.Middle)
	p.label(number.Brief(scale.Min), x, top+height+14, scene.Middle)
}
