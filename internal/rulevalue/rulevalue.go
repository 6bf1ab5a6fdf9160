// Package rulevalue knows how the value of a rule may be spelled, for both the
// flag --rule and Table.Where on a sweep's own columns.
package rulevalue

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// MaxCombinations is the most sets of rules that a sweep takes.
const MaxCombinations = 100_000

// ErrTooMany is the error for more than MaxCombinations.
var ErrTooMany = fmt.Errorf("the rules make more than the limit of %d combinations", MaxCombinations)

// sweeps has the rules of each problem, which are columns of its sweeps. The problems
// do not fill it in, because a program may load a sweep's file without importing them.
var sweeps = [][]string{{"size", "steps", "smell", "turn"}, {"size", "start", "meals", "ties"}}

// words maps each word that a rule takes to what a sweep writes for it.
var words = map[string]map[string]string{
	"meals": {"size": "size"},
	"turn":  {"cw": "clockwise", "clockwise": "clockwise", "ccw": "counterclockwise", "counterclockwise": "counterclockwise"},
}

// takesNumbers reports whether a rule does, besides any words.
func takesNumbers(rule string) bool { return rule != "turn" && rule != "ties" }

// OfSweep returns the columns that hold rules, if a table's are those of a sweep:
// if it has seed, board and all the rules of one problem. Otherwise it returns nil.
func OfSweep(columns []string) []string {
	lacks := func(name string) bool { return !slices.Contains(columns, name) }
	for _, rules := range sweeps {
		if !lacks("seed") && !lacks("board") && !slices.ContainsFunc(rules, lacks) {
			return rules
		}
	}
	return nil
}

// Canonical returns a rule's value as a sweep writes it: "3" for "03", and
// "clockwise" for "cw".
func Canonical(rule, value string) string {
	if n, err := strconv.Atoi(value); err == nil {
		return strconv.Itoa(n)
	}
	return cmp.Or(words[rule][value], value)
}

// Set returns the values that a list stands for, as a sweep writes them.
func Set(rule, list string) (map[string]bool, error) {
	values, err := Expand(list)
	if err != nil {
		return nil, err
	}
	set := make(map[string]bool)
	for _, value := range values {
		_, err := strconv.Atoi(value)
		switch isNumber := err == nil; {
		case words[rule][value] != "":
		case takesNumbers(rule) && !isNumber:
			return nil, fmt.Errorf("the rule takes whole numbers, not %q", value)
		case !takesNumbers(rule) && words[rule] != nil:
			return nil, fmt.Errorf("the rule takes one of %s, not %q", strings.Join(slices.Sorted(maps.Keys(words[rule])), ", "), value)
		case !takesNumbers(rule) && isNumber:
			return nil, fmt.Errorf("the rule takes words, not numbers such as %s", value)
		}
		set[Canonical(rule, value)] = true
	}
	return set, nil
}

// Expand splits a list such as "0..3,10" into its values.
func Expand(list string) ([]string, error) {
	var values []string
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		from, to, isRange := strings.Cut(item, "..")
		if !isRange {
			values = append(values, item)
			continue
		}
		low, errLow := strconv.ParseInt(from, 10, 32)
		high, errHigh := strconv.ParseInt(to, 10, 32)
		if errLow != nil || errHigh != nil || low > high {
			return nil, fmt.Errorf("expected a rising range such as 0..5, found %q", item)
		}
		if int64(len(values))+high-low >= MaxCombinations {
			return nil, ErrTooMany
		}
		for n := low; n <= high; n++ {
			values = append(values, strconv.FormatInt(n, 10))
		}
	}
	return values, nil
}
