package speed

import (
	"crypto/rand"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// timedMain takes the place of a program's main, and prints how long that took. The text in it is an edit.
const timedMain = `
func main() {
	start, _ := time.Now(), %q
	run()
	fmt.Println("took", time.Since(start))
}`

// took runs a command that prints what timedMain does, and returns that time and the rest of its own.
func took(b *testing.B, want string, command ...string) (main, rest time.Duration) {
	start := time.Now()
	out, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	got, spent, _ := strings.Cut(string(out), "took ")
	if main, _ = time.ParseDuration(strings.TrimSpace(spent)); err != nil || got != want || main == 0 {
		b.Fatalf("%s: %v: got %q, want %q", command, err, out, want)
	}
	return main, time.Since(start) - main
}

// BenchmarkCompiledCells times the main of each program under %%compile beside the Go compiler's
// build, and all that sharkbook does after an edit before that starts.
func BenchmarkCompiledCells(b *testing.B) {
	sharkbook, programs := testenv.Sharkbook(b), programsIn(b, "testdata")
	var logs []float64
	for _, p := range programs {
		b.Run(p.name(), func(b *testing.B) {
			source := strings.NewReplacer("package main\n", "package main\nimport \"time\"\n", "func main()", "func run()").Replace(p.read(b, ".go"))
			compiled, want := filepath.Join(b.TempDir(), "compiled"), p.read(b, ".out")
			mustRun(b, "", "go", "build", "-o", compiled, testenv.TempFile(b, "main.go", source+fmt.Sprintf(timedMain, "")))
			theirs, ours, wait := time.Hour, time.Hour, time.Hour
			for b.Loop() {
				edited := testenv.TempFile(b, "cell.md", "```go\n%%compile\n"+source+fmt.Sprintf(timedMain, rand.Text())+"\n```\n")
				inCell, before := took(b, want, sharkbook, "run", edited)
				alone, _ := took(b, want, compiled)
				theirs, ours, wait = min(theirs, alone), min(ours, inCell), min(wait, before)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()/theirs.Seconds(), "times-compiled")
			b.ReportMetric(wait.Seconds(), "s-to-start")
			logs = append(logs, math.Log(ours.Seconds()/theirs.Seconds()))
		})
	}
	sum := 0.0
	for _, l := range logs {
		sum += l
	}
	fmt.Printf("geometric mean: %.2f times compiled\n", math.Exp(sum/float64(len(logs))))
}
