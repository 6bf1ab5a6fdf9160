package babyshark

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// The judge's numbers.
const (
	judgeStartSize = 2
	judgeMaxSize   = 20
	largestFish    = 6
	sharkMark      = 9 // the shark, in the judge's input
)

// Our limits.
const (
	minSize      = 2
	maxSize      = 1000
	maxStartSize = 1000
	maxMeals     = maxSize * maxSize
)

// Rules are the parts of the problem that can be varied. The zero value is the
// judge's rules, and each With method returns a copy with one rule changed:
//
//	sea.WithRules(babyshark.Rules{}.WithStartSize(4)).Run()
type Rules struct {
	extraSize   int // beyond the judge's starting size
	mealsToGrow int // 0 means as many as the shark's size
	ties        ties
}

// ties is an order of cells. The zero value is top-most, then left-most.
type ties struct{ columnFirst, bottom, right bool }

// ParseRules reads rules as String writes them, such as "start=3 meals=1
// ties=left-up". The judge's value for meals is "size".
func ParseRules(text string) (Rules, error) {
	var r Rules
	err := problem.ParseRules(text, map[string]func(string) error{
		"start": problem.IntRule(r.setStartSize),
		"meals": r.parseMealsToGrow,
		"ties":  r.parseTies,
	})
	if err != nil {
		return Rules{}, err
	}
	return r, nil
}

// StartSize returns the size at which the shark starts: 2 for the judge.
func (r Rules) StartSize() int { return judgeStartSize + r.extraSize }

// MealsToGrow returns the number of meals that a shark of the given size needs
// to grow by one: as many as its size, for the judge.
func (r Rules) MealsToGrow(size int) int { return cmp.Or(r.mealsToGrow, size) }

// Ties returns how the shark chooses among the nearest fish: the one farthest
// in the first direction, then in the second. For the judge they are up and left.
func (r Rules) Ties() (first, second sim.Direction) {
	first, second = sim.Up, sim.Left
	if r.ties.bottom {
		first = sim.Down
	}
	if r.ties.right {
		second = sim.Right
	}
	if r.ties.columnFirst {
		return second, first
	}
	return first, second
}

// WithStartSize sets the size at which the shark starts, from 1 to 1,000.
func (r Rules) WithStartSize(size int) Rules {
	validate.Require(r.setStartSize(size))
	return r
}

// WithMealsToGrow makes the shark grow after a fixed number of meals, from 1
// to 1,000,000, whatever its size.
func (r Rules) WithMealsToGrow(meals int) Rules {
	validate.Require(r.setMealsToGrow(meals))
	return r
}

// WithTies sets how the shark chooses among the nearest fish. One direction
// must be up or down, and the other left or right: sim.Left, sim.Down means
// the left-most fish, and of those the bottom-most.
func (r Rules) WithTies(first, second sim.Direction) Rules {
	validate.Require(r.parseTies(first.String() + "-" + second.String()))
	return r
}

// String returns the rules that differ from the judge's, as in "start=3
// ties=left-up", or "judge" if none does.
func (r Rules) String() string {
	var settings []string
	if r.extraSize != 0 {
		settings = append(settings, fmt.Sprint("start=", r.StartSize()))
	}
	if r.mealsToGrow != 0 {
		settings = append(settings, "meals="+r.mealsName())
	}
	if r.ties != (ties{}) {
		settings = append(settings, "ties="+r.tiesName())
	}
	return problem.JoinRules(settings)
}

func (r Rules) mealsName() string {
	if r.mealsToGrow == 0 {
		return "size"
	}
	return strconv.Itoa(r.mealsToGrow)
}

func (r Rules) tiesName() string {
	first, second := r.Ties()
	return first.String() + "-" + second.String()
}

func (r *Rules) setStartSize(size int) error {
	r.extraSize = size - judgeStartSize
	return validate.Range("the shark's starting size", size, 1, maxStartSize)
}

func (r *Rules) setMealsToGrow(meals int) error {
	r.mealsToGrow = meals
	return validate.Range("the meals needed to grow", meals, 1, maxMeals)
}

func (r *Rules) parseMealsToGrow(value string) error {
	if value == "size" {
		r.mealsToGrow = 0
		return nil
	}
	return problem.IntRule(r.setMealsToGrow)(value)
}

func (r *Rules) parseTies(value string) error {
	for i := range 8 {
		if r.ties = (ties{i&4 != 0, i&2 != 0, i&1 != 0}); r.tiesName() == value {
			return nil
		}
	}
	return validate.Errorf("ties need up or down and left or right, in either order, as in up-left; not %s", value)
}

// compare puts first the cell that wins a tie.
func (t ties) compare(p, q sim.Pos) int {
	rows, cols := p.Row-q.Row, p.Col-q.Col
	if t.bottom {
		rows = -rows
	}
	if t.right {
		cols = -cols
	}
	if t.columnFirst {
		return cmp.Or(cols, rows)
	}
	return cmp.Or(rows, cols)
}

// growth returns the size of a shark that has had so many meals, and how many
// of them count towards its next size.
func (r Rules) growth(meals int) (size, eaten int) {
	size = r.StartSize()
	if r.mealsToGrow > 0 {
		return size + meals/r.mealsToGrow, meals % r.mealsToGrow
	}
	for ; meals >= size; size++ {
		meals -= size
	}
	return size, meals
}

func checkSize(size int) error {
	return validate.Range("the size of the board", size, minSize, maxSize)
}
