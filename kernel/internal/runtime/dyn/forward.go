package dyn

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"
	"reflect"
)

// The methods of Box let it stand in the library's interfaces. Most only
// forward to the value's own method, which the type checker has seen to exist.
//
// Libraries also probe for optional methods, and find all of these. So a method
// that they probe for does what they would do without it. Where that cannot be
// done (WriteTo, ReadFrom, Flush, Opaque, ColorIndexAt), Box lacks the method.
//
// The methods of our own packages' interfaces are generated, in forward_gen.go.
// Those packages probe with cellvalue.As, which sees only the value's own methods.

// Argument returns x for a [Call]. It keeps the static type of x, even if x is a nil interface.
func Argument[T any](x T) reflect.Value { return reflect.ValueOf(&x).Elem() }

func result[T any](v reflect.Value) T {
	x, _ := reflect.TypeAssert[T](v) // It fails only for a nil interface.
	return x
}

func (b Box) forward(name string, args ...reflect.Value) []reflect.Value {
	if b.Type.Method(name) == nil {
		panic(Error(fmt.Sprintf("not supported: a library wants the method %s, which %s lacks; "+
			"add the method or declare the type in a local package, or, if the type was declared again, rerun the cell that made the value", name, b.Type.Name)))
	}
	return Call(b, name, args)
}

func one[T any](b Box, name string, args ...reflect.Value) T {
	return result[T](b.forward(name, args...)[0])
}

func two[T, U any](b Box, name string, args ...reflect.Value) (T, U) {
	results := b.forward(name, args...)
	return result[T](results[0]), result[U](results[1])
}

// Format prints the value as fmt would, by its own methods if it has any.
func (b Box) Format(state fmt.State, verb rune) { b.Type.Format(b, state, verb) }

// MarshalJSON encodes the value as package json would if it knew its type.
func (b Box) MarshalJSON() ([]byte, error) { return b.Type.MarshalJSON(b) }

// IsZero serves the JSON option omitzero.
func (b Box) IsZero() bool { return Has[func() bool](b, "IsZero") && one[bool](b, "IsZero") }

// String implements fmt.Stringer.
func (b Box) String() string {
	switch {
	case b.Type == nil: // Package flag asks a zero value.
		return ""
	case !Implements[fmt.Stringer](b):
		return fmt.Sprint(b)
	}
	return one[string](b, "String")
}

// GoString implements fmt.GoStringer.
func (b Box) GoString() string { return one[string](b, "GoString") }

// Scan implements fmt.Scanner.
func (b Box) Scan(state fmt.ScanState, verb rune) error {
	return one[error](b, "Scan", Argument(state), Argument(verb))
}

// Error implements error.
func (b Box) Error() string { return one[string](b, "Error") }

// RuntimeError implements runtime.Error.
func (b Box) RuntimeError() { b.forward("RuntimeError") }

// Unwrap serves libraries that call errors.Is or errors.As.
func (b Box) Unwrap() error {
	if !Has[func() error](b, "Unwrap") {
		return nil
	}
	return one[error](b, "Unwrap")
}

// Is serves libraries that call errors.Is.
func (b Box) Is(target error) bool {
	return Has[func(error) bool](b, "Is") && one[bool](b, "Is", Argument(target))
}

// As serves libraries that call errors.As.
func (b Box) As(target any) bool {
	return Has[func(any) bool](b, "As") && one[bool](b, "As", Argument(target))
}

// Timeout serves os.IsTimeout.
func (b Box) Timeout() bool { return Has[func() bool](b, "Timeout") && one[bool](b, "Timeout") }

// Len implements sort.Interface.
func (b Box) Len() int { return int(b.forward("Len")[0].Int()) }

// Less implements sort.Interface.
func (b Box) Less(i, j int) bool {
	return b.forward("Less", reflect.ValueOf(i), reflect.ValueOf(j))[0].Bool()
}

// Swap implements sort.Interface.
func (b Box) Swap(i, j int) { b.forward("Swap", reflect.ValueOf(i), reflect.ValueOf(j)) }

// Push implements heap.Interface.
func (b Box) Push(x any) { b.forward("Push", Argument(x)) }

// Pop implements heap.Interface.
func (b Box) Pop() any { return b.forward("Pop")[0].Interface() }

// Read implements io.Reader.
func (b Box) Read(p []byte) (int, error) { return two[int, error](b, "Read", Argument(p)) }

// Write implements io.Writer.
func (b Box) Write(p []byte) (int, error) { return two[int, error](b, "Write", Argument(p)) }

// Close implements io.Closer.
func (b Box) Close() error { return one[error](b, "Close") }

// Seek implements io.Seeker.
func (b Box) Seek(offset int64, whence int) (int64, error) {
	return two[int64, error](b, "Seek", Argument(offset), Argument(whence))
}

// ReadAt implements io.ReaderAt.
func (b Box) ReadAt(p []byte, offset int64) (int, error) {
	return two[int, error](b, "ReadAt", Argument(p), Argument(offset))
}

