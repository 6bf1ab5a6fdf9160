package livetest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

const (
	pyodideVersion = "314.0.8"
	programs       = "../../../kernel/internal/tests/speed/testdata"
)

// pyodidePage has run(code), which starts Pyodide in a worker if need be, and gives what the code prints.
const pyodidePage = `<!doctype html><script>
const source = 'import { loadPyodide } from "' + new URL("pyodide.mjs", location) + '"; let text; const ready = loadPyodide({ stdout: (line) => (text += line) });' +
	'onmessage = async ({ data }) => { const python = await ready; text = ""; python.runPython(data); postMessage(text); };';
let worker;
const run = (code) => new Promise((done, fail) => {
	worker ??= new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
	Object.assign(worker, { onmessage: ({ data }) => done(data), onerror: fail }).postMessage(code);
});
</script>`

// BenchmarkBesidePyodide takes turns with Pyodide in one browser, and prints the least time of each. Ours
// is from the press of Run until the page has come to rest, so it includes checking and drawing.
func BenchmarkBesidePyodide(b *testing.B) {
	s, browser := newSite(b), newBrowser(b)
	s.publish(b, shipped(b, "tour.md"), "tour/index.html")
	testenv.WriteFile(b, s.path("one.md"), "```go\n// one\nfmt.Println(0)\n```\n")
	oursAt, theirsAt := s.publish(b, "one.md", "one/index.html"), s.url+"package/"
	ourSize, theirSize := len(testenv.ReadFile(b, s.path("tour/index.kernel.wasm.gz"))), getPyodide(b, s)

	ports, _ := filepath.Glob(programs + "/*.py")
	times := make([][2]time.Duration, 1+len(ports))
	note := func(row, column int, took time.Duration) {
		if old := times[row][column]; old == 0 || took < old {
			times[row][column] = took
		}
	}
	r := newReader(b, browser)
	for b.Loop() {
		r.visit(oursAt)
		note(0, 0, r.timeGo("fmt.Println(1 + 1)", "2"))
		for i, port := range ports {
			name := strings.TrimSuffix(port, ".py")
			note(1+i, 0, r.timeGo(testenv.ReadFile(b, name+".go"), testenv.ReadFile(b, name+".out")))
		}
		r.visit(theirsAt)
		note(0, 1, r.timePython("print(1 + 1)"))
		for i, port := range ports {
			note(1+i, 1, r.timePython(testenv.ReadFile(b, port)))
		}
	}

	table, product := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0), 1.0
	fmt.Fprintf(table, "\tours\tPyodide\tratio\ngzipped\t%.2f MB\t%.2f MB\t\n", float64(ourSize)/1e6, float64(theirSize)/1e6)
	for i, name := range append([]string{"first result"}, ports...) {
		ratio := float64(times[i][0]) / float64(times[i][1])
		fmt.Fprintf(table, "%s\t%d ms\t%d ms\t%.2f\n", strings.TrimSuffix(filepath.Base(name), ".py"), times[i][0].Milliseconds(), times[i][1].Milliseconds(), ratio)
		if i > 0 {
			product *= ratio
		}
	}
	table.Flush()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[0][0])/float64(times[0][1]), "first-result-ratio")
	b.ReportMetric(math.Pow(product, 1/float64(len(ports))), "programs-ratio")
}

// getPyodide puts it in the site's folder "package", and returns the size of what a page fetches of it, gzipped.
func getPyodide(b *testing.B, s site) (size int) {
	for _, command := range [][]string{{"npm", "pack", "--ignore-scripts", "pyodide@" + pyodideVersion}, {"tar", "-xzf", "pyodide-" + pyodideVersion + ".tgz"}} {
		cmd := exec.Command(testenv.Tool(b, command[0]), command[1:]...)
		cmd.Dir = s.dir
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%s", command, err, output)
		}
	}
	testenv.WriteFile(b, s.path("package/index.html"), pyodidePage)
	for _, name := range []string{"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"} {
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		fmt.Fprint(w, testenv.ReadFile(b, s.path("package/"+name)))
		testenv.Must(b, w.Close())
		size += packed.Len()
	}
	return size
}

// timed returns how long the body of an asynchronous function takes, by the page's clock.
func (r *reader) timed(format string, args ...any) time.Duration {
	return time.Duration(1e6 * value[float64](r, `(async (start) => { %s; return performance.now() - start })(performance.now())`, fmt.Sprintf(format, args...)))
}

// timeGo includes the loading of the kernel, if this is the page's first touch.
func (r *reader) timeGo(source, want string) time.Duration {
	took := r.timed(`%s?.click();
		$(".CodeMirror") ? $(".CodeMirror").CodeMirror.setValue(%[2]q) : $(".sharkbook-editor textarea").value = %[2]q;
		$(".sharkbook-run").click();
		await new Promise((done) => new MutationObserver(() => %[3]s.dataset.state === "idle" && done()).observe(%[3]s, { attributes: true }))`,
		button("document", "Edit"), source, bar)
	r.sees(`$(".output")`, strings.TrimSpace(want))
	return took
}

func (r *reader) timePython(source string) time.Duration {
	return r.timed(`if (!await run(%q)) throw new Error("it printed nothing")`, source)
}
