package judge_test

import (
	"fmt"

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
	// It first goes astray at round 1:
	//   right: a fish at (3,1), facing ←, swims ↓ to (4,1)
	//   wrong: a fish at (3,1), facing ←, swims ↑ to (2,1)
	//
	// First wrong step, by the answers: round 1.
}
