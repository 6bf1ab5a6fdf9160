package carry

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// A survey finds all that some roots lead to.
type survey struct {
	*Program
	plans
	lacking   Lacking
	typeNames map[reflect.Type][]string
	fixtures  []*fixture // by address
	// staticRoots are the roots in the program's own image, such as the variables of compiled cells.
	staticRoots []span
	owned       []owned
	shared      map[string]bool // the roots whose owned memory it has met

	header  header
	typeIDs map[reflect.Type]int
	codeIDs map[codeKey]int
	boxIDs  map[[2]reflect.Type]int
	spans   []span
	// objects are the maps, channels and closures.
	objects   []*object
	objectIDs map[objectKey]int

	root Root // being followed
	// scanned holds, for the end of each span, from where on it has been looked through.
	// The rows of one array, whose capacities all end together, must not each go through the rest.
	scanned map[spanEnd]uintptr
	visited map[*object]bool
	pending []span
	opened  []*object
}

// A span is memory that holds values of one plan.
type span struct {
	start unsafe.Pointer
	size  uintptr
	unit  *plan
}

func (s span) end() uintptr { return uintptr(s.start) + s.size }

type spanEnd struct {
	end  uintptr
	unit *plan
}

type fixture struct {
	span
	name string
	typ  reflect.Type
	id   int // 0 until it is in the header
}

type codeKey struct {
	name string
	typ  reflect.Type
}

type objectKey struct {
	word unsafe.Pointer
	kind slotKind
}

// An object is a map, a channel or a closure.
type object struct {
	objectKey
	typ      reflect.Type // of a map or a channel
	code     *Code
	captured unsafe.Pointer
}

func newSurvey(p *Program, lacking Lacking) *survey {
	s := &survey{
		Program: p, plans: newPlans(p.Closures), lacking: lacking, typeNames: map[reflect.Type][]string{},
		typeIDs: map[reflect.Type]int{}, codeIDs: map[codeKey]int{}, boxIDs: map[[2]reflect.Type]int{}, objectIDs: map[objectKey]int{},
	}
	for _, root := range p.Roots {
		if start := root.Pointer.UnsafePointer(); isStatic(start) && !root.IfShared {
			s.staticRoots = append(s.staticRoots, span{start: start, size: root.Pointer.Type().Elem().Size()})
		}
	}
	for name, t := range withParts(p.Types) {
		s.typeNames[t] = append(s.typeNames[t], name)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Fixtures)) {
		v := p.Fixtures[name]
		f := &fixture{span: span{start: wordOf(v), size: 1}, name: name, typ: v.Type()}
		if v.Kind() == reflect.Pointer {
			f.size = v.Type().Elem().Size()
		}
		if f.start != nil && f.size > 0 {
			s.fixtures = append(s.fixtures, f)
		}
	}
	slices.SortStableFunc(s.fixtures, func(a, b *fixture) int { return cmp.Compare(uintptr(a.start), uintptr(b.start)) })
	s.fixtures = slices.CompactFunc(s.fixtures, func(a, b *fixture) bool { return a.start == b.start })
	return s
}

// forget has everything looked through again, should it be found.
func (s *survey) forget() {
	s.scanned, s.visited, s.pending, s.opened = map[spanEnd]uintptr{}, map[*object]bool{}, nil, nil
}

// follow finds all that a root leads to, or else says why it must be left behind. What the
// survey has found is then of no use.
func (s *survey) follow(root Root) (whyNot string) {
	defer func() {
		switch v := recover().(type) {
		case nil:
			return
		case refusal:
			whyNot = string(v)
		default:
			whyNot = fmt.Sprintf("its memory could not be read (%v)", v)
		}
		s.spans = nil
		s.forget()
	}()
	if s.root = root; root.Signals != "" {
		s.forget()
	}
	s.need("root " + root.Name)
	s.typeID(root.Pointer.Type())
	s.found(root.Pointer.UnsafePointer(), s.of(root.Pointer.Type().Elem()), 1)
	for len(s.pending)+len(s.opened) > 0 {
		if n := len(s.pending); n > 0 {
			next := s.pending[n-1]
			s.pending = s.pending[:n-1]
			s.scan(next.start, next.unit, int(next.size/next.unit.size))
		} else {
			next := s.opened[len(s.opened)-1]
			s.opened = s.opened[:len(s.opened)-1]
			s.eachValue(next, func(p unsafe.Pointer, of *plan) { s.scan(p, of, 1) })
		}
	}
	return ""
}

// need refuses the root if the second program lacks something.
func (s *survey) need(key string) {
	if why, lacks := s.lacking[key]; lacks {
		panic(refusal(why))
	}
}

