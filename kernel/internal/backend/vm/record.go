package vm

import (
	"reflect"
	"strconv"
)

// A record is a struct type that is being put together. Each field starts on a word.
type record struct {
	fields []reflect.StructField
	size   uintptr
}

func wordsIn(t reflect.Type) uintptr { return max(1, (t.Size()+wordSize-1)/wordSize) }

// SlotAfter returns the slot that was added next after one of type t.
func SlotAfter(s Slot, t reflect.Type) Slot { return s + Slot(wordsIn(t)*wordSize) }

func (r *record) add(t reflect.Type) Slot {
	words := wordsIn(t)
	// Plain types make fewer distinct structs, which reflect keeps for ever.
	switch l := LayoutOf(t); {
	case l.pointers == 0:
		t = reflect.ArrayOf(int(words), reflect.TypeFor[uint64]())
	case l.shape == shapePointer:
		t = reflect.TypeFor[Pointer]()
	case l.shape == shapeSlice:
		t = reflect.TypeFor[sliceHeader]()
	}
	slot := Slot(r.size)
	r.fields = append(r.fields, reflect.StructField{Name: "F" + strconv.Itoa(len(r.fields)), Type: t})
	r.size += words * wordSize
	return slot
}

func (r *record) structType() reflect.Type {
	t := reflect.StructOf(r.fields)
	if t.Size() != r.size {
		panic("a frame is not laid out as planned")
	}
	return t
}
