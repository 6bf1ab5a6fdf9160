package jupyter_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

var testWidgets = flag.Bool("widgets", false, "run the tests of controls in JupyterLab, which take half a minute")

func needWidgetsFlag(t *testing.T) {
	t.Helper()
	if !*testWidgets {
		t.Skip("run with -widgets")
	}
	t.Parallel()
}

const labNotebook = `[...jupyterapp.shell.widgets("main")].find(w => w.context)`

// shownIn is an expression for the text that a cell's outputs show.
func shownIn(cell int) string {
	return fmt.Sprintf(`%s.content.widgets[%d].outputArea.node.innerText`, labNotebook, cell)
}

// runInLab runs all the cells of NAME.md.
func (h home) runInLab(binary, name string) (page *browsertest.Page, address string) {
	h.run(binary, "convert", name+".md", "-o", name+".ipynb")
	address, page = h.startLab(name+".ipynb"), browsertest.New(h.t)
	page.SetSize(1200, 2200)
	page.Open(address)
	page.Wait(labNotebook + `.sessionContext.session.kernel.status == "idle"`)
	browsertest.Eval[bool](page, `jupyterapp.commands.execute("notebook:run-all-cells").then(() => true)`)
	return page, address
}

func TestJupyterLabHasControls(t *testing.T) {
	needWidgetsFlag(t)
	browsertest.ECharts(t)
	h := newHome(t, self(t), "--embed-resources")
	h.python("jupyterlab_widgets")
	page, address := h.runInLab(self(t), "controls")
	const twoPictures = visiblePictures + ".length == 2"
	page.Wait(`document.querySelector(".widget-checkbox input") && document.querySelector(".noUi-handle") && document.querySelector("canvas") && ` + twoPictures)
	page.Screenshot("lab-controls")

	// No frame may lack a picture, or have one too many.
	browsertest.Eval[bool](page, `window.counts = new Set(), (function look() { counts.add(`+visiblePictures+`.length); requestAnimationFrame(look) })(), true`)

	// The chart follows a drag before the button is let go.
	track := browsertest.Eval[struct{ X, Y, Width float64 }](page, `document.querySelector(".noUi-base").getBoundingClientRect().toJSON()`)
	mouse := func(event input.DispatchMouseEventType, smell float64) {
		browsertest.Call(page, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: event, X: track.X + track.Width*smell/6, Y: track.Y + 2, Button: "left", ClickCount: 1,
		})
	}
	mouse("mousePressed", 2)
	for _, smell := range []float64{1, 0, 1, 2, 3, 4, 5, 6} {
		mouse("mouseMoved", smell)
	}
	page.Wait(shownIn(0) + `.includes("at 6 ccw")`)
	mouse("mouseReleased", 6)

	page.Do(chromedp.Focus(chromedp.CSS(".noUi-handle")))
	for _, smell := range []string{"5", "4"} {
		page.Do(chromedp.KeyEvent(kb.ArrowLeft))
		page.Wait(shownIn(0) + `.includes("at ` + smell + ` ccw")`)
	}
	browsertest.Eval[bool](page, `Object.assign(document.querySelector(".widget-dropdown select"), {selectedIndex: 1}).dispatchEvent(new Event("change", {bubbles: true}))`)
	page.Wait(shownIn(0) + `.includes("at 4 cw") && !` + shownIn(0) + `.includes("at 2")`)
	board := chromedp.CSS(".widget-textarea textarea")
	for size := 2; size <= 6; size++ {
		text := fmt.Sprint(size) + strings.Replace(strings.Repeat("\n1"+strings.Repeat(" 1", size-1), size), "1", "9", 1)
		browsertest.Eval[bool](page, fmt.Sprintf(`Object.assign(document.querySelector(".widget-textarea textarea"), {value: %q})
			.dispatchEvent(new Event("input", {bubbles: true}))`, text))
		page.Wait(shownIn(1) + fmt.Sprintf(`.includes("Start: %d fish")`, size*size-1))
	}
	if counts := browsertest.Eval[string](page, `[...counts].join()`); counts != "2" {
		t.Errorf("the frames had %s pictures", counts)
	}

	if browsertest.Eval[bool](page, `(box => box.scrollHeight > box.clientHeight)(document.querySelector(".widget-textarea textarea"))`) {
		t.Error("the box has not grown with its text")
	}

	page.Do(chromedp.SendKeys(board, kb.Backspace+"가"))
	page.Wait(shownIn(1) + `.includes("가")`)
	page.Screenshot("lab-controls-error")
	page.Do(chromedp.SendKeys(board, kb.Backspace+"0"))
	page.Wait(shownIn(1) + `.includes("Start: 34 fish") && ` + twoPictures)

	page.Do(chromedp.Click(chromedp.CSS(".widget-checkbox input")))
	page.Wait(`/비율 0.5\n끝\s+after\s*$/.test(` + shownIn(2) + `) && document.querySelectorAll(".noUi-handle").length == 2`)
	page.Screenshot("lab-controls-changed")

	browsertest.Eval[bool](page, labNotebook+`.context.save().then(() => window.beforeReload = true)`)
	page.Open(address)
	page.Wait(`!window.beforeReload && document.querySelector(".noUi-handle") && ` + shownIn(0) + `.includes("at 4 cw") && ` + twoPictures)

	browsertest.Eval[bool](page, `jupyterapp.commands.execute("application:toggle-left-area"),
		jupyterapp.commands.execute("apputils:change-theme", {theme: "JupyterLab Dark"}).then(() => true)`)
	page.SetSize(420, 2000)
	page.Wait(`document.body.dataset.jpThemeLight == "false" && !document.querySelector("#jupyterlab-splash") && document.querySelector("canvas").offsetWidth < 420`)
	page.Screenshot("lab-controls-phone")

	page.Open(strings.Replace(address, "/lab/tree/", "/nbconvert/html/", 1) + "&sanitize_html=true")
	page.Wait(`/smell = 2, turn = ccw\s+at 2 ccw/.test(document.body.innerText) && ` + twoPictures)
	page.Screenshot("lab-controls-exported")
	h.run(self(t), "export", "controls.ipynb", "-o", "report.html")
	page.Open(filepath.Join(h.dir, "report.html"))
	page.Wait(`/smell = 2, turn = ccw\s+at 2 ccw/.test(document.body.innerText) && document.querySelector(".sharkbook-chart") && !document.body.innerText.includes("jupyterlab_widgets")`)
}

