package cli

import (
	"context"
	"io"
	"strconv"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

const rulesHelp = `Rules, with the judge's values:
  16236  start=2                the shark's starting size
         meals=size             meals needed to grow: a number, or its size
         ties=up-left           which nearest fish it takes; also left-up, ...
  23290  size=4                 rows and columns of the grid
         steps=3                steps that the shark takes each round
         smell=2                rounds in which smell blocks fish
         turn=counterclockwise  how a blocked fish turns; or clockwise`

// A simulation does the work of solve and sweep for one problem.
type simulation interface {
	solve(in io.Reader, out io.Writer, o solveOptions) error
	sweep(ctx context.Context, out io.Writer, o sweepOptions) error
}

func findSimulation(name string) (simulation, error) {
	switch name {
	case "16236", "baby-shark":
		return babyShark(), nil
	case "23290", "wizard-shark":
		return wizardShark(), nil
	}
	return nil, usagef("unknown problem %q: use 16236 (baby-shark) or 23290 (wizard-shark)", name)
}

// A problem is a simulation, given by the calls in which the two differ.
type problem[Board, Rules any] struct {
	parseRules   func(string) (Rules, error)
	newReader    func(io.Reader) boardReader[Board]
	applyRules   func(Board, Rules) Board
	appendAnswer func([]byte, Board) []byte
	trace        func(Board) *sim.Table
	// newSweep is given the zero Board for a sweep of random ones.
	newSweep func(sweepOptions, Board, []Rules) sweeper
	// input returns a random board of a sweep in the judge's format.
	input func(o sweepOptions, number int) (string, error)
	// size and rounds are the defaults for random boards. rounds is 0 for a
	// problem that has none.
	size, rounds int
}

type boardReader[Board any] interface {
	Read() (Board, error)
	ReadSole() (Board, error)
}

type sweeper struct {
	writeCSV func(context.Context, io.Writer) error
	run      func(context.Context) (summarizer, error)
}

type summarizer interface {
	Summary(column string) *sim.Table
}

func (p problem[Board, Rules]) withRules(b Board, rules Rules) (changed Board, err error) {
	defer catchSimError(&err)
	return p.applyRules(b, rules), nil
}

// catchSimError, deferred, returns the panic of a chained call as an error.
func catchSimError(err *error) {
	switch v := recover().(type) {
	case nil:
	case *sim.Error:
		*err = v
	default:
		panic(v)
	}
}

func babyShark() problem[babyshark.Board, babyshark.Rules] {
	type board = babyshark.Board
	return problem[board, babyshark.Rules]{
		parseRules:   babyshark.ParseRules,
		newReader:    func(r io.Reader) boardReader[board] { return babyshark.NewReader(r) },
		applyRules:   board.WithRules,
		appendAnswer: func(text []byte, b board) []byte { return strconv.AppendInt(text, int64(b.Solve()), 10) },
		trace:        func(b board) *sim.Table { return b.Run().Table() },
		newSweep: func(o sweepOptions, b board, rules []babyshark.Rules) sweeper {
			s := babyshark.Sweep{Boards: o.boards, Seed: o.seed, First: o.first, Size: o.size, Board: b, Rules: rules}
			return sweeper{s.WriteCSVContext, func(ctx context.Context) (summarizer, error) { return s.RunContext(ctx) }}
		},
		input: func(o sweepOptions, number int) (string, error) {
			return babyshark.SweepBoard(o.size, o.seed, number).Input()
		},
		size: 20,
	}
}

func wizardShark() problem[wizardshark.Board, wizardshark.Rules] {
	type board = wizardshark.Board
	return problem[board, wizardshark.Rules]{
		parseRules:   wizardshark.ParseRules,
		newReader:    func(r io.Reader) boardReader[board] { return wizardshark.NewReader(r) },
		applyRules:   board.WithRules,
		appendAnswer: func(text []byte, b board) []byte { return b.Solve().Append(text, 10) },
		trace:        func(b board) *sim.Table { return b.Run(b.Rounds()).Table() },
		newSweep: func(o sweepOptions, b board, rules []wizardshark.Rules) sweeper {
			s := wizardshark.Sweep{
				Boards: o.boards, Seed: o.seed, First: o.first, Size: o.size, Board: b, Rules: rules, Rounds: o.rounds,
			}
			return sweeper{s.WriteCSVContext, func(ctx context.Context) (summarizer, error) { return s.RunContext(ctx) }}
		},
		input: func(o sweepOptions, number int) (string, error) {
			return wizardshark.SweepBoard(o.size, o.seed, number).WithRounds(o.rounds).Input()
		},
		size: 4, rounds: 50,
	}
}
