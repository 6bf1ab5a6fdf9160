package shrink

// Go keeps its stacks in memory, and must be able to leave a function and resume it. So each of its functions
// takes one parameter, the place to start at (the assembler's PC_B), and begins with a br_table that goes there. It keeps the
// stack pointer in global 0, and a copy in local 1. See package cmd/internal/obj/wasm, which writes all the patterns here.

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

var (
	getPlace, setPlace = instruction{op: localGet}, instruction{op: localSet}
	getSP, teeSP       = instruction{op: localGet, arg: 1}, instruction{op: localTee, arg: 1}
	publishSP          = instruction{op: globalSet}
	storeWord          = instruction{op: i64Store, raw: "\x03"}
	anyConstant        = instruction{op: i32Const, arg: anyArg}
	loadSP             = []instruction{{op: globalGet}, {op: localSet, arg: 1}}
	encodedLoadSP      = encode(nil, loadSP)
)

// constant gives the lower 32 bits of a number.
func constant(n int64) instruction { return instruction{op: i32Const, arg: int64(int32(n))} }

// A function is one of the code section's.
type function struct {
	locals, code []byte
	// isCalled says that some call leaves it to push the return address: see [program.shortenCalls].
	isCalled bool
}

// A program holds the functions by their indexes. Those that do not follow Go's convention, or cannot be read, are nil.
type program []*function

// shrinkCode returns a smaller form of the code section, whose first function has the given index.
func shrinkCode(section []byte, first int) []byte {
	r := reader{data: section}
	var bodies [][]byte
	for range min(r.number(), len(section)) {
		bodies = append(bodies, r.sized())
	}
	if r.at != len(section) {
		return section
	}
	p := make(program, first, first+len(bodies))
	for _, body := range bodies {
		p = append(p, readFunction(body))
	}
	for _, f := range p {
		if f != nil {
			code, _ := decode(f.code) // as readFunction has
			f.code = encode(nil, simplify(foldOffsets(jumpDirectly(p.shortenCalls(code)))))
		}
	}
	shrunk := binary.AppendUvarint(nil, uint64(len(bodies)))
	for i, body := range bodies {
		if f := p[first+i]; f != nil && f.isCalled {
			body = slices.Concat(f.locals, encodedLoadSP, pushReturnAddress, f.code)
		} else if f != nil {
			body = slices.Concat(f.locals, encodedLoadSP, f.code)
		}
		shrunk = appendSized(shrunk, body)
	}
	return shrunk
}

func readFunction(body []byte) *function {
	r := reader{data: body}
	for range min(2*r.number(), len(body)) { // Each group of locals has a count and a type.
		r.number()
	}
	code, ok := bytes.CutPrefix(body[min(r.at, len(body)):], encodedLoadSP)
	if _, isKnown := decode(code); !ok || !isKnown {
		return nil
	}
	return &function{locals: body[:r.at], code: code}
}

// lastPlace is the greatest place in a function. An address of code has the function in its higher bits.
const lastPlace = math.MaxUint16

var (
	directCall = []instruction{getSP, constant(8), {op: i32Sub}, teeSP, publishSP, getSP, {op: i64Const, arg: anyArg}, storeWord, constant(0), {op: call, arg: anyArg}}
	// pushReturnAddress starts a function that may be given one in place of the place 0.
	pushReturnAddress = encode(nil, []instruction{
		getPlace, constant(lastPlace), {op: i32GtU}, {op: ifThen, arg: noResult},
		getSP, constant(8), {op: i32Sub}, teeSP, publishSP, getSP, getPlace, {op: i64ExtendU}, storeWord, constant(0), setPlace, {op: end},
	})
)

// shortenCalls has each direct call pass its return address, for the function to push. There are far more calls than functions.
func (p program) shortenCalls(code []instruction) []instruction {
	short := code[:0]
	for ; len(code) > 0; code = code[1:] {
		// The copy of the stack pointer must be made again after the call.
		if starts(code, directCall) && starts(code[len(directCall):], loadSP) {
			address, callee := code[6].arg, code[9].arg
			if lastPlace < address && address <= math.MaxUint32 && callee < int64(len(p)) && p[callee] != nil {
				p[callee].isCalled = true
				short, code = append(short, constant(address)), code[9:]
			}
		}
		short = append(short, code[0])
	}
	return short
}

var (
	dispatch = []instruction{getPlace, {op: brTable, arg: anyArg}}
	jump     = []instruction{anyConstant, setPlace, {op: br, arg: anyArg}}
)

