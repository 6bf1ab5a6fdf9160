package shim

// This file moves a set's state to the set of another worker.

import (
	"fmt"
	"maps"
	"net/netip"
	"os"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// A Description is the plain part of a set's state.
type Description struct {
	Streams []string // the name of each standard stream that has been opened
	Readers int      // how many there are of standard input
	// Saved says that the readers have an earlier state, for main to start from.
	Saved    bool
	MainRead *Input
}

// A Move is the rest, as package carry takes it.
type Move struct {
	Description
	// Settings point to what cells can set in packages os, flag, log and slog, by its name for a user.
	Settings map[string]reflect.Value
	// Readers are the variables through which the readers of standard input go.
	Readers  []any
	Fixtures map[string]reflect.Value
}

// Leave starts a move from this set.
func (s *Set) Leave() *Move {
	m := s.newMove()
	for f := range s.streams.Range {
		if f, ok := f.(*os.File); ok {
			m.addStream(s, f)
		}
	}
	s.readers.mu.Lock()
	defer s.readers.mu.Unlock()
	for _, reader := range s.readers.live() {
		m.Readers = append(m.Readers, reader.Pointer().Interface())
	}
	m.Description.Readers, m.Saved, m.MainRead = len(m.Readers), s.readers.saved != nil, s.readers.mainRead
	return m
}

// Arrive starts a move to this set.
func (s *Set) Arrive(d Description) *Move {
	m := s.newMove()
	for _, name := range d.Streams {
		m.addStream(s, s.open(name))
	}
	m.Description, m.Readers = d, make([]any, d.Readers)
	return m
}

func (s *Set) newMove() *Move {
	m := &Move{Settings: map[string]reflect.Value{}, Fixtures: map[string]reflect.Value{"shims": reflect.ValueOf(s)}}
	settings := map[string]any{
		"log.Default()": &s.logger, "slog.Default()": &s.structured, "slog's level": &s.logLevel,
		"the stack's limit": &s.maxStack, "the collector's percentage": &s.gcPercent,
	}
	maps.Copy(settings, s.ownVariables())
	for name, pointer := range settings {
		m.Settings[name] = reflect.ValueOf(pointer)
	}
	for _, address := range []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()} { // Each points to its family.
		m.Fixtures["the family of "+address.String()] = field(field(reflect.ValueOf(&address), "z").Addr(), "value")
	}
	return m
}

func (m *Move) addStream(s *Set, f *os.File) {
	m.Fixtures[fmt.Sprint("file ", len(m.Streams))] = reflect.ValueOf(f)
	m.Fixtures[fmt.Sprint("stream ", len(m.Streams))] = reflect.ValueOf(s.file(f))
	m.Streams = append(m.Streams, f.Name())
}

// SavedReaders returns the state of the readers that main would start from, or nil.
func (s *Set) SavedReaders() *snapshot.Snapshot {
	s.readers.mu.Lock()
	defer s.readers.mu.Unlock()
	return s.readers.saved
}

// AdoptReaders takes over a move's readers, once they are filled in. If it has an earlier
// state, they must be in that.
func (s *Set) AdoptReaders(m *Move) {
	r := &s.readers
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, reader := range m.Readers {
		for _, reference := range snapshot.References(reflect.ValueOf(reader)) {
			r.list = append(r.list, reference.Weak())
		}
	}
	if r.mainRead = m.MainRead; m.Saved {
		r.saved = snapshot.Take(nil, r.live()...)
	}
}
