package charts_test

import (
	"fmt"
	"math"
	"math/big"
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
