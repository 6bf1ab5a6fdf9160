package simtest

import (
	"bytes"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

func buildBaseline(t testing.TB, problem string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	build := exec.Command(testenv.Tool(t, "g++"), "-O2", "baselines/"+problem+".cpp", "-o", program)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("g++: %v\n%s", err, out)
	}
	return program
}

// A result is what a process printed, and how long it took from start to exit.
type result struct {
	stdout, stderr string
	took           time.Duration
}

// run runs a program on so many cores, with a file as its standard input.
func run(t testing.TB, cores, input, program string, args ...string) result {
	t.Helper()
	stdin, err := os.Open(input)
	testenv.Must(t, err)
	defer stdin.Close()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &stdout, &stderr
	cmd.Env = append(os.Environ(), "GOMAXPROCS="+cores)
	start := time.Now()
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return result{stdout.String(), stderr.String(), time.Since(start)}
}

// race times ours and then theirs in each iteration, and reports their best
// times for one board and the ratio. name is what to call theirs.
func race(b *testing.B, boards int, name string, ours, theirs func() time.Duration) {
	ourBest, theirBest := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
	for b.Loop() {
		ourBest, theirBest = min(ourBest, ours()), min(theirBest, theirs())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ourBest.Seconds()*1e6/float64(boards), "µs/board")
	b.ReportMetric(theirBest.Seconds()*1e6/float64(boards), name+"-µs/board")
	b.ReportMetric(float64(theirBest)/float64(ourBest), "times-as-fast")
}
