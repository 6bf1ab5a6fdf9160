package preview

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/gatetest"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// The cells of the manual, and one whose controls depend on each other.
var (
	smellCell = cell(`display.Explore(func(c *display.Controls) any {
	smell := c.Slider("smell", 0, 6, 2)
	turn := c.Choice("turn", "ccw", "cw")
	rules := wizardshark.Rules{}.WithSmell(smell)
	if turn == "cw" {
		rules = rules.WithTurn(wizardshark.Clockwise)
	}
	fmt.Println("at", smell, turn)
	return charts.Population(wizardshark.Sample(5).WithRules(rules).Run(100))
})`)
	boardCell = cell(`display.Explore(func(c *display.Controls) any {
	return charts.Replay(babyshark.MustParse(c.Text("board", "3\n9 1 0\n0 0 0\n0 0 1")).Run())
})`)
	hiddenCell = cell(`display.Explore(func(c *display.Controls) any {
	secret := []string{"<b>하나</b>", "둘"}
	if !c.Switch("더 보기 </script>", false) {
		return "closed"
	}
	top := c.FloatSlider("top", 0, 2, 1, 0.5)
	return secret[c.Slider("__proto__", 0, int(top), 0)]
})`, "remove-input")
)

// control returns the selector of the field with a label.
func control(label string) string {
	return fmt.Sprintf(`[data-label="%s"] :is(input, select, textarea)`, label)
}

func press(page *browsertest.Page, label, keys string) {
	page.Do(chromedp.Focus(chromedp.CSS(control(label))), chromedp.KeyEvent(keys))
}

// awaitView waits until a panel has come to rest, showing some text.
func awaitView(page *browsertest.Page, panel int, text string) {
	page.Wait(fmt.Sprintf(`((views) => views.ariaBusy != "true" && views.innerText.includes(%q))(document.querySelectorAll(".sharkbook-views")[%d])`, text, panel))
}

// watchFrames returns a check that the first panel has shown one chart, of one size, in every frame since.
func watchFrames(t *testing.T, page *browsertest.Page) (check func()) {
	page.Wait(`document.querySelector("canvas")`)
	browsertest.Eval[bool](page, `window.frames_ = new Set(), (function look() {
		const views = document.querySelector(".sharkbook-views");
		const drawn = [...views.querySelectorAll("canvas")].filter((c) => c.checkVisibility({visibilityProperty: true}));
		frames_.add(drawn.length + " chart, " + views.offsetHeight + " high");
		requestAnimationFrame(look);
	})(), true`)
	return func() {
		t.Helper()
		if frames := browsertest.Eval[[]string](page, "[...frames_]"); len(frames) != 1 || !strings.HasPrefix(frames[0], "1 chart") {
			t.Errorf("the frames had %q", frames)
		}
	}
}

func TestControlsInAReport(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	t.Parallel()
	f := newFixture(t, smellCell+boardCell+hiddenCell)
	n, err := f.options.Read(t.Context())
	f.check(err)
	f.check(runner.Run(t.Context(), n, runner.Options{File: f.file, EverySetting: true, Display: display.Options{Explore: display.ExploreInOrder}}))
	report, err := export.HTML(n, export.Options{File: f.file, ECharts: browsertest.ECharts(t)})
	f.check(err)
	page := browsertest.New(t)
	page.OpenHTML(string(report))

	checkFrames := watchFrames(t, page)
	const axis = `JSON.stringify(JSON.parse(document.querySelector(".sharkbook-chart script[type]").textContent).option.yAxis)`
	first := browsertest.Eval[string](page, axis)
	press(page, "smell", kb.End)
	awaitView(page, 0, "at 6 ccw")
	press(page, "turn", kb.ArrowDown)
	press(page, "smell", kb.Home)
	awaitView(page, 0, "at 0 cw")
	if now := browsertest.Eval[string](page, axis); now != first || !strings.Contains(now, `"max"`) {
		t.Errorf("the y axis was %s, and is %s", first, now)
	}
	checkFrames()
	page.Wait(`document.querySelector("textarea").readOnly && document.querySelectorAll(".sharkbook-notice")[1].innerText.includes("runs no code")`)

	press(page, "더 보기 </script>", " ")
	awaitView(page, 2, "<b>하나</b>")
	press(page, "top", kb.End)
	page.Wait(`document.querySelector('` + control("__proto__") + `').max == 2 && document.activeElement.max == 2 && document.activeElement.step == 0.5`)
	press(page, "__proto__", kb.End)
	awaitView(page, 2, "index out of range")
	if text := browsertest.Eval[string](page, "document.body.innerText"); strings.Contains(text, "secret") {
		t.Errorf("removed code shows:\n%s", text)
	}
	page.Screenshot("controls")
	press(page, "top", kb.ArrowLeft)
	awaitView(page, 2, "둘")

	page.SetSize(380, 800)
	page.SetMedia("screen", "dark")
	page.Wait(`document.documentElement.scrollWidth <= 380 && document.querySelector("canvas").offsetWidth < 380`)
	page.Screenshot("controls-phone")
	if errs := page.Exceptions(); len(errs) > 0 {
		t.Error(errs)
	}
}

