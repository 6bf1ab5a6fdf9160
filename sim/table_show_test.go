package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestNumbersShowInFullOrAreMarked(t *testing.T) {
	type row struct{ v float64 }
	of := func(values ...float64) *sim.Table {
		var rows []row
		for _, v := range values {
			rows = append(rows, row{v})
		}
		return sim.NewTable(rows)
	}
	path := testenv.TempFile(t, "typed.csv", "v\n1.10\n1E2\n0.1234567890123456789\n")
	for want, table := range map[string]*sim.Table{
		"[[19999.99] [99999.99] [12345.67] [0.071]]": of(19999.99, 99999.99, 12345.67, 0.071),
		"[[3.14159265358979] [1234567890123.45]]":    of(3.14159265358979, 1234567890123.45),
		"[[≈0.333333] [≈126116551.4] [19999.99]]":    of(1.0/3, 1.2611655140000011e+08, 19999.99),
		"[[≈2.1728e+18]]":                            of(2172795924496282274),
		"[[≈39999.99 19999.99]]":                     of(19999.99, 19999.99, 80000).Summary("v").Select("mean", "min"),
		"[[1.10] [1E2] [0.1234567890123456789]]":     sim.LoadTable(path),
	} {
		var rows [][]string
		for line := range strings.Lines(table.String()) {
			rows = append(rows, strings.Fields(line))
		}
		testenv.Equal(t, fmt.Sprint(rows[1:]), want)
		if marked := strings.Contains(want, "≈"); strings.Contains(table.HTML(), "download=") != marked {
			t.Errorf("%s should have a link only if it is rounded:\n%s", want, table.HTML())
		}
	}
	if html := of(1.0 / 3).HTML(); !strings.Contains(html, `title="0.3333333333333333">≈0.333333<`) || !strings.Contains(html, "data-shown") {
		t.Errorf("the digits cannot be had from\n%s", html)
	}
	if html := of(make([]float64, 31)...).HTML(); strings.Contains(html, "data-shown") {
		t.Errorf("the link of a long table claims that its rows are shown:\n%s", html)
	}
}
