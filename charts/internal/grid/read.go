package grid

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Read copies a list of rows, each a list of cells or a string of characters.
// A list is a slice, an array or a pointer to one. A flat list is one row, and a
// string has a row on each line.
func Read(data any) (Grid, error) {
	rows, err := rowsOf(data)
	if err != nil {
		return Grid{}, err
	}
	g := Grid{Bounds: board.Bounds{Rows: len(rows)}, AsText: true}
	for _, row := range rows {
		g.Bounds.Cols = max(g.Bounds.Cols, length(row))
		g.AsText = g.AsText && isPrintableBytes(row)
	}
	if err := g.Bounds.Check(); err != nil {
		return Grid{}, err
	}
	const largestExactArray = 16
	kind := rows[0].Kind()
	g.rest.Padded = kind == reflect.Array && g.Bounds.LongerSide() > largestExactArray || kind == reflect.Slice && !g.Bounds.Detailed()
	var b builder
	for r, row := range rows {
		if r > 0 && isSameArray(row, rows[r-1]) { // as most rows of a large array are
			b.rows, g.repeated = append(b.rows, b.rows[r-1]), g.repeated+row.Len()
		} else {
			b.readRow(row)
		}
	}
	g = g.withCells(b)
	g.AsText = g.AsText && slices.ContainsFunc(g.values, func(v value) bool { return v.number != 0 })
	roundComputed(g.values, g.Shown().Cols > roomyColumns)
	return g, nil
}

// isSameArray reports whether two rows are equal arrays of numbers or bools.
func isSameArray(a, b reflect.Value) bool {
	return a.Kind() == reflect.Array && a.Type().Elem().Kind() <= reflect.Complex128 && a.Interface() == b.Interface()
}

// Repeated returns how many cells take no memory, since their row is the one above it.
func (g Grid) Repeated() int { return g.repeated }

// roomyColumns is the number of columns up to which a cell has room for six
// digits of a fraction.
const roomyColumns = 8

// IsTwoDimensional reports whether data is a list of strings, or of lists of
// anything but lists.
func IsTwoDimensional(data any) bool {
	v := content(reflect.ValueOf(data))
	if !isList(v.Kind()) {
		return false
	}
	row := v.Type().Elem()
	return row.Kind() == reflect.String || isList(row.Kind()) && !isList(row.Elem().Kind())
}

func isList(k reflect.Kind) bool { return k == reflect.Slice || k == reflect.Array }

// content returns what an interface holds or a pointer points to.
func content(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return reflect.Indirect(v)
}

func rowsOf(data any) ([]reflect.Value, error) {
	v := content(reflect.ValueOf(data))
	if v.Kind() == reflect.String {
		v = reflect.ValueOf(strings.Split(strings.Trim(v.String(), "\r\n"), "\n"))
	}
	if !isList(v.Kind()) {
		return nil, fmt.Errorf("got %s, want rows of cells, such as a [][]int or a []string", cellvalue.TypeName(data))
	}
	if v.Len() > board.MaxCells {
		return nil, board.Bounds{Rows: v.Len(), Cols: 1}.Check()
	}
	rows := make([]reflect.Value, v.Len())
	for i := range rows {
		switch row := content(v.Index(i)); {
		case row.Kind() == reflect.String:
			rows[i] = reflect.ValueOf(strings.TrimRight(row.String(), "\r\n"))
		case isList(row.Kind()):
			rows[i] = row
		default:
			return []reflect.Value{v}, nil
		}
	}
	return rows, nil
}

func length(row reflect.Value) int {
	if row.Kind() == reflect.String {
		return uniseg.GraphemeClusterCount(row.String())
	}
	return row.Len()
}

// isPrintableBytes lets an array have zeros too, which fill it past its text.
func isPrintableBytes(row reflect.Value) bool {
	if row.Kind() == reflect.String || row.Type().Elem().Kind() != reflect.Uint8 {
		return false
	}
	for i := range row.Len() {
		if b := row.Index(i).Uint(); b < ' ' && (b > 0 || row.Kind() != reflect.Array) || b > '~' {
			return false
		}
	}
	return true
}

