package socket

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
)

// The limits on a message from a peer.
const (
	maxMessage = 64 << 20
	maxFrames  = 1024
)

// ZMTP's framing, from https://rfc.zeromq.org/spec/23/.
const (
	greetingSize = 64
	flagMore     = 1 << 0
	flagLong     = 1 << 1
)

var errOversized = errors.New("the message is too large")

// A wire stands between zmq4 and a connection. It lets zmq4 read only messages
// that have arrived whole and are within the limits, since zmq4 allocates
// whatever length a frame claims.
type wire struct {
	net.Conn
	source  *bufio.Reader
	in      bytes.Buffer
	greeted bool

	buffered bool // writes go to out, and not to the connection
	out      []byte
}

func (w *wire) Read(p []byte) (int, error) {
	if w.in.Len() == 0 {
		if err := w.fill(); err != nil {
			return 0, err
		}
	}
	return w.in.Read(p)
}

func (w *wire) Write(p []byte) (int, error) {
	if !w.buffered {
		return w.Conn.Write(p)
	}
	w.out = append(w.out, p...)
	return len(p), nil
}

// fill waits for the greeting or the next message.
func (w *wire) fill() error {
	w.in = bytes.Buffer{} // a large message does not stay in memory
	if !w.greeted {
		w.greeted = true
		_, err := io.CopyN(&w.in, w.source, greetingSize)
		return err
	}
	for range maxFrames {
		flags, length, size, err := w.peekHeader()
		if err != nil {
			return err
		}
		if size > uint64(max(0, maxMessage-w.in.Len())) {
			return errOversized
		}
		if _, err := io.CopyN(&w.in, w.source, length+int64(size)); err != nil || flags&flagMore == 0 {
			return err
		}
	}
	return errOversized
}

// peekHeader returns the next frame's flags, its header's length and its body's size.
func (w *wire) peekHeader() (flags byte, length int64, size uint64, err error) {
	header, err := w.source.Peek(2)
	if err != nil {
		return 0, 0, 0, err
	}
	if header[0]&flagLong == 0 {
		return header[0], 2, uint64(header[1]), nil
	}
	if header, err = w.source.Peek(9); err != nil {
		return 0, 0, 0, err
	}
	return header[0], 9, binary.BigEndian.Uint64(header[1:]), nil
}
