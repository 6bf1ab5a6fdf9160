package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// combineRules returns every combination of the values of the --rule flags. The
// last flag varies fastest.
func combineRules(flags []string, check func(rules string) error) ([]string, error) {
	texts := []string{""}
	for i, flag := range flags {
		name, list, _ := strings.Cut(flag, "=")
		if setsRule(flags[:i], name) {
			return nil, fmt.Errorf("rule %s is given twice; list its values at once, as %[1]s=A,B", name)
		}
		values, err := text.ExpandList(list)
		if err != nil {
			return nil, fmt.Errorf("rule %s: %w", flag, err)
		}
		if len(values) > text.MaxCombinations/len(texts) {
			return nil, text.ErrTooManyCombinations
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
