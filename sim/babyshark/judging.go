package babyshark

// This file has the inputs on which solutions are checked: see problem.Judging.

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

func solveForJudge(input string) (answer, work int, err error) {
	board := MustParse(input)
	if err := validate.Range("for the judge, N", board.Size(), minSize, judgeMaxSize); err != nil {
		return 0, 0, err
	}
	run := board.Run()
	return run.Answer(), board.Size() * board.Size() * (run.Len() + 1), nil
}

// randomForJudge favours small boards and small fish: where sizes have equal chances,
// most hunts end within a few meals.
func randomForJudge(seed, number int) string {
	source := input.NewRand(seed, number)
	side := minSize + source.Below(source.Pick(4, 6, 8, 8, judgeMaxSize-1))
	percentFull := source.Pick(20, 50, 80, 100)
	largest := source.Pick(2, 4, largestFish, largestFish)
	s := sea{side, make([]byte, side*side)}
	for i := range s.cells {
		if source.Below(100) < percentFull {
			s.cells[i] = byte(1 + source.Below(source.Pick(2, largest, largest)))
		}
	}
	s.cells[source.Below(len(s.cells))] = sharkMark
	return s.String()
}

func simpler(input string) iter.Seq[string] {
	b := MustParse(input)
	s := sea{b.size, b.fish}
	s.cells[b.index(b.shark)] = sharkMark
	return func(yield func(string) bool) {
		for _, next := range slices.Concat(s.cropped(), s.thinned()) {
			if !yield(next.String()) {
				return
			}
		}
	}
}

// A sea is the numbers of an input, row by row.
type sea struct {
	side  int
	cells []byte
}

func (s sea) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, s.side)
	for row := range slices.Chunk(s.cells, s.side) {
		fmt.Fprintln(&b, strings.Trim(fmt.Sprintf("%d", row), "[]"))
	}
	return b.String()
}

// cropped returns the seas that lack some rows and as many columns, at the
// edges or in the middle.
func (s sea) cropped() (all []sea) {
	for n := s.side / 2; n > 0; n /= 2 {
		rest := s.side - n
		places := slices.Compact([]int{0, rest / 2, rest})
		for _, row := range places {
			for _, col := range places {
				if next := s.without(row, col, n); rest >= minSize && slices.Contains(next.cells, sharkMark) {
					all = append(all, next)
				}
			}
		}
	}
	return all
}

// without removes n rows and n columns, from the given ones on.
func (s sea) without(row, col, n int) sea {
	next := sea{side: s.side - n}
	for _, cells := range slices.Delete(slices.Collect(slices.Chunk(s.cells, s.side)), row, row+n) {
		next.cells = slices.Concat(next.cells, cells[:col], cells[col+n:])
	}
	return next
}

// thinned returns the seas in which some fish are gone, and then those in
// which some have size 1.
func (s sea) thinned() (all []sea) {
	for size := range byte(2) {
		larger := lists.Where(len(s.cells), func(i int) bool { return s.cells[i] > size && s.cells[i] != sharkMark })
		for from, to := range problem.Parts(len(larger)) {
			next := sea{s.side, slices.Clone(s.cells)}
			for _, i := range larger[from:to] {
				next.cells[i] = size
			}
			all = append(all, next)
		}
	}
	return all
}
