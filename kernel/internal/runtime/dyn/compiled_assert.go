package dyn

// A Box has the methods of many interfaces, so to an assertion in native code it would
// be all of them. Imported packages ask these methods first, by way of package hook.

import (
	"fmt"
	"os"
	"reflect"
)

// OperandFor returns a value whose assertion to a compiled type comes out as that of
// the boxed value does in Go. With must, it panics as the assertion would.
func (b Box) OperandFor(asserted reflect.Type, must bool) any {
	isInterface := asserted.Kind() == reflect.Interface
	for i := 0; isInterface && i < asserted.NumMethod(); i++ {
		switch m := asserted.Method(i); {
		case has(b, Requirement{m.Name, Signature{Native: m.Type}}):
		case must:
			panic(Error(fmt.Sprintf("interface conversion: %s is not %s: missing method %s", b.Type.Name, asserted, m.Name)))
		default:
			return nil
		}
	}
	switch {
	case isInterface && reflect.TypeFor[Box]().Implements(asserted):
	case b.Type.Name == b.Type.Rep.String(): // a library's type that cells box
		if f, ok := b.Value.(*os.File); ok {
			return ProcessFile(f)
		}
		return b.Value
	case isInterface:
		panic(Error(fmt.Sprintf("not supported: compiled code asks for %s as %s, which a cell's type cannot be; "+
			"declare the type and its methods in a local package, or under %%%%compile", b.Type.Name, asserted)))
	}
	return b
}

// ZeroMirror returns a value whose type has the name of the boxed value's.
func (b Box) ZeroMirror() any { return reflect.Zero(b.Type.mirror()).Interface() }

// ProcessFile returns the process's own standard stream in place of the file that
// stands for a cell's, which only package shim can use.
func ProcessFile(f *os.File) *os.File {
	if f != nil {
		switch f.Name() {
		case "/dev/stdin":
			return os.Stdin
		case "/dev/stdout":
			return os.Stdout
		case "/dev/stderr":
			return os.Stderr
		}
	}
	return f
}
