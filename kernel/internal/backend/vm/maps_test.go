package vm

import (
	"reflect"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

// A trial that fails costs only speed, so nothing else would notice.
func TestCommonKeysHaveStandIns(t *testing.T) {
	number := reflect.TypeFor[int]()
	record := func(types ...reflect.Type) reflect.Type {
		var fields []reflect.StructField
		for i, t := range types {
			fields = append(fields, reflect.StructField{Name: "Field" + string(rune('A'+i)), Type: t})
		}
		return retype.Plain(reflect.StructOf(fields))
	}
	for _, key := range []reflect.Type{
		number, reflect.TypeFor[string](), reflect.TypeFor[rune](), reflect.TypeFor[byte](), reflect.PointerTo(record(number)),
		reflect.ArrayOf(2, number), record(number), record(number, number), record(number, number, number), record(record(number, number), number),
	} {
		for _, elem := range []reflect.Type{number, reflect.TypeFor[bool](), reflect.TypeFor[struct{}](), reflect.TypeFor[[]int]()} {
			if m := reflect.MapOf(key, elem); standInFor(m) == nil {
				t.Errorf("%v is used through reflect", m)
			}
		}
	}
}
