package column

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// A Rule is something that a sweep varies, and the ways to spell its values.
type Rule struct {
	Name string
	// Numbers is set if it takes whole numbers, besides any words.
	Numbers bool
	// Words maps each word that it takes to what a sweep writes for it. A rule with
	// neither words nor numbers takes any word.
	Words map[string]string
}

// Values returns what a sweep writes for the values in a list such as "0..3,10".
func (r *Rule) Values(list string) (map[string]bool, error) {
	values, err := text.ExpandList(list)
	if err != nil {
		return nil, err
	}
	set := make(map[string]bool)
	for _, value := range values {
		n, err := strconv.Atoi(value)
		switch isNumber := err == nil; {
		case r.Words[value] != "":
		case r.Numbers && !isNumber:
			return nil, fmt.Errorf("the rule takes whole numbers, not %q", value)
		case r.Numbers:
			value = strconv.Itoa(n)
		case r.Words != nil:
			return nil, fmt.Errorf("the rule takes one of %s, not %q", strings.Join(slices.Sorted(maps.Keys(r.Words)), ", "), value)
		case isNumber:
			return nil, fmt.Errorf("the rule takes words, not numbers such as %s", value)
		}
		set[cmp.Or(r.Words[value], value)] = true
	}
	return set, nil
}
