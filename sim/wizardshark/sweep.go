package wizardshark

import (
	"cmp"
	"context"
	"io"
	"math"
	"math/big"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/sweep"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

const defaultSweepRounds = 50

// A Sweep plays many boards under many rules, on all cores:
//
//	wizardshark.Sweep{Boards: 1000, Seed: 1}.Run()
//	wizardshark.Sweep{Board: tank, Rules: rules, Rounds: 100}.Run()
//
// A random board depends only on the seed, its number and its size.
type Sweep struct {
	Boards int // how many random boards
	Seed   int
	First  int // the number of the first; they count from 0
	Size   int // their size, under rules that set none; 0 means 4

	Board Board // one board to play, instead of random ones

	Rules  []Rules // each board is played under each; nil means its own
	Rounds int     // 0 means 50, or what Board's input asks for

	// Policies are sharks of your own, each of which plays each board under each
	// set of rules. With them, Boards says how often one Board is played.
	Policies []NamedPolicy
}

// Run plays the sweep and returns its results, which may have up to 1,000,000 rows.
func (s Sweep) Run() *Results { return validate.Must(s.RunContext(context.Background())) }

// RunContext is Run, but returns an error rather than panic, and stops when
// ctx is done. It reports to the hook of [sim.WithProgress].
func (s Sweep) RunContext(ctx context.Context) (*Results, error) {
	results, err := sweep.Run(ctx, s.plan)
	if err != nil {
		return nil, err
	}
	return &Results{sweep: s, results: results, lang: s.Board.lang}, nil
}

// WriteCSV plays the sweep and writes the rows of its table as they come. Its
// memory does not grow with the number of boards.
func (s Sweep) WriteCSV(w io.Writer) error { return s.WriteCSVContext(context.Background(), w) }

// WriteCSVContext is WriteCSV, but stops when ctx is done. It reports to the
// hook of [sim.WithProgress].
func (s Sweep) WriteCSVContext(ctx context.Context, w io.Writer) error {
	return sweep.WriteCSV(ctx, w, s.plan)
}

// plan fills in the sweep's defaults and checks it.
func (s *Sweep) plan() (sweep.Plan[outcome], error) {
	if s.Rules = slices.Clone(s.Rules); len(s.Rules) == 0 {
		s.Rules = []Rules{s.Board.rules}
	}
	s.Policies = slices.Clone(s.Policies)
	var err error
	if s.isRandom() {
		s.Size, s.Rounds = cmp.Or(s.Size, judgeSize), cmp.Or(s.Rounds, defaultSweepRounds)
		err = checkSize(s.Size)
	} else {
		err = sweep.CheckOneBoard(s.Boards, s.Seed, s.First, s.Size, len(s.Policies) > 0)
		s.Boards, s.Rounds = cmp.Or(s.Boards, 1), cmp.Or(s.Rounds, s.Board.rounds)
	}
	if err := cmp.Or(err, checkRounds(s.Rounds), sweep.Check(s.Boards, s.First, len(s.Rules))); err != nil {
		return sweep.Plan[outcome]{}, err
	}
	names := make([]string, len(s.Rules))
	for i, rules := range s.Rules {
		b, err := s.board(0, rules)
		if err != nil {
			return sweep.Plan[outcome]{}, err
		}
		names[i] = b.Rules().String()
	}
	names, err = sweep.WithPolicies(names, s.Policies)
	return sweep.Plan[outcome]{Boards: s.Boards, Rules: names, NewPlayer: s.newPlayer}, cmp.Or(err, sweep.Check(s.Boards, s.First, len(names)))
}

func (s *Sweep) isRandom() bool { return s.Board.size == 0 }

func (s *Sweep) board(board int, rules Rules) (Board, error) {
	b := s.Board
	if s.isRandom() {
		b = random(cmp.Or(rules.size, s.Size), s.Seed, s.First+board)
	}
	b.rounds = s.Rounds
	return b.withRules(rules)
}

// An outcome is a row of a sweep.
type outcome struct {
	Seed       int      `table:"seed"`
	Board      int      `table:"board"`
	Size       int      `table:"size"`
	Steps      int      `table:"steps"`
	Smell      int      `table:"smell"`
	Turn       string   `table:"turn"`
	Policy     string   `table:"policy"`
	Rounds     int      `table:"rounds"`
	Fish       *big.Int `table:"fish"`
	Population *big.Int `table:"population"`
	Growth     float64  `table:"growth"`

	Curve *sweep.Curve `table:"-"` // the population at sweep.Points
}

// points returns the rounds at which a row's curve is kept.
func (s *Sweep) points() []int {
	// A population at most doubles in a round, so it has gained up to a bit for each.
	return sweep.Points(s.Rounds, s.Boards*len(s.Rules)*max(len(s.Policies), 1), s.Rounds/2)
}

func (s *Sweep) newPlayer() sweep.Player[outcome] {
	engines, points := make(map[geometry]*engine), s.points()
	return func(ctx context.Context, board, variant int, curve bool) (outcome, error) {
		rules, policy := sweep.Split(variant, s.Rules, s.Policies)
		b, err := s.board(board, rules)
		if err != nil {
			return outcome{}, err
		}
		e := engines[b.geometry()]
		if e == nil {
			e = newEngine(b.geometry())
			engines[e.geometry] = e
		}
		e.load(b)
		o := outcome{
			Seed: s.Seed, Board: s.First + board, Rounds: s.Rounds, Fish: e.population(),
			Size: b.size, Steps: b.rules.Steps(), Smell: b.rules.Smell(), Turn: b.rules.turn.String(), Policy: policy.Name,
		}
		if curve {
			o.Curve = sweep.NewCurve(len(points))
		}
		if policy.New == nil {
			err = e.finish(ctx, &o, points, nil)
		} else {
			err = s.withPolicy(policy, board, func(p Policy) error { return e.finish(ctx, &o, points, p) })
		}
		return o, err
	}
}

// withPolicy makes the policy for a board, and calls play with it.
func (s *Sweep) withPolicy(named NamedPolicy, board int, play func(Policy) error) error {
	return sweep.CatchPolicy(named.Name, s.First+board, func() error {
		policy := named.New(sweep.PolicySeed(s.Seed, s.First+board))
		if policy == nil {
			return validate.Policy(false)
		}
		return play(policy)
	})
}

// finish plays the loaded board, and fills in the results of its row.
func (e *engine) finish(ctx context.Context, o *outcome, points []int, policy Policy) error {
	for i := 0; o.Curve != nil && i < len(points); i++ {
		if err := e.advanceWith(ctx, points[i], policy); err != nil {
			return err
		}
		if e.isBig {
			o.Curve.Append(&e.big.population)
		} else {
			o.Curve.AppendUint64(e.words.population)
		}
	}
	err := e.advanceWith(ctx, o.Rounds, policy)
	o.Population = e.population()
	o.Growth = growth(o.Fish, o.Population, o.Rounds)
	return err
}

// growth returns the mean factor by which a population grew in a round. It is
// rounded, since the last bits of a logarithm differ between processors.
func growth(from, to *big.Int, rounds int) float64 {
	if from.Cmp(to) == 0 {
		return 1
	}
	return math.Round(1e6*math.Pow(10, (log10(to)-log10(from))/float64(rounds))) / 1e6
}

func log10(n *big.Int) float64 {
	if n.IsUint64() {
		return math.Log10(float64(n.Uint64()))
	}
	shift := n.BitLen() - 64
	return log10(new(big.Int).Rsh(n, uint(shift))) + float64(shift)*math.Log10(2)
}

// Results are what a sweep found: a row for each board under each set of
// rules and each policy, in that order. Rows count from 0.
type Results struct {
	sweep   Sweep
	results *sweep.Results[outcome]
	lang    i18n.Lang
}

// In returns the results with their tables, boards and runs in a language, as [Board.In] does.
func (r *Results) In(lang string) *Results {
	return &Results{r.sweep, r.results, validate.Must(validate.Language(lang))}
}

// Len returns the number of rows.
func (r *Results) Len() int { return len(r.results.Rows) }

// Table returns the rows. Its columns are seed and board; the rules size,
// steps, smell and turn; policy, if there are any; rounds; fish, the population
// at the start; population, at the end; and growth, its mean factor in a round.
//
// Growth is (population / fish)^(1 / rounds), to six places.
func (r *Results) Table() *sim.Table { return r.results.Table().In(string(r.lang)) }

// String returns the text of the table.
func (r *Results) String() string { return r.Table().String() }

// Column returns a column of the table, ready for a histogram.
func (r *Results) Column(name string) []float64 { return r.Table().Column(name) }

// Summary returns the statistics of [sim.Groups.Summary] for each set of rules and
// policy, which its column rules names.
func (r *Results) Summary(columns ...string) *sim.Table {
	return r.results.Summary(columns...).In(string(r.lang))
}

// RunOf plays a row of the sweep's table again, with its policy, and returns the
// history. The table may have been sorted, filtered, joined, or saved and loaded:
//
//	results.RunOf(results.Table().Sort("-growth").Row(0))
//
// It panics unless the row's values are those of one run of this sweep.
func (r *Results) RunOf(row sim.Row) *Run { return r.Run(r.results.Find(row, r.sweep.First)) }

// BoardOf is like RunOf, but returns the board.
func (r *Results) BoardOf(row sim.Row) Board { return r.Board(r.results.Find(row, r.sweep.First)) }

// Board returns the board of a row, counted as in Run, with its rules and rounds.
func (r *Results) Board(row int) Board {
	board, variant := r.results.Locate(row)
	rules, _ := sweep.Split(variant, r.sweep.Rules, r.sweep.Policies)
	b := validate.Must(r.sweep.board(board, rules))
	if r.sweep.isRandom() {
		b.origin = input.Origin{Random: true, Seed: r.sweep.Seed, Number: r.sweep.First + board}
	}
	b.lang = r.lang
	return b
}

// Run is RunOf for a row's place in Table. With several sets of rules or policies,
// that is not its column board: give the row itself to RunOf.
func (r *Results) Run(row int) *Run { return validate.Must(r.RunContext(context.Background(), row)) }

// RunContext is Run, but stops when ctx is done.
func (r *Results) RunContext(ctx context.Context, row int) (run *Run, err error) {
	b := r.Board(row)
	board, variant := r.results.Locate(row)
	_, policy := sweep.Split(variant, r.sweep.Rules, r.sweep.Policies)
	if policy.New == nil {
		run, err = b.RunContext(ctx, b.rounds)
	} else {
		run, err = b.RunWithContext(ctx, b.rounds, policy.New(sweep.PolicySeed(r.sweep.Seed, r.sweep.First+board)))
	}
	if err != nil || policy.Name == "" {
		return run, err
	}
	if o := r.results.Rows[row]; run.Answer().Cmp(o.Population) != 0 {
		return nil, sweep.ReplayError(policy.Name, o.Board)
	}
	run.policy = policy.Name
	return run, nil
}

// Bands returns, for each set of rules, the median population by round between
// two quantiles, such as 0.1 and 0.9. It draws on the first 20,000 rows.
//
// A band has up to 10,000 steps. It has fewer, evenly spaced, if its rows would have more
// than 8 million counts, or 128 MB of them.
func (r *Results) Bands(low, high float64) []sim.Band {
	style := sim.Band{XTitle: "round", YTitle: "fish", Log10: true}
	return r.results.Bands(style, low, high, r.sweep.points(), func(o *outcome, point int, n *big.Int) {
		o.Curve.At(point, n)
	})
}
