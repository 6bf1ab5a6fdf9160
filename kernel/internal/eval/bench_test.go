package eval_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/traefik/yaegi/interp"

	"github.com/sharkbook-go/sharkbook/kernel/internal/eval"
)

func timed(f func()) time.Duration {
	runtime.GC()
	start := time.Now()
	f()
	return time.Since(start)
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

// BenchmarkBesideYaegi runs each program as a cell and in plain yaegi, in turns.
func BenchmarkBesideYaegi(b *testing.B) {
	paths, _ := filepath.Glob("testdata/bench/*.go")
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".go"), func(b *testing.B) {
			source := read(b, path)
			var ours, plain []time.Duration
			for b.Loop() {
				n, want := newNotebook(b, nil), &strings.Builder{}
				var errs [2]error
				ours = append(ours, timed(func() { _, errs[0] = n.Run(b.Context(), eval.Cell{Source: source}) }))
				plain = append(plain, timed(func() { _, errs[1] = interp.New(interp.Options{Stdout: want}).Eval(source) }))
				if got := n.stderr.take(); errs != [2]error{} || got != want.String() {
					b.Fatalf("got %q and %q, errors %v", got, want, errs)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*median(ours), "cell-ms")
			b.ReportMetric(1000*median(plain), "yaegi-ms")
			b.ReportMetric(median(ours)/median(plain), "ratio")
		})
	}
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
