package probe

// This file copies a variable. Successive copies share the parts that have not changed, so a
// long run takes little memory, and copies compare quickly.

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A node is a copy of a value, or of what it points to. It never changes.
type node struct {
	kind   kind
	typ    *dyn.Type
	rep    reflect.Type
	length int // of a list or a map

	// chunks holds, in pieces of one size, the memory of a flat value or of a slice's flat elements.
	chunks []string
	live   unsafe.Pointer // to that memory
	inText bool           // it is a byte of a list that reads as text

	parts []*node     // the elements, the fields, or the values of a map
	keys  []*node     // of a map, in order
	index map[any]int // of each key
	text  string
	frame *sim.Frame

	// span covers the memory of all the flat values in it. opaque says that it also depends on other memory.
	span   span
	opaque bool
	bytes  int // that it holds, roughly
}

type kind uint8

const (
	flatKind kind = iota // has no pointers
	listKind
	structKind
	mapKind
	stringKind
	frameKind // a board
	textKind  // anything else, in a few words
)

// A value past these limits is copied only as text.
const (
	mostDepth    = 5
	mostPointers = 2 // in a row
	mostBytes    = 64 << 20
	mostElements = 10_000 // that are not flat
	mostEntries  = 2_000
	textWidth    = 60
)

var flatTypes sync.Map // of reflect.Type to bool

// IsFlat reports whether a type holds no pointer of any kind.
func IsFlat(t reflect.Type) bool {
	if k := t.Kind(); k != reflect.Array && k != reflect.Struct {
		return k <= reflect.Complex128
	}
	if flat, known := flatTypes.Load(t); known {
		return flat == true
	}
	flat := t.Kind() == reflect.Struct || IsFlat(t.Elem())
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		flat = flat && IsFlat(t.Field(i).Type)
	}
	flatTypes.Store(t, flat)
	return flat
}

// A copier copies values. It keeps the old copy of a map that it must not read.
type copier struct {
	readsMaps, readsOuterMap bool
	pointers                 int // that it has followed
}

// copy returns a copy of v, which is old or shares parts with it where it can. old may be nil.
func (c copier) copy(v dyn.View, old *node, depth int) *node {
	x := v.Value
	if !x.IsValid() {
		return c.asText(v)
	}
	if n := boardNode(v); n != nil {
		return n
	}
	switch k := x.Kind(); {
	case k == reflect.Slice && IsFlat(x.Type().Elem()):
		return c.copyMemory(v, x.UnsafePointer(), x.Len()*int(x.Type().Elem().Size()), old)
	case IsFlat(x.Type()) && x.CanAddr():
		return c.copyMemory(v, x.Addr().UnsafePointer(), int(x.Type().Size()), old)
	case !x.CanInterface() || depth > mostDepth:
	case IsFlat(x.Type()):
		n := *c.copyMemory(v, dyn.Variable(x).Addr().UnsafePointer(), int(x.Type().Size()), old)
		n.live, n.span = nil, span{}
		return &n
	case k == reflect.String:
		return &node{kind: stringKind, rep: x.Type(), text: x.String()}
	case k == reflect.Interface && !x.IsNil():
		return c.copy(v.Elem(), old, depth)
	case k == reflect.Pointer && !x.IsNil() && c.pointers < mostPointers:
		c.pointers++
		return c.copy(v.Elem(), old, depth)
	case (k == reflect.Slice || k == reflect.Array) && x.Len() <= mostElements:
		return c.copyParts(&node{kind: listKind, typ: v.Type, rep: x.Type(), length: x.Len()}, x.Len(), v.Index, old, depth)
	case k == reflect.Map:
		return c.copyMap(v, old, depth)
	case k == reflect.Struct && x.Type().Field(0).IsExported():
		return c.copyParts(&node{kind: structKind, typ: v.Type, rep: x.Type()}, x.NumField(), v.Field, old, depth)
	case k == reflect.Struct:
		if elements, length, ok := dynfmt.Linked(v, mostElements); ok && length == len(elements) {
			n := &node{kind: listKind, rep: reflect.TypeFor[[]any](), length: length, opaque: true}
			return c.copyParts(n, length, func(i int) dyn.View { return dyn.ViewOf(elements[i]) }, old, depth)
		}
	}
	return c.asText(v)
}

func (c copier) asText(v dyn.View) *node {
	brief := dynfmt.Brief{Width: textWidth, MayRead: func(reflect.Value) bool { return c.readsMaps }}
	return &node{kind: textKind, text: brief.Sprint(v), opaque: true}
}

// boardNode returns the copy of a library's value that draws itself, or nil.
func boardNode(v dyn.View) (n *node) {
	t := v.Value.Type()
	if v.Type != nil || t.Kind() != reflect.Struct || t.NumMethod() == 0 || !v.Value.CanInterface() || !t.Implements(reflect.TypeFor[sim.Framer]()) {
		return nil
	}
	defer func() { _ = recover() }() // A zero board has no frame.
	framer, _ := reflect.TypeAssert[sim.Framer](v.Value)
	return &node{kind: frameKind, rep: t, frame: new(framer.Frame())}
}

// chunkSize balances the cost of copying one chunk against that of listing them all.
func chunkSize(size int) int { return max(512, 4*int(math.Sqrt(float64(size)))) }

