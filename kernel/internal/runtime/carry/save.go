package carry

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"maps"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// Save writes the program's roots, but for those that it returns, each with the reason.
//
// rewind may be nil. Otherwise it puts the memory in an earlier state until undo is called,
// and both states are saved.
func Save(w io.Writer, p *Program, lacking Lacking, rewind func() (undo func())) (left map[string]string, err error) {
	if !retype.Supported() {
		return nil, errors.New("this Go release describes types in a new way")
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	eachState := func(visit func()) {
		if rewind != nil {
			func() {
				defer rewind()()
				visit()
			}()
		}
		visit()
	}
	left = map[string]string{}
	var s *survey
	owned, shared := ownedMemory(p, lacking), map[string]bool{}
	stays := func(root Root) bool { return left[root.Name] != "" || root.IfShared && !shared[root.Name] }
	for before := -1; before != len(left)+len(shared); {
		s, before = newSurvey(p, lacking), len(left)+len(shared)
		s.owned, s.shared = owned, shared
		eachState(func() {
			s.forget()
			s.header.States++
			for _, root := range p.Roots {
				if stays(root) {
					continue
				}
				if why := s.follow(root); why != "" {
					left[root.Name] = why
				}
			}
		})
	}
	s.forget()
	out, copied := &writer{survey: s, Writer: bufio.NewWriterSize(w, chunkSize)}, slices.DeleteFunc(slices.Clone(p.Roots), stays)
	if out.blocks, err = merge(s.spans); err != nil {
		return nil, err
	}
	if part := out.partOfOther(copied); part != nil {
		if s.fixtureAt(part, 1) == nil {
			return nil, errors.New("a variable is a part of some other memory")
		}
		return Save(w, p.without(part), lacking, rewind)
	}
	if err := out.tables(copied); err != nil {
		return nil, err
	}
	eachState(out.contents)
	if out.missed && rewind == nil {
		return nil, errors.New("a goroutine changed the variables meanwhile")
	}
	return left, out.Flush()
}

// merge joins the spans that overlap into blocks, each of which is one allocation or a part
// of one. Spans overlap only if they are of one array, or if one is in an element of the
// other, so the largest unit describes the whole. A block of plain bytes has no unit.
func merge(spans []span) (blocks []span, err error) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(uintptr(a.start), uintptr(b.start)) })
	blocks = spans[:0]
	for _, next := range spans {
		if next.unit.slots == nil {
			next.unit = nil
		}
		if len(blocks) == 0 || blocks[len(blocks)-1].end() <= uintptr(next.start) {
			blocks = append(blocks, next)
			continue
		}
		last := &blocks[len(blocks)-1]
		last.size = max(last.end(), next.end()) - uintptr(last.start)
		if next.unit != nil && (last.unit == nil || next.unit.size > last.unit.size) {
			last.unit = next.unit
		}
	}
	for i, b := range blocks {
		if b.unit == nil || b.size%b.unit.size == 0 {
			continue
		}
		if !isZero(bytesAt(b.start, b.size)) { // The runtime has one zero value for all types.
			return nil, errors.New("some memory is in use as two types, one of them " + b.unit.typ.String())
		}
		blocks[i].unit = nil
	}
	return blocks, nil
}

// chunkSize is how many plain bytes are written together, unless all are zero.
const chunkSize = 64 << 10

func isZero(b []byte) bool { return len(b) == 0 || b[0] == 0 && bytes.Equal(b[1:], b[:len(b)-1]) }

// A writer writes what a survey has found. Flush gives its first error.
type writer struct {
	*survey
	*bufio.Writer
	blocks []span
	// missed says that it has met a reference that the survey did not, and written nil. With
	// two states that is normal, in memory that only the other leads to.
	missed bool
}

func (w *writer) number(n int) { _, _ = w.Write(binary.AppendVarint(w.AvailableBuffer(), int64(n))) }

func (w *writer) flag(set bool) bool {
	if set {
		w.number(1)
	} else {
		w.number(0)
	}
	return set
}

// id writes the number of a table's entry, and reports whether there is one.
func (w *writer) id(n int) bool {
	w.number(n)
	w.missed = w.missed || n == 0
	return n != 0
}

// partOfOther returns the address of a root that cannot be filled in place, or nil. Such a one is
// only a part of a block, as is what &slice[0] points to, and the block is no root.
func (w *writer) partOfOther(roots []Root) unsafe.Pointer {
	whole := map[span]bool{}
	for _, root := range roots {
		whole[root.span()] = true
	}
	for _, root := range roots {
		if own := root.span(); own.size > 0 {
			if b := w.blocks[w.blockAt(own.start)]; !whole[span{start: b.start, size: b.size}] {
				return own.start
			}
		}
	}
	return nil
}

func (r Root) span() span {
	return span{start: r.Pointer.UnsafePointer(), size: r.Pointer.Type().Elem().Size()}
}

// without returns the program with no root or fixture at an address, so that the memory there
// is copied as any other is.
func (p Program) without(address unsafe.Pointer) *Program {
	p.Roots = slices.DeleteFunc(slices.Clone(p.Roots), func(root Root) bool { return root.span().start == address })
	p.Fixtures = maps.Clone(p.Fixtures)
	maps.DeleteFunc(p.Fixtures, func(_ string, v reflect.Value) bool { return wordOf(v) == address })
	return &p
}

