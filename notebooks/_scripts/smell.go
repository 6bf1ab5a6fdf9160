// ---
// jupyter:
//   kernelspec:
//     display_name: Go (sharkbook)
//     language: go
//     name: sharkbook
// ---

// %% [markdown]
// # How much does smell matter?
//
// In Wizard Shark, fish avoid a cell for two rounds after the shark has fed
// there. This script plays one board with other values of that rule. It is a
// notebook in Jupytext's percent format, and its first cell holds parameters:
//
// ```sh
// sharkbook run smell.go -p sample=8 -p smells=0,1,2,6 -o smell.html
// ```

// %% Parameters tags=["parameters"]
sample := 5              // which of the judge's samples
rounds := 60             // how long to play
smells := []int{0, 2, 5} // rounds for which smell lasts

// %% [markdown]
// ## One run for each rule

// %%
var runs []*wizardshark.Run
for _, smell := range smells {
	rules := wizardshark.Rules{}.WithSmell(smell)
	runs = append(runs, wizardshark.Sample(sample).WithRules(rules).Run(rounds))
}
charts.Population(runs...)

// %% [markdown]
// ## Growth in a round
//
// With $p_t$ fish after round $t$, the mean growth over $n$ rounds is
// $\sqrt[n]{p_n / p_0}$. It would be 2 if the shark caught nothing.

// %% tags=["hide-input"]
func log2(n *big.Int) float64 {
	var fraction big.Float
	exponent := new(big.Float).SetInt(n).MantExp(&fraction)
	f, _ := fraction.Float64()
	return float64(exponent) + math.Log2(f)
}

type result struct {
	Smell  int
	Fish   *big.Int
	Growth float64
}

var results []result
for i, run := range runs {
	doublings := log2(run.Answer()) - log2(run.Population(0))
	results = append(results, result{smells[i], run.Answer(), math.Exp2(doublings / float64(rounds))})
}
results
