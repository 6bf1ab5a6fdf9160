package shim

// A call that waits on a connection or a pipe must end with its cell, or it would take
// the next connection or the next data. A deadline ends it, and leaves those open.

import (
	"context"
	"go/types"
	"io"
	"net"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// deadlineFor returns the function that sets the deadline of a method of x, or nil.
func deadlineFor(x any, method string) func(time.Time) error {
	if isBox(x) {
		return nil
	}
	if f, ok := x.(*os.File); ok && (f == nil || !strings.HasPrefix(f.Name(), "|")) { // os.Pipe names its files so.
		return nil
	}
	if r, ok := x.(interface{ SetReadDeadline(time.Time) error }); ok && strings.HasPrefix(method, "Read") {
		return r.SetReadDeadline
	}
	if w, ok := x.(interface{ SetWriteDeadline(time.Time) error }); ok && method == "Write" {
		return w.SetWriteDeadline
	}
	if l, ok := x.(interface{ SetDeadline(time.Time) error }); ok && strings.HasPrefix(method, "Accept") {
		return l.SetDeadline
	}
	return nil
}

// interruptibly makes a call that setDeadline, unless it is nil, can end.
func (s *Set) interruptibly(setDeadline func(time.Time) error, call func()) {
	if setDeadline == nil {
		call()
		return
	}
	s.r.Block(func(ctx context.Context) {
		expired := make(chan struct{})
		stop := context.AfterFunc(ctx, func() {
			_ = setDeadline(time.Unix(1, 0))
			close(expired)
		})
		if call(); !stop() {
			<-expired
			_ = setDeadline(time.Time{})
		}
	})
}

// abortable makes a call that abort ends, if the cell is stopped meanwhile.
func (s *Set) abortable(call, abort func() error) (err error) {
	s.r.Block(func(ctx context.Context) {
		defer context.AfterFunc(ctx, func() { _ = abort() })()
		err = call()
	})
	return err
}

// waitsOnNetwork reports whether fn is a method of package net that may wait for a peer.
func waitsOnNetwork(fn *types.Func) bool {
	return fn.Pkg() != nil && fn.Pkg().Path() == "net" && fn.Signature().Recv() != nil &&
		(strings.HasPrefix(fn.Name(), "Accept") || strings.HasPrefix(fn.Name(), "Read") || fn.Name() == "Write")
}

// interruptibleMethod adapts such a method, which takes its receiver first.
func (s *Set) interruptibleMethod(name string, method reflect.Value) reflect.Value {
	return reflect.MakeFunc(method.Type(), func(args []reflect.Value) (results []reflect.Value) {
		s.interruptibly(deadlineFor(args[0].Interface(), name), func() { results = dyn.Apply(method, args) })
		return results
	})
}

// interruptibleReader returns r, or a stand-in if it is a connection or a pipe.
func (s *Set) interruptibleReader(r io.Reader) io.Reader {
	source := r
	if f, ok := s.asFile(r); ok {
		source = f
	}
	switch source.(type) {
	case net.Conn, *os.File:
		if setDeadline := deadlineFor(source, "Read"); setDeadline != nil {
			return readerFunc(func(p []byte) (n int, err error) {
				s.interruptibly(setDeadline, func() { n, err = source.Read(p) })
				return n, err
			})
		}
	}
	return r
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
