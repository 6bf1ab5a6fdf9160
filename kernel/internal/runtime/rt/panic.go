package rt

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// A cellPanic is a cell's panic on its way up the stack. It does not implement error,
// or yaegi would call the cell's Error method in every frame.
type cellPanic struct {
	r       *Runtime
	value   any
	site    *Site // where it began, if that is known
	trace   *trace
	earlier *cellPanic // the panic that this one interrupted
}

// String is what native code prints if it recovers the panic.
func (t *cellPanic) String() string { return fmt.Sprint(t.value) }

var _ cellvalue.Panic = (*cellPanic)(nil)

// Value implements cellvalue.Panic.
func (t *cellPanic) Value() any { return t.value }

// Recovered forgets the panic's stack, all but the place where it began. Goroutines
// that panic together share one trace, so the rest may be another's.
func (t *cellPanic) Recovered(report error) {
	t.r.mu.Lock()
	defer t.r.mu.Unlock()
	t.r.trace = nil
	if ru := t.r.current.Load(); report != nil {
		ru.reported = append(ru.reported, reportedPanic{report, t.site})
	}
}

// A reportedPanic is a panic that native code has recovered and made an error of.
type reportedPanic struct {
	report any
	site   *Site
}

// origin returns the innermost frames of the panic that f reports, if it reports one.
func (ru *run) origin(f *Failure) []Frame {
	var t trace
	for _, p := range ru.reported {
		if len(f.Values) == 1 && f.Values[0] == p.report {
			t.add(p.site, nil)
		}
	}
	return t.stack()
}

// panicValue returns the value that a cell gave to panic, from what compiled
// code recovered.
func panicValue(recovered any) any {
	switch v := recovered.(type) {
	case *cellPanic:
		return v.value
	case string:
		if strings.HasSuffix(v, "call of nil function") {
			return recovering(dyn.PanicNil)
		}
		if strings.HasSuffix(v, "slice overflow") {
			return dyn.Error("runtime error: growslice: len out of range")
		}
	case *reflect.ValueError:
		if v.Kind == reflect.Invalid {
			return recovering(dyn.PanicNil)
		}
	}
	return recovered
}

func (t *cellPanic) failure() *Failure {
	f := &Failure{Kind: Panicked}
	for ; t != nil; t = t.earlier {
		f.Values = append([]any{t.value}, f.Values...)
	}
	return f
}

