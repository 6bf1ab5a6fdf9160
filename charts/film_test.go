package charts_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/gif"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// played unpacks a film's player as its script does, and returns the SVG and the
// caption of each frame.
func played(t *testing.T, film display.Displayer) (svgs, captions []string) {
	t.Helper()
	packed := regexp.MustCompile(`<script type="text/plain">(.*?)</script>`).FindStringSubmatch(form(t, film, display.MIMEHTML))[1]
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	testenv.Must(t, err)
	var player struct {
		Lines, Captions []string
		LabelEnd        string
		Wide            struct {
			Labels map[int][]string
			Frames []struct{ Changes, Steps []int }
		}
	}
	testenv.Must(t, json.NewDecoder(unzipped).Decode(&player))
	take := func(index int) string {
		label, columns := "", player.Wide.Labels[index]
		if columns == nil {
			return player.Lines[index]
		}
		for i, letters := range columns {
			_, size := utf8.DecodeRuneInString(letters)
			label, columns[i] = label+letters[:size], letters[size:]
		}
		return player.Lines[index] + strings.TrimRight(label, "'") + player.LabelEnd
	}
	var previous []string
	for _, frame := range player.Wide.Frames {
		var lines []string
		for at, n := range frame.Changes {
			if n == 0 {
				lines = append(lines, previous[at])
			} else {
				lines = append(lines, take(n-1))
			}
		}
		index := 0
		for _, step := range frame.Steps {
			index += step
			lines = append(lines, take(index))
		}
		svgs, previous = append(svgs, strings.Join(lines, "")), lines
	}
	return svgs, player.Captions
}

// drawn returns the texts of each frame of a film, parted by spaces.
func drawn(t *testing.T, film *charts.Film) (frames []string) {
	t.Helper()
	svgs, _ := played(t, film)
	for _, svg := range svgs {
		frames = append(frames, strings.Join(texts(t, svg), " "))
	}
	return frames
}

// flood returns a film of a search that spreads over a square, a cell at a time.
func flood(side, frames int) *charts.Film {
	dist, film := filled(side, side, func(int, int) int { return -1 }), charts.NewFilm()
	for n := range frames {
		r, c := n/side%side, n%side
		dist[r][c] = r + c + n/(side*side)
		film.Add(charts.Grid(dist).Icon(r, c, charts.Shark), fmt.Sprint("step ", n))
	}
	return film
}

// noise returns a film in which every cell of a 20 by 20 grid takes a new number below limit in every frame.
func noise(frames, limit int) *charts.Film {
	random, film := rand.New(rand.NewPCG(1, 2)), charts.NewFilm()
	for n := range frames {
		film.Add(filled(20, 20, func(int, int) int { return random.IntN(limit) }), fmt.Sprint("step ", n))
	}
	return film
}

func smellFilm() *charts.Film {
	film := charts.NewFilm()
	for smell := range 7 {
		rules := wizardshark.Rules{}.WithSmell(smell)
		film.Add(charts.Population(wizardshark.Sample(5).WithRules(rules).Run(100)), fmt.Sprint("smell ", smell))
	}
	return film
}

func TestFilmKeepsEachStateOnOneScale(t *testing.T) {
	state, film := [][]int{{5, 6}}, charts.NewFilm()
	grid := charts.Grid(state)
	film.Add(grid, "first")
	grid.Mark(0, 0, "too late")
	state[0][1] = 9
	film.Add(state).Add(charts.Grid(state).Title("by its title"))

	expect(t, "frames", strings.Join(drawn(t, film), "|"), "0 0 1 5 6 5 to 9|0 0 1 5 9 5 to 9|0 0 1 5 9 5 to 9")
	_, captions := played(t, film)
	expect(t, "captions", strings.Join(captions, "|"), "first||by its title")
	expect(t, "text", film.String(), "Film of 3 frames\n\nfirst\n5 6\n\nby its title\n5 9")
	expect(t, "a new key", drawn(t, film.Key("거리"))[1], "0 0 1 5 9 거리")
}

// A counter is a state that draws itself, and a story of its own first values.
type counter int

func (c counter) Frame() sim.Frame {
	return charts.Grid([][]int{{int(c), 4, 5, -1}}).Icon(0, 1, charts.Shark).Frame()
}
func (c counter) Len() int                { return int(c) }
func (c counter) FrameAt(n int) sim.Frame { return counter(n).Frame() }

