package cli

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// BenchmarkRunBesideGoRun times a one-line program that has just been changed,
// in each command by turns.
func BenchmarkRunBesideGoRun(b *testing.B) {
	binary, dir := testenv.Sharkbook(b), b.TempDir()
	run := func(command string) time.Duration {
		want := fmt.Sprint(time.Now().UnixNano())
		source := fmt.Sprintf(`package main; import "fmt"; func main() { fmt.Print(%q) }`, want)
		testenv.WriteFile(b, filepath.Join(dir, "main.go"), source)
		cmd := exec.Command(command, "run", "main.go")
		cmd.Dir = dir
		start := time.Now()
		if got, err := cmd.Output(); err != nil || string(got) != want {
			b.Fatalf("%s printed %q, error %v", command, got, err)
		}
		return time.Since(start)
	}
	run("go") // to warm its cache
	var ours, theirs time.Duration
	for b.Loop() {
		ours += run(binary)
		theirs += run("go")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*ours.Seconds()/float64(b.N), "sharkbook-ms")
	b.ReportMetric(1000*theirs.Seconds()/float64(b.N), "go-ms")
	b.ReportMetric(ours.Seconds()/theirs.Seconds(), "ratio")
}
