package plot

import (
	"math"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Band charts the median of each band, between its 10th and its 90th percentile. axes
// are the names of a built-in problem's axes, or empty to go by the titles of the bands.
func Band(bands []sim.Band, axes [2]i18n.Message) *Chart {
	first, builtIn := bands[0], axes[0] != ""
	p := &plot{
		function: "Band", shape: banded, overTime: true, spread: [2]string{"p10", "p90"},
		xName: i18n.Verbatim(text.Capitalize(first.XTitle)), yName: i18n.Verbatim(text.Capitalize(first.YTitle)),
		title: i18n.Phrasef("Median %s", first.YTitle), subtitle: phrase("The band runs from the 10th to the 90th percentile"),
	}
	if builtIn {
		p.xName, p.yName = phrase(axes[0]), phrase(axes[1])
		p.title = func(lang i18n.Lang) string { return lang.Sprintf("Median %s", strings.ToLower(lang.Text(axes[1]))) }
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, b := range bands {
		if b.XTitle != first.XTitle || b.YTitle != first.YTitle {
			Refuse("Band", "cannot put %s by %s and %s by %s on one chart", first.YTitle, first.XTitle, b.YTitle, b.XTitle)
		}
		if n := len(b.X); len(b.Low) != n || len(b.Median) != n || len(b.High) != n {
			Refuse("Band", "the slices of band %q differ in length", b.Label)
		}
		t := trace{label: i18n.Verbatim(b.Label), xs: readValues("Band", b.X), ys: quantiles(b, b.Median, "median")}
		if builtIn && b.Label == "judge" {
			t.label = phrase("judge|the rules of the statement")
		}
		t.extra = [][]value{quantiles(b, b.Low, "low"), quantiles(b, b.High, "high")}
		p.traces = append(p.traces, t)
		if note := samplingNote(t.xs); note != nil && !slices.Contains(worded(i18n.English, p.lacks), note(i18n.English)) {
			p.lacks = append(p.lacks, note)
		}
		for _, log := range slices.Concat(b.Low, b.High) {
			if b.Log10 && finite(log) {
				lowest, highest = min(lowest, log), max(highest, log)
			}
		}
	}
	c := newChart(p)
	c.chooseScale(highest - lowest)
	return c
}

// samplingNote says so if a band skips some of the whole numbers from 0 to its
// last x, as that of a long sweep does.
func samplingNote(xs []value) i18n.Phrase {
	if len(xs) < 2 || !allWhole(xs) || xs[0].float != 0 {
		return nil
	}
	all := xs[len(xs)-1].float + 1
	if all > float64(len(xs)) && all < 1e15 {
		return i18n.Phrasef("Thinned to %s of %s points, evenly spaced. Zooming shows no more.", number.Grouped(len(xs)), number.Grouped(int(all)))
	}
	return nil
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
