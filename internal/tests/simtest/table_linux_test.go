package simtest

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// BenchmarkTable reads a sweep's CSV, filters it and summarizes it by group: in a
// compiled program, in a cell, and with Polars. It reports the wall time of those
// steps, without starting up, and the peak memory of the process that does them.
//
// POLARS_PYTHON names a Python that has Polars, if python3 does not.
func BenchmarkTable(b *testing.B) {
	python := cmp.Or(os.Getenv("POLARS_PYTHON"), "python3")
	if err := exec.Command(python, "-c", "import polars").Run(); err != nil {
		b.Skipf("%s has no Polars: %v", python, err)
	}
	sharkbook, compiled := testenv.Sharkbook(b), filepath.Join(b.TempDir(), "question")
	if out, err := exec.Command("go", "build", "-o", compiled, "./testdata/question").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	sides := []struct {
		name    string
		command []string
	}{
		{"polars", []string{python, "baselines/question.py"}},
		{"compiled", []string{compiled}},
		{"cell", []string{sharkbook, "run", "testdata/question/main.go"}},
	}
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows, "-rows"), func(b *testing.B) {
			csv := run(b, "", os.DevNull, sharkbook, "sweep", "23290", "--boards", fmt.Sprint(rows/5), "--rule", "smell=0..4").stdout
			input := testenv.TempFile(b, "input", testenv.TempFile(b, "sweep.csv", csv)+"\n")
			seconds, peaks := []float64{math.Inf(1), math.Inf(1), math.Inf(1)}, make([]float64, len(sides))
			for b.Loop() {
				var want string
				for i, side := range sides {
					lines := strings.SplitN(run(b, "", input, side.command[0], side.command[1:]...).stdout, "\n", 3)
					took, err := strconv.ParseFloat(lines[0], 64)
					testenv.Must(b, err)
					answer, status := lines[1], lines[2]
					if want = cmp.Or(want, answer); answer != want {
						b.Fatalf("%s found %s, and Polars %s", side.name, answer, want)
					}
					seconds[i], peaks[i] = min(seconds[i], took), max(peaks[i], peakMB(status))
				}
			}
			b.ReportMetric(0, "ns/op")
			for i, side := range sides {
				b.ReportMetric(seconds[i], side.name+"-s")
				b.ReportMetric(peaks[i], side.name+"-MB")
				if i > 0 {
					b.ReportMetric(seconds[i]/seconds[0], side.name+"/polars")
				}
			}
		})
	}
}
