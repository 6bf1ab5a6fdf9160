package snapshot

import (
	"reflect"
	"slices"
	"unsafe"
)

// Value returns the pointer, the slice, the map or the channel.
func (r Reference) Value() reflect.Value {
	return reflect.NewAt(r.typ, unsafe.Pointer(&sliceHeader{r.address, r.length, r.capacity})).Elem()
}

// Reached returns those of some sorted addresses that are of a map, or in memory, that the roots
// lead to. The room past a slice's length does not count.
func Reached(addresses []uintptr, roots ...Reference) map[uintptr]bool {
	reached, seen, pending := map[uintptr]bool{}, map[Reference]bool{}, slices.Clone(roots)
	found := func(r Reference) { pending = append(pending, r) }
	for len(pending) > 0 && len(reached) < len(addresses) {
		r, size := pending[len(pending)-1], uintptr(1)
		if pending = pending[:len(pending)-1]; seen[r] {
			continue
		}
		switch seen[r] = true; r.typ.Kind() {
		case reflect.Map:
			if HasReferences(r.typ.Key()) || HasReferences(r.typ.Elem()) {
				saveMap(r.value(), found)
			}
		case reflect.Pointer, reflect.Slice:
			size = uintptr(r.length) * r.typ.Elem().Size()
			scan(r.typ.Elem(), r.address, r.length, found)
		}
		for i, _ := slices.BinarySearch(addresses, uintptr(r.address)); i < len(addresses) && addresses[i]-uintptr(r.address) < size; i++ {
			reached[addresses[i]] = true
		}
	}
	return reached
}

// A Channel is the state of a channel.
type Channel struct {
	// Elements point to those in its buffer, from the next to be received.
	Elements []unsafe.Pointer
	Closed   bool
	// Timed says that a timer sends to it, and Awaited that a goroutine is waiting on it.
	Timed, Awaited bool
}

// Peek returns a channel's state and leaves it as it is. It fails with a Go release that
// keeps channels in a new way.
func Peek(channel reflect.Value) (c Channel, ok bool) {
	if !knowsChannels() {
		return c, false
	}
	h := (*struct {
		channelHeader
		receivers, senders [2]unsafe.Pointer
	})(channel.UnsafePointer())
	c = Channel{Closed: h.closed != 0, Timed: h.timer != nil, Awaited: h.receivers[0] != nil || h.senders[0] != nil}
	for i := range h.length {
		c.Elements = append(c.Elements, unsafe.Add(h.buffer, (h.takeAt+i)%h.capacity*uint(h.elemSize)))
	}
	return c, true
}
