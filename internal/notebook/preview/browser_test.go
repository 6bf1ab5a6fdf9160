package preview

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/gatetest"
)

// A writer edits a notebook, and watches its preview in a browser.
type writer struct {
	*fixture
	page  *browsertest.Page
	edits int
}

// idle is true of a page that is connected, and whose run has ended.
const idle = `!document.getElementById("preview-afresh").hidden && document.getElementById("preview-busy").hidden`

// startWriter opens the preview, and fails the test at its end if the page has reloaded or thrown.
func startWriter(t testing.TB, text string) *writer {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	w := &writer{page: browsertest.New(t), fixture: newFixture(t, text)}
	if strings.Contains(text, "charts.") {
		w.page.Serve(echarts.CDN, browsertest.ECharts(t))
	}
	w.serve()
	w.page.Open(w.url)
	w.do("window.loadedOnce = true")
	t.Cleanup(func() {
		if errs := w.page.Exceptions(); len(errs) > 0 || !browsertest.Eval[bool](w.page, "window.loadedOnce === true") {
			t.Errorf("the page has reloaded, or has thrown %q", errs)
		}
	})
	return w
}

func (w *writer) do(statements string) {
	w.Helper()
	browsertest.Eval[bool](w.page, "{"+statements+"}; true")
}

func (w *writer) expect(what, expression string) {
	w.Helper()
	if !browsertest.Eval[bool](w.page, "Boolean("+expression+")") {
		w.Errorf("%s: false: %s", what, expression)
	}
}

