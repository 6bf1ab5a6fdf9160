package babyshark

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestFirstOptionIsTheJudgesShark(t *testing.T) {
	sorting := func(_ Board, options []Candidate) int {
		slices.Reverse(options)
		return len(options) - 1
	}
	for seed := range 20 {
		b := SweepBoard(2+seed/2, seed, 0)
		if got, want := b.RunWith(sorting), b.Run(); !reflect.DeepEqual(got.Meals(), want.Meals()) {
			t.Errorf("got\n%v\nwant\n%v", got, want)
		}
	}
}

func TestSharkEatsOnlyItsTarget(t *testing.T) {
	run := New([][]int{{9, 1, 1}, {3, 3, 3}, {0, 0, 0}}).RunWith(func(_ Board, options []Candidate) int { return len(options) - 1 })
	want := []sim.Pos{sim.At(1, 1), sim.At(1, 2), sim.At(1, 3)}
	if !slices.Equal(run.Meal(1).Path, want) || run.Board(1).Fish(sim.At(1, 2)) != 1 || run.Len() != 2 || run.Answer() != 3 {
		t.Errorf("got\n%v", run)
	}
}

func TestPolicyRefusals(t *testing.T) {
	for want, policy := range map[string]Policy{
		"meal 1: the policy returned 1, but the options are numbered from 0 to 0": func(Board, []Candidate) int { return 1 },
		"changed option 0 to (9,9)": func(_ Board, o []Candidate) int { o[0].At = sim.At(9, 9); return 0 },
		"the policy is nil":         nil,
	} {
		simtest.Refuses(t, want, func() { New([][]int{{9, 1}, {0, 0}}).RunWith(policy) })
	}
}

func TestSweepWithPolicies(t *testing.T) {
	wanderer := func(seed int) Policy {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		return func(_ Board, options []Candidate) int { return random.IntN(len(options)) }
	}
	s := Sweep{Boards: 15, Size: 7, Policies: []NamedPolicy{{Name: "greedy"}, {"random", wanderer}}}
	results := s.Run()
	for row := range results.Len() {
		run, r := results.Run(row), results.Table().Row(row)
		if run.Answer() != r.Int("time") || run.Len() != r.Int("eaten") || run.SharkSize(run.Answer()) != r.Int("final_size") {
			t.Errorf("%v replays as\n%v", r, run)
		}
	}
	if mean := results.Summary("time").Column("mean"); mean[0] >= mean[1] {
		t.Errorf("the greedy shark takes %v, and the random one %v", mean[0], mean[1])
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		if again := s.Run(); again.String() != results.String() || !reflect.DeepEqual(again.Bands(0.1, 0.9), results.Bands(0.1, 0.9)) {
			t.Errorf("the results differ on %d cores", cores)
		}
	}
}
