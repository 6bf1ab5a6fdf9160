package charts

import (
	"math/big"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// bandAxes names the axes of the problems' bands, by their titles.
var bandAxes = map[[2]string][2]i18n.Message{
	{"round", "fish"}:         {"Round", "Fish"},
	{"seconds", "shark size"}: {"Seconds", "Shark size"},
}

// Population charts the fish after each round of one or more runs. The y axis
// turns logarithmic when the counts span more than a factor of 1,000. The live
// chart gives every digit of a count.
func Population(runs ...*wizardshark.Run) *Chart {
	checkRuns("Population", runs)
	histories := lists.Map(runs, func(run *wizardshark.Run) plot.History {
		return plot.History{Label: run.Label(), Counts: lists.Of(run.Len()+1, run.Population)}
	})
	return &Chart{*plot.Growth("Population", "Fish per round", "Round", "Fish", histories)}
}

// SharkSize charts the size of the shark against the seconds of one or more
// hunts, as steps, with a dot for each meal.
func SharkSize(runs ...*babyshark.Run) *Chart {
	checkRuns("SharkSize", runs)
	histories := make([]plot.History, len(runs))
	for i, run := range runs {
		table := run.Table()
		h := plot.History{Label: run.Label(), Times: table.Column("time"), Remarks: []i18n.Phrase{nil}} // none for the start
		h.Counts = lists.Map(table.Column("size"), func(size float64) *big.Int { return big.NewInt(int64(size)) })
		for meal, fish := range table.Column("fish")[1:] {
			h.Remarks = append(h.Remarks, i18n.Phrasef("meal %d, a fish of size %.0f", meal+1, fish))
		}
		histories[i] = h
	}
	return &Chart{*plot.Steps("SharkSize", "Size of the shark", "Seconds", "Size", histories)}
}

func checkRuns[Run any](function string, runs []*Run) {
	if len(runs) == 0 {
		plot.Refuse(function, "got no run to chart")
	}
	if i := slices.Index(runs, nil); i >= 0 {
		plot.Refuse(function, "run %d is nil", i+1)
	}
}
