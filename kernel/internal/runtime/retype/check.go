package retype

import (
	"reflect"
	"slices"
	"sync"
	"time"
)

// Supported reports whether this Go release describes types as the package expects.
// If it does not, no other function may be called.
var Supported = sync.OnceValue(func() bool { return described(headerOf) })

// described compares what reflect says of some types with what is in their
// descriptions, whose headers it finds by the given function. It writes nothing.
func described(headerOf func(reflect.Type) *typeHeader) bool {
	number, text := reflect.TypeFor[int16](), reflect.TypeFor[string]()
	record := reflect.StructOf([]reflect.StructField{{Name: "A", Type: number}, {Name: "B", Type: text}})
	const naming = hasMethodTable | hasExtraStar | hasName
	if headerOf(reflect.TypeFor[time.Month]()).flags[0]&(hasMethodTable|hasName) != hasMethodTable|hasName || headerOf(record).flags[0]&naming != 0 {
		return false
	}
	if headerOf(number).flags[0]&isPlainMemory == 0 || headerOf(text).flags[0]&isPlainMemory != 0 {
		return false
	}
	for _, t := range []reflect.Type{
		record, reflect.TypeFor[*int16](), reflect.TypeFor[[]string](), reflect.TypeFor[[3]int16](),
		reflect.TypeFor[chan string](), reflect.TypeFor[map[string]int16](), reflect.TypeFor[func(string, bool) int16](),
	} {
		if header := headerOf(t); header.size != t.Size() || header.flags[1] != uint8(t.Align()) || reflect.Kind(header.flags[3]&31) != t.Kind() {
			return false
		}
		for i, part := range Parts(t) {
			if *partOf(t, i) != addressOf(part) {
				return false
			}
		}
	}
	fields := (*structType)(addressOf(record)).fields
	return len(fields) == 2 && fields[1].typ == addressOf(text) && fields[1].offset == record.Field(1).Offset &&
		slices.Equal(storedName(record), append([]byte{byte(len(record.String()))}, record.String()...))
}
