package charts_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sharkbook-go/sharkbook/charts"
	library "github.com/sharkbook-go/sharkbook/internal/echarts"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// spy records the texts drawn on each canvas since it was last cleared, and the
// files that the page offers.
const spy = `<script>
const pen = CanvasRenderingContext2D.prototype, { fillText, clearRect } = pen, files = [];
pen.clearRect = function (...box) { this.canvas.drawn = []; clearRect.apply(this, box) };
pen.fillText = function (text, ...at) { (this.canvas.drawn ??= []).push(text); fillText.call(this, text, ...at) };
HTMLAnchorElement.prototype.click = function () { files.push({ name: this.download, url: this.href }) };
</script>`

// The modifiers of a mouse event.
const ctrlKey, shiftKey = 2, 8

// A liveChart is one of the charts in a page.
type liveChart struct {
	t    *testing.T
	page *browsertest.Page
	root string // JavaScript for its element
}

func openLive(t *testing.T, page *browsertest.Page, pictures ...display.Displayer) []liveChart {
	t.Helper()
	page.OpenHTML(pageOf(t, spy+library.Inline(browsertest.ECharts(t)), pictures...) + `<p style="height:2000px">`)
	page.Wait(fmt.Sprint(countVisible(".sharkbook-live > div"), "==", len(pictures)))
	all := make([]liveChart, len(pictures))
	for i := range all {
		all[i] = liveChart{t, page, fmt.Sprintf(`document.querySelectorAll(".sharkbook-live")[%d]`, i)}
	}
	return all
}

func (c liveChart) find(selector string) string {
	return fmt.Sprintf("%s.querySelector(%q)", c.root, selector)
}

