package charts

import (
	"math"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// logDecades is the range, in powers of ten, past which counts get a log axis.
const logDecades = 3

// Population charts the fish after each round of one or more runs. The y axis
// turns logarithmic when the counts span more than a factor of 1,000. The live
// chart gives every digit of a count.
func Population(runs ...*wizardshark.Run) *Chart {
	p := &plot{function: "Population", shape: lines, overTime: true}
	p.xName, p.yName = p.name("Round"), p.name("Fish")
	lowest, highest := math.Inf(1), math.Inf(-1)
	for i, label := range labelsOf("Population", runs) {
		counts := make([]value, runs[i].Len()+1)
		for round := range counts {
			counts[round] = bigValue(runs[i].Population(round))
			if log := counts[round].log10(); !math.IsNaN(log) {
				lowest, highest = min(lowest, log), max(highest, log)
			}
		}
		p.traces = append(p.traces, trace{name: label, xs: indexes(len(counts)), ys: counts})
	}
	return newChart(p).Title(i18n.Text("Fish per round")).LogY(highest-lowest > logDecades)
}

// SharkSize charts the size of the shark against the seconds of one or more
// hunts, as steps, with a dot for each meal.
func SharkSize(runs ...*babyshark.Run) *Chart {
	p := &plot{function: "SharkSize", shape: steps, overTime: true}
	p.xName, p.yName = p.name("Seconds"), p.name("Size")
	for i, label := range labelsOf("SharkSize", runs) {
		table := runs[i].Table()
		t := trace{name: label, xs: readValues("SharkSize", table.Column("time")), ys: readValues("SharkSize", table.Column("size"))}
		t.remarks = []string{""} // the start
		for meal, fish := range table.Column("fish")[1:] {
			t.remarks = append(t.remarks, i18n.Sprintf("meal %d, a fish of size %.0f", meal+1, fish))
		}
		p.traces = append(p.traces, t)
	}
	return newChart(p).Title(i18n.Text("Size of the shark"))
}

// sharkAxes returns the names of the axes of a band from a built-in problem's sweep.
func sharkAxes(b sim.Band) (x, y i18n.Message, ok bool) {
	switch [2]string{b.XTitle, b.YTitle} {
	case [2]string{"round", "fish"}:
		return "Round", "Fish", true
	case [2]string{"seconds", "shark size"}:
		return "Seconds", "Shark size", true
	}
	return "", "", false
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
