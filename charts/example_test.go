package charts_test

import (
	"fmt"

	"github.com/sharkbook-go/sharkbook/charts"
)

func ExampleBar() {
	fmt.Println(charts.Bar(map[string]int{"AC": 6, "WA": 3}).Title("Verdicts").XLabel("verdict").YLabel("runs"))
	// Output:
	// Verdicts
	//
	// verdict  runs
	// AC       6
	// WA       3
}

func ExampleGrid() {
	fmt.Println(charts.Grid([][]int{{0, 1}, {1, 2}}).Mark(0, 0, "start"))
	// Output:
	// 0 1
	// 1 2
	// start: (0,0)
}