// caught turns a recovered value into a cellPanic, even if native code raised the panic.
func (r *Runtime) caught(recovered any) *cellPanic {
	t, ok := recovered.(*cellPanic)
	if !ok {
		t = &cellPanic{r: r, value: panicValue(recovered)}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.native.noteInnermost()
	t.trace = r.trace
	return t
}

// Resume goes on with a recovered panic, if that is not nil, as the cell's own. Its
// stack is then forgotten if native code recovers it. site is where it has got to.
func (r *Runtime) Resume(site *Site, recovered any) {
	if recovered != nil {
		t := r.caught(recovered)
		t.site = cmp.Or(t.site, site)
		panic(t)
	}
}

// Shallow reports whether the stack is short enough to panic again in each of its frames.
func Shallow() bool { return !DeeperThan(shallowFrames) }

// shallowFrames is the depth up to which a panic passes yaegi's frames quickly.
// Each of them recovers and panics again, in time that grows with the depth.
const shallowFrames = 300

// Panic is the built-in panic.
func (r *Runtime) Panic(site *Site, value any) {
	if value == nil {
		value = new(runtime.PanicNilError)
	}
	var origin *trace
	if site != nil {
		origin = &trace{}
		origin.add(site, nil)
		origin.atOrigin = true
	}
	r.setTrace(origin)
	t := &cellPanic{r: r, value: value, site: site}
	if r.recoverers.Load() == 0 && !Shallow() && !Formatting() {
		// Nothing can recover, so Goexit does all that the panic would.
		if g, known := r.lookup(GoroutineID()); known {
			g.failure = t.failure()
			runtime.Goexit()
		}
	}
	panic(t)
}

// Formatting reports whether fmt has called a method nearby, and so will recover
// its panic, as it does for String on a nil pointer.
func Formatting() bool {
	for name := range callers(shallowFrames) {
		if strings.HasSuffix(name, "/dynfmt.Attempt") {
			return true
		}
	}
	return false
}

// recovering returns the value that f panics with, or nil.
func recovering(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

// try calls f, and makes its panic the cell's, at site. The checks below use it
// to get each message from Go's own runtime.
func (r *Runtime) try(site *Site, f func()) {
	if value := recovering(f); value != nil {
		r.Panic(site, value)
	}
}

// FailNil panics for a nil dereference.
func (r *Runtime) FailNil(site *Site) { r.try(site, dyn.PanicNil) }

// FailNilMap panics for an assignment to a nil map.
func (r *Runtime) FailNilMap(site *Site) {
	set := func(m map[int]int) { m[0] = 0 }
	r.try(site, func() { set(nil) })
}

// FailDivide panics for a division by zero.
func (r *Runtime) FailDivide(site *Site) {
	divide := func(by int) int { return 1 / by }
	r.try(site, func() { divide(0) })
}

// FailShift panics for a negative shift count.
func (r *Runtime) FailShift(site *Site) {
	shift := func(by int) int { return 1 << by }
	r.try(site, func() { shift(-1) })
}

// FailIndex panics for an index, of any integer type, that is out of range of
// a slice or a string, or of an array, which is given by its length.
func (r *Runtime) FailIndex(site *Site, index, operand any) {
	length, isArray := operand.(int)
	if !isArray {
		length = reflect.ValueOf(operand).Len()
	}
	r.try(site, func() {
		if i := reflect.ValueOf(index); i.CanUint() {
			_ = make([]struct{}, length)[i.Uint()]
		} else {
			_ = make([]struct{}, length)[i.Int()]
		}
	})
}

// FailSlice panics for a slice expression that is out of range. The operand is
// a slice, or else a string or an array; limit is its capacity or its length.
// The indexes are of any integer types. Without a third, full is false.
func (r *Runtime) FailSlice(site *Site, isSlice, full bool, low, high, most any, limit int) {
	indexes := [...]reflect.Value{reflect.ValueOf(low), reflect.ValueOf(high), reflect.ValueOf(most)}
	value := recovering(func() {
		if slices.ContainsFunc(indexes[:], func(i reflect.Value) bool { return i.CanInt() && i.Int() < 0 }) {
			reslice[int64](limit, full, indexes)
		} else {
			reslice[uint64](limit, full, indexes)
		}
	})
	if !isSlice {
		value = dyn.Error(strings.Replace(fmt.Sprint(value), "capacity", "length", 1))
	}
	r.Panic(site, value)
}

// reslice slices a slice of the given capacity, with the indexes as values of type T.
func reslice[T int64 | uint64](capacity int, full bool, indexes [3]reflect.Value) {
	at := func(i int) T { return indexes[i].Convert(reflect.TypeFor[T]()).Interface().(T) }
	if s := make([]struct{}, capacity); full {
		_ = s[at(0):at(1):at(2)]
	} else {
		_ = s[at(0):at(1)]
	}
}

// FailConversion panics for a slice that is too short to be an array.
func (r *Runtime) FailConversion(site *Site, have, want int) {
	r.Panic(site, dyn.Error(fmt.Sprintf(
		"runtime error: cannot convert slice with length %d to array or pointer to array with length %d", have, want)))
}

// FailMake panics for a slice that cannot be made, given the greatest capacity
// that could.
func (r *Runtime) FailMake(site *Site, length, most int) {
	what := "cap"
	if length < 0 || length > most {
		what = "len"
	}
	r.Panic(site, dyn.Error("runtime error: makeslice: "+what+" out of range"))
}

// FailError panics with a run-time error.
func (r *Runtime) FailError(site *Site, message string) { r.Panic(site, dyn.Error(message)) }
