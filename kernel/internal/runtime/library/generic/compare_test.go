package generic_test

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/generic"
	ourmaps "github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/generic/maps"
	ourslices "github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/generic/slices"
)

// Floats have the awkward values: NaN, and two zeros that tie.
type (
	list = []float64
	dict = map[int]float64
)

// A pair is Go's function and ours.
type pair struct{ theirs, ours any }

func both[F any](theirs, ours F) pair { return pair{theirs, ours} }

func pairs() map[string]pair {
	return map[string]pair{
		"cmp.Compare": both(cmp.Compare[float64], generic.Compare),
		"cmp.Less":    both(cmp.Less[float64], generic.Less),
		"cmp.Or":      both(cmp.Or[float64], generic.Or),

		"maps.All":        both(maps.All[dict], ourmaps.All),
		"maps.Clone":      both(maps.Clone[dict], ourmaps.Clone),
		"maps.Collect":    both(maps.Collect[int, float64], ourmaps.Collect),
		"maps.Copy":       both(maps.Copy[dict, dict], ourmaps.Copy),
		"maps.DeleteFunc": both(maps.DeleteFunc[dict], ourmaps.DeleteFunc),
		"maps.Equal":      both(maps.Equal[dict, dict], ourmaps.Equal),
		"maps.EqualFunc":  both(maps.EqualFunc[dict, dict], ourmaps.EqualFunc),
		"maps.Insert":     both(maps.Insert[dict], ourmaps.Insert),
		"maps.Keys":       both(maps.Keys[dict], ourmaps.Keys),
		"maps.Values":     both(maps.Values[dict], ourmaps.Values),

		"slices.All":              both(slices.All[list], ourslices.All),
		"slices.AppendSeq":        both(slices.AppendSeq[list], ourslices.AppendSeq),
		"slices.Backward":         both(slices.Backward[list], ourslices.Backward),
		"slices.BinarySearch":     both(slices.BinarySearch[list], ourslices.BinarySearch),
		"slices.BinarySearchFunc": both(slices.BinarySearchFunc[list, float64, float64], ourslices.BinarySearchFunc),
		"slices.Chunk":            both(slices.Chunk[list], ourslices.Chunk),
		"slices.Clip":             both(slices.Clip[list], ourslices.Clip),
		"slices.Clone":            both(slices.Clone[list], ourslices.Clone),
		"slices.Collect":          both(slices.Collect[float64], ourslices.Collect),
		"slices.Compact":          both(slices.Compact[list], ourslices.Compact),
		"slices.CompactFunc":      both(slices.CompactFunc[list], ourslices.CompactFunc),
		"slices.Compare":          both(slices.Compare[list], ourslices.Compare),
		"slices.CompareFunc":      both(slices.CompareFunc[list, list], ourslices.CompareFunc),
		"slices.Concat":           both(slices.Concat[list], ourslices.Concat),
		"slices.Contains":         both(slices.Contains[list], ourslices.Contains),
		"slices.ContainsFunc":     both(slices.ContainsFunc[list], ourslices.ContainsFunc),
		"slices.Delete":           both(slices.Delete[list], ourslices.Delete),
		"slices.DeleteFunc":       both(slices.DeleteFunc[list], ourslices.DeleteFunc),
		"slices.Equal":            both(slices.Equal[list], ourslices.Equal),
		"slices.EqualFunc":        both(slices.EqualFunc[list, list], ourslices.EqualFunc),
		"slices.Grow":             both(slices.Grow[list], ourslices.Grow),
		"slices.Index":            both(slices.Index[list], ourslices.Index),
		"slices.IndexFunc":        both(slices.IndexFunc[list], ourslices.IndexFunc),
		"slices.Insert":           both(slices.Insert[list], ourslices.Insert),
		"slices.IsSorted":         both(slices.IsSorted[list], ourslices.IsSorted),
		"slices.IsSortedFunc":     both(slices.IsSortedFunc[list], ourslices.IsSortedFunc),
		"slices.Max":              both(slices.Max[list], ourslices.Max),
		"slices.MaxFunc":          both(slices.MaxFunc[list], ourslices.MaxFunc),
		"slices.Min":              both(slices.Min[list], ourslices.Min),
		"slices.MinFunc":          both(slices.MinFunc[list], ourslices.MinFunc),
		"slices.Repeat":           both(slices.Repeat[list], ourslices.Repeat),
		"slices.Replace":          both(slices.Replace[list], ourslices.Replace),
		"slices.Reverse":          both(slices.Reverse[list], ourslices.Reverse),
		"slices.Sort":             both(slices.Sort[list], ourslices.Sort),
		"slices.SortFunc":         both(slices.SortFunc[list], ourslices.SortFunc),
		"slices.SortStableFunc":   both(slices.SortStableFunc[list], ourslices.SortStableFunc),
		"slices.Sorted":           both(slices.Sorted[float64], ourslices.Sorted),
		"slices.SortedFunc":       both(slices.SortedFunc[float64], ourslices.SortedFunc),
		"slices.SortedStableFunc": both(slices.SortedStableFunc[float64], ourslices.SortedStableFunc),
		"slices.Values":           both(slices.Values[list], ourslices.Values),
	}
}

