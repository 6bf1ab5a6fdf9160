package column

import "math/big"

// A bigList is a list of big integers in two arrays. A million *big.Int would
// take three times the memory, and keep the garbage collector busy.
type bigList struct {
	words     []big.Word // the magnitudes, one after another
	ends      packed     // where each ends in words
	negatives bitset
}

// at sets n to the integer at an index. n shares the list's memory.
func (l *bigList) at(i int, n *big.Int) *big.Int {
	start, end := 0, l.ends.at(i)
	if i > 0 {
		start = l.ends.at(i - 1)
	}
	if n.SetBits(l.words[start:end:end]); l.negatives.has(i) {
		n.Neg(n)
	}
	return n
}

func (l *bigList) append(n *big.Int) {
	if n.Sign() < 0 {
		l.negatives.add(l.ends.len())
	}
	l.words = append(l.words, n.Bits()...)
	l.ends.append(len(l.words))
}

// take returns the integers at the given indexes, and 0 for an index of -1.
func (l *bigList) take(indexes []int) bigList {
	var n big.Int
	size := 0
	for _, i := range indexes {
		if i >= 0 {
			size += len(l.at(i, &n).Bits())
		}
	}
	taken := bigList{words: make([]big.Word, 0, size), ends: packed{bytes: make([]byte, 0, len(indexes))}}
	for _, i := range indexes {
		if n.SetBits(nil); i >= 0 {
			l.at(i, &n)
		}
		taken.append(&n)
	}
	return taken
}
