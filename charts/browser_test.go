package charts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts"
	library "github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// TestInBrowser gives each of its parts a tab of one browser, which is slow to start.
func TestInBrowser(t *testing.T) {
	testenv.NeedSlow(t)
	browser := browsertest.New(t)
	for _, part := range []struct {
		name string
		test func(*testing.T, *browsertest.Page)
	}{
		{"ChartsAreNeverBlank", testChartsAreNeverBlank},
		{"FiguresFitThePage", testFiguresFitThePage},
		{"TooltipsAreExactAndTextStaysText", testTooltipsAreExactAndTextStaysText},
		{"LiveMarksHaveOnlyTheirOwnLabels", testLiveMarksHaveOnlyTheirOwnLabels},
		{"ReplayControls", testReplayControls},
		{"PlayerRebuildsEveryLabel", testPlayerRebuildsEveryLabel},
		{"FilmFitsAPhoneAndKeepsTextAsText", testFilmFitsAPhoneAndKeepsTextAsText},
		{"PlayerHoldsStill", testPlayerHoldsStill},
		{"PlayerFollowsCodeAndCalls", testPlayerFollowsCodeAndCalls},
		{"LiveAgreesWithStill", testLiveAgreesWithStill},
		{"Tooltips", testTooltips},
		{"Downloads", testDownloads},
		{"TableDownload", testTableDownload},
		{"MouseZoom", testMouseZoom},
		{"ZoomOnOneCategory", testZoomOnOneCategory},
		{"BoxFromZeroOnALogAxis", testBoxFromZeroOnALogAxis},
		{"BarsOnALogAxis", testBarsOnALogAxis},
		{"TouchZoom", testTouchZoom},
		{"ScriptSpellsAsGoDoes", testScriptSpellsAsGoDoes},
		{"DigitsCanBeHad", testDigitsCanBeHad},
		{"TooltipReachesEverySeries", testTooltipReachesEverySeries},
		{"LiveDates", testLiveDates},
	} {
		t.Run(part.name, func(t *testing.T) {
			page := browser.NewTabFor(t)
			part.test(t, page)
			if thrown := page.Exceptions(); len(thrown) > 0 {
				t.Errorf("the page threw %q", thrown)
			}
		})
	}
}

