// Package jupyter makes a [kernel.Session] a Jupyter kernel. It speaks version
// 5.5 of the messaging protocol, and installs the kernelspec by which Jupyter
// finds the kernel. It shows controls by the protocol of ipywidgets, and has no debugger or subshells.
package jupyter

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/jupyter/internal/socket"
)

const (
	kernelName = "sharkbook"
	// queueLength is how many shell requests can wait; a client that sends more is
	// made to wait itself.
	queueLength = 4096
	// shutdownTime is how long a shutdown waits for the running cell to stop.
	shutdownTime = time.Second
)

// A Server is a kernel's end of the protocol.
type Server struct {
	session *kernel.Session
	version string
	codec   *codec
	widgets *widgets

	shell, control, stdin, iopub, heartbeat *socket.Socket

	requests chan *message // from the shell socket
	inputs   chan *message // from the stdin socket
	ready    chan struct{} // closed by Serve
	stopping context.Context
	stop     context.CancelFunc

	mu        sync.Mutex
	interrupt context.CancelFunc // of the request in hand

	// The rest belongs to the goroutine that serves the shell.
	history history
	aborted []*message // requests that were waiting when a cell failed
}

// Listen opens the sockets that a Jupyter connection file names. Front ends show version
// as the kernel's. The caller must go on to call [Server.Serve].
//
// Messages are signed with HMAC-SHA256, -384 or -512. One that is wrongly signed, or a
// replay, is logged and dropped. A cell is interrupted by a message or by SIGINT.
func Listen(connectionFile string, session *kernel.Session, version string) (*Server, error) {
	c, err := readConnection(connectionFile)
	if err != nil {
		return nil, err
	}
	codec, err := newCodec(c)
	if err != nil {
		return nil, err
	}
	l, err := c.listen()
	if err != nil {
		return nil, err
	}
	s := &Server{
		session: session, version: version, codec: codec,
		requests:  make(chan *message, queueLength),
		inputs:    make(chan *message, 16),
		ready:     make(chan struct{}),
		interrupt: func() {},
	}
	s.stopping, s.stop = context.WithCancel(context.Background())
	s.widgets = newWidgets(s)
	s.heartbeat = socket.Echo(l.heartbeat)
	s.iopub = socket.Publisher(l.iopub, s.welcome)
	s.shell = socket.Router(l.shell, s.verified(s.enqueue))
	s.control = socket.Router(l.control, s.verified(s.handleControl))
	s.stdin = socket.Router(l.stdin, s.verified(s.takeInput))
	return s, nil
}

// Serve answers requests until a client asks for a shutdown, ctx is cancelled,
// or the Jupyter that started this process dies. Then it closes the sockets.
func (s *Server) Serve(ctx context.Context) {
	defer context.AfterFunc(ctx, s.stop)()
	go watchParent(s.stopping, s.stop)
	s.publishStatus(nil, "starting")
	close(s.ready)

	served := make(chan struct{})
	go func() {
		defer close(served)
		s.serveShell()
	}()
	<-s.stopping.Done()
	select {
	case <-served:
	case <-time.After(shutdownTime):
	}
	var closing sync.WaitGroup
	for _, sock := range []*socket.Socket{s.iopub, s.shell, s.control, s.stdin, s.heartbeat} {
		closing.Go(sock.Close)
	}
	closing.Wait()
}

// Interrupt stops the running cell, or the function that a control has started.
func (s *Server) Interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interrupt()
	s.widgets.interrupt()
}

// interruptible returns the context of the next shell request.
func (s *Server) interruptible() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(s.stopping)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interrupt = cancel
	return ctx, cancel
}

// verified passes to handle only the messages that are sound and rightly signed.
func (s *Server) verified(handle func(*message)) func(*socket.Peer, socket.Frames) {
	return func(from *socket.Peer, frames socket.Frames) {
		<-s.ready
		m, err := s.codec.decode(frames)
		if err != nil {
			slog.Warn("refused a message", "reason", err)
			return
		}
		m.from = from
		handle(m)
	}
}

func (s *Server) enqueue(m *message) {
	select {
	case s.requests <- m:
	case <-s.stopping.Done():
	}
}

func (s *Server) welcome(topic []byte) socket.Frames {
	return s.codec.encode(socket.Frames{topic}, newHeader("iopub_welcome"), nil, object{"subscription": string(topic)})
}

func (s *Server) publish(parent *message, messageType string, content object) {
	s.publishWith(parent, newHeader(messageType), content)
}

func (s *Server) publishWith(parent *message, h header, content object) {
	topic := socket.Frames{[]byte("kernel." + s.codec.session + "." + h.Type)}
	s.iopub.Publish(s.codec.encode(topic, h, parent, content))
}

func (s *Server) publishStatus(parent *message, state string) {
	s.publish(parent, "status", object{"execution_state": state})
}
