package jupyter_test

// These tests use the real Jupyter.

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// A home is a folder with the kernel installed in it, and all of Jupyter's state.
type home struct {
	t   testing.TB
	dir string
	bin string // Jupyter's programs
}

func newHome(t testing.TB, binary string, installFlags ...string) home {
	t.Helper()
	if testing.Short() {
		t.Skip("Jupyter is slow to start")
	}
	h := home{t: t, dir: t.TempDir(), bin: filepath.Dir(testenv.Tool(t, "jupyter"))}
	h.run(binary, append([]string{"install"}, installFlags...)...)
	check(t, os.CopyFS(h.dir, os.DirFS("testdata")))
	return h
}

// python returns the Python that Jupyter is installed in, which must have the module.
func (h home) python(module string) string {
	h.t.Helper()
	python := filepath.Join(h.bin, "python")
	find := fmt.Sprintf("import importlib.util as u; exit(not u.find_spec(%q))", module)
	if exec.Command(python, "-c", find).Run() != nil {
		testenv.Missing(h.t, module+" is not installed beside jupyter")
	}
	return python
}

func (h home) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = h.dir, os.Environ()
	for _, name := range []string{"JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"} {
		cmd.Env = append(cmd.Env, name+"="+filepath.Join(h.dir, "."+name))
	}
	cmd.Env = append(cmd.Env, "JUPYTER_PREFER_ENV_PATH=0") // another sharkbook may be installed
	return cmd
}

