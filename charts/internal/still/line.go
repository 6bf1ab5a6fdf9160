package still

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// mostPoints is the length past which a line is thinned, to columns about a
// pixel wide.
const mostPoints, thinColumns = 1200, 600

// thinLines drops the points of long lines that would not show. It returns how
// many points the lines of data keep, and how many they had.
func thinLines(layers []layer) (kept, all int) {
	for i := range layers {
		l := &layers[i]
		if l.Type != "line" {
			continue
		}
		whole := *l
		if len(l.Points) > mostPoints && l.Role != option.Errors {
			xs, ys := make([]float64, len(l.Points)), make([]float64, len(l.Points))
			for j, p := range l.Points {
				xs[j], ys[j] = p.X, p.Y
			}
			l.Points, l.bases = nil, nil
			for _, j := range Thin(xs, ys, thinColumns) {
				l.Points, l.bases = append(l.Points, whole.Points[j]), append(l.bases, whole.bases[j])
			}
		}
		if !l.Role.Decorates() {
			kept, all = kept+len(l.Points), all+len(whole.Points)
		}
	}
	return kept, all
}

func (p *plot) drawLine(l layer) {
	y := p.y[l.YAxis]
	var line, floor []scene.Point
	flush := func() {
		line, floor = stepped(line, l.Step), stepped(floor, l.Step)
		if l.Smooth {
			line, floor = smoothed(line), smoothed(floor)
		}
		if l.Area != 0 {
			slices.Reverse(floor)
			if l.Role == option.Band {
				floor = nil
			}
			p.Add(scene.Polygon(l.Area, p.clip(slices.Concat(line, floor))...))
		}
		for _, part := range p.visibleParts(line) {
			p.Add(scene.Line(l.Line, part...))
		}
		line, floor = nil, nil
	}
	for i, point := range l.Points {
		if math.IsNaN(point.X) || math.IsNaN(point.Y) {
			if !l.Joined {
				flush()
			}
			continue
		}
		at := scene.Pt(p.x.pixel(point.X), y.pixel(point.Y))
		line = append(line, at)
		if p.chart.Horizontal() {
			floor = append(floor, scene.Pt(p.x.pixel(l.base(i, p.x)), at.Y))
		} else {
			floor = append(floor, scene.Pt(at.X, y.pixel(l.base(i, y))))
		}
	}
	flush()
	p.drawDots(l, 1)
}

func (l layer) base(i int, values *scale) float64 {
	if math.IsNaN(l.bases[i]) {
		return values.base()
	}
	return l.bases[i]
}

// stepped puts corners between the points of a line, so that it changes
// height at the start, middle or end of each interval.
func stepped(line []scene.Point, step string) []scene.Point {
	share, ok := map[string]float64{"start": 0, "middle": 0.5, "end": 1}[step]
	if !ok || len(line) == 0 {
		return line
	}
	steps := []scene.Point{line[0]}
	for i, to := range line[1:] {
		from := line[i]
		if x := from.X + share*(to.X-from.X); from.Y != to.Y {
			steps = append(steps, scene.Pt(x, from.Y), scene.Pt(x, to.Y))
		}
		steps = append(steps, to)
	}
	return slices.Compact(steps)
}

// smoothed joins the points of a line by Bézier curves. As in ECharts, a curve
// stays between the heights of its ends.
func smoothed(line []scene.Point) []scene.Point {
	const steps = 8
	if len(line) < 3 || len(line) > mostPoints/2 {
		return line
	}
	// control returns the control point beside point i, on the way to point j.
	control := func(i, j int) scene.Point {
		if i == 0 || i == len(line)-1 {
			return line[i]
		}
		before, at, after := line[2*i-j], line[i], line[j]
		rise := 0.0
		if (at.Y-before.Y)*(after.Y-at.Y) > 0 {
			rise = math.Copysign(min(math.Abs(after.Y-before.Y)/4, math.Abs(after.Y-at.Y), math.Abs(at.Y-before.Y)), after.Y-at.Y)
		}
		return at.Add((after.X-at.X)/2, rise)
	}
	curve := line[:1:1]
	for i, d := range line[1:] {
		a, b, c := line[i], control(i, i+1), control(i+1, i)
		for step := 1.0; step <= steps; step++ {
			t, u := step/steps, 1-step/steps
			along := func(a, b, c, d float64) float64 { return u*u*u*a + 3*u*u*t*b + 3*u*t*t*c + t*t*t*d }
			curve = append(curve, scene.Pt(along(a.X, b.X, c.X, d.X), along(a.Y, b.Y, c.Y, d.Y)))
		}
	}
	return curve
}

func (p *plot) drawDots(l layer, opacity float64) {
	y := p.y[l.YAxis]
	// Dots on the same pixel are drawn once, which bounds the file's size.
	drawn := map[scene.Point]bool{}
	for _, point := range l.Points {
		if !p.x.holds(point.X) || !y.holds(point.Y) {
			continue
		}
		at := scene.Pt(p.x.pixel(point.X), y.pixel(point.Y))
		if pixel := scene.Pt(math.Round(at.X), math.Round(at.Y)); point.Dot > 0 && !drawn[pixel] {
			drawn[pixel] = true
			p.Add(scene.Circle{At: at, Radius: point.Dot / 2, Style: scene.Fill(point.Color.Fade(opacity))})
		}
		p.label(point.Label, at.X, at.Y-point.Dot/2-9, scene.Middle)
	}
}

// edges returns, for each edge of the plot, how far inside it a point lies.
func (p *plot) edges() []func(scene.Point) float64 {
	const slack = 0.5
	return []func(scene.Point) float64{
		func(q scene.Point) float64 { return q.X - p.left + slack },
		func(q scene.Point) float64 { return p.right - q.X + slack },
		func(q scene.Point) float64 { return q.Y - p.top + slack },
		func(q scene.Point) float64 { return p.bottom - q.Y + slack },
	}
}

// crossing returns where the segment from a to b meets an edge, if it does.
func crossing(a, b scene.Point, inside func(scene.Point) float64) (scene.Point, bool) {
	da, db := inside(a), inside(b)
	t := da / (da - db)
	return a.Add(t*(b.X-a.X), t*(b.Y-a.Y)), (da < 0) != (db < 0)
}

// clip returns the part of a polygon that is inside the plot.
func (p *plot) clip(polygon []scene.Point) []scene.Point {
	for _, inside := range p.edges() {
		var kept []scene.Point
		for i, a := range polygon {
			if inside(a) >= 0 {
				kept = append(kept, a)
			}
			if at, ok := crossing(a, polygon[(i+1)%len(polygon)], inside); ok {
				kept = append(kept, at)
			}
		}
		polygon = kept
	}
	return polygon
}

// visibleParts returns the stretches of a line that are inside the plot.
func (p *plot) visibleParts(line []scene.Point) [][]scene.Point {
	parts := [][]scene.Point{line}
	for _, inside := range p.edges() {
		var kept [][]scene.Point
		for _, part := range parts {
			var stretch []scene.Point
			for i, b := range part {
				if at, ok := crossing(part[max(i-1, 0)], b, inside); ok {
					stretch = append(stretch, at)
				}
				if inside(b) >= 0 {
					stretch = append(stretch, b)
				} else if stretch != nil {
					kept, stretch = append(kept, stretch), nil
				}
			}
			kept = append(kept, stretch)
		}
		parts = kept
	}
	return parts
}
