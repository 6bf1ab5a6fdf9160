package charts

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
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
	first := bands[0]
	p := &plot{
		function: "Band", shape: banded, overTime: true, spread: [2]string{"p10", "p90"},
	}
	p.xName, p.yName = capitalize(first.XTitle), capitalize(first.YTitle)
	counted := first.YTitle
	x, y, builtIn := sharkAxes(first)
	if builtIn {
		p.xName, p.yName = p.name(x), p.name(y)
		counted = strings.ToLower(p.yName)
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, b := range bands {
		if b.XTitle != first.XTitle || b.YTitle != first.YTitle {
			refuse("Band", "cannot put %s by %s and %s by %s on one chart", first.YTitle, first.XTitle, b.YTitle, b.XTitle)
		}
		if n := len(b.X); len(b.Low) != n || len(b.Median) != n || len(b.High) != n {
			refuse("Band", "the slices of band %q differ in length", b.Label)
		}
		t := trace{name: b.Label, xs: readValues("Band", b.X), ys: quantiles(b, b.Median, "median")}
		if builtIn && b.Label == "judge" {
			t.name = i18n.Text("judge|the rules of the statement")
		}
		t.extra = [][]value{quantiles(b, b.Low, "low"), quantiles(b, b.High, "high")}
		p.traces = append(p.traces, t)
		if note := samplingNote(t.xs); note != "" && !slices.Contains(p.lacks, note) {
			p.lacks = append(p.lacks, note)
		}
		for _, log := range slices.Concat(b.Low, b.High) {
			if b.Log10 && finite(log) {
				lowest, highest = min(lowest, log), max(highest, log)
			}
		}
	}
	c := newChart(p).Title(i18n.Sprintf("Median %s", counted)).Subtitle(i18n.Text("The band runs from the 10th to the 90th percentile"))
	return c.LogY(highest-lowest > logDecades)
}

// samplingNote says so if a band skips some of the whole numbers from 0 to its
// last x, as that of a long sweep does.
func samplingNote(xs []value) string {
	if len(xs) < 2 || !allWhole(xs) || xs[0].float != 0 {
		return ""
	}
	all := xs[len(xs)-1].float + 1
	if all > float64(len(xs)) && all < 1e15 {
		return i18n.Sprintf("Thinned to %s of %s points, evenly spaced. Zooming shows no more.", number.Grouped(len(xs)), number.Grouped(int(all)))
	}
	return ""
}

// quantiles converts one of the slices of a band. It takes the digits from the same
// column of the band's exact table, unless the slice has been changed and differs.
func quantiles(b sim.Band, given []float64, column string) []value {
	var exact []value
	if b.Exact != nil && b.Exact.Len() == len(given) {
		exact = query{function: "Band"}.numbers(b.Exact, column)
	}
	agrees := func(i int) bool {
		if !b.Log10 {
			return exact[i].float == given[i]
		}
		return math.Abs(exact[i].log10()-given[i]) <= 1e-12*max(given[i], 1)
	}
	values := make([]value, len(given))
	for i, v := range given {
		switch {
		case exact != nil && agrees(i):
			values[i] = exact[i]
		case b.Log10 && math.IsInf(v, -1):
			values[i] = floatValue(0)
		case !finite(v):
			values[i] = missingValue()
		case b.Log10:
			values[i] = powerValue(v, 13) // the digits that a logarithm keeps
		default:
			values[i] = floatValue(v)
		}
	}
	return values
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func capitalize(word string) string {
	for _, first := range word {
		return strings.ToUpper(string(first)) + word[len(string(first)):]
	}
	return word
}
