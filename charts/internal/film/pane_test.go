package film

import (
	"fmt"
	"testing"

	"github.com/sharkbook-go/sharkbook/sim"
)

func TestShownCellsKeepTheirText(t *testing.T) {
	for _, n := range []int{1, 30, 31} {
		rows := make([]struct{ Note string }, n)
		for i := range rows {
			rows[i].Note = fmt.Sprintf(" %d ", i)
		}
		rows[n-1].Note = "two\nlines"
		cells := shownCells(sim.NewTable(rows))
		if first, last := cells[1][0], cells[len(cells)-1][0]; first != rows[0].Note || last != rows[n-1].Note {
			t.Errorf("%d rows run from %q to %q", n, first, last)
		}
	}
}
