package judge

import (
	"math/big"
	"strconv"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func builtInSource(t *testing.T, name string) (p *source, fixed []input) {
	t.Helper()
	run, err := Checker{Problem: name}.prepare()
	if err != nil {
		t.Fatal(err)
	}
	return run.problem, run.fixed
}

// everyKind returns fixed and random inputs, and the simpler forms of a few.
func everyKind(t *testing.T, name string) []input {
	p, all := builtInSource(t, name)
	for i := range 300 {
		all = append(all, p.solve(p.random(1, i)))
	}
	for _, in := range all[len(all)-2:] {
		choice.Shrink((&checkRun{problem: p}).tapeOf(in), choice.Search{
			Generate: func(s *choice.Source) { all = append(all, p.solve(p.generate("simpler", s))) },
			Fails:    func() bool { return false },
			Spent:    func() bool { return false },
		})
	}
	return all
}

func TestBabyInputsKeepTheLimits(t *testing.T) {
	sides := map[int]bool{}
	for _, in := range everyKind(t, "16236") {
		sides[babyshark.MustParse(in.text).Size()] = true
	}
	for side := range 40 {
		if want := 2 <= side && side <= 20; sides[side] && !want || !sides[side] && (side == 2 || side == 20) {
			t.Errorf("side %d is used: %v", side, sides[side])
		}
	}
}

func TestWizardInputsKeepTheLimits(t *testing.T) {
	most := new(big.Int)
	for _, in := range everyKind(t, "23290") {
		board := wizardshark.MustParse(in.text)
		if m, s := board.Population().Int64(), board.Rounds(); m < 1 || m > 10 || s < 1 || s > 100 {
			t.Errorf("%s has %d fish and %d rounds", in.name, m, s)
		}
		run := board.Run(board.Rounds())
		for round := range run.Len() + 1 {
			if run.Population(round).Cmp(most) > 0 {
				most = run.Population(round)
			}
		}
	}
	if n := most.Int64(); !most.IsInt64() || n > 1_000_000 || n < 990_000 {
		t.Errorf("the most fish is %v, want just under a million", most)
	}
}

func TestReadKeepsTheOrderOfFish(t *testing.T) {
	p, _ := builtInSource(t, "23290")
	in, err := p.given([]Case{{Input: "2 1\r\n4 4 1\r\n1 1 1\r\n2 2"}})
	if want := "2 1\n4 4 1\n1 1 1\n2 2\n"; err != nil || in[0].text != want {
		t.Errorf("got %v, %v", in, err)
	}
}

func TestAnyInputOfABuiltInProblemCanBeShrunk(t *testing.T) {
	for _, name := range []string{"16236", "23290"} {
		p, fixed := builtInSource(t, name)
		for _, in := range fixed {
			if (&checkRun{problem: p}).tapeOf(in) == nil {
				t.Errorf("%s: no choices make %s", name, in.name)
			}
		}
	}
}

// A departure is found by comparison with a variant's flawless form, which must
// therefore agree with the real engine.
func TestFlawlessVariantsAreRight(t *testing.T) {
	for _, p := range catalog.All() {
		flawless := p.Judging.Variants()[0].Right
		for _, in := range everyKind(t, p.Name) {
			if got := flawless(in.text, nil); strconv.Itoa(got) != in.answer {
				t.Errorf("got %d, want %s, for\n%s", got, in.answer, in.text)
			}
		}
	}
}
