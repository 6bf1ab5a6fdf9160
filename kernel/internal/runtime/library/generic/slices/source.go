// Package slices stands in for the standard library's in cells.
package slices

import (
	"cmp"
	"iter"
	"math"
	"reflect"
	"sort"
)

// Searching and comparing.

// Index finds the first v, or gives -1.
func Index[S ~[]E, E comparable](s S, v E) int {
	for at := range s {
		if s[at] == v {
			return at
		}
	}
	return -1
}

// IndexFunc finds the first element that f accepts, or gives -1.
func IndexFunc[S ~[]E, E any](s S, f func(E) bool) int {
	for at := range s {
		if f(s[at]) {
			return at
		}
	}
	return -1
}

// Contains reports whether Index finds v.
func Contains[S ~[]E, E comparable](s S, v E) bool { return Index(s, v) != -1 }

// ContainsFunc reports whether IndexFunc finds anything.
func ContainsFunc[S ~[]E, E any](s S, f func(E) bool) bool { return IndexFunc(s, f) != -1 }

// BinarySearch finds the first place for target in sorted x, and whether it is there.
func BinarySearch[S ~[]E, E cmp.Ordered](x S, target E) (int, bool) {
	if target != target { // NaN, which sorts first
		return 0, len(x) > 0 && x[0] != x[0] // NaN
	}
	low := 0
	for high := len(x); low < high; {
		if middle := low + (high-low)/2; x[middle] >= target {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low, low < len(x) && x[low] == target
}

// BinarySearchFunc is BinarySearch in the order of compare.
func BinarySearchFunc[S ~[]E, E, T any](x S, target T, compare func(E, T) int) (int, bool) {
	low := 0
	for high := len(x); low < high; {
		if middle := low + (high-low)/2; compare(x[middle], target) >= 0 {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low, low < len(x) && compare(x[low], target) == 0
}

// Equal reports whether two slices hold the same elements.
func Equal[S ~[]E, E comparable](s1, s2 S) bool {
	same := len(s1) == len(s2)
	for at := 0; same && at < len(s1); at++ {
		same = s1[at] == s2[at]
	}
	return same
}

// EqualFunc is Equal with eq to compare the elements.
func EqualFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, eq func(E1, E2) bool) bool {
	same := len(s1) == len(s2)
	for at := 0; same && at < len(s1); at++ {
		same = eq(s1[at], s2[at])
	}
	return same
}

// Compare orders two slices as a dictionary orders words.
func Compare[S ~[]E, E cmp.Ordered](s1, s2 S) int {
	return CompareFunc(s1, s2, cmp.Compare[E])
}

// CompareFunc is Compare with compare to order the elements.
func CompareFunc[S1 ~[]E1, S2 ~[]E2, E1, E2 any](s1 S1, s2 S2, compare func(E1, E2) int) int {
	for at := 0; at < len(s1) && at < len(s2); at++ {
		if order := compare(s1[at], s2[at]); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(s1), len(s2))
}

// Min gives the least element, or NaN if there is one.
func Min[S ~[]E, E cmp.Ordered](x S) E {
	if len(x) == 0 {
		panic("slices.Min: empty list")
	}
	least := x[0]
	for _, e := range x[1:] {
		least = min(least, e)
	}
	return least
}

// Max gives the greatest element, or NaN if there is one.
func Max[S ~[]E, E cmp.Ordered](x S) E {
	if len(x) == 0 {
		panic("slices.Max: empty list")
	}
	most := x[0]
	for _, e := range x[1:] {
		most = max(most, e)
	}
	return most
}

// MinFunc gives the first of the least elements.
func MinFunc[S ~[]E, E any](x S, compare func(a, b E) int) E {
	if len(x) == 0 {
		panic("slices.MinFunc: empty list")
	}
	least := x[0]
	for _, e := range x[1:] {
		if compare(e, least) < 0 {
			least = e
		}
	}
	return least
}

// MaxFunc gives the first of the greatest elements.
func MaxFunc[S ~[]E, E any](x S, compare func(a, b E) int) E {
	if len(x) == 0 {
		panic("slices.MaxFunc: empty list")
	}
	most := x[0]
	for _, e := range x[1:] {
		if compare(e, most) > 0 {
			most = e
		}
	}
	return most
}

// Making and changing. A function that shortens a slice zeroes the elements
// that it drops. One that lengthens it gets the capacity that append gives.

// Clone copies s, one level deep. Nil stays nil.
func Clone[S ~[]E, E any](s S) S {
	if s == nil {
		return s
	}
	return append(make(S, 0), s...)
}

// Clip drops spare capacity.
func Clip[S ~[]E, E any](s S) S {
	n := len(s)
	return s[:n:n]
}

// Grow makes room for n more elements.
func Grow[S ~[]E, E any](s S, n int) S {
	if n < 0 {
		panic("cannot be negative")
	}
	spare := cap(s) - len(s)
	if n <= spare {
		return s
	}
	roomy := append(s[:cap(s)], make(S, n-spare)...)
	return roomy[:len(s)]
}

// Concat joins the parts in a new slice, which is nil if they are all empty.
func Concat[S ~[]E, E any](parts ...S) S {
	total := 0
	for _, part := range parts {
		if len(part) > math.MaxInt-total {
			panic("len out of range")
		}
		total += len(part)
	}
	var whole S
	whole = Grow(whole, total)
	for _, part := range parts {
		whole = append(whole, part...)
	}
	return whole
}

// Repeat joins count copies of x in a new slice, which is never nil.
func Repeat[S ~[]E, E any](x S, count int) S {
	if count < 0 {
		panic("cannot be negative")
	}
	if count > 0 && len(x) > math.MaxInt/count {
		panic("the result of (len(x) * count) overflows")
	}
	whole := make(S, len(x)*count)
	for filled := copy(whole, x); filled < len(whole); filled *= 2 {
		copy(whole[filled:], whole[:filled])
	}
	return whole
}

// Insert puts v before s[i].
func Insert[S ~[]E, E any](s S, i int, v ...E) S {
	tail := s[i:]
	added := Clone(v) // v may lie in the way of the tail
	longer := append(s, added...)
	copy(longer[i+len(added):], tail)
	copy(longer[i:], added)
	return longer
}

// Replace puts v in place of s[i:j].
func Replace[S ~[]E, E any](s S, i, j int, v ...E) S {
	removed := len(s[i:j])
	tail := s[j:]
	result := append(s[:i], append(Clone(v), tail...)...)
	if len(v) < removed {
		clear(s[len(result):])
	}
	return result
}

// Delete drops s[i:j].
func Delete[S ~[]E, E any](s S, i, j int) S {
	kept := len(s) - len(s[i:j:len(s)])
	copy(s[i:], s[j:])
	clear(s[kept:])
	return s[:kept]
}

// DeleteFunc drops the elements that del accepts.
func DeleteFunc[S ~[]E, E any](s S, del func(E) bool) S {
	kept := 0
	for _, e := range s {
		if !del(e) {
			s[kept] = e
			kept++
		}
	}
	clear(s[kept:])
	return s[:kept]
}

// Compact keeps the first of each run of equal elements.
func Compact[S ~[]E, E comparable](s S) S {
	kept := min(len(s), 1)
	for at := 1; at < len(s); at++ {
		if s[at] != s[at-1] {
			s[kept] = s[at]
			kept++
		}
	}
	clear(s[kept:])
	return s[:kept]
}

// CompactFunc is Compact with eq to compare each element with the one before.
func CompactFunc[S ~[]E, E any](s S, eq func(E, E) bool) S {
	kept := min(len(s), 1)
	for at := 1; at < len(s); at++ {
		if !eq(s[at], s[at-1]) {
			s[kept] = s[at]
			kept++
		}
	}
	clear(s[kept:])
	return s[:kept]
}

// Reverse turns s round in place.
func Reverse[S ~[]E, E any](s S) {
	last := len(s) - 1
	for at := range len(s) / 2 {
		held := s[at]
		s[at] = s[last-at]
		s[last-at] = held
	}
}

// Sorting. Package sort has the same algorithms, so ties fall the same way.

// Sort puts x in rising order, NaN first.
func Sort[S ~[]E, E cmp.Ordered](x S) { sortOrdered(x) }

// sortOrdered sorts a slice of any ordered type. Cells never interpret it: the
// rewriter binds its name to native code.
func sortOrdered(x any) {
	s := reflect.ValueOf(x)
	sort.Slice(x, func(i, j int) bool {
		a, b := s.Index(i), s.Index(j)
		switch {
		case a.CanInt():
			return a.Int() < b.Int()
		case a.CanUint():
			return a.Uint() < b.Uint()
		case a.CanFloat():
			return cmp.Less(a.Float(), b.Float())
		}
		return a.String() < b.String()
	})
}

// SortFunc puts x in the order of compare.
func SortFunc[S ~[]E, E any](x S, compare func(a, b E) int) {
	sort.Slice(x, func(i, j int) bool { return compare(x[i], x[j]) < 0 })
}

// SortStableFunc is SortFunc, keeping ties as they were.
func SortStableFunc[S ~[]E, E any](x S, compare func(a, b E) int) {
	sort.SliceStable(x, func(i, j int) bool { return compare(x[i], x[j]) < 0 })
}

// IsSorted reports whether x is in the order of Sort.
func IsSorted[S ~[]E, E cmp.Ordered](x S) bool { return IsSortedFunc(x, cmp.Compare[E]) }

// IsSortedFunc reports whether x is in the order of compare.
func IsSortedFunc[S ~[]E, E any](x S, compare func(a, b E) int) bool {
	at := len(x) - 1
	for at > 0 && compare(x[at], x[at-1]) >= 0 {
		at--
	}
	return at <= 0
}

// Iterators.

// All yields each index and element.
func All[Slice ~[]E, E any](s Slice) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for at, e := range s {
			if !yield(at, e) {
				return
			}
		}
	}
}

// Backward is All from the far end.
func Backward[Slice ~[]E, E any](s Slice) iter.Seq2[int, E] {
	return func(yield func(int, E) bool) {
		for at := len(s) - 1; at >= 0; at-- {
			if !yield(at, s[at]) {
				return
			}
		}
	}
}

// Values yields each element.
func Values[Slice ~[]E, E any](s Slice) iter.Seq[E] {
	return func(yield func(E) bool) {
		for _, e := range s {
			if !yield(e) {
				return
			}
		}
	}
}

// Chunk yields s in parts of n elements, the last maybe shorter, with no spare capacity.
func Chunk[Slice ~[]E, E any](s Slice, n int) iter.Seq[Slice] {
	if n < 1 {
		panic("cannot be less than 1")
	}
	return func(yield func(Slice) bool) {
		rest := s
		for len(rest) > 0 {
			size := min(n, len(rest))
			if !yield(rest[:size:size]) {
				break
			}
			rest = rest[size:]
		}
	}
}

// AppendSeq appends what seq yields.
func AppendSeq[Slice ~[]E, E any](s Slice, seq iter.Seq[E]) Slice {
	seq(func(e E) bool {
		s = append(s, e)
		return true
	})
	return s
}

// Collect gathers what seq yields, or gives nil.
func Collect[E any](seq iter.Seq[E]) []E {
	var none []E
	return AppendSeq(none, seq)
}

// Sorted is Collect, then Sort.
func Sorted[E cmp.Ordered](seq iter.Seq[E]) []E {
	all := Collect(seq)
	Sort(all)
	return all
}

// SortedFunc is Collect, then SortFunc.
func SortedFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	all := Collect(seq)
	SortFunc(all, compare)
	return all
}

// SortedStableFunc is Collect, then SortStableFunc.
func SortedStableFunc[E any](seq iter.Seq[E], compare func(E, E) int) []E {
	all := Collect(seq)
	SortStableFunc(all, compare)
	return all
}
