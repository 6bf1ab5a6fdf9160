// Package wizardshark simulates Wizard Shark and Replication (마법사 상어와 복제),
// problem 23290 of Baekjoon Online Judge.
//
//	tank := wizardshark.Sample(5)
//	run := tank.Run(100)
//	run.Population(100)
//
// Each round, every fish is copied, the fish swim, the shark takes the path
// that catches the most, old smell fades, and the copies appear. Counts are
// exact at any size. Boards and runs never change, and are safe to share
// between goroutines.
package wizardshark

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Fish is a place, counted from 1, and a direction, as on a line of the
// judge's input.
type Fish struct {
	Row, Col int
	Dir      sim.Direction
}

func (f Fish) pos() sim.Pos { return sim.At(f.Row, f.Col) }

func (f Fish) compare(g Fish) int {
	return cmp.Or(f.Row-g.Row, f.Col-g.Col, int(f.Dir-g.Dir))
}

// A school is all the fish that share a cell and a direction.
type school struct {
	Fish
	count *big.Int // positive, and never changed
}

// A Board is the fish, the shark and the smell at one moment, with the rules
// that they follow. New, Parse, Sample and Random make one.
type Board struct {
	size    int
	rules   Rules
	shark   sim.Pos
	schools []school        // in the order of Fish.compare
	smell   map[sim.Pos]int // rounds left, all positive
	rounds  int             // what the judge's input asks for
	played  int             // rounds stepped or run to get here

	origin input.Origin
	lang   i18n.Lang
}

// New returns a board of size rows and columns, which is 4 for the judge. Fish
// may share a cell with each other and with the shark.
func New(size int, shark sim.Pos, fish ...Fish) Board {
	validate.Require(checkSize(size))
	validate.Require(validate.Inside("the shark at", shark, size))
	for _, f := range fish {
		validate.Require(validate.Inside("the fish at", f.pos(), size))
		validate.Require(checkDirection(f.Dir))
	}
	return Board{size: size, shark: shark, schools: gather(slices.Clone(fish)), rounds: 1}
}

// gather sorts fish, in place, into schools.
func gather(fish []Fish) []school {
	slices.SortFunc(fish, Fish.compare)
	schools := make([]school, 0, min(len(fish), maxSlots))
	// The counts share two allocations, rather than take two each.
	counts, words := make([]big.Int, cap(schools)), make([]big.Word, cap(schools))
	for i := 0; len(fish) > 0; i++ {
		n := 1
		for n < len(fish) && fish[n] == fish[0] {
			n++
		}
		words[i] = big.Word(n)
		schools, fish = append(schools, school{fish[0], counts[i].SetBits(words[i : i+1 : i+1])}), fish[n:]
	}
	return schools
}

func checkDirection(d sim.Direction) error {
	return validate.Range("a fish's direction", int(d), int(sim.Left), int(sim.DownLeft))
}

// check fails for the zero Board.
func (b Board) check() error { return validate.SetUp(b.size) }

// Size returns the number of rows, which is also the number of columns.
func (b Board) Size() int { return b.size }

// Shark returns where the shark is.
func (b Board) Shark() sim.Pos { return b.shark }

// Rounds returns the number of rounds that the board's input asks for, and
// that Solve plays.
func (b Board) Rounds() int { return b.rounds }

// Fish returns the number of fish in a cell.
func (b Board) Fish(at sim.Pos) *big.Int {
	total := new(big.Int)
	for d := sim.Left; d <= sim.DownLeft; d++ {
		total.Add(total, b.Facing(at, d))
	}
	return total
}

// Facing returns the number of fish in a cell that face one way.
func (b Board) Facing(at sim.Pos, dir sim.Direction) *big.Int {
	validate.Require(validate.Inside("cell", at, b.size))
	validate.Require(checkDirection(dir))
	i, found := slices.BinarySearchFunc(b.schools, Fish{at.Row, at.Col, dir}, school.compare)
	if !found {
		return new(big.Int)
	}
	return new(big.Int).Set(b.schools[i].count)
}

