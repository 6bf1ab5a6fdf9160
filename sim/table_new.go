package sim

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/sim/internal/table"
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
	b, ok := table.NewBuilder(list.Type().Elem(), list.Len())
	if !ok {
		panic(errorf("a table is made from a slice of structs, not from %s", list.Type()))
	}
	for i := range list.Len() {
		b.Append(list.Index(i))
	}
	return newTable(b.Data()).inspected()
}
