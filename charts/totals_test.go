package charts_test

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestNoChartCountsATotal(t *testing.T) {
	type sale struct {
		region       string
		units, sales int
	}
	table := sim.NewTable([]sale{{"North", 2, 10}, {"South", 3, 20}, {"Total", 5, 30}})
	for _, chart := range []func(*sim.Table){
		func(t *sim.Table) { charts.Line(t, "sales") },
		func(t *sim.Table) { charts.Scatter(t, "units", "sales") },
		func(t *sim.Table) { charts.Bar(t, "region", "sales") },
		func(t *sim.Table) { charts.Bar(t, "region") },
		func(t *sim.Table) { charts.BoxPlot(t, "sales") },
		func(t *sim.Table) { charts.HistogramOf(t, "sales") },
		func(t *sim.Table) { charts.HeatmapOf(t) },
		func(t *sim.Table) { charts.HeatmapOf(t, "region", "units") },
	} {
		expectRefusals(t, map[string]func(){`row 2 ("Total") is a total of other rows`: func() { chart(table) }})
		chart(table.DropTotals())
		chart(table.KeepTotals())
	}
}