// WriteAt implements io.WriterAt.
func (b Box) WriteAt(p []byte, offset int64) (int, error) {
	return two[int, error](b, "WriteAt", Argument(p), Argument(offset))
}

// WriteString implements io.StringWriter, by Write if need be.
func (b Box) WriteString(s string) (int, error) {
	if !Implements[io.StringWriter](b) {
		return b.Write([]byte(s))
	}
	return two[int, error](b, "WriteString", Argument(s))
}

// ReadByte implements io.ByteReader, by Read if need be.
func (b Box) ReadByte() (byte, error) {
	if !Implements[io.ByteReader](b) {
		var p [1]byte
		_, err := io.ReadFull(b, p[:])
		return p[0], err
	}
	return two[byte, error](b, "ReadByte")
}

// UnreadByte implements io.ByteScanner.
func (b Box) UnreadByte() error { return one[error](b, "UnreadByte") }

// WriteByte implements io.ByteWriter.
func (b Box) WriteByte(c byte) error { return one[error](b, "WriteByte", Argument(c)) }

// ReadRune implements io.RuneReader.
func (b Box) ReadRune() (r rune, size int, err error) {
	results := b.forward("ReadRune")
	return result[rune](results[0]), result[int](results[1]), result[error](results[2])
}

// UnreadRune implements io.RuneScanner.
func (b Box) UnreadRune() error { return one[error](b, "UnreadRune") }

// Stat implements fs.File.
func (b Box) Stat() (fs.FileInfo, error) { return two[fs.FileInfo, error](b, "Stat") }

// Lock implements sync.Locker.
func (b Box) Lock() { b.forward("Lock") }

// Unlock implements sync.Locker.
func (b Box) Unlock() { b.forward("Unlock") }

// Int63 implements math/rand's Source.
func (b Box) Int63() int64 { return one[int64](b, "Int63") }

// Seed implements math/rand's Source.
func (b Box) Seed(seed int64) { b.forward("Seed", Argument(seed)) }

// Uint64 implements math/rand/v2's Source, and math/rand's Source64, by two
// draws of Int63 if need be.
func (b Box) Uint64() uint64 {
	if !Has[func() uint64](b, "Uint64") {
		low, high := b.Int63(), b.Int63()
		return uint64(low)>>31 | uint64(high)<<32
	}
	return one[uint64](b, "Uint64")
}

// UnmarshalJSON implements json.Unmarshaler.
func (b Box) UnmarshalJSON(data []byte) error { return one[error](b, "UnmarshalJSON", Argument(data)) }

// MarshalText implements encoding.TextMarshaler.
func (b Box) MarshalText() ([]byte, error) { return two[[]byte, error](b, "MarshalText") }

// UnmarshalText implements encoding.TextUnmarshaler.
func (b Box) UnmarshalText(text []byte) error { return one[error](b, "UnmarshalText", Argument(text)) }

// MarshalBinary implements encoding.BinaryMarshaler.
func (b Box) MarshalBinary() ([]byte, error) { return two[[]byte, error](b, "MarshalBinary") }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (b Box) UnmarshalBinary(data []byte) error {
	return one[error](b, "UnmarshalBinary", Argument(data))
}

// Sum implements hash.Hash.
func (b Box) Sum(p []byte) []byte { return one[[]byte](b, "Sum", Argument(p)) }

// Sum32 implements hash.Hash32.
func (b Box) Sum32() uint32 { return one[uint32](b, "Sum32") }

// Sum64 implements hash.Hash64.
func (b Box) Sum64() uint64 { return one[uint64](b, "Sum64") }

// Reset implements hash.Hash.
func (b Box) Reset() { b.forward("Reset") }

// Size implements hash.Hash.
func (b Box) Size() int { return one[int](b, "Size") }

// BlockSize implements hash.Hash.
func (b Box) BlockSize() int { return one[int](b, "BlockSize") }

// ColorModel implements image.Image.
func (b Box) ColorModel() color.Model { return one[color.Model](b, "ColorModel") }

// Bounds implements image.Image.
func (b Box) Bounds() image.Rectangle { return one[image.Rectangle](b, "Bounds") }

// At implements image.Image.
func (b Box) At(x, y int) color.Color { return one[color.Color](b, "At", Argument(x), Argument(y)) }

// RGBA implements color.Color.
func (b Box) RGBA() (red, green, blue, alpha uint32) {
	results := b.forward("RGBA")
	channel := func(i int) uint32 { return uint32(results[i].Uint()) }
	return channel(0), channel(1), channel(2), channel(3)
}

// Convert implements color.Model.
func (b Box) Convert(c color.Color) color.Color { return one[color.Color](b, "Convert", Argument(c)) }

// Set implements flag.Value.
func (b Box) Set(text string) error { return one[error](b, "Set", Argument(text)) }

// Get implements flag.Getter.
func (b Box) Get() any { return b.forward("Get")[0].Interface() }

// IsBoolFlag serves package flag.
func (b Box) IsBoolFlag() bool {
	return Has[func() bool](b, "IsBoolFlag") && one[bool](b, "IsBoolFlag")
}
