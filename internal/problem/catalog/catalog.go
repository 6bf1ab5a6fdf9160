// Package catalog is the list of built-in problems, and looks them up.
package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem"

	// The list: a line for each problem's package, which registers itself.
	_ "github.com/sharkbook-go/sharkbook/sim/babyshark"
	_ "github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// All returns the problems, in the order of their numbers.
func All() []*problem.Problem {
	return slices.SortedFunc(slices.Values(problem.Registered()), func(p, q *problem.Problem) int {
		return cmp.Or(len(p.Number)-len(q.Number), cmp.Compare(p.Number, q.Number))
	})
}

// Find returns the problem with a number or a name.
func Find(name string) (*problem.Problem, bool) {
	for _, p := range problem.Registered() {
		if name == p.Number || name == p.Name {
			return p, true
		}
	}
	return nil, false
}

// FindForm is [Find] for a check, which also takes the name of one of a problem's forms. For the
// problem's own, it returns a form that has only its number for a name.
func FindForm(name string) (*problem.Problem, problem.Form, bool) {
	for _, p := range problem.Registered() {
		if i := slices.IndexFunc(p.Judging.Forms, func(f problem.Form) bool { return f.Name == name }); i >= 0 {
			return p, p.Judging.Forms[i], true
		} else if name == p.Number || name == p.Name {
			return p, problem.Form{Name: p.Number}, true
		}
	}
	return nil, problem.Form{}, false
}

// Join returns what describe says of each problem, with a separator between.
// It leaves out those of which it says nothing.
func Join(separator string, describe func(*problem.Problem) string) string {
	var parts []string
	for _, p := range All() {
		if part := describe(p); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, separator)
}

// Spellings lists what Find takes, as in "16236 or baby-shark, 23290 or wizard-shark".
func Spellings() string {
	return Join(", ", func(p *problem.Problem) string { return p.Number + " or " + p.Name })
}

// Choices lists the problems, as in "16236 (baby-shark) or 23290 (wizard-shark)".
func Choices() string {
	return Join(" or ", func(p *problem.Problem) string { return fmt.Sprintf("%s (%s)", p.Number, p.Name) })
}
