package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
)

// findProblem returns the problem that an argument names.
func findProblem(name string) (*problem.Problem, error) {
	p, ok := catalog.Find(name)
	if !ok {
		return nil, usagef("unknown problem %q: use %s", name, catalog.Choices())
	}
	return p, nil
}

// rulesHelp returns a table of every problem's rules.
func rulesHelp() string {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, p := range catalog.All() {
		number := p.Number
		for _, rule := range p.Rules {
			fmt.Fprintf(w, "\n  %s\t%s\t%s", number, rule.Setting, rule.Meaning)
			number = ""
		}
	}
	w.Flush()
	return "Rules, with the judge's values:" + table.String()
}

// withRounds lists what describe says of each problem that has rounds.
func withRounds(describe func(*problem.Problem) string) string {
	return catalog.Join(" or ", func(p *problem.Problem) string {
		if p.Rounds == 0 {
			return ""
		}
		return describe(p)
	})
}

func problemNumber(p *problem.Problem) string { return p.Number }

// problemAndFile accepts PROBLEM [FILE] as a command's arguments.
func problemAndFile(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return fmt.Errorf("%s needs a problem: %s", cmd.Name(), catalog.Choices())
	case len(args) > 2:
		return fmt.Errorf("%s takes a problem and one file, and was given %d files", cmd.Name(), len(args)-1)
	}
	return nil
}
