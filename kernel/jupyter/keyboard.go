package jupyter

import (
	"context"
	"io"
	"sync/atomic"
	"time"
)

const (
	// connectTime is how long a client that allows input may take to connect
	// its stdin socket.
	connectTime = 2 * time.Second
	// endOfInput is what consoles send for Ctrl-D.
	endOfInput = "\x04"
	// typedEnd ends the input in front ends that have no key for it.
	typedEnd = "^D"
	// inputPrompt labels the box in which the user types a line.
	inputPrompt = "stdin (" + typedEnd + " ends it): "
)

// A keyboard is a cell's standard input: it prompts the user for each line.
type keyboard struct {
	server *Server
	ctx    context.Context
	parent *message

	line     []byte
	err      error
	prompted atomic.Bool
}

func (k *keyboard) Read(p []byte) (int, error) {
	if len(k.line) == 0 && k.err == nil {
		k.line, k.err = k.prompt()
	}
	n := copy(p, k.line)
	k.line = k.line[n:]
	return n, k.err
}

func (k *keyboard) prompt() ([]byte, error) {
	s := k.server
	client := s.stdin.Find(k.parent.from.Identity, connectTime)
	if client == nil || k.ctx.Err() != nil {
		return nil, io.EOF
	}
	for len(s.inputs) > 0 { // late answers to cells that were interrupted
		select {
		case <-s.inputs:
		default:
		}
	}
	k.prompted.Store(true)
	request := newHeader("input_request")
	client.Send(s.codec.encode(k.parent.route, request, k.parent, object{"prompt": inputPrompt, "password": false}))
	for {
		select {
		case <-k.ctx.Done():
			return nil, io.EOF
		case <-client.Gone:
			return nil, io.EOF
		case m := <-s.inputs:
			// Not every client says which request it answers.
			if m.from == client && (m.parent.Type != request.Type || m.parent.ID == request.ID) {
				return parseInput(m)
			}
		}
	}
}

func parseInput(m *message) ([]byte, error) {
	var reply struct{ Value string }
	if err := m.parse(&reply); err != nil {
		return nil, err
	}
	if reply.Value == endOfInput || reply.Value == typedEnd {
		return nil, io.EOF
	}
	return []byte(reply.Value + "\n"), nil
}

// takeInput keeps a message from the stdin socket for a waiting keyboard.
func (s *Server) takeInput(m *message) {
	if m.Type != "input_reply" {
		return
	}
	select {
	case s.inputs <- m:
	default: // nobody asked
	}
}
