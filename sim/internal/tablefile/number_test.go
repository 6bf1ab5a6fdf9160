package tablefile

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestFastPathForFractionsAgreesWithParseNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{0,10}\.[0-9]{0,10}|[-+.0-9e]{0,5}`).Draw(t, "text")
		got, fast := parseFloat(text)
		v, _ := ParseNumber(text)
		if want, isFloat := v.(float64); fast && (!isFloat || math.Float64bits(got) != math.Float64bits(want)) {
			t.Errorf("got %v, want %v", got, v)
		}
	})
}
