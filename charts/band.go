package charts

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Spread is many runs that can be summed up as bands between two quantiles.
// The results of a sweep of either problem are one.
type Spread interface {
	Bands(low, high float64) []sim.Band
}

// Band charts the median of many runs over time, inside a band from their 10th
// to their 90th percentile. Each set of rules gets its own line and band.
func Band(results ...Spread) *Chart {
	var bands []sim.Band
	for i, r := range results {
		if v := reflect.ValueOf(r); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
			refuse("Band", "argument %d is nil", i+1)
		}
		bands = append(bands, r.Bands(0.1, 0.9)...)
	}
	if len(bands) == 0 {
		refuse("Band", "got no runs to chart")
	}
	first, line := bands[0], echarts.NewLine()
	c := newChart(line, timeAxis(capitalize(first.XTitle)), countAxis(capitalize(first.YTitle)))
	var labels []string
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, b := range bands {
		if b.XTitle != first.XTitle || b.YTitle != first.YTitle {
			refuse("Band", "cannot put %s by %s and %s by %s on one chart", first.YTitle, first.XTitle, b.YTitle, b.XTitle)
		}
		addBand(line, b)
		labels = append(labels, b.Label)
		for _, log := range slices.Concat(b.Low, b.High) {
			if b.Log10 && finite(log) {
				lowest, highest = min(lowest, log), max(highest, log)
			}
		}
	}
	c.Title("Median " + first.YTitle).Subtitle("The band runs from the 10th to the 90th percentile")
	return c.LogY(highest-lowest > logDecades).label(labels)
}

// addBand adds the band as one line that goes out along the top and back along
// the bottom. Unlike stacked series, that is right on a log axis too.
func addBand(line *echarts.Line, b sim.Band) {
	if n := len(b.X); len(b.Low) != n || len(b.Median) != n || len(b.High) != n {
		refuse("Band", "the slices of band %q differ in length", b.Label)
	}
	var top, bottom, median []opts.LineData
	stride := len(b.X)/(mostPoints/4) + 1
	for i, x := range b.X {
		if i%stride != 0 && i != len(b.X)-1 {
			continue
		}
		low, lowText := quantile(b.Low[i], b.Log10)
		middle, middleText := quantile(b.Median[i], b.Log10)
		high, highText := quantile(b.High[i], b.Log10)
		top = append(top, opts.LineData{Value: []any{x, high}})
		bottom = append(bottom, opts.LineData{Value: []any{x, low}})
		median = append(median, opts.LineData{Name: fmt.Sprintf("%s (%s to %s)", middleText, lowText, highText), Value: []any{x, middle}})
	}
	slices.Reverse(bottom)
	line.AddSeries("", append(top, bottom...),
		echarts.WithSeriesId(option.BandID),
		echarts.WithLineChartOpts(opts.LineChart{Symbol: "none", ConnectNulls: opts.Bool(true)}),
		echarts.WithLineStyleOpts(opts.LineStyle{Color: "transparent"}),
		echarts.WithAreaStyleOpts(opts.AreaStyle{Opacity: opts.Float(0.18)}),
	)
	addLine(line, median, opts.LineChart{ShowSymbol: opts.Bool(len(median) == 1)})
}

// quantile returns a value of a band for the options, and as text.
func quantile(v float64, isLog bool) (any, string) {
	if isLog && finite(v) && v >= 15 {
		exponent, fraction := math.Modf(v)
		mantissa := math.Pow(10, fraction)
		return json.Number(fmt.Sprintf("%.6fe%.0f", mantissa, exponent)), fmt.Sprintf("%.3f×%s", mantissa, number.Power(int(exponent)))
	}
	if isLog {
		v = math.Round(100*math.Pow(10, v)) / 100
	}
	if !finite(v) {
		return nil, "-"
	}
	return v, number.Brief(v)
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func capitalize(word string) string {
	for _, first := range word {
		return strings.ToUpper(string(first)) + word[len(string(first)):]
	}
	return word
}
