// Package validate words the errors of the simulations, so that all problems
// refuse the same things in the same way.
package validate

import (
	"fmt"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Errorf returns a *sim.Error that names no line.
func Errorf(format string, args ...any) error {
	return &sim.Error{Message: fmt.Sprintf(format, args...)}
}

// Range returns an error that names the limits unless low <= n <= high.
func Range(what string, n, low, high int) error {
	if n < low || n > high {
		return Errorf("%s must be from %d to %d, not %d", what, low, high, n)
	}
	return nil
}

// Inside returns an error unless p lies on a board of the given size.
func Inside(what string, p sim.Pos, size int) error {
	if !p.Inside(size) {
		return Errorf("%s %v is off the %d×%d board, whose rows and columns count from 1", what, p, size, size)
	}
	return nil
}

// SetUp returns an error for a board of size 0, which is the zero Board.
func SetUp(size int) error {
	if size == 0 {
		return Errorf("the board is not set up: make one with New, Parse, Sample or Random")
	}
	return nil
}

// Policy returns an error unless a policy was given.
func Policy(given bool) error {
	if !given {
		return Errorf("the policy is nil; it must be a function that returns an index into the options")
	}
	return nil
}

// Choice returns an error unless a policy chose one of its options in the nth
// round or meal.
func Choice(unit string, n, index, options int) error {
	if index < 0 || index >= options {
		return Errorf("%s %d: the policy returned %d, but the options are numbered from 0 to %d", unit, n, index, options-1)
	}
	return nil
}

// Language reads the argument of an In method, in which "" is English.
func Language(name string) (i18n.Lang, error) {
	lang, err := i18n.Parse(name)
	if err != nil && name != "" {
		return "", Errorf("unknown language %q: %v", name, err)
	}
	return lang, nil
}

// Require panics with err, if there is one.
func Require(err error) {
	if err != nil {
		panic(err)
	}
}

// Must returns v, or panics with err if there is one.
func Must[T any](v T, err error) T {
	Require(err)
	return v
}
