// Package snapshot saves all the memory that a value leads to, and puts it back in place,
// so that every pointer, slice and map that shares it sees the old content again.
//
// It follows unexported fields too: a random generator or a bufio.Writer is memory like
// any other. It stops at what stands for the world outside, such as a connection or a
// timer, and at functions, whose variables only their maker knows: see [Weak].
//
// No goroutine may be using the memory meanwhile.
package snapshot

import (
	"cmp"
	"errors"
	"os"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// A Snapshot is the content that some memory had.
type Snapshot struct{ parts []part }

// A part is the saved content of one piece of memory.
type part interface {
	changed() bool
	restore() error
	// present saves what restore would overwrite.
	present() part
}

// Take saves all that the roots lead to, but for the pointers that skip accepts, which may be nil.
func Take(skip func(unsafe.Pointer) bool, roots ...Reference) *Snapshot {
	return (&walk{skip: skip}).take(roots)
}

// The costs of a reference and of a map's entry, in bytes that take as long to copy.
const referenceCost, entryCost = 256, 128

// TakeWhole is Take for a snapshot that shows every change, but to what functions have captured.
// It returns nil if some of the memory cannot be looked into, or once it has cost more than
// copying so many bytes. It also returns what it has cost.
func TakeWhole(mostCost int, roots ...Reference) (_ *Snapshot, cost int) {
	w := &walk{whole: true, mostCost: mostCost}
	if s := w.take(roots); !w.failed {
		return s, w.cost
	}
	return nil, w.cost
}

func (w *walk) take(roots []Reference) *Snapshot {
	w.byType = map[reflect.Type]*visits{}
	for _, r := range roots {
		w.found(r)
	}
	for len(w.pending) > 0 && !w.failed {
		r := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		w.save(r, w.visitsOf(r.typ))
	}
	return &Snapshot{w.parts}
}

// A walk is one call of Take.
type walk struct {
	skip    func(unsafe.Pointer) bool
	parts   []part
	pending []Reference
	byType  map[reflect.Type]*visits

	// The rest is for TakeWhole.
	whole, failed  bool
	cost, mostCost int
}

// afford reports whether a walk goes on, at some more cost.
func (w *walk) afford(cost int) bool {
	if w.failed = w.failed || w.whole && w.cost+cost > w.mostCost; !w.failed {
		w.cost += cost
	}
	return !w.failed
}

// visits is what a walk knows of the references of one type.
type visits struct {
	opaque bool
	// values is set if they point to plain values, of which each element has perElem.
	values  *values
	perElem int
	// lengths holds how many elements have been found at each address.
	lengths map[uintptr]int
	// spareFrom holds, for the end of each slice's capacity, from where it has been looked at.
	spareFrom map[uintptr]uintptr
}

func (w *walk) visitsOf(t reflect.Type) *visits {
	v := w.byType[t]
	if v != nil {
		return v
	}
	v = &visits{perElem: 1, lengths: map[uintptr]int{}, spareFrom: map[uintptr]uintptr{}}
	w.byType[t] = v
	switch elem := t.Elem(); {
	case t.Kind() == reflect.Map, t.Kind() == reflect.Chan, t == reflect.TypeFor[*os.File](), t == reflect.TypeFor[*sync.Map]():
	case elem.Size() == 0, t.Kind() == reflect.Pointer && isOpaque(elem) && (!w.whole || !changesOnlyWhole(elem)):
		v.opaque = true
	default:
		for ; elem.Kind() == reflect.Array; elem = elem.Elem() {
			v.perElem *= elem.Len()
		}
		v.values = newValues(elem)
		w.parts = append(w.parts, v.values)
	}
	return v
}

// found has what a reference points to saved, unless it has been.
func (w *walk) found(r Reference) {
	v := w.visitsOf(r.typ)
	if w.whole && v.opaque && mayChange(r.typ.Elem()) {
		w.failed = true
	}
	if v.opaque || w.skip != nil && w.skip(r.address) || !w.afford(referenceCost) {
		return
	}
	if w.whole {
		r.length = r.capacity
	} else if r.capacity > r.length {
		v.saveSpare(r)
	}
	isLeaf := v.values != nil && v.values.fields == nil
	if !isLeaf || r.length*v.perElem*v.values.size > smallSize {
		if v.lengths[uintptr(r.address)] >= r.length {
			return
		}
		v.lengths[uintptr(r.address)] = r.length
	}
	if isLeaf {
		w.save(r, v)
	} else {
		w.pending = append(w.pending, r)
	}
}

// saveSpare saves what lies between a slice's length and its capacity, if that is unused.
// Otherwise it belongs to another slice, and is saved if that one is found.
func (v *visits) saveSpare(r Reference) {
	size := v.perElem * v.values.size
	start, n := unsafe.Add(r.address, r.length*size), (r.capacity-r.length)*size
	if n > smallSize { // The rows of one array must not each go through all the rest.
		end := uintptr(start) + uintptr(n)
		from := cmp.Or(v.spareFrom[end], end)
		if from <= uintptr(start) {
			return
		}
		n, v.spareFrom[end] = int(from-uintptr(start)), uintptr(start)
	}
	if n /= v.values.size; isZero(v.values.bytes(start, n)) {
		v.values.save(start, n, nil)
	}
}

// save saves what a reference points to, and finds the references in that.
func (w *walk) save(r Reference, v *visits) {
	var p part
	switch {
	case v.values != nil:
		if w.afford(r.length * v.perElem * v.values.size) {
			v.values.save(r.address, r.length*v.perElem, w.found)
		}
		return
	case r.typ.Kind() == reflect.Map:
		if m := r.value(); w.afford(m.Len() * (entryCost + int(r.typ.Elem().Size()))) {
			p = saveMap(m, w.found)
		}
	case r.typ.Kind() == reflect.Chan:
		p = saveChannel(r, w.found)
	case r.typ == reflect.TypeFor[*os.File]():
		p = saveOffset((*os.File)(r.address))
	default:
		p = saveSyncMap((*sync.Map)(r.address), w.found)
	}
	if p != nil {
		w.parts = append(w.parts, p)
	} else if w.whole { // such as a pipe, or a timer's channel
		w.failed = true
	}
}

// Changed reports whether any of the memory has another content now.
func (s *Snapshot) Changed() bool { return slices.ContainsFunc(s.parts, part.changed) }

// Restore puts the content back. The error says what could not be.
func (s *Snapshot) Restore() error {
	var errs []error
	for _, p := range s.parts {
		if p.changed() {
			errs = append(errs, p.restore())
		}
	}
	return errors.Join(errs...)
}

// Rewind is Restore, and returns the snapshot that undoes it. That holds only what had changed.
func (s *Snapshot) Rewind() (undo *Snapshot, err error) {
	undo = &Snapshot{}
	for _, p := range s.parts {
		if p.changed() {
			undo.parts = append(undo.parts, p.present())
		}
	}
	return undo, s.Restore()
}

// ignore is for saving a piece of memory without what it leads to.
func ignore(Reference) {}