func TestJupyterLabWithoutWidgets(t *testing.T) {
	needWidgetsFlag(t)
	h := newHome(t, self(t))
	config := filepath.Join(h.dir, ".JUPYTER_CONFIG_DIR", "labconfig")
	check(t, os.MkdirAll(config, 0o777))
	check(t, os.WriteFile(filepath.Join(config, "page_config.json"), []byte(`{"disabledExtensions": {"@jupyter-widgets/jupyterlab-manager": true}}`), 0o666))
	page, _ := h.runInLab(self(t), "controls")
	page.Wait(`/install jupyterlab_widgets.*\s+smell = 2, turn = ccw\s+at 2 ccw/.test(` + shownIn(0) + `) && ` + visiblePictures + ".length == 2")
	page.Screenshot("lab-no-widgets")
}

// BenchmarkControlToScreen moves a slider in JupyterLab. It reports the median time until Chromium
// has painted the new chart. The target is 100 ms more than the function's own time, and the
// baseline is a slider that shows only a line of text.
func BenchmarkControlToScreen(b *testing.B) {
	browsertest.ECharts(b)
	binary := testenv.Sharkbook(b)
	h := newHome(b, binary, "--embed-resources")
	h.python("jupyterlab_widgets")
	page, _ := h.runInLab(binary, "timed-controls")
	page.Wait(`document.querySelectorAll(".noUi-handle").length == 2 && document.querySelector("canvas")`)

	move := func(panel, value int) (toScreen, function float64) {
		times := browsertest.Eval[[2]float64](page, fmt.Sprintf(`new Promise((done) => {
			const [panel, value, began] = [%d, %d, performance.now()];
			const box = document.querySelectorAll(".sharkbook-widgets")[panel];
			const before = box.querySelector("canvas");
			box.querySelector(".noUi-target").noUiSlider.set(value);
			box.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
			(function look() {
				const took = box.querySelector(".widget-output pre")?.textContent.match("at " + (value + 1) + " took ([0-9]+)");
				const drawn = panel == 1 || ![null, before].includes(box.querySelector("canvas"));
				if (took && drawn) setTimeout(() => done([performance.now() - began, took[1] / 1000]));
				else requestAnimationFrame(look);
			})();
		})`, panel, value))
		return times[0], times[1]
	}
	var chart, function, text []float64
	for b.Loop() {
		value := (len(chart) + 2) % 6
		toChart, took := move(0, value)
		toText, _ := move(1, value)
		chart, function, text = append(chart, toChart), append(function, took), append(text, toText)
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(chart), "ms-to-screen")
	b.ReportMetric(median(function), "ms-function")
	b.ReportMetric(median(text), "ms-text-only")
}
