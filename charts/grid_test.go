package charts_test

import (
	"fmt"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
)

type terrain byte

func (t terrain) String() string { return [...]string{"바다", "섬"}[t] }

// filled returns a grid of what a function gives for each cell.
func filled[T any](rows, cols int, cell func(r, c int) T) [][]T {
	grid := make([][]T, rows)
	for r := range grid {
		grid[r] = make([]T, cols)
		for c := range cols {
			grid[r][c] = cell(r, c)
		}
	}
	return grid
}

func keyOf(f sim.Frame) string {
	var labels []string
	for _, entry := range f.Key {
		labels = append(labels, entry.Label)
	}
	return strings.Join(labels, "; ")
}

func TestGridReadsAnyState(t *testing.T) {
	type fish struct{ id, dir int }
	runes := [][]rune{[]rune("상어"), {'.', 0}}
	for _, c := range []struct {
		grid      *charts.GridPicture
		text, key string
	}{
		{charts.Grid([][]int{{0, 1}, {2, 30}}), "0  1\n2 30", "0 to 30"},
		{charts.Grid(&[2][1]uint64{{math.MaxUint64 - 1}, {1 << 63}}), "18446744073709551614\n 9223372036854775808", "9223372036854775808 to 18446744073709551614"},
		{charts.Grid([][]float64{{1.0 / 3, math.NaN(), 1234567.8}, {math.Inf(-1), 1e6, 0}}), "≈0.333333     NaN 1234567.8\n       -∞ 1000000         0", "0 to 1234567.8; off the scale"},
		{charts.Grid([][]*big.Int{{big.NewInt(7), nil}}), "7 .", "7"},
		{charts.Grid([][]bool{{true, false}}), "# .", "true"},
		{charts.Grid([]string{"S.#\r\n", "상어"}), " S  . #\n상 어", ""},
		{charts.Grid("\nab\ncd\n"), "a b\nc d", ""},
		{charts.Grid([][]byte{[]byte("a#")}), "a #", ""},
		{charts.Grid([][]byte{[]byte("a#")}).AsNumbers(), "97 35", "35 to 97"},
		{charts.Grid([][]byte{{1, 'a'}}), "1 97", "1 to 97"},
		{charts.Grid(runes), "49345 50612\n   46     0", "0 to 50612"},
		{charts.Grid(runes).AsText(), "상 어\n .  .", ""},
		{charts.Grid([][]string{{"up", "a\nb"}}), `up "a\nb"`, ""},
		{charts.Grid([1][2]terrain{{0, 1}}), "바다 섬", ""},
		{charts.Grid([][]*fish{{{1, 2}, nil}}), "{1 2} .", ""},
		{charts.Grid([][][]int{{{1, 2}, nil}}), "[1 2] .", ""},
		{charts.Grid([][]sim.Direction{{sim.Up, 0}}), "↑ .", ""},
		{charts.Grid([][]any{{1, "x", true, sim.Tile{Icon: sim.Fish}}}), "1 x # F", "1; true"},
		{charts.Grid([]int{3, 1, 2}), "3 1 2", "1 to 3"},
		{charts.Grid([][]int{{1}, nil, {1, 2}}), "1\n\n1 2", "1 to 2"},
		{
			charts.Grid([][]fish{{{7, 2}}}).TileFunc(func(int, int) sim.Tile { return sim.Tile{Text: "7"} }).Arrow(0, 0, sim.Left).AddKey("mine", sim.Tile{}),
			"7←", "mine",
		},
		{
			charts.Grid([][]int{{0, 1}}).Mark(0, 0, "start").Mark(0, 0, "end").Icon(0, 1, charts.Shark).Label(0, 0, "x").Path([]sim.Pos{{}, {Col: 1}}),
			"x S1\nstart, end: (0,0)\npath: (0,0) (0,1)", "0 to 1; shark",
		},
		{charts.Grid(babyshark.New([][]int{{9, 0}, {0, 1}})).Mark(2, 2, "meal"), "1 fish, and a shark of size 2\nS2 .\n . 1\nmeal: (2,2)", "shark; edible; passable; blocking"},
	} {
		expect(t, "text", c.grid.String(), c.text)
		expect(t, "key of "+c.text, keyOf(c.grid.Frame()), c.key)
		texts(t, form(t, c.grid.Alt("a grid"), display.MIMESVG))
	}
}

