package charts_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// texts checks that an SVG file is well formed, and returns its texts.
func texts(t *testing.T, svg string) []string {
	t.Helper()
	if (strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf")) && regexp.MustCompile(`[ ",M-](NaN|\+?Inf)`).MatchString(svg) {
		t.Errorf("a coordinate is not finite in %.300s", svg)
	}
	var all []string
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			var text string
			testenv.Must(t, decoder.DecodeElement(&text, &start))
			all = append(all, text)
		}
	}
}

func TestEveryPictureIsWholeAndRepeatable(t *testing.T) {
	first, second := slices.Concat(chartGallery(), figureGallery()), slices.Concat(chartGallery(), figureGallery())
	for i := range first {
		options := display.Options{Raster: testenv.Slow()}
		a, b := show(t, first[i], options), show(t, second[i], options)
		if !maps.EqualFunc(a.Forms, b.Forms, bytes.Equal) {
			t.Errorf("picture %d differs between two runs: %s", i, a.Alt)
		}
		if len(a.Alt) < 20 || len(a.Forms[display.MIMEText]) < 20 || len(texts(t, string(a.Forms[display.MIMESVG]))) < 3 {
			t.Errorf("picture %d lacks alternative text, plain text or labels: %s", i, a.Alt)
		}
		if dir := os.Getenv("SHARKBOOK_SCREENSHOTS"); dir != "" {
			if err := os.WriteFile(filepath.Join(dir, "raster-"+strconv.Itoa(i)+".png"), a.Forms[display.MIMEPNG], 0o644); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestFigures(t *testing.T) {
	run, sea := wizardshark.Sample(5).Run(3), babyshark.Sample(3)
	for _, c := range []struct {
		figure *charts.Figure
		text   []string
		drawn  []string
	}{
		{charts.Board(sea), []string{strings.TrimSpace(sea.String())}, []string{"8 fish, and a shark of size 2"}},
		{charts.Phases(run, 2), []string{run.Phase(2, wizardshark.Swim).String(), run.Board(2).String()}, []string{"Round 2", "5. The copies appear: 13 fish"}},
		{charts.Paths(run.Board(1)), []string{"→→↓ " + run.Round(2).Catch.String() + " (chosen)", "↑↑↑ -"}, []string{"After the fish swim: right-right-down wins"}},
		{charts.Distances(sea), []string{"2 1 S 1\n", "1. size 1 at (1,4), distance 3\n2. size 1 at (4,1), distance 3"}, []string{"priority"}},
		{charts.Route(sea.Run()), []string{". . 4 1\n. . . .\n. . S .\n2 3 . ."}, []string{"4 meals in 14 seconds"}},
		{charts.Diamond(), []string{"4 . S . 5\n. 6 . 7 .", "4 . S . 6\n. 5 . 7 ."}, []string{"8"}},
		{charts.Row(charts.Board(sea).Title("처음"), []babyshark.Board{sea}).Key("상어", "먹이", "통과", "벽"), []string{"처음\n"}, []string{"처음", "벽"}},
	} {
		for _, want := range c.text {
			if !strings.Contains(c.figure.String(), want) {
				t.Errorf("%q is not in\n%v", want, c.figure)
			}
		}
		drawn := texts(t, form(t, c.figure, display.MIMESVG))
		for _, want := range c.drawn {
			if !slices.Contains(drawn, want) {
				t.Errorf("%q is not among %q", want, drawn)
			}
		}
	}
}

func TestEveryBarKeepsItsName(t *testing.T) {
	names := strings.Split("a rather long label for one bar,b,c,d,e,f,g,h", ",")
	drawn := texts(t, form(t, charts.Bar(names, make([]int, len(names))), display.MIMESVG))
	if got := strings.Join(drawn, " "); !strings.HasSuffix(got, strings.Join(names, " ")) {
		t.Errorf("labels = %q", got)
	}
}

func TestEdgesOfTheRules(t *testing.T) {
	tank, rules := wizardshark.Sample(1), wizardshark.Rules{}
	empty := wizardshark.New(2, sim.At(1, 1))
	starved := babyshark.Sample(1).Run()
	for _, picture := range []display.Displayer{
		charts.Paths(tank.WithRules(rules.WithSteps(0))), charts.Paths(tank.WithRules(rules.WithSteps(6))), charts.Paths(empty),
		charts.Phases(tank.WithRules(rules.WithSmell(9000).WithSize(16)).Run(2), 2),
		charts.Population(empty.Run(5), tank.Run(60)), charts.Population(empty.Run(0)), charts.Replay(empty.Run(0)),
		charts.Route(starved), charts.Distances(starved.Board(0)), charts.Replay(starved),
		charts.Distances(babyshark.Random(60, 1)), charts.Route(babyshark.Random(60, 1).Run()),
		charts.Line([]int{}), charts.Line([]float64{1e200, 1e200}), charts.Scatter([]float64{1e-200}), charts.Heatmap([][]int{}),
		charts.From(echarts.NewLine()),
	} {
		texts(t, form(t, picture, display.MIMESVG))
	}
}

func TestReplayInOtherWords(t *testing.T) {
	asked := map[string]bool{}
	replay := charts.Replay(wizardshark.Sample(5).Run(3)).Between(2, 2).Key("상어", "물고기", "냄새", "경로").
		CaptionFunc(func(round, phase int) string {
			asked[fmt.Sprint(round, ".", phase)] = true
			return fmt.Sprint(round, "라운드")
		})
	svg := string(show(t, replay, display.Options{}).Forms[display.MIMESVG])
	for text, want := range map[string]bool{"1라운드": true, "냄새": true, "After round": false, "smell": false} {
		if strings.Contains(strings.Join(texts(t, svg), "|"), text) != want {
			t.Errorf("the first frame has %q: want %v", text, want)
		}
	}
	expect(t, "frames", fmt.Sprint(slices.Sorted(maps.Keys(asked))), "[1.0 2.0 2.1 2.2 2.3 2.4 2.5]")
}

func TestReplayIsSmall(t *testing.T) {
	for _, run := range []any{wizardshark.Sample(5).Run(100), babyshark.Random(20, 3).WithRules(babyshark.Rules{}.WithStartSize(4)).Run()} {
		size := 0
		for _, content := range show(t, charts.Replay(run), display.Options{}).Forms {
			size += len(content)
		}
		if t.Logf("%T: %d bytes", run, size); size >= 1e6 {
			t.Errorf("a replay of a %T takes %d bytes", run, size)
		}
	}
}

func TestGIFIsSmall(t *testing.T) {
	testenv.NeedSlow(t) // It draws a hundred frames.
	bundle := show(t, charts.Replay(wizardshark.Sample(5).Run(100)), display.Options{Raster: true})
	if size := len(bundle.Forms[display.MIMEGIF]); size == 0 || size >= 1e6 {
		t.Errorf("a GIF of 100 rounds takes %d bytes", size)
	}
}

func TestSave(t *testing.T) {
	dir := t.TempDir()
	save := func(picture interface{ Save(string) error }, name string) []byte {
		t.Helper()
		testenv.Must(t, picture.Save(filepath.Join(dir, name)))
		data, _ := os.ReadFile(filepath.Join(dir, name))
		return data
	}
	chart := charts.Line([]int{1, 2}).Title("a < b").Size(900, 500)
	if config, err := png.DecodeConfig(bytes.NewReader(save(chart, "chart.PNG"))); err != nil || config.Width != 1800 || config.Height != 1000 {
		t.Errorf("PNG: %+v, %v", config, err)
	}
	expect(t, "first text of the SVG", texts(t, string(save(chart, "chart.svg")))[0], "a < b")
	expect(t, "the page has its title", bytes.Contains(save(chart, "chart.html"), []byte("<title>a &lt; b</title>")), true)

	animation, err := gif.DecodeAll(bytes.NewReader(save(charts.Replay(wizardshark.Sample(5).Run(9)).Between(3, 4), "replay.gif")))
	testenv.Must(t, err)
	expect(t, "frames", len(animation.Image), 1+2*5)

	for _, name := range []string{"chart.gif", "chart", filepath.Join("no such folder", "chart.svg")} {
		if err := chart.Save(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("saving %s: error = %v", name, err)
		}
	}
}

func TestMissingFontIsReported(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("SHARKBOOK_FONT", filepath.Join(dir, "none.ttf"))
	var warnings []string
	options := display.Options{Raster: true, Warn: func(w string) { warnings = append(warnings, w) }}
	run := wizardshark.Sample(5).Run(200)
	show(t, charts.Population(run), options)
	show(t, charts.Phases(run, 200), options)
	expect(t, "warnings without Hangul", len(warnings), 0)

	korean := charts.Population(run).Title("상어")
	if show(t, korean, options); len(warnings) != 1 || !strings.Contains(warnings[0], `"상어"`) {
		t.Errorf("warnings = %q", warnings)
	}
	if korean.Save(filepath.Join(dir, "boxes.png")) == nil {
		t.Error("a PNG with boxes for letters was saved")
	}
}

func TestRefusals(t *testing.T) {
	run := wizardshark.Sample(1).Run(2)
	expectRefusals(t, map[string]func(){
		"charts.Population: got no run":                   func() { charts.Population() },
		"charts.SharkSize: run 1 is nil":                  func() { charts.SharkSize(nil) },
		"charts.Line: got int, want a slice":              func() { charts.Line(1, 2) },
		"charts.Line: argument 2 has 1 values, but x has": func() { charts.Line([]int{1, 2}, []int{1}) },
		"charts.Line: element 0 of the []float64 is +Inf": func() { charts.Line([]float64{math.Inf(1)}) },
		"charts.Bar: element 0 of the []string is a":      func() { charts.Bar([]string{"a"}) },
		"charts.Heatmap: got int":                         func() { charts.Heatmap([]int{1}) },
		"the limit is 250000":                             func() { charts.Scatter(make([]int, 250_001)) },
		"charts.Histogram: got [0]":                       func() { charts.Histogram([]int{1}, 0) },
		"got 2 names for 1 series":                        func() { charts.Population(run).Names("a", "b") },
		"there is no round 0 in a run of 2 rounds":        func() { charts.Phases(run, 0) },
		"(0,1) is off the 4 by 4 board":                   func() { charts.Board(run.Board(0)).Path([]sim.Pos{{Row: 0, Col: 1}}) },
		"got 1 caption for 2 panels":                      func() { charts.Diamond().Captions("a") },
		"charts.Replay: got wizardshark.Board":            func() { charts.Replay(run.Board(0)) },
		"got 1 to 3, but the run has 2 rounds":            func() { charts.Replay(run).Between(1, 3) },
	})
}

// expectRefusals checks that each call panics with a *sim.Error that has the given text.
func expectRefusals(t *testing.T, calls map[string]func()) {
	t.Helper()
	for want, call := range calls {
		simtest.Refuses(t, want, call)
	}
}
