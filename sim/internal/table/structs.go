package table

// This file turns users' Go values into a table's, and back.

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// A Builder makes a table from structs of one type, a row at a time.
type Builder struct {
	len     int
	names   []string
	fields  []reflect.Value // of current, for each column
	columns []column.Builder
	current reflect.Value // a copy of the latest struct, which makes its fields addressable
}

// NewBuilder reports false unless row is a struct or a pointer to one.
func NewBuilder(row reflect.Type, capacity int) (*Builder, bool) {
	if row.Kind() == reflect.Pointer {
		row = row.Elem()
	}
	if row.Kind() != reflect.Struct {
		return nil, false
	}
	b := &Builder{current: reflect.New(row).Elem()}
	for i := range row.NumField() {
		field := row.Field(i)
		if name := cmp.Or(field.Tag.Get("table"), field.Name); name != "-" && name != "_" {
			b.names, b.fields = append(b.names, name), append(b.fields, unlock(b.current.Field(i)))
		}
	}
	b.columns = slices.Repeat([]column.Builder{{Capacity: capacity}}, len(b.names))
	return b, true
}

// Append adds a struct, or a row of gaps for a nil pointer.
func (b *Builder) Append(row reflect.Value) {
	b.len++
	if row = reflect.Indirect(row); !row.IsValid() {
		for c := range b.columns {
			b.columns[c].Append(nil)
		}
		return
	}
	b.current.Set(row)
	for c, field := range b.fields {
		b.columns[c].Append(ValueOf(field))
	}
}

// Data returns the rows that were added.
func (b *Builder) Data() Data {
	columns := lists.Of(len(b.columns), func(c int) *column.Column { return b.columns[c].Column() })
	return Data{Len: b.len, Names: b.names, Columns: columns}
}

// unlock makes an addressable field readable even if it is unexported, as the
// fields of a notebook's structs mostly are.
func unlock(field reflect.Value) reflect.Value {
	if field.CanInterface() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// ValueOf copies v as one of the types that a table holds.
func ValueOf(v reflect.Value) any {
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
		return number.Widen(v.Float(), v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.Kind() == reflect.Pointer && v.Elem().Kind() != reflect.Pointer && v.Elem().Kind() != reflect.Interface:
		return ValueOf(v.Elem())
	}
	return fmt.Sprint(v.Interface())
}

// Export returns a column's value as users get it, sharing no memory.
func Export(v any) any {
	switch v := v.(type) {
	case *big.Int:
		return new(big.Int).Set(v)
	case column.Decimal:
		return new(big.Float).Copy(v.Size)
	case column.Quantity:
		return v.Text
	case column.Time:
		return v.At
	}
	return v
}
