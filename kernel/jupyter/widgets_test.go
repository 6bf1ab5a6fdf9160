package jupyter_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
)

// explore runs a cell, and returns the comms that it opened, by the names of their models.
func (c *client) explore(code string) map[string]string {
	c.t.Helper()
	id, comms := c.start(code), map[string]string{}
	c.reply(c.shell, id)
	for _, m := range c.outputs(id) {
		if m.Header.Type == "comm_open" {
			comms[m.Content["data"].(object)["state"].(object)["_model_name"].(string)] = m.Content["comm_id"].(string)
		}
	}
	return comms
}

func (c *client) setWidget(comm string, state object) {
	c.t.Helper()
	c.send(c.shell, "comm_msg", object{"comm_id": comm, "data": object{"method": "update", "state": state}})
}

// awaitState returns once a widget has been sent a state whose JSON holds some text.
func (c *client) awaitState(comm, text string) {
	c.t.Helper()
	for {
		if m := c.receive(c.iopub); m.Content["comm_id"] == comm && strings.Contains(string(marshal(m.Content)), text) {
			return
		}
	}
}

func TestAnEndlessFunctionHoldsUpNothing(t *testing.T) {
	c := startKernel(t).connect("client")
	comms := c.explore(`display.Explore(func(c *display.Controls) any {
		n := c.Slider("n", 0, 9, 0)
		for n == 1 {
		}
		return fmt.Sprint("n is ", n)
	})`)
	slider, output := comms["IntSliderModel"], comms["OutputModel"]
	startLooping := func() {
		c.setWidget(slider, object{"value": 1})
		c.awaitState(comms["HTMLModel"], "Running…")
	}
	startLooping()
	c.setWidget(slider, object{"value": "not a number"})
	c.setWidget(slider, object{"value": 99})
	c.awaitState(output, "n is 9")

	startLooping()
	c.expect("1 + 1", "<execute_result 2>")
	c.setWidget(slider, object{"value": 2})
	c.awaitState(output, "n is 2")

	startLooping()
	c.reply(c.control, c.send(c.control, "interrupt_request", object{}))
	c.awaitState(output, "interrupted")

	equal(t, len(c.ask("comm_info_request", object{"target_name": "jupyter.widget"})["comms"].(object)), fmt.Sprint(len(comms)))
	c.send(c.shell, "comm_msg", object{"comm_id": slider, "data": object{"method": "request_state"}})
	c.awaitState(slider, `"min":0,"step":1`)

	c.finish(c.start("%reset"))
	c.setWidget(slider, object{"value": 3})
	c.awaitState(output, "run their cell again")
}

const labNotebook = `[...jupyterapp.shell.widgets("main")].find(w => w.context)`

// shownIn is an expression for the text that a cell's outputs show.
func shownIn(cell int) string {
	return fmt.Sprintf(`%s.content.widgets[%d].outputArea.node.innerText`, labNotebook, cell)
}

func (h home) runControlsInLab(t *testing.T) (page *browsertest.Page, address string) {
	h.run(self(t), "convert", "controls.md", "-o", "controls.ipynb")
	address, page = h.startLab("controls.ipynb"), browsertest.New(t)
	page.SetSize(1200, 2200)
	page.Open(address)
	page.Wait(labNotebook + `.sessionContext.session.kernel.status == "idle"`)
	browsertest.Eval[bool](page, `jupyterapp.commands.execute("notebook:run-all-cells").then(() => true)`)
	return page, address
}

func TestJupyterLabHasControls(t *testing.T) {
	t.Parallel()
	browsertest.ECharts(t)
	h := newHome(t, self(t), "--embed-resources")
	h.python("jupyterlab_widgets")
	page, address := h.runControlsInLab(t)
	const twoPictures = visiblePictures + ".length == 2"
	page.Wait(`document.querySelector(".widget-checkbox input") && document.querySelector(".noUi-handle") && document.querySelector("canvas") && ` + twoPictures)
	page.Screenshot("lab-controls")

	// No frame may lack a picture, or have one too many.
	browsertest.Eval[bool](page, `window.counts = new Set(), (function look() { counts.add(`+visiblePictures+`.length); requestAnimationFrame(look) })(), true`)
	page.Do(chromedp.Focus(chromedp.CSS(".noUi-handle")))
	for _, smell := range []string{"3", "4"} {
		page.Do(chromedp.KeyEvent(kb.ArrowRight))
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

	page.Open(strings.Replace(address, "/lab/tree/", "/nbconvert/html/", 1) + "&sanitize_html=true")
	page.Wait(`/smell = 2, turn = ccw\s+at 2 ccw/.test(document.body.innerText) && ` + twoPictures)
	page.Screenshot("lab-controls-exported")
	h.run(self(t), "export", "controls.ipynb", "-o", "report.html")
	page.Open(filepath.Join(h.dir, "report.html"))
	page.Wait(`/smell = 2, turn = ccw\s+at 2 ccw/.test(document.body.innerText) && document.querySelector(".sharkbook-chart") && !document.body.innerText.includes("jupyterlab_widgets")`)
}

func TestJupyterLabWithoutWidgets(t *testing.T) {
	t.Parallel()
	h := newHome(t, self(t))
	config := filepath.Join(h.dir, ".JUPYTER_CONFIG_DIR", "labconfig")
	check(t, os.MkdirAll(config, 0o777))
	check(t, os.WriteFile(filepath.Join(config, "page_config.json"), []byte(`{"disabledExtensions": {"@jupyter-widgets/jupyterlab-manager": true}}`), 0o666))
	page, _ := h.runControlsInLab(t)
	page.Wait(`/install jupyterlab_widgets.*\s+smell = 2, turn = ccw\s+at 2 ccw/.test(` + shownIn(0) + `) && ` + visiblePictures + ".length == 2")
	page.Screenshot("lab-no-widgets")
}
