package carry

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// Load fills the program's roots from what [Save] wrote, unless it lacks something. If two
// states were saved, it calls rewound while the memory is in the earlier one.
func Load(r io.Reader, p *Program, rewound func()) (_ Lacking, err error) {
	l := &loader{Program: p, plans: newPlans(p.Closures), named: withParts(p.Types), in: bufio.NewReaderSize(r, chunkSize)}
	var h header
	if err := gob.NewDecoder(l.in).Decode(&h); err != nil {
		return nil, err
	}
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("cannot read the variables: %v", v)
		}
	}()
	if lacking := l.resolve(&h); len(lacking) > 0 {
		return lacking, nil
	}
	l.clockShift = h.Epoch - epoch()
	l.allocate()
	for state := range h.States {
		if state > 0 {
			rewound()
		}
		l.fill()
	}
	return nil, nil
}

// A loader reads what a writer wrote. It panics if it cannot.
type loader struct {
	*Program
	plans
	in         *bufio.Reader
	named      map[string]reflect.Type
	clockShift int64

	// The header's tables, as this program has them.
	types           []reflect.Type
	roots, fixtures []unsafe.Pointer
	codes           []*Code
	boxes           []box

	blocks  []span
	objects []object
	// later are the steps that hash keys, and so must wait until all blocks are filled.
	later []func()
}

// A box is how an interface holds values of one type.
type box struct {
	table unsafe.Pointer
	held  *plan
}

func (l *loader) resolve(h *header) Lacking {
	lacking := Lacking{}
	l.types, l.roots, l.fixtures, l.codes, l.boxes = []reflect.Type{nil}, []unsafe.Pointer{nil}, []unsafe.Pointer{nil}, []*Code{nil}, []box{{}}
	reasons := []string{""}
	for _, e := range h.Types {
		t, why := l.findType(e), ""
		if t == nil || layoutOf(reflect.StructField{Type: t}) != e.Layout {
			t, why = nil, e.changed()
			if i := slices.IndexFunc(e.Parts, func(id int) bool { return l.types[id] == nil }); i >= 0 {
				why = reasons[e.Parts[i]]
			}
			lacking[e.key()] = why
		}
		l.types, reasons = append(l.types, t), append(reasons, why)
	}
	find := func(v reflect.Value, e namedEntry) unsafe.Pointer {
		if !v.IsValid() || layoutOf(reflect.StructField{Type: v.Type()}) != h.Types[e.Type-1].Layout {
			return nil
		}
		return wordOf(v)
	}
	roots := map[string]reflect.Value{}
	for _, root := range l.Roots {
		roots[root.Name] = root.Pointer
	}
	for _, e := range h.Roots {
		p := find(roots[e.Name], e)
		if l.roots = append(l.roots, p); p == nil && l.types[e.Type] != nil {
			lacking["root "+e.Name] = "its type has changed"
		}
	}
	for _, e := range h.Fixtures {
		p := find(l.Fixtures[e.Name], e)
		if l.fixtures = append(l.fixtures, p); p == nil {
			lacking["fixture "+e.Name] = "it refers to a function, a type or a variable that has changed"
		}
	}
	for _, e := range h.Codes {
		code := l.findCode(e)
		if l.codes = append(l.codes, code); code == nil || layoutOf(code.Captures...) != e.Layout {
			lacking["code "+e.Name] = "it holds a function that has changed"
		}
	}
	for _, pair := range h.Boxes {
		switch iface, held := l.types[pair[0]], l.types[pair[1]]; {
		case iface == nil || held == nil:
		case !held.Implements(iface):
			lacking[h.boxKey(pair)] = held.String() + " no longer implements " + iface.String()
		default:
			variable := reflect.New(iface)
			variable.Elem().Set(reflect.Zero(held))
			l.boxes = append(l.boxes, box{*pointerAt(variable.UnsafePointer()), l.of(held)})
		}
	}
	return lacking
}

func (l *loader) findCode(e codeEntry) *Code {
	switch {
	case e.Type == 0:
		return findNativeCode(e.Name)
	case l.Closures == nil || l.types[e.Type] == nil:
		return nil
	}
	return l.Closures.Find(e.Name, l.types[e.Type])
}

func (l *loader) number() int {
	n, err := binary.ReadVarint(l.in)
	if err != nil {
		panic(err)
	}
	return int(n)
}

func (l *loader) flag() bool { return l.number() != 0 }

func (l *loader) bytes(into []byte) {
	if _, err := io.ReadFull(l.in, into); err != nil {
		panic(err)
	}
}

// allocate makes every block and object, so that any can be referred to.
func (l *loader) allocate() {
	l.blocks = make([]span, l.number())
	for i := range l.blocks {
		b := span{start: l.roots[l.number()], size: uintptr(l.number())}
		switch typed, n := l.flag(), l.number(); {
		case typed:
			b.unit = l.of(l.types[n])
			if count := int(b.size / b.unit.size); b.start == nil && count == 1 {
				b.start = reflect.New(b.unit.typ).UnsafePointer()
			} else if b.start == nil {
				b.start = reflect.MakeSlice(reflect.SliceOf(b.unit.typ), count, count).UnsafePointer()
			}
		case b.start == nil: // It starts n bytes after a word does.
			words := make([]uint64, (uintptr(n)+b.size+alignment-1)/alignment)
			b.start = unsafe.Add(unsafe.Pointer(&words[0]), n)
		}
		l.blocks[i] = b
	}
	l.objects = make([]object, l.number())
	for i := range l.objects {
		o := &l.objects[i]
		switch o.kind = slotKind(l.number()); o.kind {
		case mapSlot:
			o.typ = l.types[l.number()]
			o.word = reflect.MakeMapWithSize(o.typ, l.number()).UnsafePointer()
		case channelSlot:
			o.typ = l.types[l.number()]
			o.word = reflect.MakeChan(o.typ, l.number()).UnsafePointer()
		default:
			o.code = l.codes[l.number()]
			o.word, o.captured = o.code.New(o.kind == handleSlot)
		}
	}
}

