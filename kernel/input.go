package kernel

import (
	"errors"
	"io"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/worker"
)

// An input feeds a reader to cells. A read cannot be called off, so one that
// an interrupted cell left waiting serves the next cell.
type input struct {
	reader  io.Reader
	unread  []byte
	pending chan worker.Input
}

// takeStdin returns the standard input for a cell that is about to run.
func (s *Session) takeStdin(c Cell) *input {
	switch {
	case s.nextStdin != nil && !c.Silent:
		in := s.nextStdin
		s.nextStdin = nil
		return in
	case c.Stdin == nil:
		return &input{}
	case s.stdin == nil || !reflect.ValueOf(c.Stdin).Comparable() || s.stdin.reader != c.Stdin:
		s.stdin = &input{reader: c.Stdin}
	}
	return s.stdin
}

// request returns the channel on which the next piece of input will arrive.
// Whoever takes it from there calls received.
func (in *input) request() <-chan worker.Input {
	if in.pending != nil {
		return in.pending
	}
	pending := make(chan worker.Input, 1)
	in.pending = pending
	if len(in.unread) > 0 || in.reader == nil {
		pending <- worker.Input{Data: in.unread}
		in.unread = nil
	} else {
		go func() { pending <- readPiece(in.reader) }()
	}
	return pending
}

func (in *input) received() { in.pending = nil }

func readPiece(r io.Reader) worker.Input {
	buffer := make([]byte, 64<<10)
	n, err := io.ReadAtLeast(r, buffer, 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return worker.Input{Failure: err.Error()}
	}
	return worker.Input{Data: buffer[:n]}
}
