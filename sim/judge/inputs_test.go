package judge

import (
	"math/big"
	"slices"
	"strconv"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// everyKind returns fixed and random inputs, and the simpler forms of a few.
func everyKind(name string) []input {
	p, _ := findSource(name)
	all := slices.Concat(p.samples(), p.edges())
	for i := range 300 {
		all = append(all, p.random(1, i))
	}
	return slices.AppendSeq(slices.AppendSeq(all, p.simpler(all[4])), p.simpler(all[5]))
}

func TestBabyInputsKeepTheLimits(t *testing.T) {
	sides := map[int]bool{}
	for _, in := range everyKind("16236") {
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
	for _, in := range everyKind("23290") {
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
	p, _ := findSource("23290")
	in, err := p.read("x", "2 1\r\n4 4 1\r\n1 1 1\r\n2 2")
	if want := "2 1\n4 4 1\n1 1 1\n2 2\n"; err != nil || in.text != want {
		t.Errorf("got %q, %v", in.text, err)
	}
}

// A departure is found by comparison with a variant's flawless form, which must
// therefore agree with the real engine.
func TestFlawlessVariantsAreRight(t *testing.T) {
	for _, p := range catalog.All() {
		flawless := p.Judging.Variants()[0].Right
		for _, in := range everyKind(p.Name) {
			if got := flawless(in.text, nil); strconv.Itoa(got) != in.answer {
				t.Errorf("got %d, want %s, for\n%s", got, in.answer, in.text)
			}
		}
	}
}
