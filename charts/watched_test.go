package charts_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// watchedFilm has a step for each depth of a recursion, on alternate lines.
func watchedFilm(steps int, cells func(step int) any) *charts.Film {
	r, source := &trace.Recording{Watched: true}, &trace.Excerpt{Lines: []string{"first <line>", "second line"}}
	for step := range steps {
		r.Add(func() trace.Step {
			return trace.Step{
				Caption: i18n.Verbatim(fmt.Sprint("step ", step)), Source: source, Line: step % 2,
				Calls: slices.Repeat([]string{"visit(row=1, col=2)"}, min(step, 6)), Depth: step,
				Values: []trace.Value{{Name: "dp", Form: trace.AsGrid, Cells: cells(step)}},
			}
		}, 0)
	}
	return charts.NewFilm().Add(r)
}

func TestSmallBoardInALargeArrayLosesNoStep(t *testing.T) {
	dp := new([1001][1001]int8)
	film := watchedFilm(40, func(step int) any {
		dp[1][1], dp[3][2] = int8(step), int8(min(step, 7))
		return dp
	})
	if text := film.String(); strings.Contains(text, "Sampled") || !strings.Contains(text, "0  0 0\n0 39 0\n0  0 0\n0  0 7\n") {
		t.Error(text)
	}
}

func TestGIFKeepsTheColoursOfItsMiddle(t *testing.T) {
	film := charts.NewFilm()
	shade := func(step int) color.RGBA { return color.RGBA{uint8(10 * step), 90, 200, 0xff} }
	for step := range 16 {
		cell := image.NewRGBA(image.Rect(0, 0, 30, 30))
		draw.Draw(cell, cell.Rect, image.NewUniform(shade(step)), image.Point{}, draw.Src)
		film.Add(cell)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(show(t, film, display.Options{Raster: true}).Forms[display.MIMEGIF]))
	testenv.Must(t, err)
	for step, frame := range animation.Image {
		if !slices.ContainsFunc(frame.Pix, func(i uint8) bool { return frame.Palette[i] == shade(step) }) {
			t.Errorf("frame %d lacks its colour", step)
		}
	}
}

func testPlayerFollowsCodeAndCalls(t *testing.T, page *browsertest.Page) {
	page.SetSize(375, 700)
	page.OpenHTML(pageOf(t, "", watchedFilm(8, func(step int) any { return [][]int{{step}} })))
	page.Wait(`document.querySelector("input") && document.querySelector("img").complete`)
	const (
		lit   = `[...document.querySelectorAll("[aria-current]")].map((line) => line.innerText).join("|")`
		place = `JSON.stringify(document.querySelector("input").getBoundingClientRect())`
	)
	expect(t, "the first step", browsertest.Eval[string](page, lit), "first <line>|")
	before := browsertest.Eval[string](page, place)
	for range 5 {
		page.Wait(`!document.querySelector('[aria-label="Next"]').click()`)
	}
	expect(t, "a later step", browsertest.Eval[string](page, lit), "second line|in "+strings.Repeat("visit(row=1, col=2) › ", 4)+"visit(row=1, col=2)")
	expect(t, "the slider's place", browsertest.Eval[string](page, place), before)
}
