package preview

import (
	"cmp"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

var release = flag.String("release", "", "the `binary` that BenchmarkFirstRun compares with")

const (
	benchRules = "var rules []babyshark.Rules\nfor size := 2; size <= 5; size++ {\n\trules = append(rules, babyshark.Rules{}.WithStartSize(size))\n}"
	benchSweep = "results := babyshark.Sweep{Boards: %d, Size: 80, Rules: rules}.Run()\nsample := results.Table().Head(400)"
	benchChart = `charts.Scatter(sample, "fish", "time").Title("Chart %d, edit %d")`
)

// benchNotebook returns a notebook of 30 cells: the second a sweep, and the rest its charts and tables.
func benchNotebook(boards int) string {
	text := "# Sharks\n\n" + cell(benchRules) + cell(fmt.Sprintf(benchSweep, boards))
	for i := 3; i <= 30; i++ {
		text += fmt.Sprintf("## Part %d\n\nProse %[1]d, edit 0. Of `{go} len(rules)` rules, each takes $O(n^4)$ steps.\n\n", i)
		if i%5 == 0 {
			text += cell(fmt.Sprintf("sample.Head(%d)", i))
		} else {
			text += cell(fmt.Sprintf(benchChart, i, 0))
		}
	}
	return text
}

// BenchmarkSaveToScreen edits that notebook, with a sweep of about 10 s. It reports the median time from a
// save until Chromium has painted the change.
// The targets are 100 ms for prose, and for a chart 150 ms more than its cell's time. The baseline is a fresh run.
//
//	go test ./internal/notebook/preview -run '^$' -bench SaveToScreen -benchtime 15x
func BenchmarkSaveToScreen(b *testing.B) {
	boards, cellTime := calibrate(b)
	w := startWriter(b, benchNotebook(boards))
	w.page.Wait(idle + ` && document.querySelectorAll(".sharkbook-live").length == 22`)

	n, err := document.ReadFile(w.file, textfile.Encoding{})
	w.check(err)
	began := time.Now()
	w.check(runner.Run(b.Context(), n, w.options.Run))
	fresh := time.Since(began)

	for _, kind := range []struct{ name, format, shown string }{
		{"prose", "Prose 16, edit %d.", `[...document.querySelectorAll("main > p")].some((p) => p.textContent.startsWith(%q))`},
		{"chart", "Chart 16, edit %d", `[...document.querySelectorAll(".sharkbook-live [role=img]")].some((chart) => chart.ariaLabel.includes(%q))`},
	} {
		b.Run(kind.name, func(b *testing.B) {
			w.do(`document.getElementById("part-16").scrollIntoView()`)
			var times []time.Duration
			for b.Loop() {
				old, edited := fmt.Sprintf(kind.format, len(times)), fmt.Sprintf(kind.format, len(times)+1)
				times = append(times, w.timeToScreen(old, edited, fmt.Sprintf(kind.shown, edited)))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-to-screen")
			b.ReportMetric(fresh.Seconds()*1000, "ms-fresh-run")
			if kind.name == "chart" {
				b.ReportMetric(cellTime.Seconds()*1000, "ms-cell")
			}
		})
	}
}

// BenchmarkFirstRun times the first run of that notebook, as the preview and as run make it. It then has 1 GB
// of slices too, which each cell reads or changes. The baseline is the binary that -release names, if any.
// The target is 1.1 times that.
//
//	go test ./internal/notebook/preview -run '^$' -bench FirstRun -benchtime 3x -release /path/to/sharkbook
func BenchmarkFirstRun(b *testing.B) {
	boards, _ := calibrate(b)
	plain := benchNotebook(boards)
	const data = "rows := make([][]int, 1000)\nfor i := range rows {\n\trows[i] = slices.Repeat([]int{i}, 125_000)\n}\n"
	large := strings.NewReplacer(benchRules, data+benchRules, "charts.Scatter", "rows[1][2]++\ncharts.Scatter", "sample.Head", "_ = rows[3][4]\nsample.Head").Replace(plain)
	for _, notebook := range []struct{ name, text string }{{"plain", plain}, {"1GB", large}} {
		b.Run(notebook.name, func(b *testing.B) {
			file := filepath.Join(b.TempDir(), "n.md")
			testenv.WriteFile(b, file, notebook.text)
			read := func() *document.Notebook {
				n, err := document.ReadFile(file, textfile.Encoding{})
				testenv.Must(b, err)
				return n
			}
			ways := map[string]func() error{
				"s-run": func() error { return runner.Run(b.Context(), read(), runner.Options{File: file}) },
				"s-preview": func() error {
					live := runner.NewLive(runner.Options{File: file, Changed: func() {}})
					defer live.Close()
					return live.Update(b.Context(), read())
				},
			}
			if *release != "" {
				ways["s-release"] = func() error { return exec.Command(*release, "run", file, "-o", file+".ipynb").Run() }
			}
			best := map[string]time.Duration{}
			for b.Loop() {
				for unit, run := range ways {
					began := time.Now()
					testenv.Must(b, run())
					best[unit] = min(cmp.Or(best[unit], time.Hour), time.Since(began))
				}
			}
			b.ReportMetric(0, "ns/op")
			for unit, took := range best {
				b.ReportMetric(took.Seconds(), unit)
			}
		})
	}
}

// timeToScreen returns the time from saving an edit to the end of the first frame in which an expression is true.
func (w *writer) timeToScreen(old, edited, shown string) time.Duration {
	w.page.Wait(idle)
	w.do(`window.painted = new Promise((done) => new MutationObserver((_, observer) => {
		if (!(` + shown + `)) return;
		observer.disconnect();
		requestAnimationFrame(() => setTimeout(() => done(Date.now())));
	}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] }))`)
	time.Sleep(300 * time.Millisecond) // a writer's pause, in which the last edit's work ends
	saved := time.Now()
	w.replace(old, edited)
	return time.UnixMilli(browsertest.Eval[int64](w.page, "painted")).Sub(saved)
}

// calibrate returns how many boards make a sweep of 10 s on this machine, and the time of a chart's cell.
func calibrate(b *testing.B) (boards int, chart time.Duration) {
	session, err := kernel.NewSession(kernel.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer session.Close()
	timed := func(source string) time.Duration {
		began := time.Now()
		if err := session.Execute(b.Context(), kernel.Cell{Source: source}, func(display.Output) {}); err != nil {
			b.Fatal(err)
		}
		return time.Since(began)
	}
	const trial = 2000
	timed(benchRules)
	boards = int(trial * 10 * time.Second / timed(fmt.Sprintf(benchSweep, trial)))
	timed(fmt.Sprintf(benchChart, 0, 0))
	return boards, timed(fmt.Sprintf(benchChart, 0, 1))
}
