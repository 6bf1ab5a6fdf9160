package carry

import (
	"reflect"
	"strings"
	"sync"
	"time"
	"unsafe"
)

// A plan says which parts of a type's values cannot be copied as bytes.
type plan struct {
	typ   reflect.Type
	size  uintptr
	slots []slot
	// unit is the plan of an array's innermost elements, or else the plan itself.
	unit *plan
	// direct says that an interface holds the value itself, and not a pointer to it.
	direct bool
	// signals says that the value is, or has in it, a channel or a sync.WaitGroup.
	signals bool
}

// A slot is one such part.
type slot struct {
	kind         slotKind
	offset, size uintptr
	typ          reflect.Type
	what         string // of an outside slot
}

type slotKind int

const (
	pointerSlot slotKind = iota
	sliceSlot
	stringSlot
	mapSlot
	channelSlot
	funcSlot
	handleSlot
	interfaceSlot
	arraySlot
	typeSlot    // a pointer to the description of a type
	clockSlot   // the readings in a time.Time
	syncMapSlot // a whole sync.Map
	cacheSlot   // what starts afresh
	outsideSlot // what cannot be carried, unless it is zero
)

const kernel = "github.com/sharkbook-go/sharkbook/kernel/internal/"

// outside says what a struct stands for if that is not memory, or returns "".
func outside(t reflect.Type) string {
	switch path := t.PkgPath(); path + "." + t.Name() {
	case "os.File", "os.Root", "internal/poll.FD":
		return "a file"
	case "net.netFD", "net/http.Transport", "net/http.Server":
		return "a network connection"
	case "os.Process":
		return "a process"
	case "time.Timer", "time.Ticker":
		return "a timer"
	case "reflect.Value", "hash/maphash.Seed", "encoding/json.Decoder", "database/sql.DB":
		return "a " + t.String()
	case kernel + "runtime/dyn.Type", kernel + "runtime/shim.Set", kernel + "runtime/shim.stream", "net/netip.addrDetail":
		return "a part of the old worker"
	default:
		for _, prefix := range []string{kernel + "runtime/rt", kernel + "backend", kernel + "interp", kernel + "session", "github.com/traefik/yaegi"} {
			if strings.HasPrefix(path, prefix) {
				return "a part of the old worker"
			}
		}
		if path == "unique" && t.Name() != "Handle[net/netip.addrDetail]" {
			return "a " + t.String()
		}
		return ""
	}
}

// plans makes each type's plan once.
type plans struct {
	handle reflect.Type
	byType map[reflect.Type]*plan
}

func newPlans(c Closures) plans {
	p := plans{byType: map[reflect.Type]*plan{}}
	if c != nil {
		p.handle = c.Handle()
	}
	return p
}

func (ps plans) of(t reflect.Type) *plan {
	p := ps.byType[t]
	if p != nil {
		return p
	}
	p = &plan{typ: t, size: t.Size()}
	ps.addSlots(p, t, 0)
	if p.unit = p; t.Kind() == reflect.Array {
		p.unit = ps.of(t.Elem()).unit
	}
	if t.Kind() != reflect.Interface && p.size == wordSize {
		zero := reflect.Zero(t).Interface()
		p.direct = (*interfaceWords)(unsafe.Pointer(&zero)).data == nil
	}
	ps.byType[t] = p
	return p
}

func (ps plans) addSlots(p *plan, t reflect.Type, offset uintptr) {
	add := func(kind slotKind) {
		p.slots = append(p.slots, slot{kind: kind, offset: offset, size: t.Size(), typ: t})
	}
	refuse := func(what string) {
		add(outsideSlot)
		p.slots[len(p.slots)-1].what = what
	}
	switch t.Kind() {
	case reflect.Pointer:
		switch {
		case t == ps.handle:
			add(handleSlot)
		case t == reflect.TypeOf(t):
			add(typeSlot)
		default:
			add(pointerSlot)
		}
	case reflect.Slice:
		add(sliceSlot)
	case reflect.String:
		add(stringSlot)
	case reflect.Map:
		add(mapSlot)
	case reflect.Chan:
		add(channelSlot)
		p.signals = true
	case reflect.Func:
		add(funcSlot)
	case reflect.Interface:
		add(interfaceSlot)
	case reflect.UnsafePointer:
		refuse("an unsafe.Pointer")
	case reflect.Array:
		if t.Len() > 0 && ps.of(t.Elem()).slots != nil {
			add(arraySlot)
		}
	case reflect.Uintptr:
		if t.String() == "sync.copyChecker" { // A sync.Cond keeps its own address.
			add(cacheSlot)
		}
	case reflect.Struct:
		if what := outside(t); what != "" {
			refuse(what)
		} else if t == reflect.TypeFor[sync.Map]() {
			add(syncMapSlot)
		} else {
			ps.addFields(p, t, offset)
		}
	}
}

func (ps plans) addFields(p *plan, t reflect.Type, offset uintptr) {
	p.signals = p.signals || t == reflect.TypeFor[sync.WaitGroup]()
	for f := range t.Fields() {
		at := offset + f.Offset
		switch {
		case t == reflect.TypeFor[time.Time]() && f.Name == "wall":
			p.slots = append(p.slots, slot{kind: clockSlot, offset: at, size: unsafe.Sizeof(clock{})})
		case t == reflect.TypeFor[sync.Pool]() && f.Name != "New":
			p.slots = append(p.slots, slot{kind: cacheSlot, offset: at, size: f.Type.Size()})
		case t.PkgPath() == "sync/atomic" && f.Type.Kind() == reflect.UnsafePointer: // The first field is a [0]*T.
			ps.addSlots(p, t.Field(0).Type.Elem(), at)
		default:
			ps.addSlots(p, f.Type, at)
		}
	}
}

const wordSize = unsafe.Sizeof(uintptr(0))

type (
	interfaceWords struct{ table, data unsafe.Pointer }
	sliceWords     struct {
		data             unsafe.Pointer
		length, capacity int
	}
	stringWords struct {
		data   unsafe.Pointer
		length int
	}
)

func pointerAt(p unsafe.Pointer) *unsafe.Pointer { return (*unsafe.Pointer)(p) }

func bytesAt(p unsafe.Pointer, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }

// valueOf returns the map, the channel or the pointer of type t that a word stands for.
func valueOf(t reflect.Type, word unsafe.Pointer) reflect.Value {
	return reflect.NewAt(t, unsafe.Pointer(&word)).Elem()
}

// wordOf is the reverse of valueOf. For a function it is the closure, not the code.
func wordOf(v reflect.Value) unsafe.Pointer {
	variable := reflect.New(v.Type())
	variable.Elem().Set(v)
	return *pointerAt(variable.UnsafePointer())
}

// A clock is the start of a time.Time. If the top bit of wall is set, monotonic counts
// nanoseconds from the start of the process.
type clock struct {
	wall      uint64
	monotonic int64
}

// epoch returns the time from which this process's monotonic clock counts.
func epoch() int64 {
	now := time.Now()
	return now.UnixNano() - (*clock)(unsafe.Pointer(&now)).monotonic
}
