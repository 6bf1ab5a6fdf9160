package babyshark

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
		"":                        `line 1: expected the size of the board, found the end of the input`,
		"hello\n":                 `line 1: expected 1 whole number (the size of the board), found only text`,
		"1001\n":                  `line 1: expected the size of the board, from 2 to 1000, found 1001`,
		"99999999999999999999\n":  `line 1: expected the size of the board, from 2 to 1000, found a number of ten digits or more`,
		"2.5\n0 9\n0 0\n":         `line 1: expected 1 whole number (the size of the board), found "2.5"`,
		"2 2\n0 9\n0 0\n":         `line 1: expected only the size of the board, or a whole input on one line, found 2 numbers`,
		"2\r\n\r\n9\r\n0 0 0\r\n": `line 3: expected 2 numbers (row 1 of 2), found 1`,
		"2\n0 9 0\n0\n":           `line 2: expected 2 numbers (row 1 of 2), found 3`,
		"2\n0 9\n":                `line 3: expected 2 numbers (row 2 of 2), found the end of the input`,
		"2\n0 9\n0 O\n":           `line 3: expected 2 whole numbers (row 2 of 2), found "O"`,
		"2\n0 9\n7 0\n":           `line 3: expected 0, a fish from 1 to 6, or the shark's 9 in column 1, found 7`,
		"2\n0 9\n0 -1\n":          `line 3: expected 0, a fish from 1 to 6, or the shark's 9 in column 2, found -1`,
		"2\n0 9\n9 0\n":           `line 3: expected one shark, found a second 9 in column 1; the first is at (1,2)`,
		"2\n0 0\n0 0\n":           `line 3: expected a 9 for the shark in one of the 2 rows, found none`,
		"2\n0 9\n0 0\n1 1\n":      `line 4: expected the end of the input, found more numbers`,
		"2 0 9 0 0 1":             `line 1: expected the end of the input, found 1 number more`,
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
