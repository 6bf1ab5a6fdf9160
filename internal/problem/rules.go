package problem

// This file reads and writes rules as text: NAME=VALUE, for each rule that differs
// from the judge's, with spaces between.

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim"
)

// JudgeRules is the text of the rules that differ in nothing from the judge's.
const JudgeRules = "judge"

// ParseRules calls the named setter with the value of each setting in text.
func ParseRules(text string, setters map[string]func(value string) error) error {
	for setting := range strings.FieldsSeq(text) {
		if setting == JudgeRules {
			continue
		}
		name, value, ok := strings.Cut(setting, "=")
		if !ok || setters[name] == nil {
			names := slices.Sorted(maps.Keys(setters))
			return &sim.Error{Message: fmt.Sprintf("expected a rule as NAME=VALUE, where NAME is one of %s; found %q", strings.Join(names, ", "), setting)}
		}
		if err := setters[name](value); err != nil {
			return &sim.Error{Message: fmt.Sprintf("rule %s: %v", setting, err)}
		}
	}
	return nil
}

// IntRule makes a setter of a function that takes a whole number.
func IntRule(set func(int) error) func(string) error {
	return func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil {
			return errors.New("expected a whole number")
		}
		return set(n)
	}
}

// JoinRules returns the text of rules with the given settings.
func JoinRules(settings []string) string {
	if len(settings) == 0 {
		return JudgeRules
	}
	return strings.Join(settings, " ")
}

// Label returns a name for a legend: the given one, and the text of the rules
// unless they are the judge's.
func Label(name, rules string) string {
	if rules == JudgeRules {
		return name
	}
	return name + ", " + rules
}
