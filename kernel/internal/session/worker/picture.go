package worker

import (
	"reflect"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// This file chooses which values that cannot show themselves are drawn by package charts.

// pictureOf returns the picture of a go-echarts chart, a frame, or a [sim.Framer] such as a board.
func pictureOf(v any) (display.Displayer, bool) {
	if chart, ok := unlessRefused(charts.From, v); ok {
		return chart, true
	}
	frame, _ := v.(sim.Frame)
	if framer, ok := cellvalue.As[sim.Framer](v); ok {
		frame = framer.Frame()
	}
	if len(frame.Tiles) == 0 {
		return nil, false
	}
	return charts.Board(frame), true
}

// plainGrid returns the picture of a list of rows, if that says about as much as its text
// would. It does not if its texts would be cut, or if it is a long, thin list, whose
// cells are too small for their numbers and form no pattern.
func plainGrid(cells any) (*charts.GridPicture, bool) {
	const longestWithText, leastSide, widestText = 40, 10, 24
	rows, cols := reflect.ValueOf(cells), 0
	for _, row := range rows.Seq2() {
		cols = max(cols, row.Len())
	}
	if max(rows.Len(), cols) > longestWithText && min(rows.Len(), cols) < leastSide {
		return nil, false
	}
	cell := rows.Type().Elem().Elem()
	if cell.Kind() == reflect.Slice && !holdsShortLists(rows) {
		return nil, false
	}
	grid, ok := unlessRefused(charts.Grid, cells)
	if !ok || !mayBeLong(cell) {
		return grid, ok
	}
	widest := widestText
	if cell.Kind() == reflect.Slice {
		widest *= 2 // A list takes several lines.
	}
	tooWide := func(text string) bool { return len(text) > widest && uniseg.StringWidth(text) > widest }
	frame := grid.Frame()
	for _, entry := range frame.Key {
		if _, number, _ := strings.Cut(entry.Label, " = "); tooWide(number) { // its cell says only ∞
			return nil, false
		}
	}
	for _, row := range frame.Tiles {
		if slices.ContainsFunc(row, func(t sim.Tile) bool { return tooWide(t.Text) }) {
			return nil, false
		}
	}
	return grid, true
}

// holdsShortLists reports whether rows of lists are a board with a few things in each cell.
// If the lists are all of one length, they are more likely the rows of several grids.
func holdsShortLists(rows reflect.Value) bool {
	const mostItems = 8
	least, most := mostItems, 0
	for _, row := range rows.Seq2() {
		for _, list := range row.Seq2() {
			least, most = min(least, list.Len()), max(most, list.Len())
		}
	}
	return most <= mostItems && least < most
}

// mayBeLong is false for plain numbers and booleans, and for tiles, which are made to be drawn.
func mayBeLong(cell reflect.Type) bool {
	return (cell.Kind() > reflect.Float64 || cell.NumMethod() > 0) && cell != reflect.TypeFor[sim.Tile]()
}

// unlessRefused returns what a function of package charts makes of v, or false if it refuses.
func unlessRefused[Picture any](draw func(any) Picture, v any) (picture Picture, ok bool) {
	defer func() {
		fault := recover()
		if _, refused := fault.(*sim.Error); fault != nil && !refused {
			panic(fault)
		}
	}()
	return draw(v), true
}
