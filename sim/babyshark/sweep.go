package babyshark

import (
	"cmp"
	"context"
	"io"
	"math/big"
	"slices"
	"sort"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/sweep"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Sweep plays many boards under many rules, on all cores:
//
//	babyshark.Sweep{Boards: 1000, Seed: 1}.Run()
//	babyshark.Sweep{Board: sea, Rules: rules}.Run()
//
// A random board depends only on the seed, its number and its size.
type Sweep struct {
	Boards int // how many random boards
	Seed   int
	First  int // the number of the first; they count from 0
	Size   int // their size; 0 means 20

	Board Board // one board to play, instead of random ones

	Rules []Rules // each board is played under each; nil means its own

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
		s.Size = cmp.Or(s.Size, judgeMaxSize)
		err = checkSize(s.Size)
	} else {
		err = sweep.CheckOneBoard(s.Boards, s.Seed, s.First, s.Size, len(s.Policies) > 0)
		s.Boards = cmp.Or(s.Boards, 1)
	}
	names, policyErr := sweep.WithPolicies(lists.Map(s.Rules, Rules.String), s.Policies)
	plan := sweep.Plan[outcome]{Boards: s.Boards, Rules: names, NewPlayer: s.newPlayer}
	return plan, cmp.Or(err, policyErr, sweep.Check(s.Boards, s.First, len(names)))
}

func (s *Sweep) isRandom() bool { return s.Board.size == 0 }

// An outcome is a row of a sweep.
type outcome struct {
	Seed      int    `table:"seed"`
	Board     int    `table:"board"`
	Size      int    `table:"size"`
	Start     int    `table:"start"`
	Meals     string `table:"meals"`
	Ties      string `table:"ties"`
	Policy    string `table:"policy"`
	Fish      int    `table:"fish"`
	Eaten     int    `table:"eaten"`
	FinalSize int    `table:"final_size"`
	Time      int    `table:"time"`

	Grew []int `table:"-"` // the seconds at which the shark grew
}

func (s *Sweep) newPlayer() sweep.Player[outcome] {
	// Reused from row to row: collecting garbage holds up every core.
	solver, fish := new(solver), make([]byte, s.Size*s.Size)
	return func(ctx context.Context, board, variant int, curve bool) (outcome, error) {
		b := s.Board
		if s.isRandom() {
			b = random(s.Size, s.Seed, s.First+board, fish)
		}
		var policy NamedPolicy
		b.rules, policy = sweep.Split(variant, s.Rules, s.Policies)
		times, err := s.hunt(ctx, solver, b, board, policy)
		if err != nil {
			return outcome{}, err
		}
		meals := len(times) - 1
		o := outcome{
			Seed: s.Seed, Board: s.First + board, Size: b.size,
			Start: b.rules.StartSize(), Meals: b.rules.mealsName(), Ties: b.rules.tiesName(), Policy: policy.Name,
			Fish: b.Population(), Eaten: meals, Time: times[meals],
		}
		o.FinalSize, _ = b.rules.growth(b.fed + meals)
		if curve {
			size, eaten := b.rules.growth(b.fed)
			for meal := -eaten; size < o.FinalSize; size++ {
				meal += b.rules.MealsToGrow(size)
				o.Grew = append(o.Grew, times[meal])
			}
		}
		return o, nil
	}
}

// hunt plays one board of the sweep, and returns the time of each meal, from meal 0.
func (s *Sweep) hunt(ctx context.Context, solver *solver, b Board, board int, policy NamedPolicy) (times []int, err error) {
	if policy.New == nil {
		return solver.hunt(ctx, b)
	}
	b.fish = slices.Clone(b.fish) // The policy may keep the board, and the player reuses its memory.
	err = sweep.CatchPolicy(policy.Name, s.First+board, func() error {
		run, err := b.RunWithContext(ctx, policy.New(sweep.PolicySeed(s.Seed, s.First+board)))
		if err == nil {
			times = lists.Map(run.meals, func(m record) int { return m.time })
		}
		return err
	})
	return times, err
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

// Table returns the rows. Its columns are seed, board and size; the rules
// start, meals and ties; policy, if there are any; fish, the number at the start;
// eaten; the shark's final_size; and time, the judge's answer.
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
//	results.RunOf(results.Table().Sort("-time").Row(0))
//
// It panics unless the row's values are those of one run of this sweep.
func (r *Results) RunOf(row sim.Row) *Run { return r.Run(r.results.Find(row, r.sweep.First)) }

// BoardOf is like RunOf, but returns the board.
func (r *Results) BoardOf(row sim.Row) Board { return r.Board(r.results.Find(row, r.sweep.First)) }

// Board returns the board of a row, counted as in Run, with its rules.
func (r *Results) Board(row int) Board {
	board, variant := r.results.Locate(row)
	rules, _ := sweep.Split(variant, r.sweep.Rules, r.sweep.Policies)
	b := r.sweep.Board
	if r.sweep.isRandom() {
		b = SweepBoard(r.sweep.Size, r.sweep.Seed, r.sweep.First+board)
	}
	b.rules, b.lang = rules, r.lang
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
		run, err = b.RunContext(ctx)
	} else {
		run, err = b.RunWithContext(ctx, policy.New(sweep.PolicySeed(r.sweep.Seed, r.sweep.First+board)))
	}
	if err != nil || policy.Name == "" {
		return run, err
	}
	if o := r.results.Rows[row]; run.Answer() != o.Time || run.Len() != o.Eaten {
		return nil, sweep.ReplayError(policy.Name, o.Board)
	}
	run.policy = policy.Name
	return run, nil
}

// Bands returns, for each set of rules, the median size of the shark by second
// between two quantiles, such as 0.1 and 0.9. A shark whose hunt is over keeps
// its size. It draws on the first 20,000 rows.
//
// A band has up to 10,000 steps. It has fewer, evenly spaced, if its rows would have more
// than 8 million counts, or 128 MB of them.
func (r *Results) Bands(low, high float64) []sim.Band {
	longest := slices.MaxFunc(r.results.Rows, func(o, p outcome) int { return o.Time - p.Time })
	seconds := sweep.Points(longest.Time, r.Len(), 0)
	style := sim.Band{XTitle: "seconds", YTitle: "shark size"}
	return r.results.Bands(style, low, high, seconds, func(o *outcome, point int, n *big.Int) {
		toCome := len(o.Grew) - sort.SearchInts(o.Grew, seconds[point]+1)
		n.SetInt64(int64(o.FinalSize - toCome))
	})
}
