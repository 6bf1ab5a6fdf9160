package supervisor

import (
	"errors"
	"io"
	"io/fs"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// An input feeds a reader to cells. They see a regular file if the reader is one
// or is as good as one, such as a strings.Reader, and otherwise a pipe. A read of
// a pipe cannot be cancelled, so one that an interrupted cell left waiting
// serves the next cell.
type input struct {
	id      int // from 1, once a cell has been given it
	reader  io.Reader
	text    string       // all of it, if it is from SetNextStdin
	file    randomAccess // the reader, while cells see it as a regular file
	unread  []byte
	pending chan worker.Input
}

type randomAccess interface {
	io.ReaderAt
	io.Seeker
}

// SetNextStdin makes text the standard input of the next cell that runs, in
// place of that cell's own. nil takes that back.
func (s *Supervisor) SetNextStdin(text *string) {
	if s.nextStdin = nil; text != nil {
		s.nextStdin = &input{reader: strings.NewReader(*text), text: *text}
	}
}

// stdinFor returns the standard input for a cell that is about to run.
func (s *Supervisor) stdinFor(c Cell) *input {
	switch {
	case s.nextStdin != nil && !c.Silent && !c.Included:
		return s.nextStdin
	case c.Stdin == nil:
		return &input{}
	case s.stdin == nil || !reflect.ValueOf(c.Stdin).Comparable() || s.stdin.reader != c.Stdin:
		s.stdin = &input{reader: c.Stdin}
	}
	return s.stdin
}

// describe returns what the worker needs to tell one input from another.
func (s *Supervisor) describe(in *input) shim.Input {
	if in.id == 0 && in.reader != nil {
		s.inputs++
		in.id = s.inputs
	}
	return shim.Input{ID: in.id, Own: in == s.nextStdin}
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

// openFile describes the input to the worker, or returns nil if it is a pipe.
func (in *input) openFile() *worker.InputFile {
	in.file = nil
	file, ok := in.reader.(randomAccess)
	if !ok {
		return nil
	}
	described := &worker.InputFile{Mode: 0o600}
	switch file := file.(type) {
	case interface{ Stat() (fs.FileInfo, error) }:
		info, err := file.Stat()
		if err != nil || !info.Mode().IsRegular() {
			return nil
		}
		described.Size, described.Mode, described.ModTime = info.Size(), info.Mode(), info.ModTime()
	case interface{ Size() int64 }:
		described.Size = file.Size()
	default:
		return nil
	}
	offset, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	in.file, described.Offset = file, offset
	return described
}

func (in *input) readAt(request worker.ReadAt) worker.FileData {
	buffer := make([]byte, request.Size)
	n, err := in.file.ReadAt(buffer, request.Offset)
	if n == 0 && err != nil && !errors.Is(err, io.EOF) {
		return worker.FileData{Failure: err.Error()}
	}
	return worker.FileData{Data: buffer[:n]}
}

// finish leaves what a cell did not read for the next.
func (in *input) finish(done worker.Done) {
	in.unread = append(done.Unread, in.unread...)
	if in.file != nil {
		// This fails only for an offset too large for the file system.
		_, _ = in.file.Seek(done.Offset, io.SeekStart)
	}
}