func TestSentinelsStayOffTheScale(t *testing.T) {
	for _, c := range []struct {
		row []int64
		key string
	}{
		{[]int64{-1, 0, 8}, "0 to 8; off the scale"},
		{[]int64{-2, -1, 8}, "-2 to 8"},
		{[]int64{0, 8, math.MaxInt64}, "0 to 8; ∞ = 9223372036854775807"},
		{[]int64{0, 8, math.MinInt64, -1}, "0 to 8; -∞ = -9223372036854775808; off the scale"},
		{[]int64{0, 8, 0x3f3f3f3f}, "0 to 8; ∞ = 1061109567"},
		{[]int64{0, 8, 1e9, 1e9 + 3}, "0 to 8; off the scale; ∞ = 1000000000"},
		{[]int64{0, 8, 1e9, math.MaxInt64}, "0 to 8; off the scale; ∞ = 9223372036854775807"},
		{[]int64{0, 8, 1e9 + 7, math.MinInt32}, "0 to 8; -∞ = -2147483648; off the scale"},
		{[]int64{0, 1e9, 2e9}, "0 to 2000000000"},
		{[]int64{0, 60, 999}, "0 to 60; off the scale"},
		{[]int64{0, 8, 123456789}, "0 to 8; off the scale"},
		{[]int64{0, 1e9}, "0; ∞ = 1000000000"},
		{[]int64{0, 123456789}, "0 to 123456789"},
		{[]int64{2, 4, 2048}, "2 to 2048"},
		{[]int64{0, 5e8, 1e9}, "0 to 1000000000"},
	} {
		expect(t, fmt.Sprint("key of ", c.row), keyOf(charts.Grid(c.row).Frame()), c.key)
	}
	var shades []float64
	for _, tile := range charts.Grid([]int{0, 2, 8, -1, 1e9}).Frame().Tiles[0][:3] {
		shades = append(shades, tile.Shade)
	}
	expect(t, "shades", fmt.Sprint(shades), "[0 0.25 1]")
}

func TestLargeGridsOfTextHaveColours(t *testing.T) {
	maze := charts.Grid(slices.Repeat([]string{strings.Repeat("#.ab", 30)}, 120))
	f := maze.Frame()
	expect(t, "key", keyOf(f), "#; a; b")
	expect(t, "a wall, and two colours", f.Tiles[0][0].Wall && f.Tiles[0][2].Color != f.Tiles[0][3].Color, true)
	expect(t, "text", maze.String(), "(a 120 by 120 grid, too large to print)")
}

func TestRowTakesEveryKindOfPicture(t *testing.T) {
	row := charts.Row(
		charts.Grid([][]int{{0, 1}}).Title("small"), [][]int{{2, 9}}, babyshark.Sample(1),
		[]*charts.Chart{charts.Line([]int{1, 2}).Title("rising")}, sim.NewTable([]struct{ Fish int }{{31}}),
	)
	drawn := texts(t, form(t, row, display.MIMESVG))
	for _, want := range []string{"small", "0 to 9", "shark", "rising", "31"} {
		expect(t, want+" is drawn", slices.Contains(drawn, want), true)
	}
}

func TestGridAndFilmRefusals(t *testing.T) {
	ragged := func() *charts.GridPicture { return charts.Grid([][]int{{1, 2}, {3}}) }
	expectRefusals(t, map[string]func(){
		"charts.Grid: got map[int]int, want rows":                  func() { charts.Grid(map[int]int{}) },
		"charts.Grid: got <nil>":                                   func() { charts.Grid(nil) },
		"the grid is 2 by 0, so it has no cell":                    func() { charts.Grid(make([][]int, 2)) },
		"the grid is 3000 by 3000, and the limit is 4200000":       func() { charts.Grid(slices.Repeat([][]bool{make([]bool, 3000)}, 3000)) },
		"Mark: (2,0) is off the 2 by 2 board, whose cells count":   func() { ragged().Mark(2, 0, "") },
		"Icon: (1,1) is past the end of row 1, whose length is 1":  func() { ragged().Icon(1, 1, charts.Fish) },
		"Arrow: got 0, want a direction":                           func() { ragged().Arrow(0, 0, 0) },
		"Path: (-1,0) is off":                                      func() { ragged().Path([]sim.Pos{{Row: -1}}) },
		`Key: got 2 labels for ["1 to 3"]`:                         func() { ragged().Key("a", "b") },
		"charts.Row: got int, want a board":                        func() { charts.Row([]int{1}) },
		"charts.Film.Add: got string, want a grid":                 func() { charts.NewFilm().Add("caption") },
		"charts.Film.Delay: got 200ns, want from 20ms":             func() { charts.NewFilm().Delay(200) },
		"charts.Film.Key: the film has no frames yet: call Key af": func() { charts.NewFilm().Key("a") },
	})
}

func TestLargeArrayShowsItsUsedCorner(t *testing.T) {
	var sea [101][101]int
	sea[1][2] = 9
	const note = "\nThe used corner of a 101 by 101 grid."
	expect(t, "an array", charts.Grid(sea).String(), "0 0 0\n0 0 9"+note)
	expect(t, "its frame", charts.Grid(charts.Grid(sea).Frame()).String(), "0 0 0\n0 0 9"+note)
	expect(t, "the rows of its frame", len(charts.Grid(sea).Frame().Tiles[100]), 101)
	expect(t, "with a mark", charts.Grid(sea).Mark(2, 0, "here").String(), "0 0 0\n0 0 9\n0 0 0\nhere: (2,0)"+note)

	dist := filled(101, 101, func(int, int) int { return -1 })
	film := charts.NewFilm().Add(dist)
	dist[0][1] = 5
	expect(t, "a film has one corner", film.Add(dist).String(), "Film of 2 frames\n\n-1 -1"+note+"\n\n-1 5"+note)

	var maze [21][21]byte
	copy(maze[0][:], "S#")
	expect(t, "bytes", charts.Grid(&maze).String(), "S #\nThe used corner of a 21 by 21 grid.")
	maze[15][0] = '#'
	expect(t, "a board that fills most of its array", strings.Count(charts.Grid(maze).String(), "\n"), 20)
}

