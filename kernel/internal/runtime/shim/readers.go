package shim

// A bufio.Reader or Scanner in a variable outlives the input that it has buffered. This
// file keeps it from giving one cell, or one run of main, what is left of another's input.

import (
	"bufio"
	"io"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// An Input identifies the standard input of a cell.
type Input struct {
	// ID is the same for cells that share one, and 0 for a cell that has none.
	ID int
	// Own says that it is for this cell alone, as the text of %%stdin is.
	Own bool
}

// Shared returns the ID of an input that later cells may go on reading, and 0 for any other.
func (in Input) Shared() int {
	if in.Own {
		return 0
	}
	return in.ID
}

// stdinReaders holds the readers and scanners that cells have made of standard input.
type stdinReaders struct {
	mu      sync.Mutex
	list    []snapshot.Weak
	input   Input
	inMain  bool
	read    []byte // all that the running cell has read, up to a limit
	tooLong bool   // for read
	// saved is their content as main last started, until more input is read.
	saved *snapshot.Snapshot
	// mainRead is the input that was read last, if it was main that read it.
	mainRead *Input
}

// mostRemembered bounds what is kept of a cell's input.
const mostRemembered = 1 << 20

func (s *Set) bufioAdapters() adapterTable {
	return adapterTable{
		"bufio.NewReader":     func(r io.Reader) *bufio.Reader { return noteReader(s, r, bufio.NewReader(s.reader(r))) },
		"bufio.NewReaderSize": func(r io.Reader, n int) *bufio.Reader { return noteReader(s, r, bufio.NewReaderSize(s.reader(r), n)) },
		"bufio.NewScanner":    func(r io.Reader) *bufio.Scanner { return noteReader(s, r, bufio.NewScanner(s.reader(r))) },
	}
}

// noteReader returns the reader, and remembers it if its source is standard input.
func noteReader[R *bufio.Reader | *bufio.Scanner](s *Set, source io.Reader, reader R) R {
	if st, ok := s.reader(source).(*stream); ok && st.name == stdinName {
		s.readers.mu.Lock()
		defer s.readers.mu.Unlock()
		s.readers.list = append(s.readers.list, snapshot.References(reflect.ValueOf(reader))[0].Weak())
	}
	return reader
}

// live returns the readers that have not been freed, and forgets the others.
func (r *stdinReaders) live() (readers []snapshot.Reference) {
	r.list = slices.DeleteFunc(r.list, func(w snapshot.Weak) bool {
		reader, ok := w.Strong()
		if ok {
			readers = append(readers, reader)
		}
		return !ok
	})
	return readers
}

// noteRead is told of the bytes that a cell has read from standard input.
func (r *stdinReaders) noteRead(data []byte) {
	if len(data) == 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.saved, r.mainRead = nil, nil; r.inMain {
		r.mainRead = new(r.input)
	}
	if r.tooLong = r.tooLong || len(r.read)+len(data) > mostRemembered; !r.tooLong {
		r.read = append(r.read, data...)
	}
}

// StartCell says which standard input the next cell has.
func (s *Set) StartCell(input Input) {
	r := &s.readers
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.input, r.inMain, r.read, r.tooLong = input, false, nil, false; input.Own {
		r.saved, r.mainRead = nil, nil
		r.restart(true)
	}
}

// InputRead returns what the cell has read of its standard input, and whether that is all of it.
func (s *Set) InputRead() (text []byte, whole bool) {
	s.readers.mu.Lock()
	defer s.readers.mu.Unlock()
	return s.readers.read, !s.readers.tooLong
}

// StartMain prepares the readers for a run of main. They are as the last run found them
// if nothing has been read since. Otherwise they go on with the same input, or start on a
// new one.
func (s *Set) StartMain() {
	r := &s.readers
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.saved != nil {
		_ = r.saved.Restore() // They hold only memory.
	} else if r.mainRead != nil {
		r.restart(r.mainRead.ID != r.input.ID)
	}
	r.inMain, r.saved = true, snapshot.Take(nil, r.live()...)
}

// IsReader returns a test for the readers' addresses. No other snapshot may have them.
func (s *Set) IsReader() func(unsafe.Pointer) bool {
	s.readers.mu.Lock()
	defer s.readers.mu.Unlock()
	addresses := map[unsafe.Pointer]bool{}
	for _, reader := range s.readers.live() {
		addresses[reader.Pointer().UnsafePointer()] = true
	}
	return func(p unsafe.Pointer) bool { return addresses[p] }
}

// EndMain says that the run of main is over.
func (s *Set) EndMain() {
	s.readers.mu.Lock()
	defer s.readers.mu.Unlock()
	s.readers.inMain = false
}

// restart lets each scanner be set up again, and, with empty, has all forget what they have
// read. A scanner has no method for either, and must keep its split function and its buffer.
func (r *stdinReaders) restart(empty bool) {
	for _, reader := range r.live() {
		fields := []string{"scanCalled"}
		if empty {
			fields = append(fields, "token", "start", "end", "err", "empties", "done")
		}
		v := reader.Pointer()
		if buffered, ok := reflect.TypeAssert[*bufio.Reader](v); ok {
			if source, ok := reflect.TypeAssert[io.Reader](field(v, "rd")); ok && empty {
				buffered.Reset(source)
			}
			continue
		}
		for _, name := range fields {
			field(v, name).SetZero()
		}
	}
}

// field returns an unexported field of the struct that v points to, so that it can be set.
func field(v reflect.Value, name string) reflect.Value {
	f := v.Elem().FieldByName(name)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// State returns pointers to what a program can change of its process.
func (s *Set) State() []any {
	return []any{&s.stdin, &s.stdout, &s.stderr, &s.args, &s.flags, &s.usage, &s.logger}
}
