package still

import (
	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// A Reel is charts that are shown in turn in one place. Their data take the same area, whatever
// room their headings, legends and labels need.
type Reel struct {
	charts []*option.Chart
	areas  map[scene.Point]area // by the size asked for
}

// An area is where a plot's data go.
type area struct {
	heading                  float64 // the y below the heading and the legend
	left, right, top, height float64
	below                    float64 // the room for the labels of the x axis
}

// NewReel returns a reel of charts.
func NewReel(charts []*option.Chart) *Reel { return &Reel{charts, map[scene.Point]area{}} }

// Draw is like [Draw], for one of the reel's charts.
func (r *Reel) Draw(c *option.Chart, width, height float64) *scene.Scene {
	size := scene.Pt(width, height)
	if _, ok := r.areas[size]; !ok {
		r.areas[size] = r.measure(width, height)
	}
	return drawIn(c, width, height, r.areas[size])
}

// measure returns an area that leaves every chart the room that it needs around its data.
func (r *Reel) measure(width, height float64) area {
	a := area{right: width}
	for _, c := range r.charts {
		_, _, top := begin(c, width, height, 0)
		a.heading = max(a.heading, top)
	}
	for _, c := range r.charts {
		if len(c.Y) == 0 {
			continue
		}
		s, layers, top := begin(c, width, height, a.heading)
		p := newPlot(s, c, layers, top)
		if a.height == 0 || p.bottom-p.top < a.height {
			a.height = p.bottom - p.top
		}
		a.left, a.right, a.top, a.below = max(a.left, p.left), min(a.right, p.right), max(a.top, p.top), max(a.below, s.Height-p.bottom)
	}
	return a
}

// moveTo puts the data in an area, unless that is zero.
func (p *plot) moveTo(a area) {
	if a.height == 0 {
		return
	}
	p.left, p.right, p.top, p.bottom = a.left, a.right, a.top, a.top+a.height
	p.Height = p.bottom + a.below
	p.x.span(p.left, p.right)
	for _, y := range p.y {
		y.span(p.bottom, p.top)
	}
}
