package variant

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// A departure is found by comparison with a flawless variant, which must
// therefore agree with the real engine.
func TestFlawlessVariantsAreRight(t *testing.T) {
	for seed := range 300 {
		sea := babyshark.Random(2+seed%12, seed)
		input, _ := sea.Input()
		if got := (babyFlaws{}).play(input, nil); got != sea.Solve() {
			t.Errorf("got %d, want %d, for\n%s", got, sea.Solve(), input)
		}
		tank := wizardshark.Random(4, seed)
		input, _ = tank.Input()
		if got := (wizardFlaws{}).play(input, nil); int64(got) != tank.Solve().Int64() {
			t.Errorf("got %d, want %v, for\n%s", got, tank.Solve(), input)
		}
	}
}

func TestDepartureOnSample4(t *testing.T) {
	firstFish, input := BabyShark()[0], babyshark.SampleInput(4)
	d, ok := firstFish.Departure(input)
	if got := firstFish.Answer(input); got != 56 || !ok || d.When != "meal 7" {
		t.Errorf("got %d, departing at %+v", got, d)
	}
}
