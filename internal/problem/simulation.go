package problem

import (
	"context"
	"io"

	"github.com/sharkbook-go/sharkbook/sim"
)

// A Simulation reads, makes and plays the boards of a problem. [Engine] makes
// one of a package's own functions. Rules are text, as in "smell=5 steps=2",
// and the empty text is the judge's rules.
type Simulation interface {
	// CheckRules returns an error unless the rules can be read.
	CheckRules(rules string) error
	// NewReader returns a reader of boards that follow the given rules.
	NewReader(r io.Reader, rules string) (Reader[Board], error)
	// Generate returns a random board of a sweep, in the judge's format.
	Generate(o SweepOptions, number int) (string, error)
	// Sweep returns a sweep of random boards.
	Sweep(o SweepOptions) (Sweep, error)
}

// A Reader reads boards in the judge's format.
type Reader[B any] interface {
	// Read returns the next board, or io.EOF if none is left.
	Read() (B, error)
	// ReadSole returns the next board, which must be the only one left.
	ReadSole() (B, error)
}

// A Board is an input that has been read.
type Board interface {
	// AppendAnswer solves the board, and appends the judge's answer to text.
	AppendAnswer(text []byte) []byte
	// Play solves the board, and keeps its history.
	Play() Run
	// Sweep returns a sweep of this one board.
	Sweep(o SweepOptions) (Sweep, error)
}

// A Run is the history of a board.
type Run interface {
	sim.Tabler
	Story() sim.Story
}

// SweepOptions describe a sweep. Those for random boards are 0 in a sweep of one board.
type SweepOptions struct {
	Boards, Seed, First, Size, Rounds int
	Rules                             []string // each board is played under each
}

// A Sweep is many runs, still to be played.
type Sweep struct {
	// WriteCSV writes a row for each run, as it ends.
	WriteCSV func(context.Context, io.Writer) error
	// Summary returns the statistics of some columns of those rows.
	Summary func(ctx context.Context, columns []string) (*sim.Table, error)
}

// NewSweep returns a Sweep made of the methods of a package's own.
func NewSweep[Results interface{ Summary(...string) *sim.Table }](
	writeCSV func(context.Context, io.Writer) error, run func(context.Context) (Results, error),
) Sweep {
	return Sweep{writeCSV, func(ctx context.Context, columns []string) (summary *sim.Table, err error) {
		defer catchRefusal(&err)
		results, err := run(ctx)
		if err != nil {
			return nil, err
		}
		return results.Summary(columns...), nil
	}}
}

// An Engine is a [Simulation] made of functions on a package's own types of
// board and of rules. Any of them may refuse by panicking with a *sim.Error,
// except that AppendAnswer and Play must take every board that can be read.
type Engine[B, Rules any] struct {
	Reader       func(io.Reader) Reader[B]
	ParseRules   func(string) (Rules, error)
	WithRules    func(B, Rules) B
	AppendAnswer func([]byte, B) []byte
	Play         func(B) Run
	RandomInput  func(o SweepOptions, number int) (string, error)
	// NewSweep is given the zero B for a sweep of random boards.
	NewSweep func(SweepOptions, B, []Rules) Sweep
}

// CheckRules implements [Simulation].
func (e *Engine[B, Rules]) CheckRules(rules string) error {
	_, err := e.ParseRules(rules)
	return err
}

// NewReader implements [Simulation].
func (e *Engine[B, Rules]) NewReader(r io.Reader, rules string) (Reader[Board], error) {
	parsed, err := e.ParseRules(rules)
	if err != nil {
		return nil, err
	}
	return &engineReader[B, Rules]{e, e.Reader(r), parsed}, nil
}

// Generate implements [Simulation].
func (e *Engine[B, Rules]) Generate(o SweepOptions, number int) (input string, err error) {
	defer catchRefusal(&err)
	return e.RandomInput(o, number)
}

// Sweep implements [Simulation].
func (e *Engine[B, Rules]) Sweep(o SweepOptions) (Sweep, error) {
	return (&engineBoard[B, Rules]{engine: e}).Sweep(o)
}

type engineReader[B, Rules any] struct {
	engine *Engine[B, Rules]
	boards Reader[B]
	rules  Rules
}

func (r *engineReader[B, Rules]) Read() (Board, error) { return r.wrap(r.boards.Read()) }

func (r *engineReader[B, Rules]) ReadSole() (Board, error) { return r.wrap(r.boards.ReadSole()) }

func (r *engineReader[B, Rules]) wrap(b B, readErr error) (wrapped Board, err error) {
	if readErr != nil {
		return nil, readErr
	}
	defer catchRefusal(&err)
	return &engineBoard[B, Rules]{r.engine, r.engine.WithRules(b, r.rules)}, nil
}

type engineBoard[B, Rules any] struct {
	engine *Engine[B, Rules]
	board  B
}

func (b *engineBoard[B, Rules]) AppendAnswer(text []byte) []byte {
	return b.engine.AppendAnswer(text, b.board)
}

func (b *engineBoard[B, Rules]) Play() Run { return b.engine.Play(b.board) }

func (b *engineBoard[B, Rules]) Sweep(o SweepOptions) (s Sweep, err error) {
	defer catchRefusal(&err)
	rules := make([]Rules, len(o.Rules))
	for i, text := range o.Rules {
		if rules[i], err = b.engine.ParseRules(text); err != nil {
			return Sweep{}, err
		}
	}
	return b.engine.NewSweep(o, b.board, rules), nil
}

// catchRefusal, deferred, turns a panic with a *sim.Error into that error.
func catchRefusal(err *error) {
	switch v := recover().(type) {
	case nil:
	case *sim.Error:
		*err = v
	default:
		panic(v)
	}
}
