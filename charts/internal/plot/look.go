package plot

import (
	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/still"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// ShareLook gives charts one plot area, and each series one colour in all of them. It changes
// their contents, so it follows [ShareAxes].
func ShareLook(charts []*Snapshot) {
	shareSeriesColors(charts)
	reel := still.NewReel(lists.Map(charts, func(c *Snapshot) *option.Chart { return c.Content }))
	for _, c := range charts {
		c.reel = reel
	}
}

// Draw returns the chart's still picture.
func (s *Snapshot) Draw(width, height float64) *scene.Scene {
	if s.reel != nil {
		return s.reel.Draw(s.Content, width, height)
	}
	return still.Draw(s.Content, width, height)
}

// recolor replaces the colour of each named series or slice by what a function returns for it.
// It leaves the colours that the user chose.
func (s *Snapshot) recolor(color func(name string, old scene.Color) scene.Color) {
	const opacity = 0xff_000000ff // its bits in a colour
	for i := range s.Content.Series {
		series := &s.Content.Series[i]
		switch {
		case series.OwnColor && !s.spectrum:
		case series.Type == "pie":
			for j, p := range series.Points {
				series.Points[j].Color = color(p.Where, p.Color)
			}
		case series.Name != "":
			chosen := color(series.Name, series.Color)
			parts := []*scene.Color{&series.Line.Stroke, &series.Area}
			for j := range series.Points {
				parts = append(parts, &series.Points[j].Color)
			}
			for _, part := range parts {
				if *part != 0 && *part&^opacity == series.Color&^opacity {
					*part = *part&opacity | chosen&^opacity
				}
			}
			series.Color = chosen
		}
	}
}

// shareSeriesColors hands the colours out again, in the order in which the names first occur, if some
// name has several.
func shareSeriesColors(charts []*Snapshot) {
	order, first, varies := map[string]int{}, map[string]scene.Color{}, false
	for _, c := range charts {
		c.recolor(func(name string, old scene.Color) scene.Color {
			if _, seen := order[name]; !seen {
				order[name], first[name] = len(order), old
			}
			varies = varies || first[name] != old
			return old
		})
	}
	if !varies {
		return
	}
	palette := charts[0].Content.Palette
	for _, c := range charts {
		c.recolor(func(name string, _ scene.Color) scene.Color {
			if len(order) > len(palette) {
				return scene.Along(scene.Spectrum(), float64(order[name])/float64(len(order)-1))
			}
			return palette[order[name]]
		})
	}
}
