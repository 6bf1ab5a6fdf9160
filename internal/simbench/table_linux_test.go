package simbench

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

	"github.com/sharkbook-go/sharkbook/internal/testenv"
)

// BenchmarkTable reads a sweep's CSV, filters it and summarizes it by group: in a
// compiled program, in a cell, and with pandas. It reports the CPU time of those
// steps, without starting up, and the peak memory of the process that does them.
//
// PANDAS_PYTHON names a Python that has pandas, if python3 does not.
func BenchmarkTable(b *testing.B) {
	python := cmp.Or(os.Getenv("PANDAS_PYTHON"), "python3")
	if err := exec.Command(python, "-c", "import pandas").Run(); err != nil {
		b.Skipf("%s has no pandas: %v", python, err)
	}
	sharkbook, compiled := testenv.Sharkbook(b), filepath.Join(b.TempDir(), "question")
	if out, err := exec.Command("go", "build", "-o", compiled, "./testdata/question").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	sides := []struct {
		name    string
		command []string
	}{
		{"pandas", []string{python, "baselines/question.py"}},
		{"compiled", []string{compiled}},
		{"cell", []string{sharkbook, "run", "testdata/question/main.go"}},
	}
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows, "-rows"), func(b *testing.B) {
			csv := run(b, "", os.DevNull, sharkbook, "sweep", "23290", "--boards", fmt.Sprint(rows/5), "--rule", "smell=0..4").stdout
			input := writeFile(b, "input", writeFile(b, "sweep.csv", csv)+"\n")
			seconds, peaks := []float64{math.Inf(1), math.Inf(1), math.Inf(1)}, make([]float64, len(sides))
			for b.Loop() {
				var want string
				for i, side := range sides {
					lines := strings.SplitN(run(b, "", input, side.command[0], side.command[1:]...).stdout, "\n", 4)
					before, after, answer, status := lines[0], lines[1], lines[2], lines[3]
					if want = cmp.Or(want, answer); answer != want {
						b.Fatalf("%s found %s, and pandas %s", side.name, answer, want)
					}
					seconds[i], peaks[i] = min(seconds[i], cpuSeconds(after)-cpuSeconds(before)), max(peaks[i], peakMB(status))
				}
			}
			b.ReportMetric(0, "ns/op")
			for i, side := range sides {
				b.ReportMetric(seconds[i], side.name+"-cpu-s")
				b.ReportMetric(peaks[i], side.name+"-MB")
			}
		})
	}
}

// cpuSeconds returns the user and system time in the text of /proc/PID/stat.
func cpuSeconds(stat string) float64 {
	const ticksPerSecond = 100
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	user, _ := strconv.ParseFloat(fields[11], 64)
	system, _ := strconv.ParseFloat(fields[12], 64)
	return (user + system) / ticksPerSecond
}
