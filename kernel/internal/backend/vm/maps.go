package vm

// A map's hash function comes with its type, so a map can be used only as the very
// type that it was made with. The commonest types have steps of their own. Any
// other map is used through reflect.

import (
	"reflect"
	"sync"
)

// A MapType makes the ops on maps of one type.
type MapType interface {
	// Load is value, ok = m[key].
	Load(value, ok, m, key Slot) Op
	Store(m, key, value Slot) Op
	Delete(m, key Slot) Op
	// Increase is m[key] += x. It returns nil unless the elements are ints or int64s.
	Increase(m, key, x Slot) Op
}

// MapOf returns the maker of ops for a type of map, in b's function.
func (b *Builder) MapOf(t reflect.Type) MapType {
	if typed := typedMaps()[t]; typed != nil {
		return typed
	}
	return reflectMap{b, t}
}

var typedMaps = sync.OnceValue(func() map[reflect.Type]MapType {
	maps := map[reflect.Type]MapType{}
	addMaps[int](maps)
	addMaps[int64](maps)
	addMaps[byte](maps)
	addMaps[rune](maps)
	addMaps[string](maps)
	addMaps[[2]int](maps)
	return maps
})

func addMaps[K comparable](maps map[reflect.Type]MapType) {
	maps[reflect.TypeFor[map[K]int]()] = counterMap[K, int]{}
	maps[reflect.TypeFor[map[K]int64]()] = counterMap[K, int64]{}
	maps[reflect.TypeFor[map[K]bool]()] = typedMap[K, bool]{}
	maps[reflect.TypeFor[map[K]float64]()] = typedMap[K, float64]{}
	maps[reflect.TypeFor[map[K][]int]()] = typedMap[K, []int]{}
}

type typedMap[K comparable, V any] struct{}

//go:noinline
func (typedMap[K, V]) Load(value, ok, m, key Slot) Op {
	return Do(func(f *Frame) { *At[V](f, value), *At[bool](f, ok) = (*At[map[K]V](f, m))[*At[K](f, key)] })
}

//go:noinline
func (typedMap[K, V]) Store(m, key, value Slot) Op {
	return Do(func(f *Frame) { (*At[map[K]V](f, m))[*At[K](f, key)] = *At[V](f, value) })
}

//go:noinline
func (typedMap[K, V]) Delete(m, key Slot) Op {
	return Do(func(f *Frame) { delete(*At[map[K]V](f, m), *At[K](f, key)) })
}

func (typedMap[K, V]) Increase(_, _, _ Slot) Op { return nil }

type counterMap[K comparable, V int | int64] struct{ typedMap[K, V] }

//go:noinline
func (counterMap[K, V]) Increase(m, key, x Slot) Op {
	return Do(func(f *Frame) { (*At[map[K]V](f, m))[*At[K](f, key)] += *At[V](f, x) })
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
