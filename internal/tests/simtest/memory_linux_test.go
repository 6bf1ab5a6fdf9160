package simtest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// peakMB returns the peak resident memory in the text of /proc/PID/status, or
// 0 if it has none.
func peakMB(status string) float64 {
	var kB float64
	_, rest, _ := strings.Cut(status, "VmHWM:")
	_, _ = fmt.Sscan(rest, &kB)
	return kB * 1024 / 1e6
}

// watch runs a program and returns its peak memory. It looks in /proc, since
// the figure that wait gives starts from that of the parent.
func watch(b *testing.B, program string, args ...string) (peak float64) {
	cmd := exec.Command(program, args...)
	testenv.Must(b, cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			if err != nil {
				b.Fatalf("%v: %v", cmd, err)
			}
			return peak
		case <-time.After(2 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			peak = max(peak, peakMB(string(status)))
		}
	}
}

// BenchmarkStreaming reports peak memory for some boards and for ten times as many.
func BenchmarkStreaming(b *testing.B) {
	const boards = 20_000
	sharkbook := testenv.Sharkbook(b)
	measure := func(name string, few, many []string) {
		b.Run(name, func(b *testing.B) {
			var small, large float64
			for b.Loop() {
				small, large = max(small, watch(b, sharkbook, few...)), max(large, watch(b, sharkbook, many...))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(small, "MB")
			b.ReportMetric(large, "tenfold-MB")
		})
	}
	for _, problem := range []string{"23290", "16236"} {
		sweep := func(n int) []string { return []string{"sweep", problem, "--boards", fmt.Sprint(n)} }
		measure("sweep/"+problem, sweep(boards), sweep(10*boards))

		inputs := run(b, "1", os.DevNull, sharkbook, append(sweep(boards), "--inputs")...).stdout
		batch := func(times int) []string {
			return []string{"solve", problem, "--batch", testenv.TempFile(b, "boards.txt", strings.Repeat(inputs, times))}
		}
		measure("batch/"+problem, batch(1), batch(10))
	}
}

// BenchmarkHistory reports the peak memory of the process that runs cells, for
// 10,000 rounds with their chart and for an empty notebook.
func BenchmarkHistory(b *testing.B) {
	sharkbook := testenv.Sharkbook(b)
	peak := func(code string) float64 {
		report, status := testenv.TempFile(b, "report.html", ""), testenv.TempFile(b, "status", "")
		notebook := fmt.Sprintf("```go\n%s\n```\n\n```go\nstatus, _ := os.ReadFile(%q)\nos.WriteFile(%q, status, 0o644)\n```\n",
			code, "/proc/self/status", status)
		run(b, "", os.DevNull, sharkbook, "run", testenv.TempFile(b, "notebook.md", notebook), "-o", report)
		return peakMB(testenv.ReadFile(b, status))
	}
	var history, empty float64
	for b.Loop() {
		history = max(history, peak("run := wizardshark.Sample(5).Run(10000)\ncharts.Population(run)"))
		empty = max(empty, peak("1 + 1"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(history, "MB")
	b.ReportMetric(empty, "empty-MB")
}
