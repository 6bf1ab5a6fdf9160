package shim

// A package's variable is a part of the session once a cell has changed it. This file tells
// which have been, for a move to another worker.

import (
	"maps"
	"reflect"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

type watchedVariables struct {
	mu     sync.Mutex
	byName map[string]watchedVariable
}

type watchedVariable struct {
	pointer, first reflect.Value
	saved          *snapshot.Snapshot
}

// Watch remembers a package's variable as it is now, unless it has already. The name starts
// with the package's path.
func (s *Set) Watch(name string, pointer reflect.Value) {
	w := &s.watched
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byName == nil {
		w.byName = map[string]watchedVariable{}
	}
	if _, known := w.byName[name]; known {
		return
	}
	v := watchedVariable{pointer: pointer, saved: snapshot.Take(nil, snapshot.References(pointer)...)}
	if referent(pointer.Elem()).IsValid() {
		v.first = dyn.Variable(referent(pointer.Elem()))
	}
	w.byName[name] = v
}

// Rewatch takes a variable's present value for its first, if it is watched.
func (s *Set) Rewatch(name string) {
	s.watched.mu.Lock()
	v, known := s.watched.byName[name]
	delete(s.watched.byName, name)
	if s.watched.mu.Unlock(); known {
		s.Watch(name, v.pointer)
	}
}

// referent returns the pointer, the map, the channel or the function that v is or holds, if any.
func referent(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Interface:
		return referent(v.Elem())
	case reflect.Pointer, reflect.Map, reflect.Chan, reflect.Func:
		return v
	}
	return reflect.Value{}
}

// PackageVariables says of each watched variable whether it has changed. If it still has its first
// pointer, what that points to is listed too, with a * before the name.
//
// fixtures holds what any worker has of its own: the address of each of those and of every
// library's variable, with a & before the name, and what such a variable first referred to.
func (s *Set) PackageVariables() (changed map[string]bool, fixtures map[string]reflect.Value) {
	changed, fixtures = map[string]bool{}, map[string]reflect.Value{}
	for name, pointer := range s.lib.Variables() {
		fixtures["&"+name], fixtures["&*"+name] = pointer, referent(pointer.Elem())
	}
	s.watched.mu.Lock()
	defer s.watched.mu.Unlock()
	for name, v := range s.watched.byName {
		fixtures["&"+name], fixtures["&*"+name], changed[name] = v.pointer, v.first, v.saved.Changed()
		switch now := referent(v.pointer.Elem()); {
		case v.first.Kind() == reflect.Map || v.first.Kind() == reflect.Chan: // It cannot be filled in place.
			delete(fixtures, "&*"+name)
		case v.first.Kind() == reflect.Pointer && !v.first.IsNil() && now.Equal(v.first):
			changed["*"+name] = changed[name]
		}
	}
	maps.DeleteFunc(fixtures, func(_ string, v reflect.Value) bool { return !v.IsValid() })
	delete(fixtures, "&*os.Stdin") // A package's reader of it must be the one that the new worker knows.
	return changed, fixtures
}
