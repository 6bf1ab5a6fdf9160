package cli

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/notebooks/problems"
)

func newProblems() *cobra.Command {
	var lang i18n.Lang
	cmd := &cobra.Command{
		Use:   "problems",
		Short: "List the problems that check, solve and new know",
		Long: `List the problems that come with sharkbook. A command takes one by its number
or its name. For any other problem, see "sharkbook check --help".`,
		Example: "  sharkbook problems --lang ko",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var rows [][]string
			for _, p := range problems.All() {
				title := p.Title(lang)
				for _, form := range p.Forms {
					title += lang.Sprintf(" (on %s: %s)", form.Site, form.Name)
				}
				rows = append(rows, []string{p.Number, p.Name, title})
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), text.Grid(rows, "  ", func(int) bool { return false }))
			return err
		},
	}
	registerLang(cmd, &lang, "give the titles")
	return cmd
}

// requireProblem returns an error unless an argument is a listed problem, or could be a notebook.
func requireProblem(name string) error {
	if _, ok := problems.Find(name); ok || isNotebook(name) {
		return nil
	}
	if _, err := os.Stat(name + ".md"); err == nil {
		return usagef("unknown problem %q: for the notebook, give its whole name, %s.md", name, name)
	}
	return usagef("unknown problem %q: use a notebook that defines one, or one that \"sharkbook problems\" lists", name)
}

func isNotebook(file string) bool {
	_, err := document.FormOf(file)
	return err == nil
}

// findProblem returns the built-in problem that an argument names.
func findProblem(name string) (*problem.Problem, error) {
	p, ok := catalog.Find(name)
	if _, listed := problems.Find(name); !ok && listed {
		return nil, usagef("%s has no rules to vary: use %s", name, catalog.Choices())
	} else if !ok {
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
		return fmt.Errorf("%s needs a problem, such as %s", cmd.Name(), catalog.Choices())
	case len(args) > 2:
		return fmt.Errorf("%s takes a problem and one file, and was given %d files", cmd.Name(), len(args)-1)
	}
	return nil
}
