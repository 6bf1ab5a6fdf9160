package shrink

import (
	"encoding/binary"
	"math"
	"slices"
)

// The opcodes of WebAssembly that have a name here.
const (
	nop, block, loop, ifThen, end              = 0x01, 0x02, 0x03, 0x04, 0x0b
	br, brIf, brTable, ret, call, callIndirect = 0x0c, 0x0d, 0x0e, 0x0f, 0x10, 0x11
	localGet, localSet, localTee               = 0x20, 0x21, 0x22
	globalGet, globalSet                       = 0x23, 0x24
	firstLoad, lastLoad, firstStore, lastStore = 0x28, 0x35, 0x36, 0x3e
	i64Store, memorySize, memoryGrow           = 0x37, 0x3f, 0x40
	i32Const, i64Const, f32Const, f64Const     = 0x41, 0x42, 0x43, 0x44
	i32Eqz, i32GtU, i64Eqz                     = 0x45, 0x4b, 0x50
	i32Add, i32Sub, i64Add                     = 0x6a, 0x6b, 0x7c
	i32Wrap, i64ExtendU, lastNumeric, prefixed = 0xa7, 0xad, 0xc4, 0xfc
)

// noResult is the type of a block that leaves no value.
const noResult = -0x40

// An instruction has its last number in arg: a constant, an index, a depth, or the offset of a load or a store.
type instruction struct {
	op  byte
	arg int64
	// raw holds any bytes between op and arg.
	raw string
}

// anyArg stands for every number in a pattern.
const anyArg = math.MinInt64

// starts reports whether some code starts with a pattern.
func starts(code, pattern []instruction) bool {
	return len(code) >= len(pattern) && slices.EqualFunc(code[:len(pattern)], pattern, func(got, want instruction) bool {
		return got.op == want.op && (got.arg == want.arg || want.arg == anyArg)
	})
}

func isLoad(op byte) bool     { return firstLoad <= op && op <= lastLoad }
func isStore(op byte) bool    { return firstStore <= op && op <= lastStore }
func opensBlock(op byte) bool { return block <= op && op <= ifThen }
func hasSigned(op byte) bool  { return opensBlock(op) || op == i32Const || op == i64Const }

func hasUnsigned(op byte) bool {
	return br <= op && op <= callIndirect && op != ret || localGet <= op && op <= globalSet || firstLoad <= op && op <= memoryGrow
}

// operands returns how many values an instruction takes, if it gives one and does nothing else but trap. Otherwise it returns -1.
func operands(op byte) int {
	switch {
	case op == localGet, op == globalGet, op == i32Const, op == i64Const, op == f32Const, op == f64Const:
		return 0
	case op == localTee, isLoad(op), op == i32Eqz, op == i64Eqz, i32Wrap <= op && op <= lastNumeric: // which are conversions
		return 1
	case i32Eqz < op && op <= 0x66, i32Add <= op && op <= 0x78, i64Add <= op && op <= 0x8a: // comparisons, and the arithmetic of integers
		return 2
	}
	return -1
}

// decode reads the instructions of a function. It fails at one that Go is not known to write.
func decode(data []byte) (code []instruction, ok bool) {
	r := reader{data: data}
	for r.at < len(data) {
		in := instruction{op: r.byte()}
		start := r.at
		switch op := in.op; {
		case op == brTable:
			for range min(r.number(), len(data)) {
				r.number()
			}
		case op == callIndirect, isLoad(op), isStore(op):
			r.number()
		case op == f32Const:
			r.at += 4
		case op == f64Const:
			r.at += 8
		case op == prefixed:
			switch kind := r.number(); kind {
			case 10, 11: // memory.copy and memory.fill, which name two memories and one
				r.at += 12 - kind
			default:
				if kind > 7 { // the last saturating conversion
					return nil, false
				}
			}
		case op > lastNumeric, ifThen+1 < op && op < end, callIndirect < op && op < 0x1a, 0x1b < op && op < localGet, globalSet < op && op < firstLoad:
			return nil, false
		}
		in.raw = string(data[start:min(r.at, len(data))])
		if hasSigned(in.op) {
			in.arg = r.signed()
		} else if hasUnsigned(in.op) {
			in.arg = int64(r.number())
		}
		code = append(code, in)
	}
	return code, r.at == len(data)
}

func encode(data []byte, code []instruction) []byte {
	for _, in := range code {
		data = append(append(data, in.op), in.raw...)
		if hasSigned(in.op) {
			data = appendSigned(data, in.arg)
		} else if hasUnsigned(in.op) {
			data = binary.AppendUvarint(data, uint64(in.arg))
		}
	}
	return data
}

// depths returns the targets of a br_table, with its default last.
func (in instruction) depths() (all []int64) {
	r := reader{data: []byte(in.raw)}
	for range r.number() {
		all = append(all, int64(r.number()))
	}
	return append(all, in.arg)
}
