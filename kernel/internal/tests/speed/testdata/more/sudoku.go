// Backtracking with bit masks, then permutations and an edit distance.
package main

import (
	"fmt"
	"math/bits"
)

var (
	board             [9][9]uint8
	rows, cols, boxes [9]uint16
)

func toggle(r, c int, digit uint8) {
	bit := uint16(1) << digit
	rows[r] ^= bit
	cols[c] ^= bit
	boxes[r/3*3+c/3] ^= bit
}

func count(at, most int) (found int) {
	if at == 81 {
		return 1
	}
	r, c := at/9, at%9
	for free := ^(rows[r] | cols[c] | boxes[r/3*3+c/3]) & 0x3fe; free != 0 && found < most; free &= free - 1 {
		board[r][c] = uint8(bits.TrailingZeros16(free))
		toggle(r, c, board[r][c])
		found += count(at+1, most-found)
		toggle(r, c, board[r][c])
	}
	return found
}

func distance(a, b string) int {
	previous := make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row := make([]int, len(b)+1)
		row[0] = i
		for j := 1; j <= len(b); j++ {
			cost := 1
			if a[i-1] == b[j-1] {
				cost = 0
			}
			row[j] = min(previous[j]+1, row[j-1]+1, previous[j-1]+cost)
		}
		previous = row
	}
	return previous[len(b)]
}

func permute(letters []byte, k int, visit func(string)) {
	if k == len(letters) {
		visit(string(letters))
	}
	for i := k; i < len(letters); i++ {
		letters[k], letters[i] = letters[i], letters[k]
		permute(letters, k+1, visit)
		letters[k], letters[i] = letters[i], letters[k]
	}
}

func main() {
	total := 0
	permute([]byte("sharkfin"), 0, func(s string) { total += distance(s, "babyshark") })
	fmt.Println(count(0, 40000), total)
}
