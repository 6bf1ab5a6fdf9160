package charts

import (
	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// logDecades is the range, in powers of ten, past which counts get a log axis.
const logDecades = 3

// label names the series, and shows the legend only if there are several.
func (c *Chart) label(names []string) *Chart {
	c.Names(names...).config.Legend.Show = opts.Bool(len(names) > 1)
	return c
}

func timeAxis(name string) opts.XAxis {
	return opts.XAxis{Type: "value", Name: name, MinInterval: 1, Max: "dataMax"}
}

func countAxis(name string) opts.YAxis { return opts.YAxis{Type: "value", Name: name, MinInterval: 1} }

// mostDots is the length up to which a line has a dot for each point.
const mostDots = 41

// addLine adds a series whose points' names spell out their values. Once the
// colours have all been used, lines are dashed.
func addLine(line *echarts.Line, data []opts.LineData, style opts.LineChart) {
	options := []echarts.SeriesOpts{echarts.WithLineChartOpts(style), echarts.WithSeriesId(option.ExactID)}
	earlier := 0
	for _, s := range line.MultiSeries {
		if s.Id == option.ExactID {
			earlier++
		}
	}
	if earlier >= len(scene.Palette()) {
		options = append(options, echarts.WithLineStyleOpts(opts.LineStyle{Type: "dashed"}))
	}
	line.AddSeries("", data, options...)
}