func TestCropKeepsIndexes(t *testing.T) {
	grid := charts.Grid(filled(60, 60, func(r, c int) int { return 100*r + c })).Mark(0, 0, "out of view").Crop(50, 7, 51, 8)
	const want = "50 7 51 8 5007 5008 5107 5108 5007 to 5108 Cells (50,7) to (51,8) of a 60 by 60 grid."
	drawn := texts(t, form(t, grid.Alt("a grid"), display.MIMESVG))
	expect(t, "drawn", slices.Equal(slices.Sorted(slices.Values(strings.Fields(strings.Join(drawn, " ")))), slices.Sorted(slices.Values(strings.Fields(want)))), true)
	expect(t, "by way of its frame", charts.Grid(grid.Frame()).String(), grid.String())
	expectRefusals(t, map[string]func(){
		"Crop: (60,1) is off the 60 by 60 board":           func() { grid.Crop(0, 0, 60, 1) },
		"Crop: got (2,2) to (1,3), want the top left cell": func() { grid.Crop(2, 2, 1, 3) },
	})
}

func TestCellsOfStructsAndLists(t *testing.T) {
	type shark struct{ speed, size int }
	tiles := charts.Grid(filled(2, 7, func(r, c int) shark { return shark{r * c, r} })).Frame().Tiles
	expect(t, "only the sharks are coloured", tiles[0][3].Color == 0 && tiles[1][3].Color != 0, true)

	lists := charts.Grid([][][]shark{{{{2, 1}, {3, 4}}, slices.Repeat([]shark{{100, 100}}, 30)}}).Alt("a grid")
	drawn := strings.Join(texts(t, form(t, lists, display.MIMESVG)), "|")
	expect(t, "a line for each item in "+drawn, strings.Contains(drawn, "|{2 1}|{3 4}|"), true)
	expect(t, "the rest are counted in "+drawn, strings.HasSuffix(drawn, fmt.Sprint("|+", 30-strings.Count(drawn, "{100 100}"))), true)
}

func TestPathsWrapAroundEdges(t *testing.T) {
	row := func(columns ...int) (path []sim.Pos) {
		for _, c := range columns {
			path = append(path, sim.At(1, c))
		}
		return path
	}
	small := func() *charts.GridPicture { return charts.Grid([5][5]int{}) }
	var large [101][101]int
	large[4][4] = 1
	for name, c := range map[string]struct {
		grid   *charts.GridPicture
		arrows int
	}{
		"cell by cell":        {small().Path(row(3, 4, 0)), 2},
		"at a corner":         {small().Path([]sim.Pos{sim.At(1, 1), sim.At(0, 0), sim.At(4, 4)}), 2},
		"a slide":             {small().Path(row(4, 0)), 1},
		"one wrapping step":   {small().Path(row(4, 0)).Wrap(), 2},
		"among jumps":         {small().Path(row(1, 3, 4, 0)), 1},
		"on a board from 1":   {charts.Grid(large).Path(row(3, 4, 1)), 2},
		"out of view, and in": {small().Path(append(row(1, 2, 3), sim.At(2, 3), sim.At(2, 2))).Crop(0, 0, 2, 2), 2},
		"out of view":         {small().Path(row(3, 4)).Crop(0, 0, 2, 2), 0},
	} {
		expect(t, "arrows "+name, strings.Count(form(t, c.grid.Key(), display.MIMESVG), `stroke="#e69f00"`), c.arrows)
	}
}

func TestPlainIcons(t *testing.T) {
	grid := charts.Grid([][]string{{"", "", "", "", "", "7"}})
	for c, icon := range []sim.Icon{charts.Circle, charts.Square, charts.Triangle, charts.Star, charts.Flag, charts.Person} {
		grid.Icon(0, c, icon)
	}
	expect(t, "text", grid.String(), "● ■ ▲ ★ ⚑ ☻7")
	expect(t, "key", keyOf(grid.In("ko").Frame()), "원; 네모; 세모; 별; 깃발; 사람")
}

func TestEmojiDrawsOrGetsAdvice(t *testing.T) {
	err := charts.Grid([]string{"🔥❤️"}).Save(filepath.Join(t.TempDir(), "fire.png"))
	if err != nil && (!strings.Contains(err.Error(), "Symbola") || strings.ContainsAny(err.Error(), "\ufe0f") || strings.Contains(err.Error(), "CJK")) {
		t.Errorf("got %v", err)
	}
}
