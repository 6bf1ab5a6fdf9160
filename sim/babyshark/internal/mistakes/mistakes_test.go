package mistakes_test

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/babyshark/internal/mistakes"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

func TestDepartureOnSample4(t *testing.T) {
	firstFish := mistakes.Variants()[0]
	input := validate.Must(babyshark.Sample(4).Input())
	d, ok := firstFish.Departure(input)
	if got := firstFish.Answer(input); got != 56 || !ok || d.When.In(i18n.English) != "meal 7" {
		t.Errorf("got %d, departing at %+v", got, d)
	}
}