// found notes n values that start at p.
func (s *survey) found(p unsafe.Pointer, of *plan, n int) {
	found := span{p, of.size * uintptr(n), of.unit}
	if s.checkSignals(of.unit); found.size == 0 {
		return
	}
	if found.unit.slots != nil {
		key := spanEnd{found.end(), found.unit}
		from := cmp.Or(s.scanned[key], key.end)
		if from <= uintptr(p) {
			return
		}
		s.typeID(found.unit.typ)
		s.scanned[key], s.pending = uintptr(p), append(s.pending, span{p, from - uintptr(p), found.unit})
	}
	s.spans = append(s.spans, found)
}

func (s *survey) checkSignals(p *plan) {
	if p.signals && s.root.Signals != "" {
		panic(refusal(s.root.Signals))
	}
}

// scan looks through n values that start at p.
func (s *survey) scan(p unsafe.Pointer, of *plan, n int) {
	s.checkSignals(of)
	for i := 0; i < n && of.slots != nil; i++ {
		for j := range of.slots {
			s.scanSlot(unsafe.Add(p, uintptr(i)*of.size+of.slots[j].offset), &of.slots[j])
		}
	}
}

func (s *survey) scanSlot(p unsafe.Pointer, slot *slot) {
	switch slot.kind {
	case clockSlot, cacheSlot:
		return
	case outsideSlot:
		if !isZero(bytesAt(p, slot.size)) {
			panic(refusal("it holds " + slot.what))
		}
		return
	case arraySlot:
		s.scan(p, s.of(slot.typ.Elem()), slot.typ.Len())
		return
	case syncMapSlot:
		for _, x := range entriesOf((*sync.Map)(p)) {
			s.scan(unsafe.Pointer(&x), s.of(reflect.TypeFor[any]()), 1)
		}
		return
	}
	word := *pointerAt(p)
	if word == nil {
		return
	}
	switch slot.kind {
	case pointerSlot:
		if elem := s.of(slot.typ.Elem()); !s.isFixture(word, elem.size) {
			s.checkOwner(word, elem.typ)
			s.noteOwners(word, elem.size)
			s.found(word, elem, 1)
		}
	case sliceSlot:
		if elem, n := s.of(slot.typ.Elem()), (*sliceWords)(p).capacity; !s.isFixture(word, elem.size*uintptr(n)) {
			s.noteOwners(word, elem.size*uintptr(n))
			s.found(word, elem, n)
		}
	case stringSlot:
		s.found(word, s.of(reflect.TypeFor[byte]()), (*stringWords)(p).length)
	case typeSlot:
		t, _ := reflect.TypeAssert[reflect.Type](valueOf(slot.typ, word))
		s.typeID(t)
	case interfaceSlot:
		held := s.of(reflect.NewAt(slot.typ, p).Elem().Elem().Type())
		if s.addBox(slot.typ, held.typ); held.direct {
			s.scan(unsafe.Add(p, wordSize), held, 1)
		} else {
			s.found((*interfaceWords)(p).data, held, 1)
		}
	default:
		if !s.isFixture(word, 1) {
			if slot.kind == mapSlot || slot.kind == channelSlot {
				s.noteOwners(word, 1)
			}
			s.foundObject(objectKey{word, slot.kind}, slot.typ)
		}
	}
}

// entriesOf returns keys and values by turns.
func entriesOf(m *sync.Map) (entries []any) {
	for key, value := range m.Range {
		entries = append(entries, key, value)
	}
	return entries
}

// fixtureAt returns the fixture that has the memory in it, or nil.
func (s *survey) fixtureAt(p unsafe.Pointer, size uintptr) *fixture {
	i, exact := slices.BinarySearchFunc(s.fixtures, uintptr(p), func(f *fixture, p uintptr) int { return cmp.Compare(uintptr(f.start), p) })
	if !exact {
		i--
	}
	if i < 0 || size == 0 || uintptr(p)+size > s.fixtures[i].end() {
		return nil
	}
	return s.fixtures[i]
}

// isFixture reports whether the memory is a fixture's, and adds that to the header.
func (s *survey) isFixture(p unsafe.Pointer, size uintptr) bool {
	f := s.fixtureAt(p, size)
	if f != nil && f.id == 0 {
		s.need("fixture " + f.name)
		s.header.Fixtures = append(s.header.Fixtures, namedEntry{f.name, s.typeID(f.typ)})
		f.id = len(s.header.Fixtures)
	}
	return f != nil
}

