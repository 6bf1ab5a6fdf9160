package worker

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"sync"
	"syscall"
	"time"
)

// The least and the most that one ReadAt asks of the supervisor.
const minFetch, maxFetch = 64 << 10, 4 << 20

// A fileInput is a cell's standard input when that is a regular file. The
// supervisor holds the file and answers each ReadAt at once, so nothing here
// needs to be interruptible. Any goroutine may use it.
type fileInput struct {
	ask     func(ReadAt)
	answers chan FileData

	mu       sync.Mutex // held while a ReadAt is out
	file     InputFile  // its Offset follows the cell's reads
	closed   bool       // the cell has ended
	window   []byte     // the part of the file that was fetched last
	windowAt int64
}

func newFileInput(file InputFile, ask func(ReadAt)) *fileInput {
	return &fileInput{ask: ask, answers: make(chan FileData, 1), file: file}
}

// Read fills p unless the file ends first, as a read of a regular file does.
func (in *fileInput) Read(p []byte) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	n, err := in.fill(p, in.file.Offset)
	if in.file.Offset += int64(n); n > 0 {
		return n, nil
	}
	return 0, err
}

func (in *fileInput) read(_ context.Context, p []byte) (int, error) { return in.Read(p) }

func (in *fileInput) unread(data []byte) { _, _ = in.Seek(-int64(len(data)), io.SeekCurrent) }

func (in *fileInput) ReadAt(p []byte, offset int64) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.fill(p, offset)
}

func (in *fileInput) fill(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at < in.windowAt || at-in.windowAt >= int64(len(in.window)) {
			if err := in.fetch(at, len(p)-n); err != nil {
				return n, err
			}
		}
		n += copy(p[n:], in.window[at-in.windowAt:])
	}
	return n, nil
}

// fetch moves the window to an offset. Unless it fails, the window is not empty.
func (in *fileInput) fetch(offset int64, size int) error {
	if in.closed {
		return io.EOF
	}
	in.ask(ReadAt{Offset: offset, Size: min(max(size, minFetch), maxFetch)})
	answer := <-in.answers
	switch {
	case answer.Failure != "":
		return errors.New(answer.Failure)
	case len(answer.Data) == 0:
		return io.EOF
	}
	in.window, in.windowAt = answer.Data, offset
	return nil
}

func (in *fileInput) Seek(offset int64, whence int) (int64, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		offset += in.file.Offset
	case io.SeekEnd:
		offset += in.file.Size
	default:
		return 0, syscall.EINVAL
	}
	if offset < 0 {
		return 0, syscall.EINVAL
	}
	in.file.Offset = offset
	return offset, nil
}

func (in *fileInput) Info() fs.FileInfo {
	in.mu.Lock()
	defer in.mu.Unlock()
	return fileInfo{in.file}
}

// close ends the cell's input, and returns the offset at which the cell left it.
func (in *fileInput) close() int64 {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed, in.window = true, nil
	return in.file.Offset
}

type fileInfo struct{ file InputFile }

func (fileInfo) Name() string         { return "stdin" }
func (f fileInfo) Size() int64        { return f.file.Size }
func (f fileInfo) Mode() fs.FileMode  { return f.file.Mode }
func (f fileInfo) ModTime() time.Time { return f.file.ModTime }
func (fileInfo) IsDir() bool          { return false }
func (fileInfo) Sys() any             { return nil }
