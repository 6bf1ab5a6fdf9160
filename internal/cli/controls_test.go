package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
)

// The cells of the manual, and one whose controls depend on each other.
const (
	smellCell = `´´´go
display.Explore(func(c *display.Controls) any {
	smell := c.Slider("smell", 0, 6, 2)
	turn := c.Choice("turn", "ccw", "cw")
	rules := wizardshark.Rules{}.WithSmell(smell)
	if turn == "cw" {
		rules = rules.WithTurn(wizardshark.Clockwise)
	}
	fmt.Println("at", smell, turn)
	return charts.Population(wizardshark.Sample(5).WithRules(rules).Run(100))
})
´´´
`
	boardCell = `´´´go
display.Explore(func(c *display.Controls) any {
	return charts.Replay(babyshark.MustParse(c.Text("board", "3\n9 1 0\n0 0 0\n0 0 1")).Run())
})
´´´
`
	hiddenCell = `´´´go tags=["remove-input"]
display.Explore(func(c *display.Controls) any {
	secret := []string{"<b>하나</b>", "둘"}
	if !c.Switch("더 보기 </script>", false) {
		return "closed"
	}
	top := c.FloatSlider("top", 0, 2, 1, 0.5)
	return secret[c.Slider("__proto__", 0, int(top), 0)]
})
´´´
`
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
	browsertest.ECharts(t)
	file, report := filepath.Join(t.TempDir(), "note.md"), filepath.Join(t.TempDir(), "note.html")
	if err := os.WriteFile(file, []byte(strings.ReplaceAll(smellCell+boardCell+hiddenCell, "´", "`")), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := newRoot(nil)
	cmd.SetArgs([]string{"run", file, "-o", report, "--embed-resources"})
	if cmd.SetErr(io.Discard); cmd.Execute() != nil {
		t.Fatal("the run failed")
	}
	page := browsertest.New(t)
	page.Open(report)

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
