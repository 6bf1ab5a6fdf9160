// Package shrink makes a Go program for WebAssembly smaller, and so quicker to fetch, unzip and compile.
//
// In the program's first memory:
//
//   - It blanks the tables that give each instruction a file, a line and arguments. Go's own stack
//     traces then name only functions. Errors in cells have their lines by other means.
//   - It blanks the type arguments in the names of functions, which Go never prints.
//   - It joins the segments of data, which the linker cuts at every short run of zeros.
//
// In its code, it gives shorter forms to the sequences that Go's assembler writes most: see code.go.
package shrink

import (
	"encoding/binary"
	"slices"
)

// The layout of a module, and the sections that this package reads.
const (
	headerSize     = 8
	elementSection = 9
	codeSection    = 10
	dataSection    = 11
)

// Options say what the program can do without.
type Options struct {
	// DropBuckets is for a run time that does not read findfunctab, its index of functions by address.
	DropBuckets bool
}

// Program returns a smaller form of what Go's linker has written. Whatever is not laid out as in
// the releases that it knows, it leaves as it is.
func Program(wasm []byte, options Options) []byte {
	if len(wasm) < headerSize {
		return wasm
	}
	shrunk := slices.Clone(wasm[:headerSize])
	first, functions := 0, 0
	for r := (reader{wasm, headerSize}); r.at < len(wasm); {
		id, section := r.number(), r.sized()
		if r.at > len(wasm) {
			return wasm
		}
		switch id {
		case elementSection:
			first, functions = readTable(section)
		case codeSection:
			section = shrinkCode(section, first)
		case dataSection:
			section = shrinkData(section, functions, options)
		}
		shrunk = appendSized(append(shrunk, byte(id)), section)
	}
	return shrunk
}

// readTable returns the index of the first function that is not imported, and the count of such. The linker lists them all in one segment.
func readTable(section []byte) (first, count int) {
	r := reader{data: section}
	for range 5 { // the count of segments, the kind of this one, and its offset
		r.number()
	}
	count = r.number()
	return r.number(), count
}

// A reader goes past the end of its data if that is cut short.
type reader struct {
	data []byte
	at   int
}

// number reads one in LEB128 that is not negative. At the end of the data it gives 0.
func (r *reader) number() int {
	n, size := binary.Uvarint(r.data[min(r.at, len(r.data)):])
	r.at += max(size, 1)
	return int(n)
}

// signed reads a number in signed LEB128.
func (r *reader) signed() (n int64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if b < 0x80 {
			return n | int64(int8(b<<1)>>1)<<shift
		}
		n |= int64(b&0x7f) << shift
	}
}

func (r *reader) byte() byte {
	if r.at++; r.at > len(r.data) {
		return 0
	}
	return r.data[r.at-1]
}

// sized reads a length, and then so many bytes.
func (r *reader) sized() []byte {
	size := r.number()
	r.at += size
	return r.data[min(r.at-size, len(r.data)):min(r.at, len(r.data))]
}

func appendSized(data, part []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(part))), part...)
}

func appendSigned(data []byte, n int64) []byte {
	for ; n < -64 || n >= 64; n >>= 7 {
		data = append(data, byte(n)|0x80)
	}
	return append(data, byte(n)&0x7f)
}