// roundComputed rounds long fractions, if arithmetic has left its digits in any. Narrow
// cells have room for only three digits.
func roundComputed(values []value, narrow bool) {
	computed := slices.ContainsFunc(values, func(v value) bool { return v.kind == numberKind && number.Computed(v.text) })
	for i, v := range values {
		if v.kind != numberKind {
			continue
		}
		if values[i].text = number.Show(v.text, computed); narrow && strings.HasPrefix(values[i].text, number.Approx) {
			values[i].text = number.Brief(v.number, 3)
		}
	}
}

func (b *builder) readRow(row reflect.Value) {
	b.startRow(row.Len())
	if row.Kind() == reflect.String {
		for letters := uniseg.NewGraphemes(row.String()); letters.Next(); {
			b.add(value{text: letters.Str()})
		}
		return
	}
	for i := range row.Len() {
		// Most cells of a large array are like the one before, and printing is slow.
		if cell := row.Index(i); i > 0 && cell.Comparable() && cell.Equal(row.Index(i-1)) {
			b.repeat()
		} else {
			b.readCell(cell)
		}
	}
}

func (b *builder) readCell(v reflect.Value) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !content(v).IsValid() {
		b.add(value{})
		return
	}
	if v.Kind() != reflect.Struct && v.Type().NumMethod() == 0 {
		b.add(plainValue(reflect.Indirect(v)))
		return
	}
	switch x := v.Interface().(type) {
	case sim.Tile:
		b.addTile(x)
	case sim.Direction:
		var t sim.Tile
		if x != 0 {
			t.Arrows = []sim.Arrow{{Dir: x}}
		}
		b.addTile(t)
	case *big.Int:
		b.add(bigValue(x))
	case big.Int:
		b.add(bigValue(&x))
	case fmt.Stringer, fmt.Formatter, error:
		b.add(printed(x))
	default:
		b.add(plainValue(reflect.Indirect(v)))
	}
}

// plainValue reads a value by its kind.
func plainValue(v reflect.Value) value {
	switch {
	case v.CanInt():
		return value{kind: numberKind, number: float64(v.Int()), text: strconv.FormatInt(v.Int(), 10)}
	case v.CanUint():
		return value{kind: numberKind, number: float64(v.Uint()), text: strconv.FormatUint(v.Uint(), 10)}
	case v.CanFloat():
		return floatValue(number.Widen(v.Float(), v.Type().Bits()))
	case v.Kind() == reflect.Bool && v.Bool():
		return value{kind: trueKind}
	case v.Kind() == reflect.Bool, isList(v.Kind()) && v.Len() == 0:
		return value{}
	case v.Kind() == reflect.String:
		return value{text: v.String()}
	}
	return printed(v.Interface())
}

// printed returns the text that fmt prints, without what only tells of a pointer.
func printed(x any) value {
	text := fmt.Sprint(x)
	if text == "<nil>" {
		return value{}
	}
	if strings.HasPrefix(text, "&{") {
		text = text[1:]
	}
	return value{text: text}
}

func floatValue(f float64) value {
	switch {
	case math.IsNaN(f):
		return value{text: "NaN"}
	case f == 0: // without the sign of -0
		return value{kind: numberKind, text: "0"}
	}
	return value{kind: numberKind, number: f, text: number.Full(f)}
}

func bigValue(n *big.Int) value {
	f, _ := n.Float64()
	if math.IsInf(f, 0) {
		return value{text: number.Rounded(n)}
	}
	return value{kind: numberKind, number: f, text: n.String()}
}

// character returns the character whose code a number is. A zero is blank, and
// a number that is no printable character stays a number.
func character(v value) value {
	switch code := rune(v.number); {
	case v.number == 0:
		return value{}
	case float64(code) == v.number && utf8.ValidRune(code) && unicode.IsGraphic(code):
		return value{text: string(code)}
	}
	return v
}
