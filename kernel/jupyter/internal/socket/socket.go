// Package socket is the listening side of the ZeroMQ sockets that a Jupyter
// kernel needs.
//
// It leaves the wire format to zmq4 and does the rest itself, because zmq4's
// own sockets let one peer stall or crash the others. Here each peer has its
// own handshake, with a deadline, and its own queue; a message's size is checked
// before memory is spent on it; and closing flushes.
package socket

import (
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// flushTime is how long Close waits for peers to take what is queued.
const flushTime = time.Second

// Frames are the parts of one message.
type Frames [][]byte

// A Socket serves any number of peers. It is safe for concurrent use.
type Socket struct {
	kind     zmq4.SocketType
	listener net.Listener
	receive  func(*Peer, Frames)

	mu     sync.Mutex
	peers  []*Peer       // oldest first
	joined chan struct{} // closed and replaced when a peer joins
	closed bool
}

// Router returns a ROUTER socket. It calls receive for each message, on a
// goroutine that belongs to the sender.
func Router(l net.Listener, receive func(from *Peer, message Frames)) *Socket {
	return serve(l, zmq4.Router, receive)
}

// Echo returns a REP socket that sends each message back.
func Echo(l net.Listener) *Socket {
	return serve(l, zmq4.Rep, func(p *Peer, message Frames) { p.Send(message) })
}

// Publisher returns an XPUB socket. The first message that a subscription gets
// is the one that welcome returns for its topic.
func Publisher(l net.Listener, welcome func(topic []byte) Frames) *Socket {
	return serve(l, zmq4.XPub, func(p *Peer, message Frames) {
		if len(message) != 1 || len(message[0]) == 0 {
			return
		}
		switch verb, topic := message[0][0], message[0][1:]; verb {
		case 1:
			p.subscribe(string(topic), welcome(topic))
		case 0:
			p.unsubscribe(string(topic))
		}
	})
}

func serve(l net.Listener, kind zmq4.SocketType, receive func(*Peer, Frames)) *Socket {
	s := &Socket{kind: kind, listener: l, receive: receive, joined: make(chan struct{})}
	go s.accept()
	return s
}

func (s *Socket) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // out of descriptors, for now
			time.Sleep(50 * time.Millisecond)
		default:
			go s.attend(conn)
		}
	}
}

// attend serves one connection until it ends or misbehaves.
func (s *Socket) attend(conn net.Conn) {
	defer conn.Close()
	p, err := greet(conn, s.kind)
	if err != nil || !s.add(p) {
		return
	}
	defer s.remove(p)
	go p.write()
	for {
		message, err := p.read()
		if err != nil {
			return
		}
		s.receive(p, message)
	}
}

func (s *Socket) add(p *Peer) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	s.peers = append(s.peers, p)
	close(s.joined)
	s.joined = make(chan struct{})
	return true
}

func (s *Socket) remove(p *Peer) {
	p.drop()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.peers = slices.DeleteFunc(s.peers, func(q *Peer) bool { return q == p })
}

// Find returns the newest peer that gave itself the identity, waiting at most
// patience for one to connect. It returns nil if there is none.
func (s *Socket) Find(identity string, patience time.Duration) *Peer {
	if identity == "" {
		return nil
	}
	deadline := time.After(patience)
	for {
		s.mu.Lock()
		peers, joined := slices.Clone(s.peers), s.joined
		s.mu.Unlock()
		for _, p := range slices.Backward(peers) {
			if p.Identity == identity {
				return p
			}
		}
		select {
		case <-joined:
		case <-deadline:
			return nil
		}
	}
}

// Reply sends a message to a peer or, if that has reconnected, to its successor.
func (s *Socket) Reply(to *Peer, message Frames) {
	if to.Send(message) {
		return
	}
	if successor := s.Find(to.Identity, 0); successor != nil {
		successor.Send(message)
	}
}

// Publish sends a message to the peers that subscribe to its first frame.
func (s *Socket) Publish(message Frames) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.peers {
		if p.subscribes(string(message[0])) {
			p.Send(message)
		}
	}
}

// Close stops listening, and hangs up on each peer once it has been sent what
// is queued, or has had a moment to take it.
func (s *Socket) Close() {
	s.listener.Close()
	s.mu.Lock()
	s.closed = true
	peers := slices.Clone(s.peers)
	s.mu.Unlock()

	deadline := time.Now().Add(flushTime)
	for _, p := range peers {
		p.finish(deadline)
	}
	for _, p := range peers {
		<-p.Gone
	}
}
