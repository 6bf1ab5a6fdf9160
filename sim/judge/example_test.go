package judge_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/judge"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func ExampleCheck() {
	clockwise := wizardshark.Rules{}.WithTurn(wizardshark.Clockwise)
	report := judge.Check("wizard-shark", func(input string) string {
		return wizardshark.MustParse(input).WithRules(clockwise).Solve().String()
	})
	fmt.Println(report.Summary())
	// Output:
	// WA: wrong answer on sample-1: want 9, got 8.
	//
	// A smaller input that fails too:
	//   1 1
	//   3 1 1
	//   4 4
	// Want: 1
	// Got:  2
	//
	// Mistake: turns clockwise.
	//   A blocked fish turns counter-clockwise. The directions are numbered
	//   clockwise, so its number goes down, and from 1 to 8.
	//
	// What it does on this input:
	//   right: a fish at (3,1), facing ←, swims ↓ to (4,1)
	//   wrong: a fish at (3,1), facing ←, swims ↑ to (2,1)
	//
	// First wrong step, by the answers: round 1.
}

func ExampleProblem() {
	largest := judge.Problem{
		Generate: func(r *judge.Rand) string {
			n := r.Size(1, 1000)
			return fmt.Sprintln(n) + judge.Format(r.Ints(n, -100, 100))
		},
		Solve: func(input string) string {
			in := judge.NewReader(input)
			return fmt.Sprint(slices.Max(in.Ints("a number", in.Int("N", 1, 1000), -100, 100)))
		},
	}
	report := largest.Check(func(input string) string {
		best := 0 // the slip
		for _, word := range strings.Fields(input)[1:] {
			n, _ := strconv.Atoi(word)
			best = max(best, n)
		}
		return fmt.Sprint(best)
	})
	fmt.Print(report.Verdict, "\n", report.Smallest.Input)
	// Output:
	// WA
	// 1
	// -1
}
