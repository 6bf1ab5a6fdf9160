package shim

import (
	"io"
	"io/fs"
	"os"
	"slices"
)

func (s *Set) processAdapters() adapterTable {
	return adapterTable{
		"os.Exit":             func(status int) { s.r.Exit(status) },
		"os.NewFile":          s.newFile,
		"os.OpenFile":         s.openFile,
		"os.Open":             func(name string) (*os.File, error) { return s.openFile(name, os.O_RDONLY, 0) },
		"os.Create":           s.create,
		"os.Stat":             s.stat,
		"os.ReadFile":         s.readFile,
		"os.WriteFile":        s.writeFile,
		"io/ioutil.ReadFile":  s.readFile,
		"io/ioutil.WriteFile": s.writeFile,

		"(*os.File).Read":        s.read,
		"(*os.File).ReadAt":      func(f *os.File, p []byte, at int64) (int, error) { return s.file(f).ReadAt(p, at) },
		"(*os.File).Write":       func(f *os.File, p []byte) (int, error) { return s.file(f).Write(p) },
		"(*os.File).WriteString": func(f *os.File, text string) (int, error) { return s.file(f).WriteString(text) },
		"(*os.File).ReadFrom":    func(f *os.File, r io.Reader) (int64, error) { return s.file(f).ReadFrom(s.reader(r)) },
		"(*os.File).WriteTo":     func(f *os.File, w io.Writer) (int64, error) { return s.file(f).WriteTo(s.writer(w)) },
		"(*os.File).Seek":        func(f *os.File, by int64, from int) (int64, error) { return s.file(f).Seek(by, from) },
		"(*os.File).Close":       func(f *os.File) error { return s.file(f).Close() },
		"(*os.File).Sync":        func(f *os.File) error { return s.file(f).Sync() },
		"(*os.File).Stat":        func(f *os.File) (fs.FileInfo, error) { return s.file(f).Stat() },
		"(*os.File).Name":        func(f *os.File) string { return s.file(f).Name() },
		"(*os.File).Fd":          func(f *os.File) uintptr { return s.file(f).Fd() },

		// Solutions change these out of habit. They are only remembered: the runtime
		// depends on its stack limit, and later cells on the collector.
		"runtime/debug.SetMaxStack":  func(bytes int) int { return int(s.maxStack.Swap(int64(bytes))) },
		"runtime/debug.SetGCPercent": func(percent int) int { return int(s.gcPercent.Swap(int64(max(percent, -1)))) },
	}
}

func (s *Set) read(f *os.File, p []byte) (n int, err error) {
	s.interruptibly(deadlineFor(f, "Read"), func() { n, err = s.file(f).Read(p) })
	return n, err
}

func isStandardStream(name string) bool { return slices.Contains(standardNames(), name) }

func (s *Set) newFile(descriptor uintptr, name string) *os.File {
	if names := standardNames(); descriptor < uintptr(len(names)) {
		return s.open(names[descriptor])
	}
	return os.NewFile(descriptor, name)
}

func (s *Set) openFile(name string, flags int, perm fs.FileMode) (*os.File, error) {
	if isStandardStream(name) {
		return s.open(name), nil
	}
	return os.OpenFile(name, flags, perm)
}

func (s *Set) create(name string) (*os.File, error) {
	return s.openFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
}

func (s *Set) stat(name string) (fs.FileInfo, error) {
	if isStandardStream(name) {
		return (&stream{set: s, name: name}).Stat()
	}
	return os.Stat(name)
}

func (s *Set) readFile(name string) ([]byte, error) {
	if isStandardStream(name) {
		return io.ReadAll(&stream{set: s, name: name})
	}
	return os.ReadFile(name)
}

func (s *Set) writeFile(name string, data []byte, perm fs.FileMode) error {
	if isStandardStream(name) {
		_, err := (&stream{set: s, name: name}).Write(data)
		return err
	}
	return os.WriteFile(name, data, perm)
}
