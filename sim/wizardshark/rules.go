package wizardshark

import (
	"cmp"
	"fmt"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// The judge's rules.
const (
	judgeSize  = 4
	judgeSteps = 3
	judgeSmell = 2
)

// Our limits.
const (
	minSize      = 2
	maxSize      = 16
	maxSteps     = 6 // the shark weighs 4^steps paths each round
	maxRounds    = 10_000
	maxFishLines = 1_000_000
)

// A Turn is the way that a blocked fish turns.
type Turn int

// The ways to turn.
const (
	Counterclockwise Turn = iota
	Clockwise
)

// String returns "counterclockwise" or "clockwise".
func (t Turn) String() string {
	switch t {
	case Counterclockwise:
		return "counterclockwise"
	case Clockwise:
		return "clockwise"
	}
	return fmt.Sprintf("Turn(%d)", int(t))
}

// Rules are the parts of the problem that can be varied. The zero value is the
// judge's rules, and each With method returns a copy with one rule changed:
//
//	tank.WithRules(wizardshark.Rules{}.WithSmell(5)).Run(100)
type Rules struct {
	size                   int // 0 keeps the size of the board
	extraSteps, extraSmell int // beyond the judge's
	turn                   Turn
}

// ParseRules reads rules as String writes them, such as "smell=5 steps=2". The
// names are size, steps, smell and turn.
func ParseRules(text string) (Rules, error) {
	var r Rules
	err := problem.ParseRules(text, map[string]func(string) error{
		"size":  problem.IntRule(r.setSize),
		"steps": problem.IntRule(r.setSteps),
		"smell": problem.IntRule(r.setSmell),
		"turn":  r.parseTurn,
	})
	if err != nil {
		return Rules{}, err
	}
	return r, nil
}

// Size returns the number of rows and of columns: 4 for the judge.
func (r Rules) Size() int { return cmp.Or(r.size, judgeSize) }

// Steps returns the number of steps that the shark takes: 3 for the judge.
func (r Rules) Steps() int { return judgeSteps + r.extraSteps }

// Smell returns the number of rounds in which a smell blocks fish: 2 for the judge.
func (r Rules) Smell() int { return judgeSmell + r.extraSmell }

// Turn returns the way that a blocked fish turns: counterclockwise for the judge.
func (r Rules) Turn() Turn { return r.turn }

// WithSize sets the number of rows and of columns, from 2 to 16. A board that
// takes these rules grows or shrinks at its bottom and right.
func (r Rules) WithSize(size int) Rules {
	validate.Require(r.setSize(size))
	return r
}

// WithSteps sets the number of steps that the shark takes each round, from 0 to 6.
func (r Rules) WithSteps(steps int) Rules {
	validate.Require(r.setSteps(steps))
	return r
}

// WithSmell sets the number of rounds in which a smell blocks fish, from 0 to 10,000.
func (r Rules) WithSmell(rounds int) Rules {
	validate.Require(r.setSmell(rounds))
	return r
}

// WithTurn sets the way that a blocked fish turns.
func (r Rules) WithTurn(turn Turn) Rules {
	if turn != Counterclockwise && turn != Clockwise {
		panic(validate.Errorf("a turn must be Clockwise or Counterclockwise, not %v", turn))
	}
	r.turn = turn
	return r
}

// String returns the rules that differ from the judge's, as in "steps=2
// smell=5", or "judge" if none does.
func (r Rules) String() string {
	var settings []string
	if r.Size() != judgeSize {
		settings = append(settings, fmt.Sprint("size=", r.Size()))
	}
	if r.Steps() != judgeSteps {
		settings = append(settings, fmt.Sprint("steps=", r.Steps()))
	}
	if r.Smell() != judgeSmell {
		settings = append(settings, fmt.Sprint("smell=", r.Smell()))
	}
	if r.turn != Counterclockwise {
		settings = append(settings, fmt.Sprint("turn=", r.turn))
	}
	return problem.JoinRules(settings)
}

func (r *Rules) setSize(size int) error {
	r.size = size
	return checkSize(size)
}

func (r *Rules) setSteps(steps int) error {
	r.extraSteps = steps - judgeSteps
	return validate.Range("the shark's steps", steps, 0, maxSteps)
}

func (r *Rules) setSmell(rounds int) error {
	r.extraSmell = rounds - judgeSmell
	return validate.Range("the rounds that smell lasts", rounds, 0, maxRounds)
}

func (r *Rules) parseTurn(value string) error {
	switch value {
	case "counterclockwise", "ccw":
		r.turn = Counterclockwise
	case "clockwise", "cw":
		r.turn = Clockwise
	default:
		return validate.Errorf("expected clockwise or counterclockwise")
	}
	return nil
}

func checkSize(size int) error { return validate.Range("the size of the grid", size, minSize, maxSize) }

func checkRounds(rounds int) error {
	return validate.Range("the number of rounds", rounds, 0, maxRounds)
}