func TestControlsInThePreview(t *testing.T) {
	t.Parallel()
	gate := gatetest.New(t)
	w := startWriter(t, smellCell+boardCell+hiddenCell+cell(`names := []string{"상어"}
display.Explore(func(c *display.Controls) any {
	if c.Switch("wait", false) {
		`+gate.Code+`
	}
	return names[0] + ": " + c.Text("이름", "") + "."
})`)+cell(`names[0] = "changed later"`))
	page := w.page
	page.Wait(idle + ` && document.querySelectorAll(".sharkbook-controls").length == 4 && !document.querySelector(".sharkbook-controls :disabled")`)

	checkFrames := watchFrames(t, page)
	press(page, "smell", strings.Repeat(kb.ArrowRight, 3))
	awaitView(page, 0, "at 5 ccw")
	checkFrames()
	box := browsertest.Eval[struct{ Right, Top float64 }](page, `(({right, top}) => ({right, top}))(document.querySelector("[type=range]").getBoundingClientRect())`)
	browsertest.Call(page, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: box.Right - 4, Y: box.Top + 15}}})
	browsertest.Call(page, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
	awaitView(page, 0, "at 6 ccw")

	w.do(`const board = document.querySelector("textarea"); board.focus(); board.setSelectionRange(99, 99)`)
	page.Do(chromedp.KeyEvent(kb.Backspace + "x"))
	awaitView(page, 1, "line 4")
	page.Screenshot("preview-controls")
	page.Do(chromedp.KeyEvent(kb.Backspace + "0"))
	awaitView(page, 1, "Start: 1 fish")

	press(page, "더 보기 </script>", " ")
	awaitView(page, 2, "하나")
	press(page, "top", kb.End)
	page.Wait(`document.querySelector('` + control("__proto__") + `').max == 2`)
	press(page, "__proto__", kb.End)
	awaitView(page, 2, "index out of range")
	w.expect("removed code stays removed", `!document.body.innerText.includes("secret")`)

	// Each syllable shows while it is being composed, and no view disturbs that.
	page.Do(chromedp.Focus(chromedp.CSS(control("이름"))))
	for _, syllable := range []string{"ㅎ", "하", "한"} {
		browsertest.Call(page, input.ImeSetComposition, input.ImeSetCompositionParams{Text: syllable, SelectionStart: 1, SelectionEnd: 1})
		awaitView(page, 3, "상어: "+syllable+".")
	}
	browsertest.Call(page, input.InsertText, input.InsertTextParams{Text: "한글"})
	awaitView(page, 3, "상어: 한글.")

	// A function that does not end holds up no other panel, no newer value and no save.
	press(page, "wait", " ")
	gate.Await()
	press(page, "turn", kb.ArrowDown)
	awaitView(page, 0, "at 6 cw")
	gate.Await()
	w.edit(`"at", smell`, `"now at", smell`)
	press(page, "wait", " ")
	awaitView(page, 3, "상어: 한글.")
	awaitView(page, 0, "now at 6 cw")
	w.expect("values outlast a save", `document.querySelector("[type=range]").value == 6 && document.querySelector("select").value == "cw"`)

	// The first picture is the same, and the function is not.
	w.edit(`"now at", smell`, `"now at", min(smell, 4)`)
	awaitView(page, 0, "now at 4 cw")
}

// askPanels returns a function that posts to /explore as the page would, and the IDs of the page's panels.
func (f *fixture) askPanels() (post func(body string, headers ...string) (int, string), panels []string) {
	socket, _, err := websocket.Dial(f.Context(), f.url+"/patches", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {f.url}}}) //nolint:bodyclose // Dial does
	f.check(err)
	defer socket.CloseNow() //nolint:errcheck // nothing more is sent
	socket.SetReadLimit(-1)
	var first message
	f.check(wsjson.Read(f.Context(), socket, &first))
	return func(body string, headers ...string) (int, string) {
		request, _ := http.NewRequest(http.MethodPost, f.url+"/explore", strings.NewReader(body))
		for pair := range slices.Chunk(append([]string{"Origin", f.url, tokenHeader, first.Token, "Content-Type", "application/json"}, headers...), 2) {
			request.Header.Set(pair[0], pair[1])
		}
		response, err := http.DefaultClient.Do(request)
		f.check(err)
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		var view export.View
		_ = json.Unmarshal(text, &view) // A refusal is not JSON.
		return response.StatusCode, view.Outputs
	}, first.Patch.Panels
}

