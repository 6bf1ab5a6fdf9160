package wizardshark_test

import (
	"fmt"

	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func Example() {
	tank := wizardshark.Sample(5)
	fmt.Println(tank.Solve(), "fish after", tank.Rounds(), "rounds")

	run := tank.WithRules(wizardshark.Rules{}.WithSmell(5)).Run(3)
	fmt.Println(run.Label(), "has", run.Len(), "rounds")
	// Output:
	// 640240 fish after 26 rounds
	// sample 5, smell=5 has 3 rounds
}

func ExampleSweep() {
	rules := []wizardshark.Rules{{}, wizardshark.Rules{}.WithTurn(wizardshark.Clockwise)}
	results := wizardshark.Sweep{Board: wizardshark.Sample(1), Rules: rules}.Run()
	fmt.Println(results.Table().Select("turn", "population"))
	// Output:
	// turn              population
	// counterclockwise           9
	// clockwise                  8
}
