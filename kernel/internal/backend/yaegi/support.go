package yaegi

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// support returns the native functions that printed code calls.
func support(r *rt.Runtime) map[string]reflect.Value {
	pointee := func(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }
	funcs := map[string]any{
		"Watch": func(g *rt.Guard, flag *bool) { r.Watch(g, (*guardFlag)(flag)) },
		"Poll":  func(site *rt.Site, g *rt.Guard) { r.Poll(g, site) },

		"WithDefers": r.WithDefers, "Recover": r.Recover, "BindReceiver": rt.BindReceiver,
		"Defer": func(site *rt.Site, d *rt.Defers, mayRecover bool, fn any, args ...any) {
			d.Defer(site, rt.DeferredFunc(rt.Bind(fn, args)), mayRecover)
		},
		"Go": func(site *rt.Site, fn any, args ...any) { r.Go(site, rt.Bind(fn, args)) },

		"FailNil": r.FailNil, "FailNilMap": r.FailNilMap, "FailDivide": r.FailDivide, "FailShift": r.FailShift,
		"FailIndex": r.FailIndex, "FailSlice": r.FailSlice,

		"Send":    func(site *rt.Site, operands ...any) { r.Send(site, channelCases(operands)[0]) },
		"Receive": func(site *rt.Site, operands ...any) bool { return r.Receive(site, channelCases(operands)[0]) },
		"Select": func(site *rt.Site, hasDefault bool, operands ...any) (int, bool) {
			return r.Select(site, hasDefault, channelCases(operands))
		},

		"Assert": func(t *dyn.Type, x, into any) bool { return flat.AssertInto(pointee(into), x, t) },
		"Store":  func(x, into any) { flat.StoreContent(pointee(into), x) },

		"SetZero":    func(place any) { pointee(place).SetZero() },
		"SliceArray": func(array, into any) { pointee(into).Set(pointee(array).Slice(0, pointee(array).Len())) },
		"Locate":     locate,
		"Copy":       func(to, from any) int { return reflect.Copy(reflect.ValueOf(to), reflect.ValueOf(from)) },
		"Delete":     func(m, key any) { reflect.ValueOf(m).SetMapIndex(pointee(key), reflect.Value{}) },
		"MapNext":    mapNext,
		"Min":        func(a, b float64) float64 { return min(a, b) },
		"Max":        func(a, b float64) float64 { return max(a, b) },
		"Complex":    func(re, im float64) complex128 { return complex(re, im) },
		"Real":       func(c complex128) float64 { return real(c) },
		"Imag":       func(c complex128) float64 { return imag(c) },
		"Float32":    toFloat32,
		"Int32":      toInt32,
	}
	values := make(map[string]reflect.Value, len(funcs))
	for name, f := range funcs {
		values[name] = reflect.ValueOf(f)
	}
	return values
}

// A guardFlag is the interpreter's variable that its code tests for a guard.
type guardFlag bool

// Signal implements rt.Listener. The interpreter reads the flag with no
// synchronisation, which is safe for one byte that is only a hint to call Poll.
//
//go:norace
func (f *guardFlag) Signal(raised bool) { *f = guardFlag(raised) }

// channelCases takes operands in threes: whether to send, the channel, and a pointer to the value.
func channelCases(operands []any) (cases []rt.Case) {
	for three := range slices.Chunk(operands, 3) {
		cases = append(cases, rt.Case{Send: three[0] == true, Channel: reflect.ValueOf(three[1]), Value: reflect.ValueOf(three[2]).Elem()})
	}
	return cases
}

// toFloat32 converts an integer with one rounding, where reflect makes two.
func toFloat32(integer any) float32 {
	if v := reflect.ValueOf(integer); v.CanInt() {
		return float32(v.Int())
	}
	return float32(reflect.ValueOf(integer).Uint())
}

// toInt32 converts as native code does, which for a value out of range is not
// by way of int64.
func toInt32(f float64) int32 { return int32(f) }

// locate stores in *into the address of a field or an element of *whole.
func locate(whole any, index int, into any) {
	v := reflect.ValueOf(whole).Elem()
	if v.Kind() == reflect.Struct {
		v = v.Field(index)
	} else {
		v = v.Index(index)
	}
	reflect.ValueOf(into).Elem().Set(v.Addr())
}

// mapNext advances an iterator, and stores its entry through the pointers that are not nil.
func mapNext(entries *reflect.MapIter, key, elem any) bool {
	if !entries.Next() {
		return false
	}
	if key != nil {
		reflect.ValueOf(key).Elem().SetIterKey(entries)
	}
	if elem != nil {
		reflect.ValueOf(elem).Elem().SetIterValue(entries)
	}
	return true
}
