package column

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A packed is a list of integers, each in 1, 2, 4 or 8 bytes: as few as the
// largest needs. Most columns of a sweep need one.
type packed struct {
	bytes []byte
	shift uint8 // an integer takes 1<<shift bytes
}

func (p *packed) len() int { return len(p.bytes) >> p.shift }

func (p *packed) at(i int) int {
	switch p.shift {
	case 0:
		return int(int8(p.bytes[i]))
	case 1:
		return int(int16(binary.LittleEndian.Uint16(p.bytes[2*i:])))
	case 2:
		return int(int32(binary.LittleEndian.Uint32(p.bytes[4*i:])))
	default:
		return int(binary.LittleEndian.Uint64(p.bytes[8*i:]))
	}
}

func (p *packed) append(n int) {
	switch {
	case p.shift == 0 && n == int(int8(n)):
		p.bytes = append(p.bytes, byte(n))
	case p.shift == 1 && n == int(int16(n)):
		p.bytes = binary.LittleEndian.AppendUint16(p.bytes, uint16(n))
	case p.shift == 2 && n == int(int32(n)):
		p.bytes = binary.LittleEndian.AppendUint32(p.bytes, uint32(n))
	case p.shift == 3:
		p.bytes = binary.LittleEndian.AppendUint64(p.bytes, uint64(n))
	default:
		p.widenFor(n)
		p.append(n)
	}
}

// appendAll adds the integers of another list, after making room for so many.
func (p *packed) appendAll(other packed, room int) {
	p.bytes = slices.Grow(p.bytes, room<<p.shift)
	if p.shift == other.shift {
		p.bytes = append(p.bytes, other.bytes...)
		return
	}
	for i := range other.len() {
		p.append(other.at(i))
	}
}

// widenFor repacks the integers in enough bytes to hold n.
func (p *packed) widenFor(n int) {
	wide := packed{shift: p.shift}
	for 8<<wide.shift <= bits.Len(uint(max(n, ^n))) {
		wide.shift++
	}
	wide.bytes = make([]byte, 0, cap(p.bytes)>>p.shift<<wide.shift)
	for i := range p.len() {
		wide.append(p.at(i))
	}
	*p = wide
}

// take returns the integers at the given indexes, and 0 for an index of -1.
func (p *packed) take(indexes []int) packed {
	if p.shift == 0 {
		return packed{bytes: take(p.bytes, indexes)}
	}
	taken := packed{make([]byte, len(indexes)<<p.shift), p.shift}
	for to, from := range indexes {
		switch {
		case from < 0:
		case p.shift == 1:
			*(*[2]byte)(taken.bytes[2*to:]) = [2]byte(p.bytes[2*from:])
		case p.shift == 2:
			*(*[4]byte)(taken.bytes[4*to:]) = [4]byte(p.bytes[4*from:])
		default:
			*(*[8]byte)(taken.bytes[8*to:]) = [8]byte(p.bytes[8*from:])
		}
	}
	return taken
}

// A bitset is a set of rows. It takes no memory while it is empty.
type bitset []uint64

func (s bitset) has(row int) bool { return row>>6 < len(s) && s[row>>6]>>(row&63)&1 != 0 }

func (s *bitset) add(row int) {
	for row>>6 >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[row>>6] |= 1 << (row & 63)
}