func TestAgainstGo(t *testing.T) {
	for name, p := range pairs() {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(500) {
				unordered := strings.HasPrefix(name, "maps.")
				want, got := observe(p.theirs, seed, unordered), observe(p.ours, seed, unordered)
				if got != want {
					t.Fatalf("seed %d:\n%s\nwant:\n%s", seed, got, want)
				}
			}
		})
	}
}

// A trial makes up the arguments of one call and logs all that can be seen of it.
type trial struct {
	*rand.Rand
	unordered bool // the order and number of callbacks follow a map's order
	lists     []list
	log       strings.Builder
}

func observe(function any, seed uint64, unordered bool) string {
	tr := &trial{Rand: rand.New(rand.NewPCG(seed, 0)), unordered: unordered}
	f := reflect.ValueOf(function)
	var args []reflect.Value
	for in := range f.Type().Ins() {
		args = append(args, reflect.ValueOf(tr.argument(in)))
	}
	tr.call(f, args)
	for _, arg := range args {
		if arg.Kind() != reflect.Func {
			tr.note(arg.Interface())
		}
	}
	return tr.log.String()
}

func (tr *trial) call(f reflect.Value, args []reflect.Value) {
	defer func() { tr.note(recover()) }()
	call := f.Call
	if f.Type().IsVariadic() {
		call = f.CallSlice
	}
	for _, result := range call(args) {
		tr.note(result.Interface())
	}
}

func (tr *trial) note(v any) {
	switch v := v.(type) {
	case list:
		fmt.Fprintln(&tr.log, v == nil, v, v[len(v):cap(v)])
	case iter.Seq[float64]:
		drain(tr, v)
	case iter.Seq[int]:
		drain(tr, v)
	case iter.Seq[list]:
		drain(tr, func(yield func(string) bool) {
			v(func(part list) bool { return yield(fmt.Sprint(part, cap(part))) })
		})
	case iter.Seq2[int, float64]:
		drain(tr, func(yield func(string) bool) {
			v(func(i int, x float64) bool { return yield(fmt.Sprint(i, x)) })
		})
	case runtime.Error:
		fmt.Fprintln(&tr.log, v)
	default:
		fmt.Fprintf(&tr.log, "%#v\n", v)
	}
}

// drain runs seq twice: cut short, then to its end.
func drain[T any](tr *trial, seq iter.Seq[T]) {
	calls, limit := 0, tr.IntN(4)
	seq(func(T) bool { calls++; return calls <= limit })
	var all []string
	for v := range seq {
		all = append(all, fmt.Sprint(v))
	}
	if tr.unordered {
		slices.Sort(all)
	}
	fmt.Fprintln(&tr.log, calls, all)
}

func (tr *trial) called(args ...float64) {
	if !tr.unordered {
		fmt.Fprint(&tr.log, args)
	}
}

func (tr *trial) argument(t reflect.Type) any {
	switch reflect.Zero(t).Interface().(type) {
	case int:
		return tr.IntN(7) - 1
	case float64:
		return tr.number()
	case list:
		return tr.list()
	case []list:
		return []list{tr.list(), tr.list(), tr.list()}[:tr.IntN(4)]
	case dict:
		if s := tr.list(); s != nil {
			return maps.Collect(slices.All(s))
		}
		return dict(nil)
	case iter.Seq[float64]:
		return slices.Values(slices.Clone(tr.list()))
	case iter.Seq2[int, float64]:
		return slices.All(tr.list())
	case func(float64) bool:
		return func(x float64) bool { tr.called(x); return x > 1 }
	case func(int, float64) bool:
		return func(i int, x float64) bool { return float64(i) > x }
	case func(float64, float64) bool:
		return func(a, b float64) bool { tr.called(a, b); return a <= b }
	case func(float64, float64) int:
		return func(a, b float64) int { tr.called(a, b); return 7 * cmp.Compare(math.Floor(a), math.Floor(b)) }
	}
	panic("no way to make a " + t.String())
}

func (tr *trial) number() float64 {
	return list{0, math.Copysign(0, -1), math.NaN(), -1, 1, 1.5, 2, 2.5, 2.75, 3}[tr.IntN(10)]
}

// list gives nil, a part of an earlier list's array, or a new list. Some are
// long enough for every stage of the sort, and some are sorted for searching.
func (tr *trial) list() list {
	if tr.IntN(12) == 0 {
		return nil
	}
	if len(tr.lists) > 0 && tr.IntN(2) == 0 {
		s := tr.lists[0]
		end := cap(s) - tr.IntN(cap(s)+1)/2
		return s[tr.IntN(end+1)/2 : end]
	}
	n := tr.IntN(7)
	if tr.IntN(10) == 0 {
		n = tr.IntN(120)
	}
	s := make(list, n+tr.IntN(5))
	for i := range s {
		s[i] = tr.number()
	}
	if s = s[:n]; tr.IntN(3) == 0 {
		slices.Sort(s)
	}
	tr.lists = append(tr.lists, s)
	return s
}

func TestSortKinds(t *testing.T) {
	type name string
	names, small, signed := []name{"b", "", "ab"}, []uint8{200, 3, 0}, []int64{5, math.MinInt64, -1}
	ourslices.Sort(names)
	ourslices.Sort(small)
	ourslices.Sort(signed)
	if got := fmt.Sprintf("%v %d %d", names, small, signed); got != "[ ab b] [0 3 200] [-9223372036854775808 -1 5]" {
		t.Error(got)
	}
}
