package cli

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/notebook/preview"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
)

// A writer edits a notebook, and watches its preview in a browser.
type writer struct {
	*testing.T
	page      *browsertest.Page
	file, url string
	text      string
	stop      context.CancelFunc
}

func startWriter(t *testing.T, text string) *writer {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	w := &writer{T: t, page: browsertest.New(t), file: filepath.Join(t.TempDir(), "note.md"), text: strings.ReplaceAll(text, "´", "`")}
	w.check(os.WriteFile(w.file, []byte(w.text), 0o666))
	listener, err := preview.Listen(0)
	w.check(err)
	ctx, stop := context.WithCancel(t.Context())
	w.url, w.stop = "http://"+listener.Addr().String(), stop
	served := make(chan error, 1)
	go func() {
		served <- preview.Serve(ctx, listener, w.file, (&previewer{options: runner.Options{File: w.file}, stderr: io.Discard}).render)
	}()
	t.Cleanup(func() { w.check(<-served) })
	w.page.Open(w.url)
	return w
}

func (w *writer) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// edit saves a change, and waits until the page has reloaded and settled.
func (w *writer) edit(old, replacement string) {
	w.Helper()
	browsertest.Eval[bool](w.page, "window.stale = true")
	w.text = strings.Replace(w.text, old, replacement, 1)
	w.check(os.WriteFile(w.file, []byte(w.text), 0o666))
	w.page.Wait(`!window.stale && document.readyState == "complete" && !document.querySelector(".sharkbook-replay:not(:has(input))")`)
	browsertest.Eval[bool](w.page, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

func paragraph(n int) string {
	return fmt.Sprintf(`[...document.querySelectorAll("p")].find((p) => p.textContent == "Paragraph %d.")`, n)
}

// scrollTo puts a paragraph 100 pixels down the window, and returns a check that it is still there.
func (w *writer) scrollTo(n int) (stays func(after string)) {
	browsertest.Eval[bool](w.page, "scrollBy(0, "+paragraph(n)+".getBoundingClientRect().top - 100), true")
	return func(after string) {
		w.Helper()
		if top := browsertest.Eval[float64](w.page, paragraph(n)+".getBoundingClientRect().top"); math.Abs(top-100) > 2 {
			w.Errorf("after %s, paragraph %d moved from 100 to %v", after, n, top)
		}
	}
}

func TestPreviewAsAWriterWould(t *testing.T) {
	text := "# Note\n\nIntro.\n\n´´´go tags=[\"hide-input\"]\nrounds := 2\n´´´\n\n" +
		"´´´go\ncharts.Replay(wizardshark.Sample(5).Run(rounds))\n´´´\n\n## End\n\n"
	for n := range 80 {
		text += fmt.Sprintf("Paragraph %d.\n\n", n)
	}
	w := startWriter(t, text)
	const state = `document.querySelector(".fold").open && document.querySelector(".sharkbook-replay input")?.value == 4`
	w.page.Wait(`document.querySelector(".sharkbook-replay input")`)
	w.page.Do(chromedp.Click(chromedp.CSS(".fold summary")))
	for range 4 {
		w.page.Do(chromedp.Click(chromedp.CSS(`.sharkbook-replay button[aria-label="Next"]`)))
	}
	w.page.Do(chromedp.Click(chromedp.CSS(`.toc a`))) // which leaves #end in the address

	stays := w.scrollTo(10)
	for range 3 {
		w.edit("Paragraph 79.", "Paragraph 79..")
		stays("a save")
	}
	w.edit("Intro.", "Intro.\n\n<details><summary>New</summary></details>\n\nMore.\n\nAnd more.")
	stays("adding text above")
	w.page.Wait(state + ` && !document.querySelector("details:not(.fold, .toc *)").open`)

	w.edit("rounds := 2", "rounds := ")
	w.page.Wait(`document.getElementById("preview-error")`)
	stays("an error")
	stays = w.scrollTo(30)
	w.page.Screenshot("preview-error")
	w.edit("rounds := ", "rounds := 3")
	stays("mending the error")
	w.page.Wait(state)

	w.edit("Intro.", "Intro. ![late](img/late.png)")
	w.check(os.Mkdir(filepath.Join(filepath.Dir(w.file), "img"), 0o777))
	file, err := os.Create(filepath.Join(filepath.Dir(w.file), "img", "late.png"))
	w.check(err)
	w.check(png.Encode(file, image.NewGray(image.Rect(0, 0, 50, 200))))
	w.check(file.Close())
	w.page.Wait(`document.querySelector("img[alt=late]").naturalWidth == 50 && ` + state)

	w.stop()
	w.page.Wait(`document.getElementById("preview-stopped").checkVisibility()`)
	stays("a picture appeared above")
	w.page.Screenshot("preview-stopped")
	if errs := w.page.Exceptions(); len(errs) > 0 {
		t.Error(errs)
	}
}

func TestPreviewInManyTabs(t *testing.T) {
	w := startWriter(t, "First.")
	tabs := []*browsertest.Page{w.page}
	for range 6 {
		tab := w.page.NewTab()
		tab.Open(w.url)
		tabs = append(tabs, tab)
	}
	w.check(os.WriteFile(w.file, []byte("Second."), 0o666))
	for _, tab := range tabs {
		tab.Wait(`document.body.textContent.includes("Second.")`)
	}
}

func TestReportSaysWhyChartsAreStill(t *testing.T) {
	library := browsertest.ECharts(t)
	w := startWriter(t, "´´´go\ncharts.Line([]int{1, 2})\n´´´")
	w.page.Wait(`document.querySelector("main").innerText.includes("--embed-resources")`)
	w.page.Screenshot("report-offline")

	w.page.Serve(echarts.CDN, library)
	w.page.Open(w.url)
	w.page.Wait(`document.querySelector("canvas") && !document.querySelector("main").innerText.includes("--embed-resources")`)
}
