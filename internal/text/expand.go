package text

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxCombinations is the most sets of rules that a sweep takes.
const MaxCombinations = 100_000

// ErrTooManyCombinations is the error for more than MaxCombinations.
var ErrTooManyCombinations = fmt.Errorf("the rules make more than the limit of %d combinations", MaxCombinations)

// ExpandList splits a list of a rule's values such as "0..3,10" into its values.
func ExpandList(list string) ([]string, error) {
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
			return nil, ErrTooManyCombinations
		}
		for n := low; n <= high; n++ {
			values = append(values, strconv.FormatInt(n, 10))
		}
	}
	return values, nil
}
