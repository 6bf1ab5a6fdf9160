package wizardshark

import (
	"errors"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/sim"
)

func TestSamples(t *testing.T) {
	simtest.CheckSamples(t, samples.All(), NewReader, func(b Board) any { return b.Solve() })
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                         `line 1: expected the numbers of fish and of rounds, found the end of the input`,
		"1\n":                      `line 1: expected 2 numbers (the numbers of fish and of rounds), found 1`,
		"1000001 1\n":              `line 1: expected the number of fish, from 0 to 1000000, found 1000001`,
		"1 10001\n":                `line 1: expected the number of rounds, from 0 to 10000, found 10001`,
		"1 1.000\n":                `line 1: expected 2 whole numbers (the numbers of fish and of rounds), found "1.000"`,
		"1 1,000\n1 1 1\n1 1\n":    `line 1: expected only the numbers of fish and of rounds, or a whole input on one line, found 3 numbers`,
		"2 1\n1 1 1\n4 4\n":        `line 3: expected 3 numbers (the row, column and direction of fish 2 of 2), found 2`,
		"1 1\n1 1 1\n2 2 2\n4 4\n": `line 3: expected 2 numbers (the shark's row and column), found 3`,
		"1 1\n1 1 1\n":             `line 3: expected 2 numbers (the shark's row and column), found the end of the input`,
		"1 1\n0 1 1\n4 4\n":        `line 2: expected a fish's row, from 1 to 4, found 0`,
		"1 1\n1 5 1\n4 4\n":        `line 2: expected a fish's column, from 1 to 4, found 5`,
		"1 1\n1 1 9\n4 4\n":        `line 2: expected a fish's direction, from 1 to 8, found 9`,
		"1 1\n1 1 1\n4 5\n":        `line 3: expected the shark's column, from 1 to 4, found 5`,
		"1 1\n1 1 1\n4 4\n3 3\n":   `line 4: expected the end of the input, found more numbers`,
	} {
		_, err := Parse(text)
		if _, typed := errors.AsType[*sim.Error](err); !typed || err.Error() != want {
			t.Errorf("Parse(%q)\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	simtest.FuzzParse(f, samples.Input(3), Parse, func(b Board) { b.Step() })
}