// checkOwner refuses a pointer to what may be a variable of a foreign package, such as an
// error that it compares others with. A copy would not be the same to it.
func (s *survey) checkOwner(p unsafe.Pointer, t reflect.Type) {
	if len(s.Edited) == 0 || t.Size() == 0 || !isStatic(p) {
		return
	}
	for _, root := range s.staticRoots {
		if uintptr(p)-uintptr(root.start) < root.size {
			return
		}
	}
	if _, foreign := s.Edited[t.PkgPath()]; foreign || t.PkgPath() == "" || t.PkgPath() == "errors" {
		panic(refusal("it points to a package's own variable"))
	}
}

func (s *survey) addBox(iface, held reflect.Type) {
	if key := [2]reflect.Type{iface, held}; s.boxIDs[key] == 0 {
		box := [2]int{s.typeID(iface), s.typeID(held)}
		s.need(s.header.boxKey(box))
		s.header.Boxes = append(s.header.Boxes, box)
		s.boxIDs[key] = len(s.header.Boxes)
	}
}

func (h *header) boxKey(box [2]int) string {
	return "box " + h.Types[box[0]-1].Layout + h.Types[box[1]-1].Layout
}

func (s *survey) foundObject(key objectKey, t reflect.Type) {
	if s.objectIDs[key] == 0 {
		s.objects = append(s.objects, s.newObject(key, t))
		s.objectIDs[key] = len(s.objects)
	}
	if o := s.objects[s.objectIDs[key]-1]; !s.visited[o] {
		s.visited[o], s.opened = true, append(s.opened, o)
	}
}

func (s *survey) newObject(key objectKey, t reflect.Type) *object {
	o := &object{objectKey: key, typ: t}
	switch key.kind {
	case mapSlot:
		s.typeID(t)
	case channelSlot:
		o.typ = reflect.ChanOf(reflect.BothDir, t.Elem())
		s.typeID(o.typ)
		switch c, ok := snapshot.Peek(valueOf(t, key.word)); {
		case !ok:
			panic(refusal("this Go release keeps channels in a new way"))
		case c.Timed:
			panic(refusal("it holds a timer"))
		case c.Awaited:
			panic(refusal("it holds a channel on which a goroutine was waiting"))
		}
	default:
		if s.Closures != nil {
			o.code, o.captured = s.Closures.Open(key.word, key.kind == handleSlot)
		}
		if o.code == nil {
			o.code, o.captured = s.openNative(key.word), key.word
		}
		s.addCode(o.code)
	}
	return o
}

func (s *survey) openNative(closure unsafe.Pointer) *Code {
	code, name := nativeCodeOf(closure), nameAt(*(*uintptr)(closure))
	if name = name[strings.LastIndex(name, "/")+1:]; code == nil {
		panic(refusal("it holds a function that cannot be copied, " + name))
	}
	// An edit may give a name to another literal, or another signature to a function.
	edited, known := s.Edited[declarationOf(code.Name)]
	if edited || !known && s.Edited[packageOf(code.Name)] {
		panic(refusal("it holds the old code of " + name))
	}
	return code
}

func (s *survey) addCode(code *Code) {
	key := codeKey{code.Name, code.Type}
	if s.codeIDs[key] != 0 {
		return
	}
	s.need("code " + code.Name)
	e := codeEntry{Name: code.Name, Layout: layoutOf(code.Captures...)}
	if code.Type != nil {
		e.Type = s.typeID(code.Type)
	}
	s.header.Codes = append(s.header.Codes, e)
	s.codeIDs[key] = len(s.header.Codes)
}

// eachValue visits what an object holds. A map's keys and elements come by turns.
func (s *survey) eachValue(o *object, visit func(unsafe.Pointer, *plan)) {
	switch o.kind {
	case mapSlot:
		key, elem := reflect.New(o.typ.Key()), reflect.New(o.typ.Elem())
		keyPlan, elemPlan := s.of(o.typ.Key()), s.of(o.typ.Elem())
		for entry := valueOf(o.typ, o.word).MapRange(); entry.Next(); {
			key.Elem().SetIterKey(entry)
			elem.Elem().SetIterValue(entry)
			visit(key.UnsafePointer(), keyPlan)
			visit(elem.UnsafePointer(), elemPlan)
		}
	case channelSlot:
		c, _ := snapshot.Peek(valueOf(o.typ, o.word))
		for _, p := range c.Elements {
			visit(p, s.of(o.typ.Elem()))
		}
	default:
		for _, c := range o.code.Captures {
			visit(unsafe.Add(o.captured, c.Offset), s.of(c.Type))
		}
	}
}
