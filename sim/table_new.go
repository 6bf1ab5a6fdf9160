package sim

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"time"
)

// NewTable returns a table with a row for each element of a slice of structs,
// or of pointers to structs, and a column for each field, exported or not.
//
// A field's tag `table:"name"` names its column, and `table:"-"` leaves it out.
// Numbers and booleans stay what they are; a field of any other type, or of one
// with a String method, becomes the text that fmt prints for it. A
// time.Duration, *big.Rat or *big.Float is such text too, but sorts and charts
// by its size, a duration in seconds.
func NewTable(structs any) *Table {
	list := reflect.ValueOf(structs)
	fields, columns := tableFields(list)
	t := &Table{columns, make([][]any, list.Len())}
	values := make([]any, list.Len()*len(fields))
	var addressable reflect.Value
	for r := range t.rows {
		t.rows[r], values = values[:len(fields):len(fields)], values[len(fields):]
		element := reflect.Indirect(list.Index(r))
		if !element.IsValid() {
			continue
		}
		if !addressable.IsValid() {
			addressable = reflect.New(element.Type()).Elem()
		}
		addressable.Set(element)
		for c, field := range fields {
			t.rows[r][c] = tableValue(unlock(addressable.Field(field)))
		}
	}
	return t
}

// tableFields returns the indexes of the fields that become columns, and the
// columns' names.
func tableFields(list reflect.Value) (fields []int, columns []string) {
	if list.Kind() != reflect.Slice && list.Kind() != reflect.Array {
		panic(errorf("a table is made from a slice of structs, not from a value of kind %s", list.Kind()))
	}
	element := list.Type().Elem()
	if element.Kind() == reflect.Pointer {
		element = element.Elem()
	}
	if element.Kind() != reflect.Struct {
		panic(errorf("a table is made from a slice of structs, not from %s", list.Type()))
	}
	for i := range element.NumField() {
		field := element.Field(i)
		if name := cmp.Or(field.Tag.Get("table"), field.Name); name != "-" && name != "_" {
			fields, columns = append(fields, i), append(columns, name)
		}
	}
	return fields, columns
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
	case float64, bool, string:
		return x
	case *big.Int:
		return new(big.Int).Set(x)
	case big.Int:
		return new(big.Int).Set(&x)
	case time.Duration:
		return quantity{x.String(), big.NewRat(int64(x), int64(time.Second))}
	case *big.Rat:
		return quantity{x.String(), new(big.Rat).Set(x)}
	case *big.Float:
		if exact, _ := x.Rat(nil); exact != nil {
			return quantity{fmt.Sprint(x), exact}
		}
		return math.Inf(x.Sign())
	case fmt.Stringer, fmt.Formatter, error:
		return fmt.Sprint(x)
	}
	switch {
	case v.CanInt():
		return integerValue(big.NewInt(v.Int()))
	case v.CanUint():
		return integerValue(new(big.Int).SetUint64(v.Uint()))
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

// integerValue returns n as an int if it fits in one.
func integerValue(n *big.Int) any {
	if small := int(n.Int64()); n.IsInt64() && int64(small) == n.Int64() {
		return small
	}
	return n
}
