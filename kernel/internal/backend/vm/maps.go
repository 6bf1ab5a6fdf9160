package vm

// Go's own code for a map is several times as quick as reflect, but needs a type that the program
// spells out. So a map is used as one of a few such types, if its entries are laid out in
// the same way and a trial shows that its keys are hashed in the same way. They need not be, even
// if the keys are laid out alike. Any other map is used through reflect.

import (
	"reflect"
	"strconv"
	"sync"
)

// A MapType makes the ops on maps of one type.
type MapType interface {
	// Load is value, ok = m[key].
	Load(value, ok, m, key Slot) Op
	Store(m, key, value Slot) Op
	Delete(m, key Slot) Op
	// Increase is m[key] += x, for integers of 64 bits. It may return nil.
	Increase(m, key, x Slot) Op
}

// MapOf returns the maker of ops for a type of map, in b's function.
func (b *Builder) MapOf(t reflect.Type) MapType {
	found, ok := standIns.Load(t)
	if !ok {
		found, _ = standIns.LoadOrStore(t, standInFor(t))
	}
	if typed, ok := found.(MapType); ok {
		return typed
	}
	return reflectMap{b, t}
}

// standIns holds the results of standInFor.
var standIns sync.Map

// standInFor returns the ops of a compiled type that can stand for t, or nil.
func standInFor(t reflect.Type) MapType {
	switch key := t.Key(); {
	case key.Kind() == reflect.String:
		return withKey(t, strconv.Itoa)
	case key.Kind() == reflect.Uint8:
		return withKey(t, func(i int) uint8 { return uint8(i) })
	case key.Kind() == reflect.Int32:
		return withKey(t, func(i int) int32 { return int32(i) })
	case key.Kind() == reflect.Pointer:
		targets := make([]byte, trialKeys)
		return withKey(t, func(i int) *byte { return &targets[i] })
	case !isAllInts(key):
	case key.Size() == wordSize:
		return withKey(t, func(i int) int { return i })
	case key.Size() == 2*wordSize:
		return withKey(t, func(i int) [2]int { return [2]int{i, -i} })
	case key.Size() == 3*wordSize:
		return withKey(t, func(i int) [3]int { return [3]int{i, -i, i * i} })
	}
	return nil
}

// isAllInts reports whether t consists of integers of 64 bits, all of which count in a comparison.
func isAllInts(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint64, reflect.Uintptr:
		return true
	case reflect.Array:
		return isAllInts(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Name == "_" || field.Type.Size() == 0 || !isAllInts(field.Type) {
				return false
			}
		}
		return true
	}
	return false
}

// withKey is standInFor with the type of the keys chosen. nth makes distinct keys.
func withKey[K comparable](t reflect.Type, nth func(int) K) MapType {
	switch l := LayoutOf(t.Elem()); {
	case l.size == 0:
		return tried[K, struct{}](t, nth)
	case l.shape == shape8:
		return tried[K, uint8](t, nth)
	case l.shape == shape64:
		if tried[K, int](t, nth) != nil {
			return counterMap[K]{}
		}
	case l.shape == shapePointer:
		return tried[K, Pointer](t, nth)
	case l.shape == shapeString:
		return tried[K, stringHeader](t, nth)
	case l.shape == shapeTwoPointers:
		return tried[K, twoPointers](t, nth)
	case l.shape == shapeSlice:
		return tried[K, sliceHeader](t, nth)
	}
	return nil
}

// trialKeys is enough that a map which hashes in another way cannot find them all by chance.
const trialKeys = 20

// tried returns the ops of map[K]V if that finds the keys which reflect has put in a map of type t.
func tried[K comparable, V any](t reflect.Type, nth func(int) K) MapType {
	if t.Elem().Align() != reflect.TypeFor[V]().Align() {
		return nil
	}
	m, key := reflect.MakeMap(t), new(K)
	for i := range trialKeys {
		*key = nth(i)
		m.SetMapIndex(reflect.NewAt(t.Key(), Pointer(key)).Elem(), reflect.Zero(t.Elem()))
	}
	standIn := *(*map[K]V)(Pointer(new(m.UnsafePointer())))
	for i := range trialKeys {
		if _, found := standIn[nth(i)]; !found {
			return nil
		}
	}
	return typedMap[K, V]{}
}

type typedMap[K comparable, V any] struct{}

//go:noinline
func (typedMap[K, V]) Load(value, ok, m, key Slot) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*(*V)(f.Address(value)), *(*bool)(f.Address(ok)) = (*(*map[K]V)(f.Address(m)))[*(*K)(f.Address(key))]
			return f, next
		}
	}
}

//go:noinline
func (typedMap[K, V]) Store(m, key, value Slot) Op {
	return Do(func(f *Frame) { (*(*map[K]V)(f.Address(m)))[*(*K)(f.Address(key))] = *(*V)(f.Address(value)) })
}

//go:noinline
func (typedMap[K, V]) Delete(m, key Slot) Op {
	return Do(func(f *Frame) { delete(*(*map[K]V)(f.Address(m)), *(*K)(f.Address(key))) })
}

func (typedMap[K, V]) Increase(_, _, _ Slot) Op { return nil }

type counterMap[K comparable] struct{ typedMap[K, int] }

//go:noinline
func (counterMap[K]) Increase(m, key, x Slot) Op {
	return Do(func(f *Frame) { (*(*map[K]int)(f.Address(m)))[*(*K)(f.Address(key))] += *(*int)(f.Address(x)) })
}

type reflectMap struct {
	*Builder
	typ reflect.Type
}

func (r reflectMap) views(m, key Slot) (View, View) {
	return r.View(m, r.typ), r.View(key, r.typ.Key())
}

func (r reflectMap) Load(value, ok, m, key Slot) Op {
	mapView, keyView := r.views(m, key)
	valueView, layout := r.View(value, r.typ.Elem()), LayoutOf(r.typ.Elem())
	return Do(func(f *Frame) {
		found := mapView.In(f).MapIndex(keyView.In(f))
		if *At[bool](f, ok) = found.IsValid(); found.IsValid() {
			valueView.In(f).Set(found)
		} else {
			layout.clear(f.Address(value))
		}
	})
}

func (r reflectMap) Store(m, key, value Slot) Op {
	mapView, keyView := r.views(m, key)
	valueView := r.View(value, r.typ.Elem())
	return Do(func(f *Frame) { mapView.In(f).SetMapIndex(keyView.In(f), valueView.In(f)) })
}

func (r reflectMap) Delete(m, key Slot) Op {
	mapView, keyView := r.views(m, key)
	return Do(func(f *Frame) { mapView.In(f).SetMapIndex(keyView.In(f), reflect.Value{}) })
}

func (reflectMap) Increase(_, _, _ Slot) Op { return nil }
