package sim

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/totals"
)

// BenchmarkFindingTotals searches a million sales, of which one in a hundred has no region,
// beside the time to load them.
func BenchmarkFindingTotals(b *testing.B) {
	var csv strings.Builder
	csv.WriteString("date,region,units,price\n")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 1_000_000 {
		region := []string{"North", "South", "East", "West"}[random.IntN(4)]
		if random.IntN(100) == 0 {
			region = ""
		}
		fmt.Fprintf(&csv, "2024-01-%02d,%s,%d,%d.99\n", 1+i/40_000, region, random.IntN(9), random.IntN(99))
	}
	path := testenv.TempFile(b, "sales.csv", csv.String())
	t := LoadTable(path)
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			LoadTable(path)
		}
	})
	b.Run("find", func(b *testing.B) {
		for b.Loop() {
			if found := totals.Find(t.columns); len(found) > 0 {
				b.Fatalf("found %v", found)
			}
		}
	})
}
