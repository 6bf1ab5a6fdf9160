package shrink

import (
	"bytes"
	"encoding/binary"
	"math"
)

// shrinkData returns a smaller form of the data section of a program with so many functions.
func shrinkData(section []byte, functions int, options Options) []byte {
	memory, ok := load(section)
	if !ok {
		return section
	}
	blankLines(memory)
	if options.DropBuckets {
		blankBuckets(memory, functions)
	}
	return asSection(memory)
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

// longGap is the least run of zeros that is worth a cut between two segments.
const longGap = 256

// asSection returns the data section that fills a memory.
func asSection(memory []byte) []byte {
	var segments []byte
	count, gap := 0, make([]byte, longGap)
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		segment, after, _ := bytes.Cut(rest, gap)
		segments = append(appendSigned(append(segments, 0, i32Const), int64(len(memory)-len(rest))), end)
		segments = append(binary.AppendUvarint(segments, uint64(len(segment))), segment...)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, uint64(count)), segments...)
}

// blankBuckets clears the run time's findfunctab, which it knows by its content: 16 buckets for each function
// but the last, which hold its number.
func blankBuckets(memory []byte, functions int) {
	var table []byte
	for i := range functions - 1 {
		var bucket [20]byte
		binary.LittleEndian.PutUint32(bucket[:], uint32(i))
		table = append(table, bytes.Repeat(bucket[:], 16)...)
	}
	if at := bytes.Index(memory, table); at >= 0 {
		clear(memory[at : at+len(table)])
	}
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
