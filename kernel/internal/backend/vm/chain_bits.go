package vm

// A BitChain is Dst = (X First Y) Second Z, for integers of 64 bits in slots. Its operators are those of a
// [Chain], And, Or and Xor. The first may also be ShiftLeft or ShiftRight, by an int.
type BitChain struct {
	First, Second Operator
	// Swapped says that Z is the left operand of Second, and Unsigned that X is unsigned.
	Swapped, Unsigned bool
	Dst, X, Y, Z      Slot
}

// A bitOperation is an operation, or one of these.
type (
	bitOperation interface {
		operation | and | or | xor | left | right | rightUnsigned
	}
	and           [5]byte
	or            [6]byte
	xor           [7]byte
	left          [8]byte
	right         [9]byte
	rightUnsigned [10]byte
)

// Step is the chain's Op.
func (c BitChain) Step(next Step) Step {
	switch c.First {
	case Add:
		return bitsSecond[plus](c, next)
	case Subtract:
		return bitsSecond[minus](c, next)
	case Multiply:
		return bitsSecond[times](c, next)
	case And:
		return bitsSecond[and](c, next)
	case Or:
		return bitsSecond[or](c, next)
	case Xor:
		return bitsSecond[xor](c, next)
	case ShiftLeft:
		return bitsSecond[left](c, next)
	}
	if c.Unsigned {
		return bitsSecond[rightUnsigned](c, next)
	}
	return bitsSecond[right](c, next)
}

func bitsSecond[First bitOperation](c BitChain, next Step) Step {
	switch c.Second {
	case Add:
		return bitsStep[First, plus](c, next)
	case Multiply:
		return bitsStep[First, times](c, next)
	case And:
		return bitsStep[First, and](c, next)
	case Or:
		return bitsStep[First, or](c, next)
	case Xor:
		return bitsStep[First, xor](c, next)
	}
	if c.Swapped {
		return bitsStep[First, minusSwapped](c, next)
	}
	return bitsStep[First, minus](c, next)
}

//go:noinline
func bitsStep[First, Second bitOperation](c BitChain, next Step) Step {
	dst, x, y, z := c.Dst, c.X, c.Y, c.Z
	return func(f *Frame) (*Frame, Step) {
		var (
			first  First
			second Second
		)
		n := *(*int)(f.Address(x))
		switch other := *(*int)(f.Address(y)); len(first) {
		case len(plus{}):
			n += other
		case len(minus{}):
			n -= other
		case len(times{}):
			n *= other
		case len(and{}):
			n &= other
		case len(or{}):
			n |= other
		case len(xor{}):
			n ^= other
		case len(left{}):
			n <<= other
		case len(right{}):
			n >>= other
		case len(rightUnsigned{}):
			n = int(uint(n) >> other)
		}
		switch other := *(*int)(f.Address(z)); len(second) {
		case len(plus{}):
			n += other
		case len(minus{}):
			n -= other
		case len(minusSwapped{}):
			n = other - n
		case len(times{}):
			n *= other
		case len(and{}):
			n &= other
		case len(or{}):
			n |= other
		case len(xor{}):
			n ^= other
		}
		*(*int)(f.Address(dst)) = n
		return f, next
	}
}
