package shim

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// anyInErrorTree reports whether match accepts err or an error that it wraps.
func anyInErrorTree(err error, match func(error) bool) bool {
	for err != nil {
		if match(err) {
			return true
		}
		if dyn.Has[func() []error](err, "Unwrap") {
			branches, _ := reflect.TypeAssert[[]error](dyn.Call(err, "Unwrap", nil)[0])
			return slices.ContainsFunc(branches, func(branch error) bool { return anyInErrorTree(branch, match) })
		}
		wrapper, ok := err.(interface{ Unwrap() error })
		if !ok {
			break
		}
		err = wrapper.Unwrap()
	}
	return false
}

func errorsIs(err, target error) bool {
	if err == nil || target == nil {
		return dyn.Equal(err, target)
	}
	canCompare := dyn.ViewOf(target).Value.Type().Comparable()
	return anyInErrorTree(err, func(err error) bool {
		if canCompare && dyn.Equal(err, target) {
			return true
		}
		matcher, ok := err.(interface{ Is(error) bool })
		return ok && matcher.Is(target)
	})
}

func errorsAs(err error, target any) bool {
	if err == nil {
		return false
	}
	place := errorsAsTarget(target)
	return anyInErrorTree(err, func(err error) bool {
		if v, ok := assignable(err, place); ok {
			place.Value.Set(v)
			return true
		}
		converter, ok := err.(interface{ As(any) bool })
		return ok && converter.As(target)
	})
}

// errorsAsTarget returns the variable that a target of errors.As points to.
func errorsAsTarget(target any) dyn.View {
	if target == nil {
		panic("errors: target cannot be nil")
	}
	pointer := dyn.ViewOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.Value.IsNil() {
		panic("errors: target must be a non-nil pointer")
	}
	place := pointer.Elem()
	if place.Kind() != reflect.Interface && !dyn.Implements[error](place.Interface()) {
		panic("errors: *target must be interface or implement error")
	}
	return place
}

// assignable returns err as place would hold it, if it can.
func assignable(err error, place dyn.View) (reflect.Value, bool) {
	switch t := place.Value.Type(); {
	case place.Type != nil:
		return place.Type.Assert(err)
	case t.Kind() == reflect.Interface:
		return reflect.ValueOf(err), dyn.Satisfies(err, t)
	default:
		return reflect.ValueOf(err), reflect.TypeOf(err) == t
	}
}
