package speed

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// A cost is what a process took, with its children.
type cost struct {
	cpu, wall time.Duration
	peakMB    int64
}

func milliseconds(d time.Duration) float64 { return 1000 * d.Seconds() }

// A trial is a command, with text that its output must contain.
type trial struct {
	want    string
	command []string
}

func expect(want string, command ...string) trial { return trial{want, command} }

func (t trial) measure(b *testing.B) cost {
	cmd, start := exec.Command(t.command[0], t.command[1:]...), time.Now()
	out, err := cmd.CombinedOutput()
	if !strings.Contains(string(out), t.want) || t.want == "" && err != nil {
		b.Fatalf("%s: %v: got %q, want %q", t.command, err, out, t.want)
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	return cost{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), time.Since(start), usage.Maxrss >> 10}
}

// leastCosts runs trials in turns, as often as b asks, and returns the least cost of each.
func leastCosts(b *testing.B, trials ...trial) []cost {
	least := make([]cost, len(trials))
	for b.Loop() {
		for i, t := range trials {
			c := t.measure(b)
			if old := least[i]; old.wall != 0 {
				c = cost{min(c.cpu, old.cpu), min(c.wall, old.wall), min(c.peakMB, old.peakMB)}
			}
			least[i] = c
		}
	}
	b.ReportMetric(0, "ns/op")
	return least
}

func mustRun(b *testing.B, dir string, command ...string) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", command, err, out)
	}
}

// notebook writes cells to a file, and returns its path.
func notebook(b *testing.B, cells ...string) string {
	path := testenv.TempFile(b, "cells.go", "// %%\n"+strings.Join(cells, "\n\n// %%\n")+"\n")
	return path
}

// cpython returns the path of the interpreter itself. That on PATH may be a script that
// takes time to find it.
func cpython(b *testing.B) string {
	path, err := exec.Command(testenv.Tool(b, "python3"), "-c", "import sys; print(sys.executable, end='')").Output()
	testenv.Must(b, err)
	return string(path)
}

// A row holds a program's CPU times in milliseconds, in the order of columns.
type row struct {
	name  string
	times []float64
}

const columns = "program\tcompiled\twhole\tas cells\tCPython"

// BenchmarkPrograms runs each program compiled, as a whole in sharkbook, cut into
// cells, and in CPython. It ends each set with a table.
func BenchmarkPrograms(b *testing.B) {
	sharkbook, python := testenv.Sharkbook(b), cpython(b)
	for _, dir := range []string{"testdata", "testdata/more"} {
		var rows []row
		for _, p := range programsIn(b, dir) {
			b.Run(p.name(), func(b *testing.B) {
				compiled := filepath.Join(b.TempDir(), "compiled")
				mustRun(b, "", "go", "build", "-o", compiled, string(p)+".go")
				want := p.read(b, ".out")
				trials := []trial{
					expect(want, compiled), expect(want, sharkbook, "run", string(p)+".go"), expect(want, sharkbook, "run", notebook(b, p.cells(b)...)),
				}
				if _, err := os.Stat(string(p) + ".py"); err == nil {
					trials = append(trials, expect("", python, string(p)+".py")) // Its random numbers are not Go's.
				}
				r := row{name: p.name()}
				for _, c := range leastCosts(b, trials...) {
					r.times = append(r.times, milliseconds(c.cpu))
				}
				b.ReportMetric(r.times[1]/r.times[0], "times-compiled")
				rows = append(rows, r)
			})
		}
		if rows != nil {
			printTable(rows)
		}
	}
}

// printTable prints the times, each with its ratio to the compiled one.
func printTable(rows []row) {
	mean := row{"geometric mean", make([]float64, len(rows[0].times))}
	for i := range mean.times {
		sum := 0.0
		for _, r := range rows {
			sum += math.Log(r.times[i])
		}
		mean.times[i] = math.Exp(sum / float64(len(rows)))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, columns)
	for _, r := range append(rows, mean) {
		fmt.Fprintf(table, "%s\t%.0f ms", r.name, r.times[0])
		for _, t := range r.times[1:] {
			fmt.Fprintf(table, "\t%.0f ms, %.1fx", t, t/r.times[0])
		}
		fmt.Fprintln(table)
	}
	table.Flush()
}

// lastRelease is the commit that is compared with.
const lastRelease = "3bff356"

func buildLastRelease(b *testing.B) string {
	dir := b.TempDir()
	mustRun(b, "../../../..", "git", "archive", "-o", filepath.Join(dir, "source.tar"), lastRelease)
	mustRun(b, dir, "tar", "-xf", "source.tar")
	mustRun(b, dir, "go", "build", "-o", "sharkbook", ".")
	return filepath.Join(dir, "sharkbook")
}

// chainOfCells returns cells that each declare a type, a function and a variable, and
// use those of the one before. The last prints "done".
func chainOfCells(n int) []string {
	cells := []string{"type T0 struct{ n int }\nfunc f0(t T0) int { return t.n }\nx0 := 0"}
	for i := 1; i < n; i++ {
		cells = append(cells, fmt.Sprintf(
			"type T%[1]d struct{ n int }\nfunc f%[1]d(t T%[1]d) int { return f%[2]d(T%[2]d{t.n}) + x%[2]d }\nx%[1]d := x%[2]d + 1", i, i-1))
	}
	return append(cells, done)
}

const done = `fmt.Println("done")`

// BenchmarkOverhead compares the wall time of what is not a cell's own code with that
// in the last release.
func BenchmarkOverhead(b *testing.B) {
	now, release := testenv.Sharkbook(b), buildLastRelease(b)
	// compare times a notebook, less another if that is given, and divides by count.
	compare := func(name string, count int, notebooks ...string) {
		b.Run(name, func(b *testing.B) {
			var trials []trial
			for _, path := range notebooks {
				trials = append(trials, expect("done", now, "run", path), expect("done", release, "run", path))
			}
			costs := append(leastCosts(b, trials...), cost{}, cost{})
			ours, theirs := milliseconds(costs[0].wall-costs[2].wall), milliseconds(costs[1].wall-costs[3].wall)
			b.ReportMetric(ours/float64(count), "ms")
			b.ReportMetric(theirs/float64(count), "release-ms")
			b.ReportMetric(ours/theirs, "ratio")
		})
	}
	trivial := append(slices.Repeat([]string{"x := 1 + 1"}, 500), done)
	compare("start-up", 1, notebook(b, done))
	compare("trivial cell", 500, notebook(b, trivial...), notebook(b, done))
	compare("cells 1500 to 2500", 1000, notebook(b, chainOfCells(2500)...), notebook(b, chainOfCells(1500)...))
}

// BenchmarkRunaway measures how soon recursion with no end is stopped.
func BenchmarkRunaway(b *testing.B) {
	sharkbook := testenv.Sharkbook(b)
	for name, source := range map[string]string{
		"function": "func f(n int) int { return f(n+1) + 1 }\nf(0)",
		"closure":  "var f func(int) int\nf = func(n int) int { return f(n+1) + 1 }\nf(0)",
		"defer":    "func f() { defer func() {}(); f() }\nf()",
		"String":   "type T int\nfunc (t T) String() string { return fmt.Sprint(t) }\nfmt.Println(T(1))",
	} {
		b.Run(name, func(b *testing.B) {
			c := leastCosts(b, expect("stack overflow", sharkbook, "run", notebook(b, source)))[0]
			b.ReportMetric(milliseconds(c.wall), "ms")
			b.ReportMetric(milliseconds(c.cpu), "cpu-ms")
			b.ReportMetric(float64(c.peakMB), "MB")
		})
	}
}
