package charts

import (
	"fmt"
	"math"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// Population charts the fish after each round of one or more runs. The y axis
// turns logarithmic when the counts span more than a factor of 1,000. Tooltips
// give every digit, up to 100.
func Population(runs ...*wizardshark.Run) *Chart {
	labels := labelsOf("Population", runs)
	line := echarts.NewLine()
	c := newChart(line, timeAxis("Round"), countAxis("Fish")).Title("Fish per round")
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, run := range runs {
		counts := make([]value, run.Len()+1)
		for round := range counts {
			counts[round] = bigValue(run.Population(round))
		}
		var data []opts.LineData
		for _, round := range thin(indexes(len(counts)), counts) {
			data = append(data, opts.LineData{Name: number.Exact(run.Population(round)), Value: []any{round, counts[round].json()}})
			if log := counts[round].log10(); !math.IsNaN(log) {
				lowest, highest = min(lowest, log), max(highest, log)
			}
		}
		addLine(line, data, opts.LineChart{ShowSymbol: opts.Bool(len(data) <= mostDots)})
	}
	return c.LogY(highest-lowest > logDecades).label(labels)
}

// SharkSize charts the size of the shark against the seconds of one or more
// hunts, as steps, with a dot for each meal.
func SharkSize(runs ...*babyshark.Run) *Chart {
	labels := labelsOf("SharkSize", runs)
	line := echarts.NewLine()
	c := newChart(line, timeAxis("Seconds"), countAxis("Size")).Title("Size of the shark")
	for _, run := range runs {
		table := run.Table()
		times, sizes := readValues("SharkSize", table.Column("time")), readValues("SharkSize", table.Column("size"))
		fish := table.Column("fish")
		data := []opts.LineData{{Value: []any{0, sizes[0].json()}}}
		if run.Len() > 0 {
			data[0].Symbol = "none"
		}
		for _, meal := range thin(times, sizes)[1:] {
			data = append(data, opts.LineData{
				Name:  fmt.Sprintf("%.0f (meal %d, a fish of size %.0f)", sizes[meal].float, meal, fish[meal]),
				Value: []any{times[meal].json(), sizes[meal].json()},
			})
		}
		// Dots shrink as they crowd, until they merge into the line.
		addLine(line, data, opts.LineChart{Step: "end", SymbolSize: min(max(600/len(data), 3), 7)})
	}
	return c.label(labels)
}

func labelsOf[R any, P interface {
	*R
	Label() string
}](function string, runs []P) []string {
	if len(runs) == 0 {
		refuse(function, "got no run to chart")
	}
	labels := make([]string, len(runs))
	for i, run := range runs {
		if run == nil {
			refuse(function, "run %d is nil", i+1)
		}
		labels[i] = run.Label()
	}
	return labels
}