func (w *writer) tables(copied []Root) error {
	roots := map[span]int{}
	for _, root := range copied {
		if root.span().size > 0 {
			w.header.Roots = append(w.header.Roots, namedEntry{root.Name, w.typeIDs[root.Pointer.Type()]})
			roots[root.span()] = len(w.header.Roots)
		}
	}
	w.header.Epoch = epoch()
	if err := gob.NewEncoder(w).Encode(w.header); err != nil {
		return err
	}
	w.number(len(w.blocks))
	for _, b := range w.blocks {
		w.number(roots[span{start: b.start, size: b.size}])
		w.number(int(b.size))
		if w.flag(b.unit != nil) {
			w.number(w.typeIDs[b.unit.typ])
		} else {
			w.number(int(uintptr(b.start) % alignment))
		}
	}
	w.number(len(w.objects))
	for _, o := range w.objects {
		if w.number(int(o.kind)); o.code != nil {
			w.number(w.codeIDs[codeKey{o.code.Name, o.code.Type}])
			continue
		}
		w.number(w.typeIDs[o.typ])
		if v := valueOf(o.typ, o.word); o.kind == channelSlot {
			w.number(v.Cap())
		} else {
			w.number(v.Len())
		}
	}
	return nil
}

// alignment is the greatest that any type has.
const alignment = 8

func (w *writer) contents() {
	for _, b := range w.blocks {
		if b.unit != nil {
			w.values(b.start, b.unit, int(b.size/b.unit.size))
			continue
		}
		for chunk := range slices.Chunk(bytesAt(b.start, b.size), chunkSize) {
			if w.flag(!isZero(chunk)) {
				_, _ = w.Write(chunk)
			}
		}
	}
	for _, o := range w.objects {
		if o.code == nil {
			w.number(valueOf(o.typ, o.word).Len())
		}
		w.eachValue(o, func(p unsafe.Pointer, of *plan) { w.values(p, of, 1) })
		if o.kind == channelSlot {
			c, _ := snapshot.Peek(valueOf(o.typ, o.word))
			w.flag(c.Closed)
		}
	}
}

func (w *writer) values(p unsafe.Pointer, of *plan, n int) {
	for i := range uintptr(n) {
		value, done := bytesAt(unsafe.Add(p, i*of.size), of.size), uintptr(0)
		for j := range of.slots {
			slot := &of.slots[j]
			_, _ = w.Write(value[done:slot.offset])
			if done = slot.offset + slot.size; slot.size > 0 {
				w.slot(unsafe.Pointer(&value[slot.offset]), slot)
			}
		}
		_, _ = w.Write(value[done:])
	}
}

func (w *writer) slot(p unsafe.Pointer, slot *slot) {
	switch slot.kind {
	case cacheSlot, outsideSlot:
	case clockSlot:
		_, _ = w.Write(bytesAt(p, slot.size))
	case arraySlot:
		w.values(p, w.of(slot.typ.Elem()), slot.typ.Len())
	case syncMapSlot:
		entries := entriesOf((*sync.Map)(p))
		w.number(len(entries))
		w.values(unsafe.Pointer(unsafe.SliceData(entries)), w.of(reflect.TypeFor[any]()), len(entries))
	case pointerSlot:
		w.reference(*pointerAt(p), slot.typ.Elem().Size(), true)
	case sliceSlot:
		if s := (*sliceWords)(p); w.reference(s.data, slot.typ.Elem().Size()*uintptr(s.capacity), true) {
			w.number(s.length)
			w.number(s.capacity)
		}
	case stringSlot:
		if s := (*stringWords)(p); w.reference(s.data, uintptr(s.length), false) {
			w.number(s.length)
		}
	default:
		if w.flag(*pointerAt(p) != nil) {
			w.filledSlot(p, slot)
		}
	}
}

func (w *writer) filledSlot(p unsafe.Pointer, slot *slot) {
	switch word := *pointerAt(p); slot.kind {
	case typeSlot:
		t, _ := reflect.TypeAssert[reflect.Type](valueOf(slot.typ, word))
		w.id(w.typeIDs[t])
	case interfaceSlot:
		switch held := w.of(reflect.NewAt(slot.typ, p).Elem().Elem().Type()); {
		case !w.id(w.boxIDs[[2]reflect.Type{slot.typ, held.typ}]):
		case held.direct:
			w.values(unsafe.Add(p, wordSize), held, 1)
		default:
			w.reference((*interfaceWords)(p).data, held.size, false)
		}
	default:
		if f := w.fixtureAt(word, 1); f != nil {
			w.id(-f.id)
		} else {
			w.id(w.objectIDs[objectKey{word, slot.kind}])
		}
	}
}

// A reference starts with one of these, or with a block's number after them, or with that of
// a fixture made negative. An offset follows those two.
const (
	nilReference = iota
	emptyReference
	firstBlock
)

// reference writes where some memory is, and reports whether that is not nil.
func (w *writer) reference(p unsafe.Pointer, size uintptr, mayBeFixture bool) bool {
	switch {
	case p == nil:
		w.number(nilReference)
		return false
	case size == 0:
		w.number(emptyReference)
		return true
	}
	if f := w.fixtureAt(p, size); f != nil && mayBeFixture {
		if w.id(-f.id) {
			w.number(int(uintptr(p) - uintptr(f.start)))
		}
		return f.id != 0
	}
	i := w.blockAt(p)
	if i < 0 || uintptr(p)+size > w.blocks[i].end() {
		return w.id(nilReference)
	}
	w.number(firstBlock + i)
	w.number(int(uintptr(p) - uintptr(w.blocks[i].start)))
	return true
}

// blockAt returns the index of the last block that starts at p or before it, or -1.
func (w *writer) blockAt(p unsafe.Pointer) int {
	i, exact := slices.BinarySearchFunc(w.blocks, uintptr(p), func(b span, p uintptr) int { return cmp.Compare(uintptr(b.start), p) })
	if !exact {
		i--
	}
	return i
}
