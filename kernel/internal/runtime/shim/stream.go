package shim

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

const (
	stdinName  = "/dev/stdin"
	stdoutName = "/dev/stdout"
	stderrName = "/dev/stderr"
)

// standardNames lists the standard streams by file descriptor.
func standardNames() []string { return []string{stdinName, stdoutName, stderrName} }

// A file is the part of *os.File that a stream replaces.
type file interface {
	io.ReadWriteSeeker
	io.ReaderAt
	io.Closer
	io.StringWriter
	io.ReaderFrom
	io.WriterTo
	Sync() error
	Stat() (fs.FileInfo, error)
	Fd() uintptr
	Name() string
}

// A stream is a standard stream. It behaves as one end of a pipe, unless it is
// standard input and the host has an [InputFile].
type stream struct {
	set  *Set
	name string
	// closedIn is the context of the cell that closed the stream. For the next
	// cell it is open again.
	closedIn atomic.Pointer[context.Context]
}

// open returns a new file that stands for the named stream. The file itself is
// closed, so any use of it that bypasses the shims fails.
func (s *Set) open(name string) *os.File {
	const noDescriptor = 1<<31 - 1
	f := os.NewFile(noDescriptor, name)
	_ = f.Close()
	s.streams.Store(f, &stream{set: s, name: name})
	return f
}

// file returns the stream that f stands for, or else f.
func (s *Set) file(f *os.File) file {
	found, _ := s.streams.Load(f)
	if st, ok := found.(*stream); ok {
		return st
	}
	if st := s.process[f]; st != nil {
		return st
	}
	return f
}

// AdoptProcessFiles has the process's own standard streams, which the cells under %%compile
// use, stand for the cells' too. It is called before any cell runs.
func (s *Set) AdoptProcessFiles() {
	s.process = map[*os.File]*stream{
		os.Stdin: {set: s, name: stdinName}, os.Stdout: {set: s, name: stdoutName}, os.Stderr: {set: s, name: stderrName},
	}
}

// asFile returns the file in an interface, if it holds one.
func (s *Set) asFile(x any) (file, bool) {
	if f, ok := dyn.Unbox(x).(*os.File); ok && dyn.TypeName(x) == "*os.File" {
		return s.file(f), true
	}
	return nil, false
}

func (st *stream) fail(op string, err error) error {
	return &fs.PathError{Op: op, Path: st.name, Err: err}
}

// checkUsable ends the goroutine if its cell was stopped, and says why op must fail.
func (st *stream) checkUsable(op string, allowed bool) error {
	st.set.r.Check()
	if in := st.closedIn.Load(); in != nil && *in == st.set.r.Context() {
		return st.fail(op, fs.ErrClosed)
	}
	if !allowed {
		return st.fail(op, syscall.EBADF)
	}
	return nil
}

// inputFile returns the regular file that the stream reads, or nil.
func (st *stream) inputFile() InputFile {
	if st.name != stdinName || st.set.host.StdinFile == nil {
		return nil
	}
	return st.set.host.StdinFile()
}

func (st *stream) Read(p []byte) (n int, err error) {
	if err := st.checkUsable("read", st.name == stdinName); err != nil || len(p) == 0 {
		return 0, err
	}
	defer func() { st.set.readers.noteRead(p[:n]) }()
	if f := st.inputFile(); f != nil {
		return st.finishRead(f.Read(p))
	}
	if st.set.host.Stdin == nil {
		return 0, io.EOF
	}
	return st.finishRead(st.set.host.Stdin(st.set.r.Context(), p))
}

func (st *stream) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, st.fail("readat", errors.New("negative offset"))
	}
	if err := st.checkUsable("read", true); err != nil || len(p) == 0 {
		return 0, err
	}
	if f := st.inputFile(); f != nil {
		return st.finishRead(f.ReadAt(p, offset))
	}
	return 0, st.fail("read", syscall.ESPIPE)
}

// finishRead ends the goroutine if its cell was stopped during a read, and words
// the read's error as package os does.
func (st *stream) finishRead(n int, err error) (int, error) {
	st.set.r.Check()
	if err != nil && !errors.Is(err, io.EOF) {
		err = st.fail("read", err)
	}
	return n, err
}

func (st *stream) Write(p []byte) (int, error) {
	if err := st.checkUsable("write", st.name != stdinName); err != nil {
		return 0, err
	}
	if st.name == stderrName {
		return st.set.host.Stderr.Write(p)
	}
	return st.set.host.Stdout.Write(p)
}

func (st *stream) WriteString(text string) (int, error) { return st.Write([]byte(text)) }

func (st *stream) ReadFrom(r io.Reader) (int64, error) {
	return io.Copy(struct{ io.Writer }{st}, st.set.reader(r))
}

func (st *stream) WriteTo(w io.Writer) (int64, error) {
	return io.Copy(st.set.writer(w), struct{ io.Reader }{st})
}

func (st *stream) Close() error {
	err := st.checkUsable("close", true)
	st.closedIn.Store(new(st.set.r.Context()))
	return err
}

func (st *stream) Seek(offset int64, whence int) (int64, error) {
	if err := st.checkUsable("seek", true); err != nil {
		return 0, err
	}
	f := st.inputFile()
	if f == nil {
		return 0, st.fail("seek", syscall.ESPIPE)
	}
	offset, err := f.Seek(offset, whence)
	if err != nil {
		return 0, st.fail("seek", err)
	}
	return offset, nil
}

func (st *stream) Sync() error { return st.checkUsable("sync", true) }

func (st *stream) Stat() (fs.FileInfo, error) {
	if err := st.checkUsable("stat", true); err != nil {
		return nil, err
	}
	if f := st.inputFile(); f != nil {
		return f.Info(), nil
	}
	return pipeInfo(path.Base(st.name)), nil
}

func (st *stream) Fd() uintptr { return uintptr(slices.Index(standardNames(), st.name)) }

func (st *stream) Name() string { return st.name }

// A pipeInfo describes the pipe of that name.
type pipeInfo string

func (p pipeInfo) Name() string     { return string(p) }
func (pipeInfo) Size() int64        { return 0 }
func (pipeInfo) Mode() fs.FileMode  { return fs.ModeNamedPipe | 0o600 }
func (pipeInfo) ModTime() time.Time { return time.Time{} }
func (pipeInfo) IsDir() bool        { return false }
func (pipeInfo) Sys() any           { return nil }