// jumpDirectly turns each forward jump into a plain branch. Go's goes back to the br_table, by way of a loop.
func jumpDirectly(code []instruction) []instruction {
	at := slices.IndexFunc(code, func(in instruction) bool { return in.op != block && in.op != loop })
	loopAt := slices.IndexFunc(code, func(in instruction) bool { return in.op == loop })
	if loopAt < 0 || loopAt > at || !starts(code[at:], dispatch) {
		return code
	}
	// The first blocks are numbered from the outside. The stack holds the numbers of those that are open, or -1 for any later one.
	targets, stack := code[at+1].depths(), make([]int, at)
	for i := range stack {
		stack[i] = i
	}
	direct := code[:at]
	for code = code[at:]; len(code) > 0; code = code[1:] {
		switch {
		case opensBlock(code[0].op):
			stack = append(stack, -1)
		case code[0].op == end && len(stack) > 0:
			stack = stack[:len(stack)-1]
		case starts(code, jump) && int(code[2].arg) == len(stack)-1-loopAt && stack[loopAt] == loopAt:
			target := at - 1 - int(targets[min(int(uint32(code[0].arg)), len(targets)-1)])
			if loopAt < target && target < len(stack) && stack[target] == target {
				code = code[2:]
				code[0].arg = int64(len(stack) - 1 - target)
			}
		}
		direct = append(direct, code[0])
	}
	return direct
}

var stackAddress = []instruction{getSP, {op: i64ExtendU}, {op: i64Const, arg: anyArg}, {op: i64Add}, {op: i32Wrap}}

// foldOffsets moves the offset of each address in the stack to the load or the store that takes it.
func foldOffsets(code []instruction) []instruction {
	folded := code[:0]
	for len(code) > 0 {
		if !starts(code, stackAddress) || code[2].arg < 0 || code[2].arg > math.MaxInt32 {
			folded, code = append(folded, code[0]), code[1:]
			continue
		}
		offset := code[2].arg
		folded, code = append(folded, getSP), code[len(stackAddress):]
		if user := accessOf(code); user != nil {
			user.arg += offset
		} else {
			folded = append(folded, constant(offset), instruction{op: i32Add})
		}
	}
	return folded
}

// accessOf returns the load or the store whose address is the value before some code, or nil if that is not plain to see.
func accessOf(code []instruction) *instruction {
	above := 0 // how many values lie on the address
	for i, in := range code {
		if above == 0 && isLoad(in.op) || above == 1 && isStore(in.op) {
			return &code[i]
		}
		taken := operands(in.op)
		if taken < 0 || taken > above {
			break
		}
		above += 1 - taken
	}
	return nil
}

// A rule gives a shorter form of the code that matches its pattern, or else that code itself.
type rule struct {
	pattern []instruction
	shorten func(match []instruction) []instruction
}

var rules = []rule{
	{[]instruction{{op: nop}}, func([]instruction) []instruction { return nil }},
	{[]instruction{{op: i64ExtendU}, {op: i32Wrap}}, func([]instruction) []instruction { return nil }},
	{[]instruction{{op: i64ExtendU}, {op: i64Eqz}}, func([]instruction) []instruction { return []instruction{{op: i32Eqz}} }},
	{[]instruction{{op: i64Const, arg: anyArg}, {op: i32Wrap}}, func(m []instruction) []instruction { return []instruction{constant(m[0].arg)} }},
	{[]instruction{{op: i32Eqz}, {op: i32Eqz}, {op: ifThen, arg: anyArg}}, func(m []instruction) []instruction { return m[2:] }},
	{[]instruction{{op: ifThen, arg: noResult}, {op: br, arg: anyArg}, {op: end}}, func(m []instruction) []instruction {
		if m[1].arg == 0 { // which leaves only the if
			return m
		}
		return []instruction{{op: brIf, arg: m[1].arg - 1}}
	}},
	{ // A return pops the frame, and then the return address.
		[]instruction{getSP, anyConstant, {op: i32Add}, teeSP, publishSP, getSP, constant(8), {op: i32Add}, teeSP, publishSP, constant(0), {op: ret}},
		func(m []instruction) []instruction {
			return []instruction{getSP, constant(m[1].arg + 8), {op: i32Add}, publishSP, constant(0), {op: ret}}
		},
	},
}

// simplify applies the rules.
func simplify(code []instruction) []instruction {
	simple := code[:0]
	for _, in := range code {
		simple = append(simple, in)
		for _, r := range rules {
			if at := len(simple) - len(r.pattern); at >= 0 && starts(simple[at:], r.pattern) {
				simple = append(simple[:at], r.shorten(simple[at:])...)
			}
		}
	}
	return simple
}