// fill reads one state.
func (l *loader) fill() {
	for _, b := range l.blocks {
		if b.unit != nil {
			l.values(b.start, b.unit, int(b.size/b.unit.size))
			continue
		}
		for chunk := range slices.Chunk(bytesAt(b.start, b.size), chunkSize) {
			if l.flag() {
				l.bytes(chunk)
			} else if !isZero(chunk) { // Pages that are never written to take no memory.
				clear(chunk)
			}
		}
	}
	for _, o := range l.objects {
		switch o.kind {
		case mapSlot:
			l.fillMap(valueOf(o.typ, o.word))
		case channelSlot:
			l.fillChannel(valueOf(o.typ, o.word))
		default:
			for _, c := range o.code.Captures {
				l.values(unsafe.Add(o.captured, c.Offset), l.of(c.Type), 1)
			}
		}
	}
	for _, step := range l.later {
		step()
	}
	l.later = nil
}

func (l *loader) fillMap(m reflect.Value) {
	m.Clear()
	key, elem := reflect.New(m.Type().Key()), reflect.New(m.Type().Elem())
	keyPlan, elemPlan := l.of(m.Type().Key()), l.of(m.Type().Elem())
	for range l.number() {
		waiting := len(l.later)
		l.values(key.UnsafePointer(), keyPlan, 1)
		l.values(elem.UnsafePointer(), elemPlan, 1)
		for _, step := range l.later[waiting:] { // The element is about to be copied.
			step()
		}
		l.later = l.later[:waiting]
		m.SetMapIndex(key.Elem(), elem.Elem())
	}
}

func (l *loader) fillChannel(c reflect.Value) {
	state, _ := snapshot.Peek(c)
	elem, n := reflect.New(c.Type().Elem()), l.number()
	// If it was closed in the earlier state, it can only have been received from since.
	for c.Len() > n || c.Len() > 0 && !state.Closed {
		c.Recv()
	}
	for range n {
		if l.values(elem.UnsafePointer(), l.of(c.Type().Elem()), 1); !state.Closed {
			c.Send(elem.Elem())
		}
	}
	if l.flag() && !state.Closed {
		c.Close()
	}
}

func (l *loader) values(p unsafe.Pointer, of *plan, n int) {
	for i := range uintptr(n) {
		value, done := bytesAt(unsafe.Add(p, i*of.size), of.size), uintptr(0)
		for j := range of.slots {
			slot := &of.slots[j]
			l.bytes(value[done:slot.offset])
			if done = slot.offset + slot.size; slot.size > 0 {
				l.slot(unsafe.Pointer(&value[slot.offset]), slot)
			}
		}
		l.bytes(value[done:])
	}
}

func (l *loader) slot(p unsafe.Pointer, slot *slot) {
	switch slot.kind {
	case cacheSlot, outsideSlot:
	case clockSlot:
		l.bytes(bytesAt(p, slot.size))
		if c := (*clock)(p); c.wall>>63 != 0 {
			c.monotonic += l.clockShift
		}
	case arraySlot:
		l.values(p, l.of(slot.typ.Elem()), slot.typ.Len())
	case syncMapSlot:
		entries := make([]any, l.number())
		l.values(unsafe.Pointer(unsafe.SliceData(entries)), l.of(reflect.TypeFor[any]()), len(entries))
		l.later = append(l.later, func() {
			reflect.NewAt(slot.typ, p).Elem().SetZero()
			for entry := range slices.Chunk(entries, 2) {
				(*sync.Map)(p).Store(entry[0], entry[1])
			}
		})
	case pointerSlot:
		*pointerAt(p) = l.reference()
	case sliceSlot:
		s := sliceWords{data: l.reference()}
		if s.data != nil {
			s.length, s.capacity = l.number(), l.number()
		}
		*(*sliceWords)(p) = s
	case stringSlot:
		s := stringWords{data: l.reference()}
		if s.data != nil {
			s.length = l.number()
		}
		*(*stringWords)(p) = s
	case interfaceSlot:
		l.fillInterface((*interfaceWords)(p))
	default:
		switch id := l.optionalID(); {
		case id == 0:
			*pointerAt(p) = nil
		case id < 0:
			*pointerAt(p) = l.fixtures[-id]
		case slot.kind == typeSlot:
			*pointerAt(p) = reflect.ValueOf(l.types[id]).UnsafePointer()
		default:
			*pointerAt(p) = l.objects[id-1].word
		}
	}
}

func (l *loader) optionalID() int {
	if !l.flag() {
		return 0
	}
	return l.number()
}

func (l *loader) fillInterface(words *interfaceWords) {
	b := l.boxes[l.optionalID()]
	switch *words = (interfaceWords{table: b.table}); {
	case b.held == nil:
	case b.held.direct:
		l.values(unsafe.Pointer(&words.data), b.held, 1)
	default:
		if words.data = l.reference(); words.data == nil {
			words.table = nil
		}
	}
}

func (l *loader) reference() unsafe.Pointer {
	switch n := l.number(); {
	case n == nilReference:
		return nil
	case n == emptyReference:
		return reflect.New(reflect.TypeFor[struct{}]()).UnsafePointer()
	case n < 0:
		return unsafe.Add(l.fixtures[-n], l.number())
	default:
		return unsafe.Add(l.blocks[n-firstBlock].start, l.number())
	}
}
