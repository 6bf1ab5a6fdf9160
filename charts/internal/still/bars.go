package still

import (
	"image"
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/number"
)

// column returns which of the bars or boxes side by side in a category belongs
// to a layer, and how many there are. The layers of a stack share one.
func (p *plot) column(l layer) (index, count int) {
	var stacks []string
	for _, other := range p.layers {
		if other.Type != l.Type {
			continue
		}
		at := slices.Index(stacks, other.Stack)
		if at < 0 || other.Stack == "" {
			at, stacks = len(stacks), append(stacks, other.Stack)
		}
		if other.index == l.index {
			index = at
		}
	}
	return index, len(stacks)
}

// barSpan returns where a layer's bars start, in pixels from their places, and
// how thick they are.
func (p *plot) barSpan(l layer, places *scale) (offset, thickness float64) {
	room := places.unit() * (1 - l.Gap)
	if places.Kind != option.Category {
		room *= p.barSpacing()
	}
	const between = 0.1 // of a bar's thickness
	index, count := p.column(l)
	bars := float64(count)*(1+between) - between
	thickness = room / bars
	if places.Kind != option.Category {
		thickness = max(thickness, 1) // or a day's bar in ten years would not show
	}
	return thickness * (float64(index)*(1+between) - bars/2), thickness
}

// barSpacing returns the least distance between two places that have bars.
func (p *plot) barSpacing() float64 {
	var places []float64
	for _, l := range p.layers {
		for _, point := range l.Points {
			if l.Type == "bar" {
				places = append(places, point.X)
			}
		}
	}
	slices.Sort(places)
	least := math.Inf(1)
	for i := 1; i < len(places); i++ {
		if d := places[i] - places[i-1]; d > 0 {
			least = min(least, d)
		}
	}
	switch {
	case !math.IsInf(least, 0):
		return least
	case p.chart.X.Kind == option.Time:
		return loneSpan(p.chart.X.Unit)
	}
	return 1
}

func (p *plot) drawBars(l layer) {
	horizontal := p.chart.Horizontal()
	places, values := p.x, p.y[l.YAxis]
	if horizontal {
		places, values = values, places
	}
	offset, thickness := p.barSpan(l, places)
	for i, point := range l.Points {
		place, value := point.X, point.Y
		if horizontal {
			place, value = value, place
		}
		if !places.holds(place) || math.IsNaN(value) {
			continue
		}
		from, to := values.pixel(values.clamp(l.base(i, values))), values.pixel(values.clamp(value))
		bar := scene.Rect{X: places.pixel(place) + offset, Y: min(from, to), W: thickness, H: math.Abs(to - from), Style: scene.Fill(point.Color)}
		if horizontal {
			bar.X, bar.Y, bar.W, bar.H = bar.Y, bar.X, bar.H, bar.W
		}
		p.Add(bar)
		switch {
		case !l.Outside && p.labelInside(bar, point.Label):
		case horizontal:
			p.label(point.Label, bar.X+bar.W+5, bar.Y+bar.H/2, scene.Start)
		default:
			p.label(point.Label, bar.X+bar.W/2, bar.Y-9, scene.Middle)
		}
	}
}

// labelInside writes text in the middle of a rectangle, and reports whether it fits.
func (p *plot) labelInside(r scene.Rect, text string) bool {
	font := labelFont().Shrink(text, 0.87*r.W-2) // The reader's font may be wider than ours.
	fits := font.Size >= 8 && r.H >= font.Size
	if fits && text != "" {
		p.Add(scene.Text{At: scene.Pt(r.X+r.W/2, r.Y+r.H/2), Text: text, Font: font, Color: r.Style.Fill.Contrast(), Anchor: scene.Middle})
	}
	return fits
}

// mostTiles is the number of tiles past which a heatmap is drawn as a bitmap.
const mostTiles = 900

func (p *plot) drawTiles(l layer) {
	y := p.y[0]
	tiles := slices.DeleteFunc(slices.Clone(l.Points), func(t option.Point) bool {
		return !p.x.holds(t.X) || !y.holds(t.Y) || math.IsNaN(t.Value)
	})
	w, h := p.x.unit(), y.unit()
	if len(tiles) > mostTiles {
		pixels := image.NewNRGBA(image.Rect(0, 0, len(p.x.ticks), len(y.ticks)))
		for _, t := range tiles {
			pixels.SetNRGBA(int((p.x.pixel(t.X)-p.left)/w), int((y.pixel(t.Y)-p.top)/h), t.Color.NRGBA())
		}
		p.Add(scene.Bitmap{X: p.left, Y: p.top, W: p.right - p.left, H: p.bottom - p.top, Image: pixels})
		return
	}
	for _, t := range tiles {
		tile := scene.Rect{
			X: p.x.pixel(t.X) - w/2, Y: y.pixel(t.Y) - h/2, W: w, H: h,
			Style: scene.Style{Fill: t.Color, Stroke: scene.Paper, Width: min(1, w/8, h/8)},
		}
		p.Add(tile)
		// A number that does not fit is rounded until it does.
		if !p.labelInside(tile, t.Label) && t.Label == p.chart.SpellFloat(t.Value) && !p.labelInside(tile, number.Brief(t.Value, 4)) {
			p.labelInside(tile, number.Brief(t.Value, 2))
		}
	}
}