// edit saves a change, and waits until the page shows the end of its run.
func (w *writer) edit(oldNew ...string) {
	w.Helper()
	w.edits++
	text, _, _ := strings.Cut(strings.NewReplacer(oldNew...).Replace(w.text), "\n\n<!--edit")
	w.save(fmt.Sprintf("%s\n\n<!--edit %d-->\n", text, w.edits))
	w.page.Wait(fmt.Sprintf(`document.querySelector("main").innerHTML.includes("<!--edit %d-->") && %s`, w.edits, idle))
	w.page.Wait(`!document.querySelector(".sharkbook-replay:not(:has(input))")`)
	browsertest.Eval[bool](w.page, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

func paragraph(n int) string {
	return fmt.Sprintf(`[...document.querySelectorAll("p")].find((p) => p.textContent == "Paragraph %d.")`, n)
}

// scrollTo puts a paragraph 100 pixels down the window, and returns a check that it is still there.
func (w *writer) scrollTo(n int) (stays func(after string)) {
	w.do("scrollBy(0, " + paragraph(n) + ".getBoundingClientRect().top - 100)")
	return func(after string) {
		w.Helper()
		if top := browsertest.Eval[float64](w.page, paragraph(n)+".getBoundingClientRect().top"); math.Abs(top-100) > 2 {
			w.Errorf("after %s, paragraph %d moved from 100 to %v", after, n, top)
		}
	}
}

func TestAsAWriterWould(t *testing.T) {
	text := "# Note\n\nIntro.\n\n" + cell("rounds := 2", "hide-input") + cell("charts.Replay(wizardshark.Sample(5).Run(rounds))") + "## End\n\n"
	for n := range 80 {
		text += fmt.Sprintf("Paragraph %d.\n\n", n)
	}
	w := startWriter(t, text)
	const state = `document.querySelector(".fold").open && document.querySelector(".sharkbook-replay input")?.value == 4 && document.activeElement.ariaLabel == "Next"`
	w.page.Wait(`document.querySelector(".sharkbook-replay input")`)
	w.page.Do(chromedp.Click(chromedp.CSS(".fold summary")))
	w.page.Do(chromedp.Click(chromedp.CSS(`.toc a`))) // which leaves #end in the address
	for range 4 {
		w.page.Do(chromedp.Click(chromedp.CSS(`.sharkbook-replay button[aria-label="Next"]`)))
	}

	stays := w.scrollTo(10)
	w.edit("Paragraph 79.", "Paragraph 79..")
	stays("a save")
	w.edit("Intro.", "Intro.\n\n<details><summary>New</summary></details>\n\nMore.\n\nAnd more.")
	stays("adding text above")
	w.expect("after prose", state+` && !document.querySelector("details:not(.fold, .toc *)").open`)

	w.edit("rounds := 2", "rounds := ")
	w.expect("after a typo", state+` && document.querySelector(".cell .error") && document.getElementById("preview-error").checkVisibility() &&
		document.querySelector("[data-stale]:has(.sharkbook-replay) .sharkbook-mark").innerText.includes("Not current")`)
	stays("an error")
	stays = w.scrollTo(30)
	w.edit("rounds := ", "rounds := 3")
	stays("mending the error")
	w.page.Wait(state + ` && !document.querySelector(".sharkbook-mark, [data-stale], .error")`)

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
	w.serve()
	w.page.Wait(idle + ` && document.getElementById("preview-stopped").hidden && document.querySelector(".sharkbook-replay input")?.value == 4`)
	stays("a restart")
}

func TestCellsSayHowFarTheyAre(t *testing.T) {
	gate := gatetest.New(t)
	w := startWriter(t, "# Note\n\nIntro.\n\n"+cell("fmt.Println(\"so far\")\n"+gate.Code)+cell("n := 6 * 7\nn")+"It is `{go} n`.\n\n")
	marks := func(want string) {
		t.Helper()
		w.page.Wait(`[...document.querySelectorAll(".sharkbook-mark")].map((mark) => mark.innerText).join() == "` + want + `"`)
	}
	marks("Running…,Waiting")
	w.page.Wait(`document.querySelector(".output")?.innerText.includes("so far") && document.body.innerText.includes("It is [?].")`)
	w.replace("Intro.", "상어가 물고기를 먹습니다.")
	marks("실행 중…,대기 중")
	w.expect("in Korean", `document.documentElement.lang == "ko" && document.getElementById("preview-afresh").innerText == "처음부터 다시 실행"`)
	gate.Open()
	w.page.Wait(idle + ` && document.body.innerText.includes("It is 42.")`)
	if gate.Await(); gate.Arrivals() != 1 {
		t.Errorf("the long cell ran %d times", gate.Arrivals())
	}
	w.page.Do(chromedp.Click(chromedp.CSS("#preview-afresh")))
	gate.Await()

	w.replace("n := 6 * 7", "babyshark.Sweep{Boards: 1000000, Size: 20}.Run()\nn := 1")
	w.page.Wait(`document.querySelector(".sharkbook-mark progress")?.max == 1000000 && document.querySelector("#preview-busy progress") &&
		document.body.innerText.includes("It is [42?].")`)
	w.page.Screenshot("preview-running")
}

func TestPatchedPageIsTheReport(t *testing.T) {
	a, b := cell(`fmt.Println("a")`), cell(`display.Markdown("## Shown\n\n[up](#Second-part)")`)
	w := startWriter(t, "")
	w.page.Wait(idle)
	for i, text := range []string{
		"# First\n\n$x^2$ and a note[^1].\n\n" + a + "## Second part\n\n" + b + "[^1]: The note.",
		"---\ntitle: Other\nauthor: The team\nlang: ko\n---\n\n$\\frac{y}{2}$\n\n" + b + "## Second part\n\n- one\n- two\n\n" + a + a,
		"<details><summary>Across cells</summary>\n\n" + a + "</details>\n\n<b>Left open\n\n" + b + "| p | q |\n|---|---|\n| 1 | 2 |",
		cell(`display.HTML("<section>")`+"\n"+`fmt.Println("within")`+"\n"+`display.HTML("</section></div><i>")`) + a + `<svg><a href="#top"><circle r="2"/></a></svg>`,
		cell(`fmt.Println("a")`, "hide-cell") + cell(`fmt.Println("b")`, "hide-output", "remove-input") + cell("missing()") + a + `<svg><a href="#"><circle r="3"/></a></svg>`,
		"Nothing more.",
	} {
		w.text = text
		w.edit()
		got := browsertest.Eval[[2]string](w.page, `(async () => {
			const served = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
			return [document, served].map((page) => {
				const root = page.documentElement.cloneNode(true);
				root.querySelectorAll("#preview, .sharkbook-mark, .sharkbook-copy").forEach((ours) => ours.remove());
				root.querySelectorAll("[data-phase]").forEach((cell) => cell.removeAttribute("data-phase"));
				return root.outerHTML.replace(/<style>[^]*?<\/style>/, "").replace(/<\/main>[^]*/, (end) => end.replace(/\s/g, ""));
			});
		})()`)
		if got[0] != got[1] {
			t.Errorf("version %d is patched to\n%s\nand served as\n%s", i, got[0], got[1])
		}
	}
}

func TestChartsKeepTheirZoom(t *testing.T) {
	w := startWriter(t, "Intro.\n\n"+cell("charts.Line([]int{1, 2, 4, 8, 16, 32})"))
	const (
		chart  = `document.querySelector(".sharkbook-live")`
		zoomed = chart + `?.querySelector('button[title="Reset the zoom"]:enabled')`
	)
	w.page.Wait(idle + " && " + chart)
	w.page.Do(chromedp.Click(chromedp.CSS(`button[title="Zoom in"]`)))
	w.page.Wait(zoomed)
	browsertest.Eval[bool](w.page, `sharkbookECharts.then((library) => {
		window.first = `+chart+`;
		window.drawing = library.getInstanceByDom(first.querySelector("[role=img]"));
		return true;
	})`)

	w.edit("Intro.", "Changed.", "32})", "32}) // a comment")
	w.expect("an unchanged output stays", chart+" === first && !drawing.isDisposed() && "+zoomed)
	w.edit("16", "17")
	w.expect("a changed one is replaced", chart+" !== first && drawing.isDisposed() && "+zoomed+` && document.activeElement.title == "Zoom in"`)
	w.edit("17", "17,,")
	w.edit("17,,", "18")
	w.expect("after a typo", zoomed)

	// A tab that opens now keeps the page that it was served.
	tab := w.page.NewTab()
	tab.Serve(echarts.CDN, browsertest.ECharts(t))
	tab.Open(w.url)
	tab.Wait(idle + " && " + chart + ` && document.querySelectorAll(".cell").length == 1`)
}

func TestScriptsOfOutputsRun(t *testing.T) {
	const library = "https://example.test/library.js"
	w := startWriter(t, "Intro.")
	w.page.Serve(library, []byte("window.double = (n) => 2 * n"))
	w.page.Wait(idle)
	w.edit("Intro.", "Intro.\n\n<script>window.runs = (window.runs ?? 0) + 1</script>\n\n"+cell("display.HTML(`"+
		`<b id="result"></b><script src="`+library+`"></script><script>const n = double(21); document.write("<u>written</u>");
		document.addEventListener("DOMContentLoaded", () => (result.textContent = n))</script>`+"`)"))
	w.page.Wait(`result.textContent == 42 && document.querySelector(".output u")`)
	w.edit("Intro.", "Changed.", "21", "50")
	w.page.Wait(`result.textContent == 100 && runs == 1`)
	w.edit("+ 1", "+ 10")
	w.page.Wait(`runs == 11 && document.querySelectorAll("main > script").length == 1`)

	tab := w.page.NewTab()
	tab.Serve(library, []byte("window.double = (n) => 2 * n"))
	tab.Open(w.url)
	tab.Wait(idle)
	if runs := browsertest.Eval[int](tab, "runs"); runs != 10 {
		t.Errorf("in a new tab the script ran %d times", runs/10)
	}
}

func TestManyTabs(t *testing.T) {
	w := startWriter(t, "First.")
	tabs := []*browsertest.Page{w.page}
	for range 6 {
		tab := w.page.NewTab()
		tab.Open(w.url)
		tabs = append(tabs, tab)
	}
	w.save("Second.")
	for _, tab := range tabs {
		tab.Wait(`document.body.textContent.includes("Second.")`)
	}
}

func TestReportSaysWhyChartsAreStill(t *testing.T) {
	library := browsertest.ECharts(t)
	w := startWriter(t, "First.")
	const notes = `document.querySelector("main").innerText.split("--embed-resources").length - 1`
	for count := 1; count <= 2; count++ {
		w.edit("First.", cell("charts.Line([]int{1, 2})")+"First.")
		w.page.Wait(fmt.Sprint(notes, " == ", count))
	}
	w.page.Screenshot("report-offline")

	tab := w.page.NewTab()
	tab.Serve(echarts.CDN, library)
	tab.Open(w.url)
	tab.Wait(`document.querySelector("canvas") && ` + notes + " == 0")
}
