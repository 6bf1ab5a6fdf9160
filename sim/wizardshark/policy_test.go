package wizardshark

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/sim"
)

func wanderer(seed int) Policy {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	return func(_ Board, options []Candidate) int {
		for {
			if i := random.IntN(len(options)); options[i].OnGrid {
				return i
			}
		}
	}
}

func TestGreedyPolicyIsTheJudgesShark(t *testing.T) {
	sorting := func(_ Board, options []Candidate) int {
		slices.Reverse(options)
		return greedy(options)
	}
	for n := 1; n <= Samples; n++ {
		if got, want := Sample(n).RunWith(80, sorting), Sample(n).Run(80); got.String() != want.String() || !got.Board(80).Equal(want.Board(80)) {
			t.Errorf("sample %d: got\n%v\nwant\n%v", n, got, want)
		}
	}
}

func TestPolicyRunReplaysItsOwnChoices(t *testing.T) {
	const rounds = checkpointEvery + 10
	for _, rules := range []Rules{{}, Rules{}.WithSteps(0), Rules{}.WithSteps(4).WithSize(5).WithSmell(4)} {
		b, choose := Sample(5).WithRules(rules), wanderer(1)
		run := b.RunWith(rounds, wanderer(1))
		for round := 1; round <= rounds; round++ {
			after, chosen := b.phases(func(options []Candidate) int { return choose(b, options) })
			b = after[Appear]
			got := run.Round(round)
			if !run.Board(round).Equal(b) || !slices.Equal(got.Path, chosen.Path) || got.Catch.Cmp(chosen.Catch) != 0 ||
				round%20 == 0 && !run.Phase(round, Hunt).Equal(after[Hunt]) {
				t.Fatalf("%v: round %d differs from the plain engine's", rules, round)
			}
		}
	}
}

func TestPolicyRefusals(t *testing.T) {
	corner := New(4, sim.At(1, 1))
	always := func(i int) Policy { return func(Board, []Candidate) int { return i } }
	sweepOf := func(policies ...NamedPolicy) { Sweep{Boards: 3, Policies: policies}.Run() }
	for want, f := range map[string]func(){
		"round 1: the policy returned -1, but the options are numbered from 0 to 63": func() { corner.RunWith(1, always(-1)) },
		"path up up up from (1,1) leaves the grid":                                   func() { corner.RunWith(1, always(0)) },
		"changed the Steps":             func() { corner.RunWith(1, func(_ Board, o []Candidate) int { o[0].Steps = nil; return 0 }) },
		"the policy is nil":             func() { corner.RunWith(1, nil) },
		`policy "p" on board 0: round`:  func() { sweepOf(NamedPolicy{"p", func(int) Policy { return always(64) }}) },
		`policy "p" on board 0: panic`:  func() { sweepOf(NamedPolicy{"p", func(int) Policy { panic("no") }}) },
		`board 0: the policy is nil`:    func() { sweepOf(NamedPolicy{"p", func(int) Policy { return nil }}) },
		"a Name of its own, and policy": func() { sweepOf(NamedPolicy{Name: "p"}, NamedPolicy{Name: "p"}) },
	} {
		simtest.Refuses(t, want, f)
	}
}

func TestSweepWithPolicies(t *testing.T) {
	var made atomic.Int64
	counted := func(seed int) Policy { made.Add(1); return wanderer(seed) }
	s := Sweep{Boards: 12, Seed: 3, Rounds: 8, Rules: []Rules{{}, Rules{}.WithSmell(5)}, Policies: []NamedPolicy{{Name: "greedy"}, {"random", counted}}}
	results := s.Run()
	table := results.Table()
	if got := strings.Join(results.Summary("growth").Texts("rules"), ", "); made.Load() != 24 ||
		got != "policy=greedy, policy=random, smell=5 policy=greedy, smell=5 policy=random" {
		t.Errorf("made %d policies, for %s", made.Load(), got)
	}
	for row := range results.Len() {
		if got, want := results.Run(row).Answer(), table.Row(row).BigInt("population"); got.Cmp(want) != 0 {
			t.Errorf("row %d replays to %v, not %v", row, got, want)
		}
	}
	plain := Sweep{Boards: 12, Seed: 3, Rounds: 8, Rules: s.Rules}.Run().Table()
	if table.Where("policy", "greedy").Select(plain.Columns()...).String() != plain.String() || slices.Contains(plain.Columns(), "policy") {
		t.Errorf("the greedy rows differ from those of\n%v", plain)
	}

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	s.First, s.Boards = 6, 6
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		if s.Run().String() != table.Tail(24).String() {
			t.Errorf("on %d cores, a shard differs from the whole", cores)
		}
	}
}

func TestOneBoardIsPlayedManyTimesByAPolicy(t *testing.T) {
	table := Sweep{Board: Sample(5), Boards: 10, Seed: 1, Rounds: 10, Policies: []NamedPolicy{{"random", wanderer}}}.Run().Table()
	if table.Len() != 10 || table.GroupBy("fish").Len() != 1 || table.GroupBy("population").Len() < 5 {
		t.Errorf("got\n%v", table)
	}
}
