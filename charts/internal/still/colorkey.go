package still

import (
	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// colorKeyWidth returns the room that the key of a colour scale takes from the plot.
func (p *plot) colorKeyWidth(scale *option.ColorScale) float64 {
	width := 48.0
	if len(scale.Pieces) == 0 {
		width = max(width, 8+labelFont().Width(p.chart.SpellFloat(scale.Min)), 8+labelFont().Width(p.chart.SpellFloat(scale.Max)))
	}
	for _, piece := range scale.Pieces {
		width = max(width, 26+labelFont().Width(piece.Label))
	}
	return width
}

func (p *plot) drawColorKey(scale *option.ColorScale) {
	if len(scale.Pieces) > 0 {
		const row = 22
		x, bottom := p.Width-margin-p.colorKeyWidth(scale)+8, (p.top+p.bottom+row*float64(len(scale.Pieces)-1))/2
		for i, piece := range scale.Pieces {
			y := bottom - row*float64(i)
			p.Add(scene.Rect{X: x, Y: y - 6, W: 12, H: 12, Radius: 3, Style: scene.Fill(piece.Color)})
			p.label(piece.Label, x+18, y, scene.Start)
		}
		return
	}
	const steps, height = 30, 120
	x, top := p.Width-margin-4-p.colorKeyWidth(scale)/2, (p.top+p.bottom-height)/2
	for i := range steps {
		color := scene.Along(scale.Colors, 1-float64(i)/(steps-1))
		p.Add(scene.Rect{X: x - 6, Y: top + float64(i)*height/steps, W: 12, H: height/steps + 0.5, Style: scene.Fill(color)})
	}
	p.label(p.chart.SpellFloat(scale.Max), x, top-12, scene.Middle)
	p.label(p.chart.SpellFloat(scale.Min), x, top+height+14, scene.Middle)
}
