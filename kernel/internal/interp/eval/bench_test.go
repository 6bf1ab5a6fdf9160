package eval_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

// BenchmarkLateCells compares the last cells of a notebook of 2,000 with the
// first ones. Each declares a type, a function and a variable, and uses its
// predecessor's.
func BenchmarkLateCells(b *testing.B) {
	const cells, window = 2000, 25
	var early, late []time.Duration
	for b.Loop() {
		n := newNotebook(b, nil)
		for i := range cells + 1 {
			source := fmt.Sprintf("type T%[1]d struct{ n int }\nfunc f%[1]d(t T%[1]d) int { return f%[2]d(T%[2]d{t.n}) + x%[2]d }\nx%[1]d := x%[2]d + 1", i, i-1)
			if i == 0 {
				source = "type T0 struct{ n int }\nfunc f0(t T0) int { return t.n }\nx0 := 0"
			}
			start := time.Now()
			if _, err := n.Run(b.Context(), eval.Cell{Source: source}); err != nil {
				b.Fatal(err)
			}
			if took := time.Since(start); i > cells-window {
				late = append(late, took)
			} else if i > 0 && i <= window {
				early = append(early, took)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(early), "first-ms")
	b.ReportMetric(1000*median(late), "2000th-ms")
	b.ReportMetric(median(late)/median(early), "ratio")
}
