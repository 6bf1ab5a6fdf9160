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
}

// Take saves all that the roots lead to, but for the pointers that skip accepts, which may be nil.
func Take(skip func(unsafe.Pointer) bool, roots ...Reference) *Snapshot {
	s := &Snapshot{}
	seen := map[Reference]bool{}
	pending := slices.Clone(roots)
	found := func(r Reference) { pending = append(pending, r) }
	for len(pending) > 0 {
		r := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[r] || skip != nil && skip(r.address) {
			continue
		}
		seen[r] = true
		if p := save(r, found); p != nil {
			s.parts = append(s.parts, p)
		}
	}
	return s
}

// save saves what a reference points to, and calls found with the references in that.
func save(r Reference, found func(Reference)) part {
	switch {
	case r.typ.Kind() == reflect.Map:
		return saveMap(r.value(), found)
	case r.typ.Kind() == reflect.Chan:
		return saveChannel(r, found)
	case r.typ == reflect.TypeFor[*os.File]():
		return saveOffset((*os.File)(r.address))
	case r.typ == reflect.TypeFor[*sync.Map]():
		return saveSyncMap((*sync.Map)(r.address), found)
	case r.typ.Kind() == reflect.Pointer && isOpaque(r.typ.Elem()):
		return nil
	}
	return saveRegion(r.typ.Elem(), r.address, r.length, found)
}

// Changed reports whether any of the memory has another content now.
func (s *Snapshot) Changed() bool { return slices.ContainsFunc(s.parts, part.changed) }

// Restore puts the content back. The error says what could not be.
func (s *Snapshot) Restore() error {
	var errs []error
	for _, p := range s.parts {
		if p.changed() { // What has not changed may be in memory that cannot be written.
			errs = append(errs, p.restore())
		}
	}
	return errors.Join(errs...)
}