func TestOwnFramesShareOneScale(t *testing.T) {
	framed, plain := charts.NewFilm(), charts.NewFilm()
	for _, c := range []counter{0, 4, 23} {
		framed.Add(c)
		plain.Add(charts.Grid([][]int{{int(c), 4, 5, -1}}).Icon(0, 1, charts.Shark))
	}
	got, _ := played(t, framed)
	want, _ := played(t, plain)
	expect(t, "drawn as the plain grids are", slices.Equal(got, want), true)

	svgs, _ := played(t, charts.Replay(counter(30)))
	expect(t, "the key of a story", strings.Join(texts(t, svgs[7]), " "), "0 0 1 2 3 7 5 -1 4 0 to 29 off the scale shark")
	svgs, _ = played(t, charts.Replay(counter(1002)))
	expect(t, "a long story says so", strings.Contains(svgs[0], "Sampled: 502 of 1002 frames are shown."), true)
}

func TestFilmHighlightsChanges(t *testing.T) {
	film := charts.NewFilm().HighlightChanges()
	for _, row := range [][]int{{1, 2, 3}, {1, 7, 8}, {1, 7, 8}} {
		film.Add(charts.Row(charts.Grid(row), charts.Grid([]int{0}).Mark(0, 0, "mine")))
	}
	svgs, _ := played(t, film.Key())
	var outlines []int
	for _, svg := range svgs {
		outlines = append(outlines, strings.Count(svg, `stroke="#e69f00"`))
	}
	expect(t, "outlines", fmt.Sprint(outlines), "[0 2 0]")
}

func TestChartsOfAFilmShareTheirAxes(t *testing.T) {
	for want, pair := range map[string][2]*charts.Chart{
		"0 10 20 30 40 50 60 70 80 90 0 1 2": {charts.Line([]int{1, 2}), charts.Line([]int{3, 4, 90})},
		"1 10 100 1000 0 1":                  {charts.Line([]int{1, 2}), charts.Line([]int{1, 1000}).LogY(true)},
		"0 1 2 3 a b c":                      {charts.Bar([]string{"a", "b"}, []int{1, 2}), charts.Bar([]string{"b", "c"}, []int{3, 1})},
		"0 1 2 3 0–9 10–19 20–29 30–39":      {charts.Histogram([]int{1, 2, 3}).YLabel(""), charts.Histogram([]int{0, 35}).YLabel("")},
		"0 1 1 2 10":                         {charts.Bar(map[int]int{1: 1, 10: 1}), charts.Bar(map[int]int{2: 1})},
	} {
		for _, frame := range drawn(t, charts.NewFilm().Add(pair[0]).Add(pair[1])) {
			expect(t, "labels", frame, want)
		}
	}
	frames := drawn(t, smellFilm())
	expect(t, "different labels among the populations", len(slices.Compact(frames)), 1)
}

func TestFilmOfTablesAndImages(t *testing.T) {
	type meal struct {
		Fish string
		Time int
	}
	film := charts.NewFilm().Add(sim.NewTable([]meal{{"<b>", 3}})).Add([]meal{{"상어", 14}}).Add(image.NewGray(image.Rect(0, 0, 9, 9)))
	expect(t, "frames", strings.Join(drawn(t, film), "|"), "Fish Time <b> 3|Fish Time 상어 14|")
}

func TestLongFilmIsSampledAndSaysSo(t *testing.T) {
	_, captions := played(t, flood(2, 1001))
	expect(t, "frames at the limit", len(captions), 1001)

	film := flood(2, 4003)
	svgs, captions := played(t, film)
	expect(t, "captions", fmt.Sprint(len(captions), captions[:2], captions[500:]), "502 [step 0 step 8] [step 4000 step 4002]")
	const note = "Sampled: 502 of 4003 frames are shown."
	expect(t, "the picture says so", strings.Contains(svgs[7], note), true)
	expect(t, "the text says so", strings.Contains(film.String(), note), true)
	expect(t, "the description says so", strings.Contains(show(t, film, display.Options{}).Alt, "Only some of the frames"), true)
}

func TestFilmAsGIF(t *testing.T) {
	file := show(t, flood(2, 130).Delay(time.Second), display.Options{Raster: true}).Forms[display.MIMEGIF]
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	testenv.Must(t, err)
	expect(t, "frames and delay", fmt.Sprint(len(animation.Image), animation.Delay[0]), "66 100")
}

func TestGIFOfARestlessFilmHasFewerFrames(t *testing.T) {
	testenv.NeedSlow(t) // It draws some thirty large frames.
	file := show(t, noise(120, 100), display.Options{Raster: true}).Forms[display.MIMEGIF]
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	testenv.Must(t, err)
	if frames := len(animation.Image); len(file) > 5e6 || frames < 20 {
		t.Errorf("got %d frames in %d bytes, want 20 or more in about 4 MB", frames, len(file))
	}
}

func TestFilmIsSmall(t *testing.T) {
	testenv.NeedSlow(t) // It draws a thousand frames.
	film := noise(1000, 1e6)
	if size := len(form(t, film, display.MIMEHTML)); size >= 2e6 || strings.Contains(film.String(), "Sampled") {
		t.Errorf("1,000 frames take %d bytes, or are sampled", size)
	}
}
