// Package babyshark simulates Baby Shark (아기 상어), problem 16236 of Baekjoon
// Online Judge.
//
//	hunt := babyshark.Sample(4).Run()
//	hunt.Answer()
//
// The shark swims to the nearest fish smaller than itself, around larger ones,
// and grows as it eats, until it can reach no more. The statement leaves open
// which of several shortest paths it swims: here it is the first in dictionary
// order, with up before left before down before right. Boards and runs never
// change, and are safe to share between goroutines.
package babyshark

import (
	"bytes"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Board is the fish and the shark at one moment, with the rules that they
// follow. New, Parse, Sample and Random make one.
type Board struct {
	size  int
	rules Rules
	fish  []byte // sizes, row by row; 0 for none, as under the shark
	shark sim.Pos
	fed   int // meals in the shark's life, which set its size
	meals int // meals stepped or run to get here
	time  int // the seconds that they took

	origin input.Origin
	lang   i18n.Lang
}

// New returns a board from its rows, as in the judge's input: 0 is an empty
// cell, 1 to 6 a fish of that size, and the one 9 the shark.
func New(rows [][]int) Board {
	validate.Require(checkSize(len(rows)))
	b := Board{size: len(rows)}
	for r, row := range rows {
		if len(row) != b.size {
			panic(validate.Errorf("a board of %d rows needs %[1]d numbers in each, and row %d has %d", b.size, r+1, len(row)))
		}
		if err := b.addRow(row); err != nil {
			panic(validate.Errorf("row %d: %v", r+1, err))
		}
	}
	validate.Require(b.checkShark())
	return b
}

// check fails for the zero Board.
func (b Board) check() error { return validate.SetUp(b.size) }

func (b Board) index(p sim.Pos) int { return (p.Row-1)*b.size + p.Col - 1 }

func (b Board) pos(index int) sim.Pos { return sim.At(index/b.size+1, index%b.size+1) }

// Size returns the number of rows, which is also the number of columns.
func (b Board) Size() int { return b.size }

// Shark returns where the shark is.
func (b Board) Shark() sim.Pos { return b.shark }

// SharkSize returns the size of the shark.
func (b Board) SharkSize() int {
	size, _ := b.rules.growth(b.fed)
	return size
}

// Eaten returns the number of fish that the shark has eaten since it last grew.
func (b Board) Eaten() int {
	_, eaten := b.rules.growth(b.fed)
	return eaten
}

// Fish returns the size of the fish in a cell, or 0 if there is none.
func (b Board) Fish(at sim.Pos) int {
	validate.Require(validate.Inside("cell", at, b.size))
	return int(b.fish[b.index(at)])
}

// Population returns the number of fish on the board.
func (b Board) Population() int { return len(b.fish) - bytes.Count(b.fish, []byte{0}) }

// Rules returns the rules that the board follows.
func (b Board) Rules() Rules { return b.rules }

// WithRules returns the board under other rules. A shark that has eaten takes
// the size that its meals would have given it under them.
func (b Board) WithRules(rules Rules) Board {
	b.rules = rules
	return b
}

// In returns the board with its label, legend and captions in a language, "en" or
// "ko". The runs and boards that come from it keep the language.
func (b Board) In(lang string) Board {
	b.lang = validate.Must(validate.Language(lang))
	return b
}

// Label names the board and any unusual rules, as in "sample 4, start=3".
func (b Board) Label() string {
	return problem.Label(b.origin.Name(b.lang), b.rules.String())
}

// Equal reports whether two boards have the same fish, shark and rules.
func (b Board) Equal(other Board) bool {
	return b.rules == other.rules && b.shark == other.shark && b.fed == other.fed && bytes.Equal(b.fish, other.fish)
}

// String returns the board as a grid of sizes, with S for the shark.
func (b Board) String() string {
	size, eaten := b.rules.growth(b.fed)
	return b.grid('.', 'S') + b.lang.Sprintf("S shark of size %d, %d of %d meals to grow", size, eaten, b.rules.MealsToGrow(size))
}

// grid returns a line for each row, with the given marks.
func (b Board) grid(empty, shark byte) string {
	var s strings.Builder
	for i, fish := range b.fish {
		switch {
		case i == b.index(b.shark):
			s.WriteByte(shark)
		case fish == 0:
			s.WriteByte(empty)
		default:
			s.WriteByte('0' + fish)
		}
		if (i+1)%b.size == 0 {
			s.WriteByte('\n')
		} else {
			s.WriteByte(' ')
		}
	}
	return s.String()
}