// settle waits for what an event has asked to be drawn.
func (c liveChart) settle() {
	browsertest.Eval[bool](c.page, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(() => done(true)))))`)
}

func (c liveChart) drawn() []string {
	c.settle()
	return browsertest.Eval[[]string](c.page, c.find("canvas")+".drawn ?? []")
}

// at scrolls to the chart, and returns the place in the window of one of its pixels.
func (c liveChart) at(x, y float64) (float64, float64) {
	box := browsertest.Eval[[]float64](c.page, `((e) => (e.scrollIntoView({block: "nearest"}), [e.getBoundingClientRect().x, e.getBoundingClientRect().y]))(`+c.root+`)`)
	return box[0] + x, box[1] + y
}

func (c liveChart) mouse(event input.DispatchMouseEventParams, x, y float64) {
	event.X, event.Y = c.at(x, y)
	browsertest.Call(c.page, input.DispatchMouseEvent, event)
	c.settle()
}

func (c liveChart) drag(modifiers int64, fromX, fromY, toX, toY float64) {
	event := input.DispatchMouseEventParams{Button: input.MouseButtonLeft, Buttons: 1, Modifiers: modifiers, ClickCount: 1}
	event.Type = input.DispatchMouseEventTypeMousePressed
	c.mouse(event, fromX, fromY)
	event.Type = input.DispatchMouseEventTypeMouseMoved
	c.mouse(event, toX, toY)
	event.Type, event.Buttons = input.DispatchMouseEventTypeMouseReleased, 0
	c.mouse(event, toX, toY)
}

// swipe moves fingers, each given as its first x and y and its last.
func (c liveChart) swipe(fingers ...[4]float64) {
	const steps = 4
	left, top := c.at(0, 0)
	for step := range steps + 1 {
		event := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchMove}
		if step == 0 {
			event.Type = input.DispatchTouchEventTypeTouchStart
		}
		for i, f := range fingers {
			share := float64(step) / steps
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: left + f[0] + share*(f[2]-f[0]), Y: top + f[1] + share*(f[3]-f[1]), ID: new(float64(i))})
		}
		browsertest.Call(c.page, input.DispatchTouchEvent, event)
	}
	browsertest.Call(c.page, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
	c.settle()
}

func (c liveChart) tooltip() string {
	text := browsertest.Eval[string](c.page, `((tip) => (tip.hidden ? "" : tip.innerText))(`+c.find(".sharkbook-tip")+")")
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", "|")
}

// panel returns the reading that is shown under the chart.
func (c liveChart) panel() string {
	return strings.ReplaceAll(strings.TrimSpace(browsertest.Eval[string](c.page, c.find("output")+".innerText")), "\n", "|")
}

func (c liveChart) hover(x, y float64) string {
	c.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved}, x, y)
	return c.tooltip()
}

// place returns the number in the heading of the tooltip at a pixel.
func (c liveChart) place(x float64) (n int) {
	c.t.Helper()
	var axis string
	text := c.hover(x, 200)
	if _, err := fmt.Sscanf(strings.ReplaceAll(text, ",", ""), "%s %d", &axis, &n); err != nil {
		c.t.Fatalf("the tooltip %q has no place: %v", text, err)
	}
	return n
}

func (c liveChart) press(title string) {
	browsertest.Eval[bool](c.page, c.find(`button[title^="`+title+`"]`)+`.dispatchEvent(new MouseEvent("click"))`)
	c.settle()
}

// download presses a button, and returns the name and the bytes of the file.
func (c liveChart) download(title string) (name, content string) {
	c.press(title)
	c.page.Wait("files.length")
	file := browsertest.Eval[[]string](c.page, `(async ({name, url}) => [name, new TextDecoder("utf-8", {ignoreBOM: true}).decode(await (await fetch(url)).arrayBuffer())])(files.pop())`)
	return file[0], file[1]
}

func (c liveChart) image() string {
	c.settle()
	return browsertest.Eval[string](c.page, c.find("canvas")+".toDataURL()")
}

func (c liveChart) csv() string {
	_, content := c.download("Download the numbers")
	return content
}

func testLiveAgreesWithStill(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	var pictures []display.Displayer
	all := agreements()
	for _, a := range all {
		pictures = append(pictures, charts.From(a.chart).Title(a.name))
	}
	for i, c := range openLive(t, page, pictures...) {
		all[i].check(t, "live", c.drawn())
	}
}

func testTooltips(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	long, short := wizardshark.Sample(5).Run(5000), wizardshark.Sample(8).Run(3000)
	runs := []*babyshark.Run{babyshark.Sample(4).Run(), babyshark.Sample(5).Run(), babyshark.Sample(6).Run()}
	all := openLive(t, page,
		charts.SharkSize(runs...), charts.Population(long, short),
		charts.Line([]float64{1234567, 2172795924496282274}), charts.Scatter(hunts().Head(2), "fish", "time").By("kind"),
		charts.BoxPlot(hunts(), "size", "time"), charts.HeatmapOf(hunts(), "size", "kind", "time"), charts.Band(bands{growth("judge", 1, 5)}))

	for x := 60.0; x < 690; x += 45 {
		second, text := all[0].place(x), all[0].tooltip()
		for _, run := range runs {
			before := run.Table().Filter(func(r sim.Row) bool { return r.Int("time") <= second })
			contains(t, "tooltip", text, fmt.Sprintf("Size (%s): %d", run.Label(), before.Row(before.Len()-1).Int("size")))
		}
	}

	fish := all[1]
	round := fish.place(600)
	digits := long.Population(round).String()
	contains(t, "tooltip", strings.ReplaceAll(fish.tooltip(), ",", ""),
		fmt.Sprintf("Round %d|Fish (sample 5): %s", round, digits[:8]), fmt.Sprintf("%s (%d digits)|Fish (sample 8): ", digits[len(digits)-8:], len(digits)), "at Round 3000")
	fish.drag(0, 600, 200, 600, 200)
	contains(t, "panel", fish.panel(), "Fish (sample 5): "+digits+"|")
	page.Screenshot("every-digit")

	expect(t, "grouped digits", all[2].hover(100, 200), "0|value: 1,234,567")
	expect(t, "a rounded number", all[2].hover(680, 200), "1|value: ≈2.1728×10¹⁸|Click for every digit")
	expect(t, "a dot", all[3].hover(690, 75), "slow|fish: 3|time: 9")
	expect(t, "no dot", all[3].hover(300, 200), "")
	expect(t, "a box", all[4].hover(600, 200), "size 4|time: median 7, quartiles 6.5 to 8, range 6 to 9 (n = 3)")
	expect(t, "a tile", all[5].hover(600, 120), "n = 2|size: 4|kind: slow|mean time: 7.5")
	expect(t, "a band", all[6].hover(690, 200), "Round 5|Fish (judge): 1,000,000 (≈31,622.78 to ≈5,011,872.34)|Click for every digit")
}

func testDownloads(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	run := wizardshark.Sample(5).Run(1500)
	all := openLive(t, page,
		charts.Population(run).Title("물고기 / round"), charts.Scatter(hunts().Head(3), "fish", "time").By("size").Fit(),
		charts.Bar([]string{"=1+1", `a,"b"`, "상어", "-1"}, []any{-1, nil, 0, 0.5}).LogY(true),
		charts.BoxPlot(hunts(), "size", "time"), charts.Line(hunts().GroupBy("size").Summary("time"), "size", "median").ErrorBars("min", "max"),
		charts.HeatmapOf(hunts(), "size", "kind"), charts.From(stackedBars()))
	want := "Round,Fish\n"
	for round := range run.Len() + 1 {
		want += fmt.Sprintf("%d,%v\n", round, run.Population(round))
	}
	if all[0].csv() != want {
		t.Error("the CSV of a long run lacks a round or a digit")
	}
	for i, want := range []string{
		"size,fish,time\n2,1,3\n2,1,3\n4,3,9\n",
		"\ufeffx,value\n'=1+1,-1\n\"a,\"\"b\"\"\",\n상어,0\n-1,0.5\n",
		"size,min,q1,median,q3,max\n2,3,3,3,4,5\n4,6,6.5,7,8,9\n",
		"size,median,min,max\n2,3,3,5\n4,7,6,9\n",
		"size,kind,Count\n2,fast,2\n2,slow,1\n4,fast,1\n4,slow,3\n",
		"series,y,value\ncaught,first,3\ncaught,second,5\ncaught,third,-2\nleft,first,4\nleft,second,1\nleft,third,6\n",
	} {
		expect(t, "CSV", all[i+1].csv(), want)
	}
	name, picture := all[0].download("Download the picture")
	expect(t, "picture", fmt.Sprint(name, strings.Contains(picture[:8], "PNG"), len(picture) > 5000), "물고기-round.pngtrue true")
}

// The table is larger than the 2 MB that Chromium allows in an address that it opens.
func testTableDownload(t *testing.T, page *browsertest.Page) {
	table := sim.NewTable(slices.Repeat([]struct{ Text string }{{strings.Repeat("x", 99)}}, 30_000))
	var want strings.Builder
	testenv.Must(t, table.WriteCSV(&want))
	folder := t.TempDir()
	browsertest.Call(page, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	page.OpenHTML(table.HTML())
	browsertest.Eval[any](page, `document.querySelector("caption a").click()`)
	// The browser gives the file its name once it is whole.
	for deadline := time.Now().Add(90 * time.Second); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if got, _ := os.ReadFile(filepath.Join(folder, "table.csv")); string(got) == want.String() {
			return
		}
	}
	t.Error("the link did not save the whole table")
}

func testMouseZoom(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	all := openLive(t, page, charts.Line(make([]int, 5001)).XLabel("Round"), charts.Scatter(manyHunts(3), "fish", "time").By("size").Fit(),
		charts.Population(wizardshark.Sample(5).Run(100)), charts.Bar(manyHunts(12), "size", "time").By("rule").ErrorBars(), charts.Band(bands{growth("judge", 0.1, 100)}))
	c := all[0]
	span := func() [2]int { return [2]int{c.place(100), c.place(600)} }
	whole, wanted := span(), [2]int{c.place(300), c.place(320)}
	c.drag(0, 300, 200, 320, 200)
	if got := span(); got[0] <= wanted[0] || got[1] >= wanted[1] || got[1]-got[0] < 100 {
		t.Errorf("a drag over rounds %v shows %v", wanted, got)
	}
	c.drag(0, 300, 200, 340, 200)
	seen := []int{c.place(300)}
	for x := 320.0; x < 500; x += 20 {
		seen = slices.Compact(append(seen, c.place(x)))
	}
	expect(t, "rounds skipped in a close view", seen[len(seen)-1]-seen[0]+1-len(seen), 0)

	zoomed := span()
	c.drag(shiftKey, 500, 200, 300, 200)
	if got := span(); got[0] <= zoomed[0] {
		t.Errorf("a drag with Shift moved %v to %v", zoomed, got)
	}
	ticks := func() []string { return slices.DeleteFunc(c.drawn(), func(text string) bool { return len(text) != 4 }) }
	before := ticks()
	page.SetSize(500, 900)
	page.Wait(c.find("canvas") + ".offsetWidth < 500")
	if after := ticks(); len(after) == 0 || !slices.Contains(before, after[0]) {
		t.Errorf("a resize changed the ticks from %q to %q", before, after)
	}
	page.SetSize(1480, 900)
	page.Wait(c.find("canvas") + ".offsetWidth == 720")
	c.press("Reset")
	expect(t, "after a reset", span(), whole)

	// The browser wants both deltas, and a zero would be left out.
	wheel := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, DeltaX: 0.01, DeltaY: -100, Modifiers: ctrlKey}
	c.mouse(wheel, 350, 200)
	if zoomed = span(); zoomed[0] <= whole[0] || zoomed[1] >= whole[1] {
		t.Errorf("the wheel with Ctrl changed %v to %v", whole, zoomed)
	}
	wheel.DeltaY, wheel.Modifiers = 100, 0
	c.mouse(wheel, 350, 200)
	page.Wait("scrollY == 100")
	expect(t, "after scrolling", span(), zoomed)
	x, y := c.at(350, 200)
	page.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	c.settle()
	expect(t, "after a double click", span(), whole)

	for i, other := range all[1:] {
		before := other.drawn()
		if other.drag(0, 250, 220, 400, 320); slices.Equal(other.drawn(), before) {
			t.Errorf("a drag did not zoom chart %d", i+1)
		}
	}
	all[3].hover(400, 200)
	page.Screenshot("zoomed")
}

// Zoomed on its second category, a chart changes with the values of that one only.
func testZoomOnOneCategory(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	type row struct {
		kind string
		time int
	}
	var pictures []display.Displayer
	for _, v := range []struct{ a, b int }{{3, 2}, {6, 2}, {3, 4}} {
		table := sim.NewTable([]row{{"a", v.a}, {"a", v.a + 1}, {"b", 1}, {"b", v.b}, {"b", 9}})
		pictures = append(pictures, charts.BoxPlot(table, "kind", "time"), charts.Scatter(table, "kind", "time"),
			charts.Bar(table, "kind", "time").ErrorBars(), charts.Line(table, "kind", "time"))
	}
	var images []string
	for _, c := range openLive(t, page, pictures...) {
		c.drag(0, 500, 200, 600, 200)
		images = append(images, c.image())
	}
	names := []string{"BoxPlot", "Scatter", "Bar", "Line"}
	for i, name := range names {
		expect(t, name+" draws the category out of view", images[i] != images[i+len(names)], false)
		expect(t, name+" draws the category in view", images[i] != images[i+2*len(names)], true)
	}
}

func testBoxFromZeroOnALogAxis(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	all := openLive(t, page, charts.BoxPlot([]int{0, 2, 5, 20, 50}).LogY(true), charts.BoxPlot([]int{0, 2, 9, 20, 50}).LogY(true))
	expect(t, "the median is drawn", all[0].image() != all[1].image(), true)
	contains(t, "tooltip", all[0].hover(380, 200), "range 0 to 50")
}

func testBarsOnALogAxis(t *testing.T, page *browsertest.Page) {
	page.SetSize(800, 900)
	chart := charts.Bar([]string{"a", "b", "c"}, []int{1, 10, 100}).LogY(true)
	c := openLive(t, page, chart)[0]
	page.Screenshot("log-bars")
	contains(t, "still", strings.Join(texts(t, form(t, chart, display.MIMESVG)), "|"), "0.1|1|10|100")
	contains(t, "live", strings.Join(c.drawn(), "|"), "0.1|1|10|100")
	heights := browsertest.Eval[[]float64](page, `sharkbookECharts.then((echarts) => {
		const bars = echarts.getInstanceByDom(`+c.find("[_echarts_instance_]")+`).getModel().getSeriesByIndex(0).getData();
		return [0, 1, 2].map((i) => Math.abs(bars.getItemLayout(i).height));
	})`)
	expect(t, "heights", fmt.Sprintf("%.1f %.1f", heights[1]/heights[0], heights[2]/heights[0]), "2.0 3.0")
}

func testTouchZoom(t *testing.T, page *browsertest.Page) {
	page.Do(chromedp.EmulateViewport(375, 700, chromedp.EmulateTouch))
	c := openLive(t, page, charts.Population(wizardshark.Sample(5).Run(100)))[0]
	tap := func() (round int) {
		c.swipe([4]float64{100, 200, 100, 200})
		if _, err := fmt.Sscanf(c.panel(), "Round %d", &round); err != nil {
			t.Fatalf("a tap shows %q: %v", c.panel(), err)
		}
		return round
	}
	whole := tap()
	c.swipe([4]float64{180, 200, 100, 200}, [4]float64{220, 200, 300, 200})
	pinched := tap()
	c.swipe([4]float64{250, 200, 120, 200})
	if panned := tap(); pinched < whole+15 || panned <= pinched {
		t.Errorf("one place is round %d, then %d after a pinch, then %d after a swipe", whole, pinched, panned)
	}
	page.Screenshot("touch")
	c.press("Reset")
	expect(t, "after a reset", tap(), whole)
	c.swipe([4]float64{200, 250, 200, 100})
	page.Wait("scrollY > 50")
}
