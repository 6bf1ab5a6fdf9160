package lower

// What the flat form has no construct for is a call to a function of the host.

import (
	"reflect"
	"sort"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// support returns the host's functions, by name.
func support(r *rt.Runtime, shims *shim.Set) map[string]*flat.Const {
	return constantsOf(map[string]any{
		"Panic": r.Panic,

		"FailNil": r.FailNil, "FailMake": r.FailMake, "FailConversion": r.FailConversion, "FailError": r.FailError,
		"FailRange":  func(site *rt.Site, state int) { r.FailError(site, rangeState(state).misuse()) },
		"FailAssert": func(site *rt.Site, t *dyn.Type, x any, from string) { r.Panic(site, t.AssertionError(x, from)) },

		"Equal": dyn.Equal, "CheckKey": dyn.CheckKey,

		"Close":    func(channel any) { reflect.ValueOf(channel).Close() },
		"Clear":    func(x any) { reflect.ValueOf(x).Clear() },
		"MapRange": func(m any) *reflect.MapIter { return reflect.ValueOf(m).MapRange() },
		"Print":    shims.Print,
		"Decode":   func(s string, i int) (rune, int) { return utf8.DecodeRuneInString(s[i:]) },
		"Sink":     func(sort.Interface, int, int) int { return -1 }, // See sinkAtOnce in package generic.
	})
}

func constantsOf(funcs map[string]any) map[string]*flat.Const {
	consts := make(map[string]*flat.Const, len(funcs))
	for name, f := range funcs {
		consts[name] = &flat.Const{Value: reflect.ValueOf(f), Name: flat.HostPrefix + name}
	}
	return consts
}

// hostCall returns a call of a function of support. Where that takes an any, it
// gets the argument's representation.
func (f *function) hostCall(name string, args ...value) *flat.Call {
	return callOf(f.support[name], args)
}

func callOf(fn *flat.Const, args []value) *flat.Call {
	call := &flat.Call{Fn: fn, Args: exprs(args)}
	for i, arg := range call.Args {
		if in := call.Fn.Type().In(i); arg.Type() != in {
			call.Args[i] = &flat.ToInterface{X: arg, Rep: in}
		}
	}
	return call
}

// callHost calls a function of support, and returns temporaries with its results,
// but not their types. A panic in it is blamed on site, unless that is nil.
func (f *function) callHost(site *rt.Site, name string, args ...value) (results []value) {
	call := f.hostCall(name, args...)
	for out := range call.Fn.Type().Outs() {
		result := f.scratch(out)
		results, call.Results = append(results, result), append(call.Results, result.asVar())
	}
	call.Site = site
	f.emit(call)
	return results
}

// site returns the current site, as an argument.
func (f *function) site() value { return siteValue(f.here()) }

func siteValue(site *rt.Site) value {
	if site != nil {
		return compiledValue("line", reflect.ValueOf(site))
	}
	return zero(nil, siteRep)
}

// check fails, by the named function of support, if a condition holds.
func (f *function) check(condition value, failure string, args ...value) {
	f.emit(&flat.Check{If: condition.expr, Fail: f.hostCall(failure, append([]value{f.site()}, args...)...)})
}
