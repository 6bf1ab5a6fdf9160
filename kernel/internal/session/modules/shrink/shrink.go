// Package shrink makes a Go program for WebAssembly about a tenth smaller once it is gzipped. It
// changes no code, only the program's first memory:
//
//   - It blanks the tables that give each instruction a file, a line and arguments. Go's own stack
//     traces then name only functions. Errors in cells have their lines by other means.
//   - It blanks the type arguments in the names of functions, which Go never prints.
//   - It joins the segments of data, which the linker cuts at every run of zeros.
package shrink

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

// The codes of WebAssembly that this package reads.
const (
	headerSize  = 8
	dataSection = 11
	i32Const    = 0x41
	end         = 0x0b
)

// Program returns a smaller form of what Go's linker has written. Whatever is not laid out as in
// the releases that it knows, it leaves as it is.
func Program(wasm []byte) []byte {
	for r := (reader{wasm, headerSize}); r.at < len(wasm); {
		start := r.at
		id, size := r.number(), r.number()
		if r.at += size; id != dataSection || r.at > len(wasm) {
			continue
		}
		memory, ok := load(wasm[r.at-size : r.at])
		if !ok {
			break
		}
		blankLines(memory)
		section := asSection(memory)
		return slices.Concat(wasm[:start], binary.AppendUvarint([]byte{dataSection}, uint64(len(section))), section, wasm[r.at:])
	}
	return wasm
}

type reader struct {
	data []byte
	at   int
}

// number reads one in LEB128, which here is never negative. At the end of the data it gives 0.
func (r *reader) number() int {
	n, size := binary.Uvarint(r.data[min(r.at, len(r.data)):])
	r.at += max(size, 1)
	return int(n)
}

// load returns the memory that a data section fills.
func load(section []byte) (memory []byte, ok bool) {
	r := reader{data: section}
	for range r.number() {
		kind, opcode, address, last, size := r.number(), r.number(), r.number(), r.number(), r.number()
		if kind != 0 || opcode != i32Const || last != end || r.at+size > len(section) {
			return nil, false
		}
		memory = append(memory, make([]byte, max(address+size-len(memory), 0))...)
		r.at += copy(memory[address:], section[r.at:r.at+size])
	}
	return memory, r.at == len(section)
}

// asSection returns the data section that fills a memory, with one segment.
func asSection(memory []byte) []byte {
	return append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...)
}

// The layout of the table of functions, from Go 1.20 on: see pcHeader and _func in package runtime.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	// The offsets of the header's fields: the count of functions, and where four parts start.
	functionCount, namesStart, unitsStart, valuesStart, functionsStart = 8, 32, 40, 56, 64
	// Those of a function's. Its lists of values by instruction are offsets from valuesStart.
	stackSizes, files, lines, listCount, unit, firstLine, lists = 16, 20, 24, 28, 32, 36, 44
	dataCount                                                   = 43
	// The indexes of the lists, and of the data after them, that serve only preemption and the printing of arguments.
	unsafePoints, liveArguments, argumentInfo, liveArgumentInfo = 0, 3, 5, 6
)

// blankLines removes the names of files, and each function's lists of files and lines, and its type arguments.
func blankLines(memory []byte) {
	if bytes.Count(memory, []byte(tableMagic)) != 1 {
		return
	}
	table := memory[bytes.Index(memory, []byte(tableMagic)):]
	order := binary.LittleEndian
	field := func(at int) int { return int(order.Uint64(table[at:])) }
	values, functions := table[field(valuesStart):field(functionsStart)], table[field(functionsStart):]

	// The lists that stay are packed at the start. The offset 0 stands for no list.
	packed, moved := []byte{0}, map[uint32]uint32{0: 0}
	keep := func(offset []byte) {
		old := order.Uint32(offset)
		if _, isMoved := moved[old]; !isMoved {
			moved[old], packed = uint32(len(packed)), append(packed, listAt(values[old:])...)
		}
		order.PutUint32(offset, moved[old])
	}
	for i := range field(functionCount) {
		f := functions[order.Uint32(functions[8*i+4:]):]
		keep(f[stackSizes:])
		count := int(order.Uint32(f[listCount:]))
		for list := range count {
			if list == unsafePoints || list == liveArguments {
				order.PutUint32(f[lists+4*list:], 0)
			}
			keep(f[lists+4*list:])
		}
		for index := argumentInfo; index <= liveArgumentInfo && index < int(f[dataCount]); index++ {
			order.PutUint32(f[lists+4*(count+index):], math.MaxUint32) // which stands for none
		}
		for _, at := range []int{files, lines, unit, firstLine} {
			order.PutUint32(f[at:], 0)
		}
	}
	clear(table[field(unitsStart):field(functionsStart)])
	copy(values, packed)
	blankTypeArguments(table[field(namesStart):field(unitsStart)])
}

// blankTypeArguments turns each F[int].G among some names, which end in zeros, into F[].G. Both print as F[...].G.
func blankTypeArguments(names []byte) {
	for name := range bytes.SplitSeq(names, []byte{0}) {
		if opening, closing := bytes.IndexByte(name, '['), bytes.LastIndexByte(name, ']'); 0 <= opening && opening < closing {
			clear(name[opening+1+copy(name[opening+1:], name[closing:]):])
		}
	}
}

// listAt returns the list that starts some data: pairs of numbers, and then a 0 in place of a pair.
func listAt(data []byte) []byte {
	r := reader{data: data}
	for first := true; r.number() != 0 || first; first = false {
		r.number()
	}
	return data[:r.at]
}
