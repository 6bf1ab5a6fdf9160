package docs

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

// The README is a notebook. Its moving picture is of its own report, as the slider is moved.
func TestReadmeHasAWorkingControl(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command, and starts a browser")
	}
	browsertest.ECharts(t)
	report := filepath.Join(t.TempDir(), "readme.html")
	if output, err := exec.Command(testenv.Sharkbook(t), "run", "../README.md", "-o", report, "--embed-resources").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	page := browsertest.New(t)
	page.SetSize(860, 500)
	page.Open(report)
	browsertest.Eval[bool](page, `{
		window.panel = document.querySelector(".sharkbook-explore");
		document.head.append(Object.assign(document.createElement("style"), { textContent: "html { overflow: hidden } main { padding-bottom: 100vh }" }));
	}; true`)

	var frames []image.Image
	charts := map[string]bool{}
	for i := range 8 {
		browsertest.Eval[bool](page, fmt.Sprintf(`new Promise((done) => {
			const slider = panel.querySelector("input[type=range]");
			slider.value = %d;
			slider.dispatchEvent(new Event("input", { bubbles: true }));
			scrollBy(0, panel.getBoundingClientRect().top - 12);
			requestAnimationFrame(() => requestAnimationFrame(() => done(true)));
		})`, i+1))
		page.Wait(`panel.querySelector(".sharkbook-views[aria-busy=false] img")`)
		charts[browsertest.Eval[string](page, `panel.querySelector("img").src`)] = true
		frame, err := png.Decode(bytes.NewReader(page.PNG()))
		testenv.Must(t, err)
		frames = append(frames, frame)
	}
	testenv.Equal(t, len(charts), len(frames))
	if *update {
		var file bytes.Buffer
		testenv.Must(t, gif.EncodeAll(&file, backAndForth(frames)))
		testenv.WriteFile(t, "img/control.gif", file.String())
	}
}

// backAndForth returns a GIF that plays some frames forwards, and then backwards.
func backAndForth(frames []image.Image) *gif.GIF {
	palette, film := commonestColors(frames), &gif.GIF{}
	for i := range 2*len(frames) - 2 {
		frame := frames[min(i, 2*len(frames)-2-i)]
		paletted := image.NewPaletted(frame.Bounds(), palette)
		draw.Draw(paletted, paletted.Rect, frame, image.Point{}, draw.Src)
		film.Image, film.Delay = append(film.Image, paletted), append(film.Delay, 60)
	}
	return film
}

// commonestColors returns as many as a GIF can have.
func commonestColors(frames []image.Image) color.Palette {
	counts := map[color.Color]int{}
	for _, frame := range frames {
		for y := range frame.Bounds().Dy() {
			for x := range frame.Bounds().Dx() {
				counts[frame.At(x, y)]++
			}
		}
	}
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b color.Color) int { return cmp.Compare(counts[b], counts[a]) })
	return colors[:min(len(colors), 256)]
}
