package shim

// A value of ours that has words carries its language, which its method In sets, and
// passes it on to what is derived from it. This file gives a session's language to the
// values that have no such origin. English is the default, and so costs nothing.

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// In returns a value in a language, or as it is if it has no words of ours.
func In[T any](x T, lang i18n.Lang) T {
	if v := reflect.ValueOf(x); lang == i18n.Korean && v.IsValid() && hasWords(v.Type()) {
		return translate(v, lang).Interface().(T)
	}
	return x
}

// inLanguage puts the results of a function of this module in the session's language.
// A method whose receiver has a language is left to pass that on.
func (s *Set) inLanguage(fn *types.Func, compiled reflect.Value) reflect.Value {
	t := compiled.Type()
	if s.lang != i18n.Korean || !slices.ContainsFunc(slices.Collect(t.Outs()), hasWords) ||
		fn.Signature().Recv() != nil && (hasWords(t.In(0)) || fn.Name() == "In") {
		return compiled
	}
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		results := dyn.Apply(compiled, args)
		for i, result := range results {
			if hasWords(t.Out(i)) {
				results[i] = translate(result, s.lang)
			}
		}
		return results
	})
}

// hasWords reports whether t is a type of this module with the method In(string) t.
func hasWords(t reflect.Type) bool {
	named := t
	if t.Kind() == reflect.Pointer {
		named = t.Elem()
	}
	in, ok := t.MethodByName("In")
	return ok && inModule(named.PkgPath()) && in.Type == reflect.FuncOf([]reflect.Type{t, reflect.TypeFor[string]()}, []reflect.Type{t}, false)
}

func translate(v reflect.Value, lang i18n.Lang) reflect.Value {
	if v.Kind() == reflect.Pointer && v.IsNil() { // beside an error
		return v
	}
	return v.MethodByName("In").Call([]reflect.Value{reflect.ValueOf(string(lang))})[0]
}