// countVisible is JavaScript for the number of matching elements that take up room.
func countVisible(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.offsetWidth > 100 && e.naturalWidth !== 0).length`, selector)
}

// Set SHARKBOOK_SCREENSHOTS to a folder to look at what this test sees.
func testChartsAreNeverBlank(t *testing.T, page *browsertest.Page) {
	inline := library.Inline(browsertest.ECharts(t))
	gallery := chartGallery()
	check := func(name, selector string) {
		t.Helper()
		page.Wait(fmt.Sprint(countVisible(selector), "==", len(gallery)))
		page.Wait("document.documentElement.scrollWidth <= innerWidth")
		page.Screenshot(name)
	}
	const still, live = ".sharkbook-chart img", ".sharkbook-live > div"
	page.SetSize(1480, 900)

	offline := pageOf(t, "", gallery...)
	page.OpenHTML(offline)
	check("charts-offline", still)

	embedded := strings.Replace(offline, "<body", inline+"<body", 1)
	page.OpenHTML(embedded)
	check("charts-live", live)
	page.SetMedia("screen", "dark")
	page.Wait(`document.querySelector("canvas").getContext("2d").getImageData(9, 9, 1, 1).data[0] < 50`)
	page.SetSize(375, 700)
	check("charts-live-dark-phone", live)
	page.SetMedia("print", "light")
	page.Wait(fmt.Sprint(countVisible(still), "==", len(gallery), "&&", countVisible(live), "== 0"))
	// Chrome may print the narrow images on the pages that it counted for the wide ones.
	page.SetSize(800, 900)
	const heights = `[...document.images].map((image) => image.offsetHeight).join()`
	wide := browsertest.Eval[string](page, heights)
	page.Wait(`[...document.querySelectorAll("source")].map((source) => source.media = "all").length`)
	page.Wait(`[...document.querySelectorAll("source")].every((s) => s.nextSibling.currentSrc == s.srcset && s.nextSibling.complete)`)
	expect(t, "heights of narrow images in print", browsertest.Eval[string](page, heights), wide)
	page.SetSize(375, 700)

	page.SetMedia("screen", "dark")
	page.SetScripts(false)
	page.OpenHTML(embedded)
	check("charts-still-dark-phone", still)
}

func testFiguresFitThePage(t *testing.T, page *browsertest.Page) {
	gallery := figureGallery()
	page.OpenHTML(pageOf(t, "", gallery...))
	for _, view := range []struct {
		scheme string
		width  int64
	}{{"light", 1480}, {"dark", 1480}, {"dark", 375}} {
		page.SetSize(view.width, 900)
		page.SetMedia("screen", view.scheme)
		page.Wait(fmt.Sprint(countVisible(".sharkbook-picture img[alt]"), "==", len(gallery)))
		page.Wait("document.documentElement.scrollWidth <= innerWidth")
		page.Screenshot(fmt.Sprint("figures-", view.scheme, "-", view.width))
	}
}

// hover points at a chart's plot, and returns the text of its tooltip.
func hover(page *browsertest.Page, chart int, x float64) string {
	root := fmt.Sprintf(`document.querySelectorAll(".sharkbook-stage")[%d]`, chart)
	page.Wait(root)
	box := browsertest.Eval[[]float64](page, `((r) => [r.x, r.y])(`+root+`.getBoundingClientRect())`)
	page.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, box[0]+x, box[1]+200))
	page.Wait(root + ".innerText.trim()")
	return browsertest.Eval[string](page, root+".innerText")
}

func testTooltipsAreExactAndTextStaysText(t *testing.T, page *browsertest.Page) {
	inline := library.Inline(browsertest.ECharts(t))
	page.SetSize(1480, 900)
	const markup = `</script><img src=x onerror="window.broken=1">`
	const hostile = markup + "__f__window.broken=1__f__"
	run := wizardshark.Sample(5).Run(170)
	twice := charts.Population(run).Title(hostile).XLabel(hostile).Names(hostile)
	byHand := stackedBars().SetGlobalOptions(echarts.WithTooltipOpts(opts.Tooltip{Trigger: "axis", Formatter: markup + "<br/>{b}"}))
	page.OpenHTML(pageOf(t, inline, twice, twice, charts.From(byHand), charts.Board(run.Board(0)).Title(hostile)))

	for chart := range 2 {
		want := fmt.Sprintf("%s 170\nFish (%[1]s): %v", hostile, run.Answer())
		if got := hover(page, chart, 695.5); strings.ReplaceAll(strings.TrimSpace(got), ",", "") != want {
			t.Errorf("tooltip %d = %q, want %q", chart, got, want)
		}
	}
	page.Screenshot("tooltip")
	if got, want := hover(page, 2, 300), markup+"\nsecond"; strings.TrimSpace(got) != want {
		t.Errorf("a formatter shows %q, want %q", got, want)
	}
	if browsertest.Eval[bool](page, `"broken" in window`) || len(page.Outside()) > 0 {
		t.Errorf("text ran as a script, or the page asked for %q", page.Outside())
	}
}

func testLiveMarksHaveOnlyTheirOwnLabels(t *testing.T, page *browsertest.Page) {
	inline := library.Inline(browsertest.ECharts(t))
	const record = `<script>const drawn = [], pen = CanvasRenderingContext2D.prototype, fill = pen.fillText;
		pen.fillText = function (text, ...at) { drawn.push(text); fill.call(this, text, ...at) }</script>`
	page.OpenHTML(pageOf(t, record+inline, charts.Line([]int{0, 10}).MarkY(3.21, "").MarkY(7, "named")))
	page.Wait(`drawn.includes("named")`)
	if browsertest.Eval[bool](page, `drawn.includes("3.21")`) {
		t.Error("a mark with no label shows its value, unlike in the still picture")
	}
}

func testReplayControls(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	replay := charts.Replay(wizardshark.Sample(5).Run(2))
	page.OpenHTML(pageOf(t, "", replay, replay))
	const first = `document.querySelector(".sharkbook-replay")`
	expectCaption := func(want string) {
		t.Helper()
		page.Wait(fmt.Sprintf(`%s.querySelector("p")?.textContent == %q && %[1]s.querySelector("img").naturalWidth`, first, want))
	}
	button := func(name string) chromedp.CSS {
		return chromedp.CSS(`.sharkbook-replay button[aria-label="` + name + `"]`)
	}

	expectCaption("Start: 5 fish")
	start := browsertest.Eval[string](page, first+`.querySelector("img").src`)
	page.Do(chromedp.Click(button("Next")))
	expectCaption("Round 1, phase 1: every fish is copied")
	if browsertest.Eval[string](page, first+`.querySelector("img").src`) == start {
		t.Error("the picture did not change with the caption")
	}
	page.Do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft))
	expectCaption("Round 1, phase 2: the fish swim")
	page.Do(chromedp.Click(chromedp.CSS(".sharkbook-replay input")))
	expectCaption("Round 1, phase 5: the copies appear: 9 fish")
	page.Do(chromedp.KeyEvent(kb.Home + " "))
	page.Do(chromedp.Click(button("Pause")))
	page.Do(chromedp.KeyEvent(kb.End))
	expectCaption("Round 2, phase 5: the copies appear: 13 fish")
	page.Do(chromedp.Click(button("Previous")))
	expectCaption("Round 2, phase 4: old smell fades")
	// The space key plays and pauses, and does not press the button that was clicked last.
	page.Do(chromedp.Click(button("Previous")), chromedp.KeyEvent("  "))
	page.Wait(`!document.querySelector('[aria-label="Pause"]')`)
	expectCaption("Round 2, phase 3: the shark catches " + wizardshark.Sample(5).Run(2).Round(2).Catch.String())
	page.Do(chromedp.KeyEvent(" "))
	expectCaption("Round 2, phase 5: the copies appear: 13 fish")
	page.Do(chromedp.Click(button("Previous")), chromedp.Click(button("Play")))
	expectCaption("Round 2, phase 5: the copies appear: 13 fish")
	page.Wait(`!document.querySelector('[aria-label="Pause"]')`)

	if got := browsertest.Eval[string](page, `document.querySelectorAll(".sharkbook-replay > p")[1].textContent`); got != "Start: 5 fish" {
		t.Errorf("the second player moved to %q", got)
	}
}

func testPlayerRebuildsEveryLabel(t *testing.T, page *browsertest.Page) {
	film := charts.NewFilm()
	for n := range 4 {
		film.Add([][]any{{n * 7, "it's", "🦈"}, {1000, strings.Repeat("<", n), "상어"}})
	}
	want, _ := played(t, film)
	expect(t, "the last frame", strings.Join(texts(t, want[3])[5:11], " "), "21 it's 🦈 1000 <<< 상어")
	page.OpenHTML(pageOf(t, "", film))
	page.Wait(`document.querySelector("input")`)
	for n, svg := range want {
		got := browsertest.Eval[string](page, `decodeURIComponent(document.querySelector("img").src.replace("data:image/svg+xml,", ""))`)
		expect(t, fmt.Sprint("frame ", n), got, svg)
		page.Do(chromedp.Click(chromedp.CSS(`button[aria-label="Next"]`)))
	}
}

func testFilmFitsAPhoneAndKeepsTextAsText(t *testing.T, page *browsertest.Page) {
	const markup = `</script><img src=x onerror="window.broken=1"> 상어`
	film := charts.NewFilm().Title(markup).HighlightChanges()
	for n := range 3 {
		grid := charts.Grid([][]any{{n, 1, -1}, {markup, 4, 5}}).Mark(1, 1, markup)
		film.Add(charts.Row(grid, charts.Line([]int{0, n, 5 * n}), []string{"S#", ".E"}), fmt.Sprint(markup, n))
	}
	page.SetSize(900, 900)
	page.OpenHTML(pageOf(t, "", film))
	const image, caption = `document.querySelector("img")`, `document.querySelector("p")?.textContent`
	page.Wait(fmt.Sprintf("%s == %q && %s.naturalWidth > 600", caption, markup+"0", image))
	page.Do(chromedp.Click(chromedp.CSS(`button[aria-label="Next"]`)))
	page.Wait(fmt.Sprintf("%s == %q && %s.complete", caption, markup+"1", image))
	page.Screenshot("film")

	page.SetSize(375, 700)
	page.SetMedia("screen", "dark")
	page.Wait(image + ".naturalWidth > 0 && " + image + ".naturalWidth <= 360 && document.documentElement.scrollWidth <= innerWidth")
	page.Screenshot("film-dark-phone")
	if browsertest.Eval[bool](page, `"broken" in window`) || len(page.Exceptions()) > 0 {
		t.Errorf("text ran as a script, or the page threw %q", page.Exceptions())
	}
}
