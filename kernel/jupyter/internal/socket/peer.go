package socket

import (
	"bufio"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const handshakeTime = 10 * time.Second

// Sending never waits for a peer. One that has stopped reading is dropped when
// its queue grows long, and ZeroMQ's clients then connect again by themselves.
const (
	stallTime       = 5 * time.Second
	maxStalledQueue = 32 << 20
	maxQueue        = 256 << 20
)

// A Peer is one connection to a socket.
type Peer struct {
	// Identity is the name that the peer gave itself, if any.
	Identity string
	// Gone is closed when the connection has ended.
	Gone <-chan struct{}

	wire *wire
	drop func()        // ends the connection
	wake chan struct{} // tells write that there is work

	mu        sync.Mutex
	zmq       *zmq4.Conn // once greeted, it touches only memory
	topics    []string
	queue     [][]byte // encoded messages
	queued    int      // bytes, counting the message being written
	moved     time.Time
	finishing bool
}

// greet makes the handshake.
func greet(conn net.Conn, kind zmq4.SocketType) (p *Peer, err error) {
	defer func() {
		if fault := recover(); fault != nil { // zmq4 trusts the lengths in a peer's metadata
			err = fmt.Errorf("bad handshake: %v", fault)
		}
	}()
	w := &wire{Conn: conn, source: bufio.NewReader(conn)}
	_ = conn.SetDeadline(time.Now().Add(handshakeTime))
	zmq, err := zmq4.Open(w, null.Security(), kind, nil, true, nil)
	if err != nil {
		return nil, err
	}
	_ = conn.SetDeadline(time.Time{})
	w.buffered = true

	gone := make(chan struct{})
	return &Peer{
		Identity: zmq.Peer.Meta["Identity"],
		Gone:     gone,
		wire:     w,
		zmq:      zmq,
		wake:     make(chan struct{}, 1),
		drop: sync.OnceFunc(func() {
			conn.Close()
			close(gone)
		}),
	}, nil
}

// read returns the peer's next message.
func (p *Peer) read() (Frames, error) {
	for {
		if err := p.wire.fill(); err != nil {
			return nil, err
		}
		p.mu.Lock()
		message, err := p.zmq.RecvMsg()
		p.enqueue() // the answer to a ping
		p.mu.Unlock()
		if err != nil || message.Type != zmq4.CmdMsg {
			return message.Frames, err
		}
	}
}

// Send queues a message, and reports whether the peer is still there.
func (p *Peer) Send(message Frames) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.send(message)
}

func (p *Peer) send(message Frames) bool {
	if p.zmq.SendMsg(zmq4.NewMsgFrom(message...)) != nil {
		p.drop()
	}
	p.enqueue()
	select {
	case <-p.Gone:
		p.queue = nil
		return false
	default:
		return true
	}
}

// enqueue moves what zmq4 has written to the queue.
func (p *Peer) enqueue() {
	encoded := p.wire.out
	p.wire.out = nil
	switch {
	case len(encoded) == 0:
		return
	case p.queued == 0:
		p.moved = time.Now()
	case p.queued > maxQueue, p.queued > maxStalledQueue && time.Since(p.moved) > stallTime:
		p.drop()
		return
	}
	p.queue = append(p.queue, encoded)
	p.queued += len(encoded)
	p.signal()
}

func (p *Peer) signal() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// write sends the queue for as long as the connection lasts.
func (p *Peer) write() {
	defer p.drop()
	for written := 0; ; {
		encoded, finishing := p.next(written)
		if encoded == nil && finishing {
			return
		}
		if written = len(encoded); written > 0 {
			if _, err := p.wire.Conn.Write(encoded); err != nil {
				return
			}
			continue
		}
		select {
		case <-p.wake:
		case <-p.Gone:
			return
		}
	}
}

// next notes that so many bytes were written, and takes a message off the queue.
func (p *Peer) next(written int) (encoded []byte, finishing bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queued -= written
	p.moved = time.Now()
	if len(p.queue) > 0 {
		encoded, p.queue[0] = p.queue[0], nil
		p.queue = p.queue[1:]
	}
	return encoded, p.finishing
}

// finish ends the connection when the queue is empty, or at the deadline.
func (p *Peer) finish(deadline time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = p.wire.SetWriteDeadline(deadline)
	p.finishing = true
	p.signal()
}

func (p *Peer) subscribe(topic string, welcome Frames) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.send(welcome)
	if !slices.Contains(p.topics, topic) {
		p.topics = append(p.topics, topic)
	}
}

func (p *Peer) unsubscribe(topic string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.topics = slices.DeleteFunc(p.topics, func(t string) bool { return t == topic })
}

func (p *Peer) subscribes(topic string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(p.topics, func(prefix string) bool { return strings.HasPrefix(topic, prefix) })
}
