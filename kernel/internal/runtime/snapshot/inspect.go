package snapshot

import (
	"reflect"
	"unsafe"
)

// Value returns the pointer, the slice, the map or the channel.
func (r Reference) Value() reflect.Value {
	return reflect.NewAt(r.typ, unsafe.Pointer(&sliceHeader{r.address, r.length, r.capacity})).Elem()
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
