package sim

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// NewTable returns a table with a row for each element of a slice of structs,
// or of pointers to structs, and a column for each field, exported or not.
//
// A field's tag `table:"name"` names its column, and `table:"-"` leaves it out.
// Numbers, booleans and a time.Time stay what they are, but the zero time is a gap.
// A field of any other type, or of one with a String method, becomes the text that
// fmt prints for it. A time.Duration, *big.Rat or *big.Float is such text too, but
// sorts and charts by its size, a duration in seconds.
func NewTable(structs any) *Table {
	list := reflect.ValueOf(structs)
	if list.Kind() != reflect.Slice && list.Kind() != reflect.Array {
		panic(errorf("a table is made from a slice of structs, not from a value of kind %s", list.Kind()))
	}
	b, ok := newTableBuilder(list.Type().Elem(), list.Len())
	if !ok {
		panic(errorf("a table is made from a slice of structs, not from %s", list.Type()))
	}
	for i := range list.Len() {
		b.append(list.Index(i))
	}
	return b.table().inspected()
}

// A tableBuilder makes a table from structs of one type, a row at a time.
type tableBuilder struct {
	len     int
	names   []string
	fields  []reflect.Value // of current, for each column
	columns []column.Builder
	current reflect.Value // a copy of the latest struct, which makes its fields addressable
}

// newTableBuilder reports false unless row is a struct or a pointer to one.
func newTableBuilder(row reflect.Type, capacity int) (*tableBuilder, bool) {
	if row.Kind() == reflect.Pointer {
		row = row.Elem()
	}
	if row.Kind() != reflect.Struct {
		return nil, false
	}
	b := &tableBuilder{current: reflect.New(row).Elem()}
	for i := range row.NumField() {
		field := row.Field(i)
		if name := cmp.Or(field.Tag.Get("table"), field.Name); name != "-" && name != "_" {
			b.names, b.fields = append(b.names, name), append(b.fields, unlock(b.current.Field(i)))
		}
	}
	b.columns = slices.Repeat([]column.Builder{{Capacity: capacity}}, len(b.names))
	return b, true
}

// append adds a struct, or a row of gaps for a nil pointer.
func (b *tableBuilder) append(row reflect.Value) {
	b.len++
	if row = reflect.Indirect(row); !row.IsValid() {
		for c := range b.columns {
			b.columns[c].Append(nil)
		}
		return
	}
	b.current.Set(row)
	for c, field := range b.fields {
		b.columns[c].Append(tableValue(field))
	}
}

func (b *tableBuilder) table() *Table {
	t := &Table{len: b.len, names: b.names, columns: make([]*column.Column, len(b.columns))}
	for c := range b.columns {
		t.columns[c] = b.columns[c].Column()
	}
	return t
}

// unlock makes an addressable field readable even if it is unexported, as the
// fields of a notebook's structs mostly are.
func unlock(field reflect.Value) reflect.Value {
	if field.CanInterface() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// tableValue copies v as one of the types that a table holds.
func tableValue(v reflect.Value) any {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil
	}
	if v.Type() == reflect.TypeFor[int]() {
		return int(v.Int()) // unlike Interface, this allocates nothing for a small number
	}
	switch x := v.Interface().(type) {
	case float64, bool, string, column.Decimal:
		return x
	case *big.Int:
		return new(big.Int).Set(x)
	case big.Int:
		return new(big.Int).Set(&x)
	case time.Time:
		return column.TimeOf(x)
	case *time.Time:
		return column.TimeOf(*x)
	case time.Duration:
		return column.Duration(x)
	case *big.Rat:
		return column.Quantity{Text: x.String(), Size: new(big.Float).SetRat(x)}
	case *big.Float:
		if x.IsInf() {
			return math.Inf(x.Sign())
		}
		return column.Quantity{Text: fmt.Sprint(x), Size: new(big.Float).Copy(x)}
	case fmt.Stringer, fmt.Formatter, error:
		return fmt.Sprint(x)
	}
	switch {
	case v.CanInt():
		return column.Integer(big.NewInt(v.Int()))
	case v.CanUint():
		return column.Integer(new(big.Int).SetUint64(v.Uint()))
	case v.CanFloat():
		// By way of text, so that float32(0.1) stays 0.1.
		f, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), 64)
		return f
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.Kind() == reflect.Pointer && v.Elem().Kind() != reflect.Pointer && v.Elem().Kind() != reflect.Interface:
		return tableValue(v.Elem())
	}
	return fmt.Sprint(v.Interface())
}
