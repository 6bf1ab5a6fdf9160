// Package mistakes plays Baby Shark wrongly, in the ways that solvers do.
package mistakes

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim"
)

// StepName formats the number of a meal.
const StepName = "meal %d"

// LosesTheTime is the mistake of a solution whose meals are right, but not their sum.
func LosesTheTime() variant.Mistake {
	return variant.Mistake{
		Name:   "loses the time",
		Advice: "The answer is the sum of the distances to all the meals. Add each to one total, which nothing resets or hides, and print that.",
	}
}

// Variants returns the wrong programs for problem 16236. One that starts at size 1
// is not among them: it always prints 0, as does a program that does nothing.
func Variants() []variant.Variant {
	var all []variant.Variant
	add := func(name, advice i18n.Message, forms ...flaws) {
		for _, form := range forms {
			all = append(all, variant.Variant{Mistake: variant.Mistake{Name: name, Advice: advice}, Right: flaws{}.play, Wrong: form.play})
		}
	}
	var firstMet []flaws
	for o := range variant.Orders(variant.Order{sim.Up, sim.Left, sim.Right, sim.Down}) {
		firstMet = append(firstMet, flaws{firstMet: o})
	}
	var wrongTies []flaws
	for _, vertical := range []sim.Direction{sim.Up, sim.Down} {
		for _, horizontal := range []sim.Direction{sim.Left, sim.Right} {
			wrongTies = append(wrongTies, flaws{ties: ties{vertical, horizontal}}, flaws{ties: ties{horizontal, vertical}})
		}
	}
	wrongTies = wrongTies[1:] // up and then left is right

	add("eats the first fish that BFS meets",
		"No order of directions makes BFS meet the top-most, left-most fish first. Gather all the fish at the least distance, then compare their rows and columns.",
		firstMet...)
	add("breaks ties in the wrong order",
		"Of the nearest fish, the shark takes the top-most, and only then the left-most. Compare rows before columns, the smaller first, and check which of x and y is the row.",
		wrongTies...)
	add("leaves the 9 on the board, as a wall",
		"The shark's first cell is empty once it leaves. Set it to 0 when you read it.",
		flaws{nineBlocks: true, nineEdible: true}, flaws{nineBlocks: true}, flaws{nineAlwaysBlocks: true})
	add("eats its own 9 once it outgrows it",
		"A shark of size 10 takes the 9 in its first cell for a fish. Set that cell to 0 when you read it.",
		flaws{nineEdible: true})
	add("swims through larger fish, or uses Manhattan distance",
		"A larger fish blocks the shark, so a fish may be farther than it looks, or out of reach. Search around the larger fish.",
		flaws{passesLarger: true})
	add("uses Manhattan distance",
		"The distance to a fish is the length of the shortest path around larger fish. Use that both to choose the fish and to count the seconds.",
		flaws{manhattanChoice: true, manhattanTime: true}, flaws{manhattanChoice: true}, flaws{manhattanTime: true})
	add("is blocked by fish of its own size",
		"The shark cannot eat a fish of its own size, but it can pass one.",
		flaws{equalBlocks: true})
	add("eats fish of its own size",
		"The shark passes a fish of its own size, and eats only smaller ones.",
		flaws{eatsEqual: true})
	add("does not restart the meal count",
		"When the shark grows, its count of meals goes back to 0.",
		flaws{keepsCount: true})
	add("grows one meal early",
		"The shark grows when it has eaten as many fish as its size: 2 fish at size 2, then 3 more. The count starts at 0, and goes back to 0.",
		flaws{firstCount: 1, laterCount: 1}, flaws{firstCount: 1}, flaws{laterCount: 1})
	add("grows one meal late",
		"The shark grows as soon as it has eaten as many fish as its size. Count the meal first, and then compare with == rather than >.",
		flaws{firstCount: -1, laterCount: -1}, flaws{firstCount: -1}, flaws{laterCount: -1})
	lost := LosesTheTime()
	add(lost.Name, lost.Advice, flaws{lastTimeOnly: true})
	add("keeps the queue from the last search",
		"A search that stops early leaves cells in its queue, and the next search starts from them too. Empty the queue, or make a new one, before each search.",
		staleQueues()...)
	add("hangs on fish that it cannot reach",
		"The hunt ends when the search finds nothing to eat, even if fish are left on the board.",
		flaws{waitsFor: edibleFish}, flaws{waitsFor: anyFish})
	return all
}
