package charts_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// The tests here are of what stays the same from frame to frame.

func TestSeriesKeepTheirColoursAndArea(t *testing.T) {
	type score struct {
		Team   string
		X, Won int
	}
	for _, teams := range []int{3, 12} {
		var all []score
		for n := range teams {
			team := fmt.Sprintf("a team with a long name, %02d", n)
			all = append(all, score{team, 1, n}, score{team, 2, n + 1})
		}
		film := charts.NewFilm()
		for from := 0; from < len(all); from += 2 {
			film.Add(charts.Line(sim.NewTable(all[from:]), "X", "Won").By("Team").Title(strings.Repeat("title ", 5*from)))
		}
		svgs, _ := played(t, film)
		var lastLines []string // that of the last team, with its place and its colour
		for _, svg := range svgs {
			lines := regexp.MustCompile(`<path .* stroke-width="2".*`).FindAllString(svg, -1)
			lastLines = append(lastLines, lines[len(lines)-1])
		}
		if lastLines = slices.Compact(lastLines); len(lastLines) != 1 {
			t.Errorf("among %d teams, the last is drawn as each of %q", teams, lastLines)
		}
	}
}

func TestGridsStayPutUnderTheirCaptions(t *testing.T) {
	film := charts.NewFilm()
	for _, caption := range []string{"short", strings.Repeat("long ", 40)} {
		film.Add(charts.Row([][]int{{1}}, [][]int{{2}}).Captions("", caption))
	}
	svgs, _ := played(t, film)
	panel := regexp.MustCompile(`<g transform=".* scale.*`)
	expect(t, "the first grid", panel.FindString(svgs[0]), panel.FindString(svgs[1]))
}

func TestFilmOfOneFrameHasNoControls(t *testing.T) {
	for _, one := range []display.Displayer{flood(2, 1), charts.Replay(counter(1))} {
		expect(t, "has a script", strings.Contains(form(t, one, display.MIMEHTML), "<script"), false)
	}
	expect(t, "has its caption", slices.Contains(texts(t, form(t, flood(2, 1), display.MIMESVG)), "step 0"), true)
}

func testPlayerHoldsStill(t *testing.T, page *browsertest.Page) {
	film := charts.NewFilm().HighlightChanges()
	for step := range 12 {
		grid := charts.Grid(filled(20, 20, func(r, c int) int { return r*c%(step+2) - 1 })).Icon(3, 4, charts.Shark).Mark(step, 0, "the next cell")
		film.Add(grid, strings.Repeat("a longer queue, ", 4*step))
	}
	const image = `document.querySelector("img")`
	const places = `(() => {
		const seen = new Set();
		for (let n = 0; n < 12; n++) {
			seen.add(JSON.stringify([...document.querySelectorAll("button, input")].map((e) => e.getBoundingClientRect())));
			document.querySelector('[aria-label="Next"]').click();
		}
		return seen.size;
	})()`
	for _, width := range []int64{900, 375} {
		page.SetSize(width, 700)
		page.OpenHTML(pageOf(t, "", film))
		page.Wait(`document.querySelector("input") && ` + image + ".complete")
		expect(t, fmt.Sprint("places of the controls at a width of ", width), browsertest.Eval[int](page, places), 1)
		// The key is drawn at 12 pixels.
		page.Wait(fmt.Sprintf("%s.complete && 12 * %[1]s.offsetWidth / %[1]s.naturalWidth >= 10", image))
		page.Screenshot(fmt.Sprint("steady-", width))
	}
	expect(t, "a phone has the grid", browsertest.Eval[bool](page, `decodeURIComponent(`+image+`.src).split("<text").length > 400`), true)
}
