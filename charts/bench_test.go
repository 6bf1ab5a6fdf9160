package charts_test

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// BenchmarkDisplay reports the time to show a picture, and the size of its
// HTML or, for a blog post, of its image.
func BenchmarkDisplay(b *testing.B) {
	short, long, hunt := wizardshark.Sample(5).Run(100), wizardshark.Sample(5).Run(10_000), babyshark.Sample(4).Run()
	for _, c := range []struct {
		name, form string
		picture    func() display.Displayer
	}{
		{"Population/100", display.MIMEHTML, func() display.Displayer { return charts.Population(short) }},
		{"Population/100/PNG", display.MIMEPNG, func() display.Displayer { return charts.Population(short) }},
		{"Population/10000", display.MIMEHTML, func() display.Displayer { return charts.Population(long) }},
		{"Phases", display.MIMEHTML, func() display.Displayer { return charts.Phases(short, 4) }},
		{"Replay/100", display.MIMEHTML, func() display.Displayer { return charts.Replay(short) }},
		{"Replay/100/GIF", display.MIMEGIF, func() display.Displayer { return charts.Replay(short) }},
		{"Replay/10000", display.MIMEHTML, func() display.Displayer { return charts.Replay(long) }},
		{"Film/search/player", display.MIMEHTML, func() display.Displayer { return flood(20, 1000).HighlightChanges() }},
		{"Film/noise/3 digits", display.MIMEHTML, func() display.Displayer { return noise(1000, 1000) }},
		{"Film/noise/6 digits", display.MIMEHTML, func() display.Displayer { return noise(1000, 1e6) }},
		{"Film/search/GIF", display.MIMEGIF, func() display.Displayer { return flood(20, 1000) }},
		{"Film/charts", display.MIMEHTML, func() display.Displayer { return smellFilm() }},
		{"Replay/hunt", display.MIMEHTML, func() display.Displayer { return charts.Replay(hunt) }},
		{"Replay/hunt/GIF", display.MIMEGIF, func() display.Displayer { return charts.Replay(hunt) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var bundle display.Bundle
			for b.Loop() {
				var err error
				if bundle, err = c.picture().Display(display.Options{Raster: c.form != display.MIMEHTML}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(bundle.Forms[c.form]))/1000, "kB")
		})
	}
}
