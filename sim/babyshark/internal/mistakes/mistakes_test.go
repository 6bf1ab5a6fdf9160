package mistakes_test

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/babyshark/internal/mistakes"
)

func TestDepartureOnSample4(t *testing.T) {
	firstFish, input := mistakes.Variants()[0], babyshark.SampleInput(4)
	d, ok := firstFish.Departure(input)
	if got := firstFish.Answer(input); got != 56 || !ok || d.When.In(i18n.English) != "meal 7" {
		t.Errorf("got %d, departing at %+v", got, d)
	}
}
