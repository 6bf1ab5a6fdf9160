package lower

import (
	"reflect"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/rt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/shim"
)

// support returns the compiled functions that rewritten code calls.
func support(r *rt.Runtime, shims *shim.Set) map[string]reflect.Value {
	funcs := map[string]any{
		"Watch": r.Watch, "Poll": r.Poll,
		"Publish": func(variable, fn any) { reflect.ValueOf(variable).Elem().Set(reflect.ValueOf(fn)) },

		"Panic": r.Panic, "Recover": r.Recover, "WithDefers": r.WithDefers, "BindReceiver": rt.BindReceiver,
		"Defer": func(site *rt.Site, d *rt.Defers, mayRecover bool, fn any, args ...any) {
			d.Defer(site, rt.Bind(fn, args), mayRecover)
		},
		"Go": func(site *rt.Site, fn any, args ...any) { r.Go(site, rt.Bind(fn, args)) },

		"FailNil": r.FailNil, "FailNilMap": r.FailNilMap, "FailDivide": r.FailDivide, "FailShift": r.FailShift,
		"FailIndex": r.FailIndex, "FailSlice": r.FailSlice, "FailMake": r.FailMake,
		"FailConversion": r.FailConversion, "FailError": r.FailError,
		"FailRange":  func(site *rt.Site, state int) { r.FailError(site, rangeState(state).misuse()) },
		"FailAssert": func(site *rt.Site, t *dyn.Type, x any, from string) { r.Panic(site, t.AssertionError(x, from)) },

		"Send": r.Send, "Receive": r.Receive,
		"Select": func(site *rt.Site, hasDefault bool, operands ...any) (int, bool) {
			return r.Select(site, hasDefault, operands)
		},
		"Close": func(channel any) { reflect.ValueOf(channel).Close() },

		"Assert": assert, "Store": store, "Equal": dyn.Equal, "CheckKey": dyn.CheckKey,

		"Clear":      func(x any) { reflect.ValueOf(x).Clear() },
		"SliceArray": sliceArray,
		"Locate":     locate,
		"Copy":       func(to, from any) int { return reflect.Copy(reflect.ValueOf(to), reflect.ValueOf(from)) },
		"Delete":     func(m, key any) { reflect.ValueOf(m).SetMapIndex(reflect.ValueOf(key).Elem(), reflect.Value{}) },
		"Print":      func(newline bool, args ...any) { shims.Print(newline, args) },
		"Min":        func(a, b float64) float64 { return min(a, b) },
		"Max":        func(a, b float64) float64 { return max(a, b) },
		"Complex":    func(re, im float64) complex128 { return complex(re, im) },
		"Real":       func(c complex128) float64 { return real(c) },
		"Imag":       func(c complex128) float64 { return imag(c) },
		"Decode":     func(s string, i int) (rune, int) { return utf8.DecodeRuneInString(s[i:]) },
		"Float32":    toFloat32,
		"Int32":      toInt32,
	}
	values := make(map[string]reflect.Value, len(funcs))
	for name, f := range funcs {
		values[name] = reflect.ValueOf(f)
	}
	return values
}

// assert stores x.(t), or else the zero value, in *into.
func assert(t *dyn.Type, x, into any) bool {
	if _, ok := t.Assert(x); !ok {
		reflect.ValueOf(into).Elem().SetZero()
		return false
	}
	if t.Rep.Kind() != reflect.Interface {
		x = dyn.Unbox(x)
	}
	store(x, into)
	return true
}

// store puts an interface's content in *into, whose type it is known to have.
func store(x, into any) {
	place := reflect.ValueOf(into).Elem()
	switch v := reflect.ValueOf(x); {
	case x == nil:
		place.SetZero()
	case v.Type().AssignableTo(place.Type()):
		place.Set(v)
	default:
		panic(cell.Unsupported("using "+dyn.TypeName(x)+" as "+place.Type().String(), implementInstead))
	}
}

// toFloat32 converts an integer with one rounding, where reflect makes two.
func toFloat32(integer any) float32 {
	if v := reflect.ValueOf(integer); v.CanInt() {
		return float32(v.Int())
	}
	return float32(reflect.ValueOf(integer).Uint())
}

// toInt32 converts as compiled code does, which for a
// value out of range is not by way of int64.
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

// sliceArray stores array[:] in *into.
func sliceArray(array, into any) {
	whole := reflect.ValueOf(array).Elem()
	reflect.ValueOf(into).Elem().Set(whole.Slice(0, whole.Len()))
}
