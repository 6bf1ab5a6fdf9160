package vm

import "github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"

// Move adds the copying of a value. Copies between slots that follow each other share a step.
func (b *Builder) Move(l *Layout, dst, src Operand, site *rt.Site) {
	if dst.Indirect || src.Indirect || l.size%wordSize != 0 || l.size > mostSplit {
		b.Emit(moveOp(l, dst, src), site)
		return
	}
	if last := &b.code[len(b.code)-1]; last.moves != nil {
		both := *last.moves
		if both.Add(dst.Slot, src.Slot, l); both.isShort() {
			last.op, last.moves = func(next Step) Step { return stepOf[moving](newHandover(both, next)) }, &both
			return
		}
	}
	moves := &Transfer{}
	moves.Add(dst.Slot, src.Slot, l)
	b.code = append(b.code, instruction{op: moveOp(l, dst, src), moves: moves})
}

func moveOp(l *Layout, dst, src Operand) Op {
	return func(next Step) Step {
		switch l.shape {
		case shape8:
			return move[uint8](dst, src, next)
		case shape32:
			return move[uint32](dst, src, next)
		case shape64:
			return move[uint64](dst, src, next)
		case shapePointer:
			return move[Pointer](dst, src, next)
		case shapeSlice:
			return move[sliceHeader](dst, src, next)
		case shapeString:
			return move[stringHeader](dst, src, next)
		case shapeTwoPointers:
			return move[twoPointers](dst, src, next)
		case shapeTwoWords:
			return move[twoWords](dst, src, next)
		case shapeThreeWords:
			return move[threeWords](dst, src, next)
		case shapeFourWords:
			return move[fourWords](dst, src, next)
		}
		return func(f *Frame) (*Frame, Step) {
			l.copy(dst.at(f), src.at(f))
			return f, next
		}
	}
}

func move[T any](dst, src Operand, next Step) Step {
	switch {
	case dst.Indirect && src.Indirect:
		return moveStep[T, indirect, indirect](dst, src, next)
	case dst.Indirect:
		return moveStep[T, indirect, direct](dst, src, next)
	case src.Indirect:
		return moveStep[T, direct, indirect](dst, src, next)
	}
	return moveStep[T, direct, direct](dst, src, next)
}

//go:noinline
func moveStep[T any, D, S mode](dst, src Operand, next Step) Step {
	m := modes[D, S, S]{}
	return func(f *Frame) (*Frame, Step) {
		*(*T)(dst.in(f, len(m.d))) = *(*T)(src.in(f, len(m.x)))
		return f, next
	}
}

// Clear returns the op that sets a value to zero.
func Clear(l *Layout, dst Operand) Op { return Do(func(f *Frame) { l.clear(dst.at(f)) }) }

// New returns the op that allocates a variable, and puts its address in dst.
//
//go:noinline
func New(l *Layout, dst Slot) Op {
	heap := allocatorOf(l)
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*At[Pointer](f, dst) = heap.allocate()
			return f, next
		}
	}
}

// AddressOf returns the op that puts the address of src in dst.
//
//go:noinline
func AddressOf(dst Slot, src Operand) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*At[Pointer](f, dst) = src.at(f)
			return f, next
		}
	}
}
