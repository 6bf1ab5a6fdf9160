package snapshot

// A solution's memory is a few huge arrays, or millions of tiny nodes and rows. This file
// saves both at little more than the size of what is not zero.

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

const (
	// chunkSize is how many bytes of a long slice are saved, compared and restored together.
	chunkSize = 64 << 10
	// smallSize is up to how many bytes it costs less to save twice than to remember.
	smallSize = 128
	// blockLength is how many spans a block has. One long list would be copied as it grew.
	blockLength = 4096
)

// A span is n consecutive values, and their copy, which is nil if all were zero.
type span struct {
	live, saved unsafe.Pointer
	n           int
}

// values holds the saved values of one type.
type values struct {
	typ    reflect.Type
	size   int
	fields []field
	blocks [][]span
	// spare is room for copies, and from and to are for passing memory to package reflect.
	spare    sliceHeader
	from, to window
}

// A window is a slice that can be moved to any memory, without allocating.
type window struct {
	slice  reflect.Value
	header *sliceHeader
}

func newWindow(elem reflect.Type) window {
	p := reflect.New(reflect.SliceOf(elem))
	return window{p.Elem(), (*sliceHeader)(p.UnsafePointer())}
}

func (w window) on(p unsafe.Pointer, n int) reflect.Value {
	*w.header = sliceHeader{p, n, n}
	return w.slice
}

func newValues(t reflect.Type) *values {
	return &values{typ: t, size: int(t.Size()), fields: fieldsOf(t), from: newWindow(t), to: newWindow(t)}
}

// bytes returns the memory of n values. The collector moves nothing that a value can point
// to, so equal bytes are equal values.
func (v *values) bytes(p unsafe.Pointer, n int) []byte { return unsafe.Slice((*byte)(p), n*v.size) }

func isZero(b []byte) bool { return len(b) == 0 || b[0] == 0 && bytes.Equal(b[1:], b[:len(b)-1]) }

// save saves n values, and calls found with the references in them.
func (v *values) save(p unsafe.Pointer, n int, found func(Reference)) {
	var last span
	for i, perChunk := 0, max(1, chunkSize/v.size); i < n; i += perChunk {
		s := span{live: unsafe.Add(p, i*v.size), n: min(perChunk, n-i)}
		switch content := v.bytes(s.live, s.n); {
		case isZero(content):
		case last.saved != nil && bytes.Equal(content, v.bytes(last.saved, s.n)): // as in a table of -1
			s.saved = last.saved
		default:
			s.saved = v.allocate(s.n)
			reflect.Copy(v.to.on(s.saved, s.n), v.from.on(s.live, s.n))
			scanFields(v.fields, s.live, s.n, v.size, found)
		}
		v.add(s)
		last = s
	}
}

func (v *values) add(s span) {
	if n := len(v.blocks); n == 0 {
		v.blocks = [][]span{nil}
	} else if len(v.blocks[n-1]) == blockLength {
		v.blocks = append(v.blocks, make([]span, 0, blockLength))
	}
	block := &v.blocks[len(v.blocks)-1]
	*block = append(*block, s)
}

// allocate returns room for n values.
func (v *values) allocate(n int) unsafe.Pointer {
	if v.spare.length+n > v.spare.capacity {
		capacity := max(n, min(2*v.spare.capacity, chunkSize/v.size))
		v.spare = sliceHeader{reflect.MakeSlice(v.to.slice.Type(), capacity, capacity).UnsafePointer(), 0, capacity}
	}
	v.spare.length += n
	return unsafe.Add(v.spare.data, (v.spare.length-n)*v.size)
}

func (v *values) differs(s span) bool {
	if s.saved == nil {
		return !isZero(v.bytes(s.live, s.n))
	}
	return !bytes.Equal(v.bytes(s.live, s.n), v.bytes(s.saved, s.n))
}

func (v *values) changed() bool {
	return slices.ContainsFunc(v.blocks, func(block []span) bool { return slices.ContainsFunc(block, v.differs) })
}

func (v *values) restore() error {
	for _, block := range v.blocks {
		for _, s := range block {
			switch {
			case !v.differs(s): // It may be in memory that cannot be written.
			case s.saved == nil:
				v.to.on(s.live, s.n).Clear()
			default:
				reflect.Copy(v.to.on(s.live, s.n), v.from.on(s.saved, s.n))
			}
		}
	}
	return nil
}

func (v *values) present() part {
	now := newValues(v.typ)
	for _, block := range v.blocks {
		for _, s := range block {
			if v.differs(s) {
				now.save(s.live, s.n, ignore)
			}
		}
	}
	return now
}
