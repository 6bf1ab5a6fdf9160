package shim

import (
	"go/types"
	"io"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// checksOptionalMethods reports whether fn looks for optional methods on the readers and
// writers that it is given. None of these hands its argument back, so each can
// be given a stand-in that has only the value's own methods.
func checksOptionalMethods(fn *types.Func) bool {
	switch fn.Pkg().Path() {
	case "archive/tar", "bufio", "compress/bzip2", "compress/flate", "compress/gzip", "compress/zlib", "encoding/csv", "image/gif":
		return true
	}
	return strings.HasPrefix(fn.FullName(), "io.Copy")
}

// reader returns a reader with the optional methods that r has itself.
func (s *Set) reader(r io.Reader) io.Reader {
	r = s.interruptibleReader(r)
	if f, ok := s.asFile(r); ok {
		return f
	}
	b, boxed := r.(dyn.Box)
	if !boxed {
		return r
	}
	bytewise, copies := dyn.Implements[io.ByteReader](b), dyn.Implements[io.WriterTo](b)
	type byteReader interface {
		io.Reader
		io.ByteReader
	}
	switch {
	case bytewise && copies:
		return struct {
			byteReader
			io.WriterTo
		}{b, copyForwarder{b}}
	case bytewise:
		return struct{ byteReader }{b}
	case copies:
		return struct {
			io.Reader
			io.WriterTo
		}{b, copyForwarder{b}}
	}
	return struct{ io.Reader }{b}
}

// writer returns a writer with the optional methods that w has itself.
func (s *Set) writer(w io.Writer) io.Writer {
	if f, ok := s.asFile(w); ok {
		return f
	}
	b, boxed := w.(dyn.Box)
	if !boxed {
		return w
	}
	textual, copies := dyn.Implements[io.StringWriter](b), dyn.Implements[io.ReaderFrom](b)
	type stringWriter interface {
		io.Writer
		io.StringWriter
	}
	switch {
	case textual && copies:
		return struct {
			stringWriter
			io.ReaderFrom
		}{b, copyForwarder{b}}
	case textual:
		return struct{ stringWriter }{b}
	case copies:
		return struct {
			io.Writer
			io.ReaderFrom
		}{b, copyForwarder{b}}
	}
	return struct{ io.Writer }{b}
}

// A copyForwarder forwards the two methods that a box must not have itself.
type copyForwarder struct{ box dyn.Box }

func (c copyForwarder) WriteTo(w io.Writer) (int64, error)  { return c.call("WriteTo", &w) }
func (c copyForwarder) ReadFrom(r io.Reader) (int64, error) { return c.call("ReadFrom", &r) }

func (c copyForwarder) call(method string, argument any) (int64, error) {
	results := dyn.Call(c.box, method, []reflect.Value{reflect.ValueOf(argument).Elem()})
	err, _ := reflect.TypeAssert[error](results[1])
	return results[0].Int(), err
}