func (h home) run(program string, args ...string) string {
	h.t.Helper()
	output, err := h.command(h.t.Context(), program, args...).CombinedOutput()
	if err != nil {
		h.t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func TestJupyterKernelTest(t *testing.T) {
	t.Parallel()
	h := newHome(t, self(t))
	output := h.run(h.python("jupyter_kernel_test"), "conformance.py")
	if !strings.Contains(output, "OK (skipped=1)") {
		t.Errorf("only the pager may be skipped:\n%s", output)
	}
}

// liveCharts is true when two charts have been drawn by ECharts.
const liveCharts = `[...document.querySelectorAll(".sharkbook-chart")].filter(chart => {
	const c = chart.querySelector("canvas");
	return c?.width > 300 && c.getContext("2d").getImageData(0, 0, c.width, c.height).data.some(byte => byte);
}).length == 2`

// visiblePictures lists the widths of the images and canvases that show in outputs.
const visiblePictures = `[...document.querySelectorAll(".jp-OutputArea-output :is(img, canvas)")]
	.filter(e => e.offsetHeight && e.naturalWidth !== 0).map(e => e.offsetWidth)`

// The pictures of first.ipynb: two charts, a board, a replay, and a board that an update left.
const allPictures = visiblePictures + ".length == 5"

// checkOutputText fails if an output shows any text but that of the player, of a
// chart's toolbar, and what an update left.
func checkOutputText(t *testing.T, page *browsertest.Page) {
	t.Helper()
	text := browsertest.Eval[string](page, `[...document.querySelectorAll(".jp-OutputArea-output")]
		.filter(e => e.offsetHeight && !e.querySelector(".sharkbook-replay"))
		.map(e => e.innerText.replace(e.querySelector(".sharkbook-toolbar")?.innerText ?? "", "")).join("").trim()`)
	if text != "replaced" {
		t.Errorf("the outputs show the text %.300q", text)
	}
}

func TestNbconvertDrawsCharts(t *testing.T) {
	t.Parallel()
	library := browsertest.ECharts(t)
	h := newHome(t, self(t))
	h.run(h.python("nbconvert"), "-m", "nbconvert", "--execute", "--to", "html", "first.ipynb")

	page := browsertest.New(t)
	page.Open(filepath.Join(h.dir, "first.html"))
	page.Wait(`[...document.querySelectorAll(".sharkbook-chart img")].filter(i => i.naturalWidth && i.offsetHeight).length == 2`)
	page.Wait(allPictures)
	page.Screenshot("nbconvert-offline")

	page.Serve(echarts.CDN, library)
	page.Open(filepath.Join(h.dir, "first.html"))
	page.Wait(liveCharts + " && " + allPictures)
	checkOutputText(t, page)
	page.Screenshot("nbconvert-online")
}

func TestSanitizedExportKeepsTables(t *testing.T) {
	t.Parallel()
	h := newHome(t, self(t))
	h.run(self(t), "run", "table.md", "-o", "saved.ipynb")
	h.run(self(t), "convert", "table.md", "-o", "executed.ipynb")
	h.run(h.python("nbconvert"), "-m", "nbconvert", "--sanitize-html", "--to", "html", "saved.ipynb")
	h.run(h.python("nbconvert"), "-m", "nbconvert", "--sanitize-html", "--to", "html", "--execute", "executed.ipynb")

	page := browsertest.New(t)
	for _, name := range []string{"saved", "executed"} {
		page.Open(filepath.Join(h.dir, name+".html"))
		page.Screenshot("table-" + name)
		text := browsertest.Eval[string](page, `document.querySelector(".jp-OutputArea").innerText`)
		if !regexp.MustCompile(`(?s)Name +Size *\n상어 +3 *\n.*40 rows`).MatchString(text) || strings.Contains(text, "<") {
			t.Errorf("%s: the output reads:\n%s", name, text)
		}
	}

	h.run(h.python("nbconvert"), "-m", "nbconvert", "--to", "html", "saved.ipynb")
	page.Open(filepath.Join(h.dir, "saved.html"))
	page.Wait(`document.querySelector(".jp-OutputArea th").offsetHeight > 0 && !document.querySelector("[role=table]").offsetHeight`)
}

func TestJupyterLabDrawsCharts(t *testing.T) {
	browsertest.ECharts(t) // so that install downloads nothing
	h := newHome(t, self(t), "--embed-resources")
	address := h.startLab("first.ipynb")
	page := browsertest.New(t)
	page.SetSize(1200, 3200)
	page.Open(address)

	const notebook = `[...jupyterapp.shell.widgets("main")].find(w => w.context)`
	page.Wait(notebook + `.sessionContext.session.kernel.status == "idle"`)
	browsertest.Eval[bool](page, `jupyterapp.commands.execute("notebook:run-all-cells").then(() => true)`)
	page.Wait(liveCharts + " && " + allPictures + " && " + notebook + `.sessionContext.session.kernel.status == "idle"`)
	page.Wait(`document.querySelector(".sharkbook-replay input") && document.querySelector(".jp-RenderedText pre")?.innerText == "replaced"`)
	checkOutputText(t, page)
	page.Screenshot("lab")

	browsertest.Eval[bool](page, notebook+`.context.save().then(() => window.beforeReload = true)`)
	page.Open(address)
	page.Wait("!window.beforeReload && " + liveCharts)
	page.Screenshot("lab-reloaded")

	// This is the address that File > Save and Export Notebook As > HTML opens.
	page.Open(strings.Replace(address, "/lab/tree/", "/nbconvert/html/", 1) + "&sanitize_html=true")
	page.Wait(allPictures + " && " + visiblePictures + "[0] == 720")
	checkOutputText(t, page)
	page.Screenshot("lab-exported")

	// A notebook from elsewhere is not trusted, and runs no script.
	h.run(self(t), "run", "first.ipynb", "-o", "untrusted.ipynb")
	page.Open(strings.Replace(address, "first.ipynb", "untrusted.ipynb", 1) + "&reset")
	page.Wait(allPictures + " && " + visiblePictures + `[0] == 720 && !document.querySelector(".sharkbook-picture")`)
	checkOutputText(t, page)
	page.Screenshot("lab-untrusted")
}

func TestJupyterLabTakesAFloodOfText(t *testing.T) {
	t.Parallel()
	h := newHome(t, self(t))
	h.run(self(t), "convert", "flood.md", "-o", "flood.ipynb")
	page := browsertest.New(t)
	page.Open(h.startLab("flood.ipynb"))

	const (
		notebook = `[...jupyterapp.shell.widgets("main")].find(w => w.context)`
		idle     = notebook + `.sessionContext.session.kernel.status == "idle"`
	)
	runNext := func() {
		page.Wait(idle)
		browsertest.Eval[bool](page, `jupyterapp.commands.execute("notebook:run-cell-and-select-next"), true`)
	}
	output := func(cell int) string {
		return fmt.Sprintf(`%s.content.widgets[%d].outputArea.node.textContent`, notebook, cell)
	}

	runNext()
	page.Wait(`/line 0\n[^]*lines so far; the latest:\]\nline \d{6}/.test(` + output(0) + ")")
	page.Screenshot("lab-flood")
	browsertest.Eval[bool](page, `jupyterapp.commands.execute("notebook:interrupt-kernel").then(() => true)`)
	page.Wait(`/line 0\n[^]*output cut[^]*line \d{6}[^]*interrupted/.test(` + output(0) + ")")
	page.Screenshot("lab-flood-stopped")

	// In JSON this is past what the server passes on in three seconds.
	runNext()
	page.Wait(output(1) + `.endsWith("end\n") && ` + idle)
	if lines := browsertest.Eval[int](page, output(1)+`.split("<<<\n").length - 1`); lines != 20_000 {
		t.Errorf("%d lines of 20,000 arrived", lines)
	}
}

// startLab starts JupyterLab on a free loopback port, and returns a notebook's address.
func (h home) startLab(notebook string) string {
	h.t.Helper()
	token := rand.Text()
	cmd := h.command(h.t.Context(), h.python("jupyterlab"), "-m", "jupyterlab",
		"--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--IdentityProvider.token="+token,
		"--LabApp.expose_app_in_browser=True", "--LabApp.news_url=", "--LabApp.extension_manager=readonly",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
	log, err := cmd.StderrPipe()
	check(h.t, err)
	check(h.t, cmd.Start())
	h.t.Cleanup(func() { _ = cmd.Wait() })

	url := regexp.MustCompile(`http://127\.0\.0\.1:[1-9]\d*/lab`)
	var seen strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(log, &seen)); lines.Scan(); {
		if base := url.FindString(lines.Text()); base != "" {
			go io.Copy(io.Discard, log) //nolint:errcheck // ends with the server
			awaitListener(h.t, strings.TrimSuffix(strings.TrimPrefix(base, "http://"), "/lab"))
			return base + "/tree/" + notebook + "?token=" + token
		}
	}
	h.t.Fatalf("JupyterLab did not start:\n%s", seen.String())
	return ""
}

// awaitListener waits for the server, which logs its address before it listens.
func awaitListener(t testing.TB, address string) {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			check(t, conn.Close())
			return
		}
	}
}

// BenchmarkBesideIpykernel prints a table of both kernels' figures.
func BenchmarkBesideIpykernel(b *testing.B) {
	h := newHome(b, testenv.Sharkbook(b))
	python := h.python("ipykernel")
	for b.Loop() {
		fmt.Print(h.run(python, "benchmark.py"))
	}
	b.ReportMetric(0, "ns/op")
}