func TestTakesOnlyValuesOfControls(t *testing.T) {
	t.Parallel()
	const source = `display.Explore(func(c *display.Controls) any { return fmt.Sprint("got ", c.Slider("n", 0, 5, 1)) })`
	f := newFixture(t, cell(source, "remove-output")+cell(source)+cell("6 * 7")).serve()
	f.await("<samp>42")
	post, panels := f.askPanels()
	if len(panels) != 1 {
		t.Fatalf("the page is told of the panels %q", panels)
	}
	with := func(rest string) string { return `{"panel": "` + panels[0] + `", ` + rest + "}" }
	good := with(`"values": {"n": "3"}`)
	for _, test := range []struct {
		body    string
		headers []string
		status  int
		shows   string
	}{
		{good, nil, http.StatusOK, "got 3"},
		{with(`"values": {"n": "99"}`), nil, http.StatusOK, "got 5"},
		{with(`"values": {"n": "1 + 1"}`), nil, http.StatusOK, "got 1"},
		{with(`"values": {"n": 3}`), nil, http.StatusBadRequest, ""},
		{with(`"source": "1 + 1"`), nil, http.StatusBadRequest, ""},
		{good + good, nil, http.StatusBadRequest, ""},
		{with(`"values": {"n": "` + strings.Repeat("1", maxExploreRequest) + `"}`), nil, http.StatusRequestEntityTooLarge, ""},
		{`{"panel": "another"}`, nil, http.StatusConflict, ""},
		{good, []string{"Content-Type", "text/plain"}, http.StatusUnsupportedMediaType, ""},
		{good, []string{"Origin", "null"}, http.StatusForbidden, ""},
		{good, []string{"Sec-Fetch-Site", "cross-site"}, http.StatusForbidden, ""},
		{good, []string{tokenHeader, ""}, http.StatusForbidden, ""},
	} {
		if status, outputs := post(test.body, test.headers...); status != test.status || !strings.Contains(outputs, test.shows) {
			t.Errorf("%.80s with %q: got %d and %q", test.body, test.headers, status, outputs)
		}
	}
}

func TestControlsOutlastWhatLaterCellsDeclare(t *testing.T) {
	t.Parallel()
	const source = `display.Explore(func(c *display.Controls) any { return fmt.Sprint("got ", f(c.Slider("n", 0, 5, 1)), " of ", N) })`
	f := newFixture(t, cell("const N = 5\nfunc f(n int) int { return 10 * n }")+cell(source)+cell("func f(n int) int { return -n }")+
		cell(source)+cell("const N = 6")+cell(source)+cell("6 * 7")).serve()
	f.await("<samp>42")
	post, panels := f.askPanels()
	for i, want := range []string{"got 30 of 5", "got -3 of 5", "got -3 of 6"} {
		if _, got := post(`{"panel": "` + panels[i] + `", "values": {"n": "3"}}`); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// BenchmarkControlToScreen moves the slider of the manual's first example in a preview. It reports the
// median time until Chromium has painted the new chart. The target is 100 ms more than the
// function's own time, and the baseline is a run of the whole notebook.
//
//	go test ./internal/notebook/preview -run '^$' -bench ControlToScreen -benchtime 50x
func BenchmarkControlToScreen(b *testing.B) {
	w := startWriter(b, strings.NewReplacer("smell :=", "began := time.Now()\nsmell :=",
		"return charts.Population(", `defer func() { fmt.Println("took", time.Since(began).Microseconds()) }()`+"\nreturn charts.Population(").Replace(smellCell))
	w.page.Wait(idle + ` && document.querySelector(".sharkbook-live") && !document.querySelector(".sharkbook-controls :disabled")`)
	n, err := w.options.Read(b.Context())
	w.check(err)
	began := time.Now()
	w.check(runner.Run(b.Context(), n, w.options.Run))
	fresh := time.Since(began)

	var toScreen, function []float64
	for b.Loop() {
		times := browsertest.Eval[[2]float64](w.page, fmt.Sprintf(`new Promise((done) => {
			const [views, began] = [document.querySelector(".sharkbook-views"), performance.now()];
			new MutationObserver((_, observer) => {
				if (views.ariaBusy == "true") return;
				observer.disconnect();
				requestAnimationFrame(() => setTimeout(() => done([performance.now() - began, views.innerText.match(/took (\d+)/)[1] / 1000])));
			}).observe(views, { attributes: true });
			Object.assign(document.querySelector("[type=range]"), { value: %d }).dispatchEvent(new Event("input", { bubbles: true }));
		})`, len(toScreen)%7))
		toScreen, function = append(toScreen, times[0]), append(function, times[1])
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(toScreen), "ms-to-screen")
	b.ReportMetric(median(function), "ms-function")
	b.ReportMetric(fresh.Seconds()*1000, "ms-fresh-run")
}