func (c copier) copyMemory(v dyn.View, at unsafe.Pointer, size int, old *node) *node {
	if size > mostBytes {
		return c.asText(v)
	}
	length, rep := 0, v.Value.Type()
	if k := rep.Kind(); k == reflect.Slice || k == reflect.Array {
		length = v.Value.Len()
	}
	comparable := old != nil && old.kind == flatKind && old.rep == rep && old.typ == v.Type && old.length == length
	if comparable && old.live == at {
		return old.patched(everything)
	}
	n := &node{kind: flatKind, typ: v.Type, rep: rep, length: length, live: at, span: span{uintptr(at), uintptr(at) + uintptr(size)}, bytes: size}
	for start, step := 0, chunkSize(size); start < size; start += step {
		if piece := n.livePiece(start, step); comparable && piece == old.chunks[start/step] {
			n.chunks = append(n.chunks, old.chunks[start/step])
		} else {
			n.chunks = append(n.chunks, strings.Clone(piece))
		}
	}
	return n
}

// livePiece returns some of the memory that a flat node was copied from, as it is now.
func (n *node) livePiece(start, size int) string {
	return unsafe.String((*byte)(unsafe.Add(n.live, start)), min(size, n.bytes-start))
}

// copyParts fills in a list or a struct. It returns old if no part has changed or moved.
func (c copier) copyParts(n *node, count int, part func(i int) dyn.View, old *node, depth int) *node {
	var oldParts []*node
	if old != nil && old.kind == n.kind && old.rep == n.rep && old.typ == n.typ {
		oldParts = old.parts
	}
	n.parts = make([]*node, 0, count)
	for i := range count {
		var before *node
		if i < len(oldParts) {
			before = oldParts[i]
		}
		n.add(c.copy(part(i), before, depth+1))
	}
	if oldParts != nil && slices.Equal(n.parts, oldParts) {
		return old
	}
	return n
}

// add gives a new node its next part.
func (n *node) add(p *node) {
	const nodeSize = 200
	n.parts, n.span, n.opaque, n.bytes = append(n.parts, p), n.span.union(p.span), n.opaque || p.opaque, n.bytes+p.bytes+nodeSize
}

func (c copier) copyMap(v dyn.View, old *node, depth int) *node {
	isOld := old != nil && old.kind == mapKind && old.rep == v.Value.Type()
	switch readable := c.readsMaps || c.readsOuterMap && depth == 0; {
	case !readable && isOld:
		return old
	case !readable:
		return &node{kind: textKind, text: "map[…]", opaque: true}
	case v.Value.Len() > mostEntries:
		return c.asText(v)
	case isOld && c.holdsSame(v, old, depth):
		return old
	}
	n := &node{kind: mapKind, typ: v.Type, rep: v.Value.Type(), length: v.Value.Len(), index: make(map[any]int, v.Value.Len())}
	for key, element := range dynfmt.SortedEntries(v) {
		id := key.Value.Interface()
		var keyCopy, elementCopy *node
		if isOld {
			if i, had := old.index[id]; had {
				keyCopy, elementCopy = old.keys[i], old.parts[i]
			}
		}
		if keyCopy == nil || keyCopy.kind != flatKind && keyCopy.kind != stringKind {
			keyCopy = c.copy(key, nil, depth+1)
		}
		if elementCopy == nil || !c.isCopyOf(elementCopy, dyn.Variable(element.Value), v, depth) {
			elementCopy = c.copy(element, nil, depth+1)
		}
		n.index[id], n.keys = len(n.keys), append(n.keys, keyCopy)
		n.add(elementCopy)
	}
	n.opaque, n.span = n.opaque || n.span != span{}, span{}
	return n
}

// holdsSame reports whether a map equals its copy, without sorting it.
func (c copier) holdsSame(v dyn.View, old *node, depth int) bool {
	if v.Value.Len() != old.length {
		return false
	}
	key, element := reflect.New(old.rep.Key()).Elem(), reflect.New(old.rep.Elem()).Elem()
	for entries := v.Value.MapRange(); entries.Next(); {
		key.SetIterKey(entries)
		element.SetIterValue(entries)
		if i, ok := old.index[key.Interface()]; !ok || !c.isCopyOf(old.parts[i], element, v, depth) {
			return false
		}
	}
	return true
}

// isCopyOf reports whether a node equals an element of a map, which is given in a variable.
func (c copier) isCopyOf(n *node, element reflect.Value, m dyn.View, depth int) bool {
	if len(n.chunks) == 1 && IsFlat(element.Type()) {
		return n.chunks[0] == unsafe.String((*byte)(element.Addr().UnsafePointer()), element.Type().Size())
	}
	return equal(n, c.copy(m.Element(element), nil, depth+1))
}

// patched returns the node as it is after a write to some flat memory.
func (n *node) patched(written span) *node {
	if !n.span.overlaps(written) {
		return n
	}
	patched := n
	own := func() {
		if patched == n {
			patched = new(*n)
			patched.chunks, patched.parts = slices.Clone(n.chunks), slices.Clone(n.parts)
		}
	}
	if n.kind == flatKind {
		step := chunkSize(n.bytes)
		from, to := int(max(written.low, n.span.low)-n.span.low), int(min(written.high, n.span.high)-n.span.low)
		for i := from / step; i*step < to; i++ {
			if piece := n.livePiece(i*step, step); piece != n.chunks[i] {
				own()
				patched.chunks[i] = strings.Clone(piece)
			}
		}
	}
	for i, part := range n.parts {
		if p := part.patched(written); p != part {
			own()
			patched.parts[i] = p
		}
	}
	return patched
}

// equal reports whether two copies, which may be nil, have the same content.
func equal(a, b *node) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	return a.kind == b.kind && a.rep == b.rep && a.length == b.length && a.text == b.text && slices.Equal(a.chunks, b.chunks) &&
		slices.EqualFunc(a.parts, b.parts, equal) && slices.EqualFunc(a.keys, b.keys, equal) && (a.frame == nil || reflect.DeepEqual(a.frame, b.frame))
}