// Population returns the number of fish on the board.
func (b Board) Population() *big.Int {
	total := new(big.Int)
	for _, s := range b.schools {
		total.Add(total, s.count)
	}
	return total
}

// Smell returns how many more Fade phases it takes to clear a cell, or 0 if it
// does not smell. Between rounds, that is the number of rounds in which the
// smell will still block fish.
func (b Board) Smell(at sim.Pos) int {
	validate.Require(validate.Inside("cell", at, b.size))
	return b.smell[at]
}

// Rules returns the rules that the board follows, with its size.
func (b Board) Rules() Rules {
	rules := b.rules
	if b.size != judgeSize {
		rules.size = b.size
	}
	return rules
}

// WithRules returns the board under other rules. It keeps its size unless the
// rules set one, and panics if that would leave something off the grid.
func (b Board) WithRules(rules Rules) Board { return validate.Must(b.withRules(rules)) }

func (b Board) withRules(rules Rules) (Board, error) {
	if err := b.check(); err != nil {
		return Board{}, err
	}
	if size := cmp.Or(rules.size, b.size); size < b.size {
		if err := b.fits(size); err != nil {
			return Board{}, err
		}
	}
	b.size = cmp.Or(rules.size, b.size)
	b.rules, b.rules.size = rules, 0
	return b, nil
}

func (b Board) fits(size int) error {
	err := validate.Inside("the shark at", b.shark, size)
	for _, s := range b.schools {
		err = cmp.Or(err, validate.Inside("the fish at", s.pos(), size))
	}
	for at := range b.smell {
		if err == nil && !at.Inside(size) {
			return validate.Errorf("some smell is off the %d×%[1]d board", size)
		}
	}
	return err
}

// WithRounds returns the board with another number of rounds in its input,
// from 0 to 10,000.
func (b Board) WithRounds(rounds int) Board {
	validate.Require(checkRounds(rounds))
	b.rounds = rounds
	return b
}

// In returns the board with its label, legend and captions in a language, "en" or
// "ko". The runs and boards that come from it keep the language.
func (b Board) In(lang string) Board {
	b.lang = validate.Must(validate.Language(lang))
	return b
}

// Label names the board and any unusual rules, as in "sample 5, smell=3".
func (b Board) Label() string {
	return problem.Label(b.origin.Name(b.lang), b.Rules().String())
}

// Equal reports whether two boards have the same fish, shark, smell and rules.
func (b Board) Equal(other Board) bool {
	sameSchool := func(s, t school) bool { return s.Fish == t.Fish && s.count.Cmp(t.count) == 0 }
	return b.Rules() == other.Rules() && b.shark == other.shark &&
		maps.Equal(b.smell, other.smell) && slices.EqualFunc(b.schools, other.schools, sameSchool)
}

// String returns the board as a grid. A cell shows S for the shark, ~ for
// smell, and an arrow for each direction, with its count if more than one.
func (b Board) String() string {
	const maxDigits = 30
	cells := make(map[sim.Pos][]string)
	cells[b.shark] = []string{"S"}
	for at := range b.smell {
		cells[at] = append(cells[at], "~")
	}
	for _, s := range b.schools {
		mark := s.Dir.Arrow()
		if s.count.BitLen() > 1 {
			mark += number.Shorten(b.lang, s.count.String(), maxDigits)
		}
		cells[s.pos()] = append(cells[s.pos()], mark)
	}
	rows := make([][]string, b.size)
	for r := range rows {
		for c := range b.size {
			rows[r] = append(rows[r], cmp.Or(strings.Join(cells[sim.At(r+1, c+1)], " "), "."))
		}
	}
	grid := text.Grid(rows, " | ", func(int) bool { return false })
	return grid + "\n" + b.lang.Sprintf("%s fish; S shark, ~ smell", number.Shorten(b.lang, b.Population().String(), maxDigits))
}
