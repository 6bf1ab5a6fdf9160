// Package rulevalue knows how the value of a rule may be spelled, for both the
// flag --rule and Table.Where.
package rulevalue

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// MaxCombinations is the most sets of rules that a sweep takes.
const MaxCombinations = 100_000

// ErrTooMany is the error for more than MaxCombinations.
var ErrTooMany = fmt.Errorf("the rules make more than the limit of %d combinations", MaxCombinations)

// words has an entry for each rule. It maps the abbreviations that the rule takes,
// and words that it takes in place of a number, to what a sweep writes. The problems do
// not fill it in, because a program may load a sweep's file without importing them.
var words = map[string]map[string]string{
	"size": nil, "steps": nil, "smell": nil, "start": nil, "ties": nil,
	"meals": {"size": "size"},
	"turn":  {"cw": "clockwise", "ccw": "counterclockwise"},
}

// Canonical returns a rule's value as a sweep writes it: "3" for "03", and
// "clockwise" for "cw".
func Canonical(rule, value string) string {
	if n, err := strconv.Atoi(value); err == nil {
		return strconv.Itoa(n)
	}
	return cmp.Or(words[rule][value], value)
}

// Set returns the values that a list stands for, as a sweep writes them. The
// set is nil if there is no such rule.
func Set(rule, list string) (map[string]bool, error) {
	if _, isRule := words[rule]; !isRule {
		return nil, nil
	}
	values, err := Expand(list)
	if err != nil {
		return nil, err
	}
	set := make(map[string]bool)
	for _, value := range values {
		set[Canonical(rule, value)] = true
	}
	return set, nil
}

// IsNumeric reports whether a value, as a sweep writes it, is a number or a word
// that the rule takes in place of one.
func IsNumeric(rule, value string) bool {
	_, err := strconv.Atoi(value)
	return err == nil || words[rule][value] != ""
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
