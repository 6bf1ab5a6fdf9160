package judge

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func TestPacmanIsWizardSharkWrittenOtherwise(t *testing.T) {
	pacman, err := BuiltIn("pacman")
	if err != nil {
		t.Fatal(err)
	}
	if got := pacman.Samples[0].Input; got != "5 1\n4 2\n4 3 7\n1 3 7\n2 4 2\n2 1 6\n3 4 8\n" || pacman.Solve(got) != "9" {
		t.Errorf("sample 1 is %q", got)
	}
	_, form, _ := catalog.FindForm("pacman")
	solver := func(read func(string) string, rules wizardshark.Rules) func(string) string {
		return func(input string) string { return wizardshark.MustParse(read(input)).WithRules(rules).Solve().String() }
	}
	right, asIs := wizardshark.Rules{}, func(input string) string { return input }
	const otherForm = "reads another site's form of the input"
	for _, test := range []struct {
		problem         string
		solve           func(string) string
		mistake, advice string
	}{
		{"pacman", solver(form.Read, right), "", "AC"},
		{"pacman", solver(form.Read, right.WithTurn(wizardshark.Clockwise)), "turns clockwise", "First wrong step"},
		{"pacman", solver(asIs, right), otherForm, "check 23290"},
		{"23290", solver(form.Read, right), otherForm, "check pacman"},
		{"23290", solver(form.Read, right.WithSmell(3)), otherForm, "Codetree"},
	} {
		r, err := Checker{Problem: test.problem}.Run(t.Context(), Program{Run: function(test.solve).Run, Isolated: true})
		if err != nil {
			t.Fatal(err)
		}
		if r.Mistake.Name != test.mistake || !strings.Contains(r.Summary(), test.advice) {
			t.Errorf("%s, want %q:\n%v", test.problem, test.mistake, r)
		}
		if test.problem == "pacman" && r.Verdict != AC && pacman.Solve(r.Smallest.Input) != r.Smallest.Want {
			t.Errorf("the input shown is not in the form:\n%v", r)
		}
	}
}

func TestAnInputThatRunsOutOfMemoryIsShrunk(t *testing.T) {
	p := Problem{
		Generate: func(r *Rand) string { return Format(r.Ints(r.Size(1, 50), 0, 9)) },
		Solve:    func(string) string { return "0" },
	}
	fullRuns := 0
	r, err := Checker{Definition: &p}.Run(t.Context(), Program{Run: func(_ context.Context, input string, limit time.Duration) (Result, error) {
		switch {
		case !strings.Contains(input, "7"):
			return Result{Stdout: "0"}, nil
		case limit > 0: // too short to fill the memory
			return Result{}, &Failure{Verdict: TLE}
		}
		fullRuns++
		return Result{Costly: true}, &Failure{Verdict: MLE}
	}})
	if err != nil || r.Verdict != MLE || r.Smallest.Input != "7\n" || fullRuns > 3 {
		t.Errorf("after %d full runs, got %v, %v", fullRuns, r, err)
	}
}
