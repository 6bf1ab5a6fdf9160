package babyshark

// This file is the tuned engine for answers on small boards, where a row is a
// word with a bit for each cell. It finds when each meal is eaten, not the way
// there.
//
// While any fish is larger than the shark, a search floods whole rows at a
// time. Once none is, which under the judge's rules takes 14 meals at most, the
// way to every fish is straight, and nothing needs searching.

import (
	"encoding/binary"
	"math/bits"
)

const (
	// margin is the number of empty rows and columns on each side of the board.
	margin      = 3
	maxBitsSize = 64 - 2*margin
)

// A bitboard is a set of cells. A cell's coordinates, y and x, include the margin.
type bitboard [64]uint64

type bitsEngine struct {
	size   int
	planes [3]bitboard // the binary digits of each fish's size
	prey   bitboard    // the fish that the shark can eat
	open   bitboard    // the cells that it can enter
	turned []byte
}

// hunt appends the time of each meal to times.
func (e *bitsEngine) hunt(b Board, times []int) []int {
	y, x := e.load(b)
	size, eaten := b.rules.growth(b.fed)
	blocked, time := e.admit(0, size), 0
	for {
		var distance int
		if blocked {
			y, x, distance = e.flood(y, x)
		} else if dy, dx, ok := e.near(y, x); ok {
			y, x, distance = y+dy, x+dx, abs(dy)+abs(dx)
		} else {
			y, x, distance = e.far(y, x)
		}
		if distance == 0 {
			return times
		}
		e.prey[y&63] &^= 1 << (x & 63)
		time += distance
		times = append(times, time)
		if size <= largestFish {
			if eaten++; eaten == b.rules.MealsToGrow(size) {
				blocked = e.admit(size, size+1)
				size, eaten = size+1, 0
			}
		}
	}
}

// load takes in a board, turned so that ties go to the top-most and then the
// left-most fish, and returns where the shark is.
func (e *bitsEngine) load(b Board) (y, x int) {
	e.size, e.prey, e.open = b.size, bitboard{}, bitboard{}
	y, x = b.rules.ties.turn(b.shark.Row-1, b.shark.Col-1, b.size)
	e.turned = append(append(e.turned[:0], b.fish...), make([]byte, 8)...) // so that the last load stays inside
	if b.rules.ties != (ties{}) {
		for i, fish := range b.fish {
			r, c := b.rules.ties.turn(i/b.size, i%b.size, b.size)
			e.turned[r*b.size+c] = fish
		}
	}
	for r := range b.size {
		var ones, twos, fours uint64
		for c := 0; c < b.size; c += 8 {
			eight, shift := binary.LittleEndian.Uint64(e.turned[r*b.size+c:]), (margin+c)&63
			ones |= lowBits(eight) << shift
			twos |= lowBits(eight>>1) << shift
			fours |= lowBits(eight>>2) << shift
		}
		e.planes[0][margin+r], e.planes[1][margin+r], e.planes[2][margin+r] = ones, twos, fours
		e.open[margin+r] = e.inside() &^ (ones | twos | fours)
	}
	return margin + y, margin + x
}

// turn maps a cell, counted from 0, so that t becomes the judge's order.
func (t ties) turn(row, col, size int) (int, int) {
	if t.bottom {
		row = size - 1 - row
	}
	if t.right {
		col = size - 1 - col
	}
	if t.columnFirst {
		return col, row
	}
	return row, col
}

// lowBits gathers the lowest bit of each of eight bytes.
func lowBits(bytes uint64) uint64 { return bytes & 0x0101010101010101 * 0x0102040810204080 >> 56 }

// inside returns the columns of the board.
func (e *bitsEngine) inside() uint64 { return (1<<e.size - 1) << margin }

// admit opens the board to a shark that has grown from one size to another. It
// reports whether any fish still blocks it.
func (e *bitsEngine) admit(from, to int) (blocked bool) {
	inside := e.inside()
	for size := max(from, 1); size <= min(to, largestFish); size++ {
		// A digit's mask is all ones where the size has a 0.
		not1, not2, not4 := uint64(size&1)-1, uint64(size>>1&1)-1, uint64(size>>2)-1
		for y := margin; y < margin+e.size; y++ {
			fish := (e.planes[0][y&63] ^ not1) & (e.planes[1][y&63] ^ not2) & (e.planes[2][y&63] ^ not4) & inside
			e.open[y&63] |= fish
			if size < to {
				e.prey[y&63] |= fish
			}
		}
	}
	for _, row := range e.open[margin : margin+e.size] {
		if row != inside {
			return true
		}
	}
	return false
}

// flood returns the next prey and its distance, which is 0 if there is none.
func (e *bitsEngine) flood(y, x int) (preyY, preyX, distance int) {
	var reached bitboard
	reached[y&63] = 1 << (x & 63)
	for distance = 1; ; distance++ {
		var above, grown uint64
		top, bottom := max(y-distance, margin), min(y+distance, margin+e.size-1)
		for r := top; r <= bottom; r++ {
			was := reached[r&63]
			now := (was | was<<1 | was>>1 | above | reached[(r+1)&63]) & e.open[r&63]
			if found := now & e.prey[r&63]; found != 0 {
				return r, bits.TrailingZeros64(found), distance
			}
			reached[r&63], above, grown = now, was, grown|(now^was)
		}
		if grown == 0 {
			return 0, 0, 0
		}
	}
}

// The cells at each distance from the middle of a 7×7 window, with a byte for each row.
const (
	ring1 = 0x00_00_08_14_08_00_00
	ring2 = 0x00_08_14_22_14_08_00
	ring3 = 0x08_14_22_41_22_14_08
)

// near returns the offset of the next prey in open water, if it is within
// three cells, as most are. It takes no branch.
func (e *bitsEngine) near(y, x int) (dy, dx int, ok bool) {
	p, shift := (*[2*margin + 1]uint64)(e.prey[y-margin:]), (x-margin)&63
	window := (p[0]>>shift&0xff | p[1]>>shift&0xff<<8) | (p[2]>>shift&0xff<<16 | p[3]>>shift&0xff<<24) |
		(p[4]>>shift&0xff<<32 | p[5]>>shift&0xff<<40 | p[6]>>shift&0xff<<48)
	nearest := window & ring3
	if window&ring2 != 0 {
		nearest = window & ring2
	}
	if window&ring1 != 0 {
		nearest = window & ring1
	}
	first := bits.TrailingZeros64(nearest | 1<<63)
	return first>>3 - margin, first&7 - margin, nearest != 0
}

// far is flood for open water. It looks along each row, outwards from the
// shark's, until the rows are farther off than the best prey.
func (e *bitsEngine) far(y, x int) (preyY, preyX, distance int) {
	const none = 1 << 30
	best := none // the distance, y and x of the best prey, 8 bits each
	for dy := 0; dy <= min(best>>16, max(y-margin, margin+e.size-1-y)); dy++ {
		for _, r := range [...]int{max(y-dy, 0), min(y+dy, 63)} {
			row := e.prey[r&63]
			if row == 0 {
				continue
			}
			// A side without prey gives 64, which the other side beats.
			left, right := bits.LeadingZeros64(row<<(63-x&63)), bits.TrailingZeros64(row>>(x&63))
			dx := right
			if left <= right {
				dx = -left
			}
			best = min(best, (dy+abs(dx))<<16|r<<8|(x+dx))
		}
	}
	if best == none {
		return 0, 0, 0
	}
	return best >> 8 & 0xff, best & 0xff, best >> 16
}

func abs(n int) int { return max(n, -n) }
