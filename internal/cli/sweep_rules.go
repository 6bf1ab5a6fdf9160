package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxRuleSets is the most sets of rules that a sweep takes.
const maxRuleSets = 100_000

var errTooManyRules = fmt.Errorf("the rules make more than the limit of %d combinations", maxRuleSets)

// combineRules returns every combination of the values of the --rule flags. The
// last flag varies fastest.
func combineRules(flags []string, check func(rules string) error) ([]string, error) {
	texts := []string{""}
	for i, flag := range flags {
		name, list, _ := strings.Cut(flag, "=")
		if setsRule(flags[:i], name) {
			return nil, fmt.Errorf("rule %s is given twice; list its values at once, as %[1]s=A,B", name)
		}
		values, err := expandValues(list)
		if err != nil {
			return nil, fmt.Errorf("rule %s: %w", flag, err)
		}
		if len(values) > maxRuleSets/len(texts) {
			return nil, errTooManyRules
		}
		var longer []string
		for _, text := range texts {
			for _, value := range values {
				longer = append(longer, text+" "+name+"="+value)
			}
		}
		texts = longer
	}
	for _, text := range texts {
		if err := check(text); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func setsRule(flags []string, name string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, name+"=") })
}

// expandValues splits a list such as "0..3,10" into its values.
func expandValues(list string) ([]string, error) {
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
		if int64(len(values))+high-low >= maxRuleSets {
			return nil, errTooManyRules
		}
		for n := low; n <= high; n++ {
			values = append(values, strconv.FormatInt(n, 10))
		}
	}
	return values, nil
}
