package snapshot

// Go has no way to look at a channel's elements without taking them, nor to open a channel
// again. So this file reads the runtime's own record, once a trial has shown its layout.

import (
	"errors"
	"reflect"
	"sync"
	"unsafe"
)

// A channelHeader is the start of the runtime's record of a channel.
type channelHeader struct {
	length, capacity uint
	buffer           unsafe.Pointer
	elemSize         uint16
	closed           uint32
	timer, elemType  unsafe.Pointer
	sendAt, takeAt   uint
}

var knowsChannels = sync.OnceValue(func() bool {
	c := make(chan int32, 5)
	c <- 7
	c <- 8
	c <- 9
	<-c
	close(c)
	h := (*channelHeader)(reflect.ValueOf(c).UnsafePointer())
	return h.length == 2 && h.capacity == 5 && h.elemSize == 4 && h.closed == 1 && h.timer == nil && h.sendAt == 3 && h.takeAt == 1 &&
		unsafe.Slice((*int32)(h.buffer), 5)[1] == 8
})

type channel struct {
	live  *channelHeader
	saved channelHeader
}

func saveChannel(r Reference, found func(Reference)) part {
	if !knowsChannels() {
		return unknownChannel{}
	}
	h := (*channelHeader)(r.address)
	if h.timer != nil {
		return nil
	}
	found(Reference{reflect.SliceOf(r.typ.Elem()), h.buffer, int(h.capacity), int(h.capacity)})
	return channel{h, *h}
}

func (c channel) changed() bool { return *c.live != c.saved }

func (c channel) restore() error {
	*c.live = c.saved
	return nil
}

func (c channel) present() part { return channel{c.live, *c.live} }

type unknownChannel struct{}

func (u unknownChannel) present() part { return u }
func (unknownChannel) changed() bool   { return true }
func (unknownChannel) restore() error {
	return errors.New("this Go release keeps channels in a new way")
}
