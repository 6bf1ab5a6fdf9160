// Package mistakes plays Wizard Shark wrongly, in the ways that solvers do.
package mistakes

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
)

// StepName formats the number of a round.
const StepName = "round %d"

// Variants returns the wrong programs for problem 23290.
func Variants() []variant.Variant {
	var all []variant.Variant
	add := func(name, advice i18n.Message, forms ...flaws) {
		for _, form := range forms {
			all = append(all, variant.Variant{Mistake: variant.Mistake{Name: name, Advice: advice}, Right: flaws{}.play, Wrong: form.play})
		}
	}
	var ties []flaws
	for o := range variant.Orders(variant.Dictionary()) {
		if o != variant.Dictionary() {
			ties = append(ties, flaws{ties: o})
		}
	}
	idle := []flaws{
		{idle: stays}, {idle: stays, keepsPath: true}, {idle: goesToCorner}, {idle: goesToCorner, keepsPath: true}, {idle: crashes},
	}
	for o := panics; o <= ignored; o++ {
		idle = append(idle, flaws{idle: goesUp, offGrid: o},
			flaws{idle: goesUp, keepsSteps: true, offGrid: o}, flaws{idle: stays, keepsSteps: true, offGrid: o})
	}

	add("forbids revisits",
		"The shark may step back onto a cell, as in up-down-up. Such a path is a candidate, and its fish count once.",
		flaws{noRevisit: true}, flaws{noRevisit: true, noReturn: true}, flaws{noReturn: true})
	add("counts a revisited cell twice",
		"The fish of a cell are gone after the first visit, so up-down-up catches the upper cell's fish once.",
		flaws{countsTwice: true})
	add("never counts the starting cell",
		"The fish in the shark's starting cell are caught if it steps back onto that cell. Do not mark the cell as visited before the first step.",
		flaws{ignoresStart: true}, flaws{ignoresStart: true, sparesStart: true})
	add("smell lasts a round too few",
		"Smell left in round t blocks fish in rounds t+1 and t+2. A counter that is aged after the shark moves must start at 3.",
		flaws{extraSmell: -1})
	add("smell lasts a round too many",
		"Smell left in round t blocks fish in rounds t+1 and t+2. A counter that is aged before the shark moves must start at 2.",
		flaws{extraSmell: 1})
	add("leaves smell on empty cells",
		"A cell of the shark's path smells only if fish were removed from it.",
		flaws{smellsEmpty: true})
	add("turns clockwise",
		"A blocked fish turns counter-clockwise. The directions are numbered clockwise, so its number goes down, and from 1 to 8.",
		flaws{clockwise: true})
	add("breaks ties in the wrong order",
		"Among the paths with the largest catch, the first wins, with up before left before down before right. Try them in that order, and compare with > rather than >=.",
		ties...)
	add("starts the best catch at 0",
		"The shark moves even when it can catch nothing, along the first path that stays on the grid. Start the best catch at -1.",
		idle...)
	add("a fish forgets its turn",
		"A fish that turns keeps its new direction. Store it with the direction in which it swam.",
		flaws{forgetsTurn: true})
	add("a fish tries only seven directions",
		"A fish tries the way that it faces and then seven turns, which makes eight directions.",
		flaws{lastWay: staysPut}, flaws{lastWay: staysPut, stuckTurns: true})
	add("fish swim onto the shark",
		"A fish cannot enter the shark's cell. It turns, as it does at the edge or at smell.",
		flaws{ontoShark: true})
	add("loses a fish that has no way out",
		"A fish that can move nowhere stays in its cell, facing as before. Put it in the new grid too.",
		flaws{stuck: vanishes})
	add("doubles a fish that has no way out",
		"A fish that can move nowhere stays in its cell, and is put in the new grid only once.",
		flaws{stuck: doubles})
	add("loses a fish that takes its last way out",
		"A fish whose eighth direction is open swims that way like any other. Do not take the last try for a failure.",
		flaws{lastWay: vanishes}, flaws{lastWay: vanishes, stuck: vanishes})
	add("doubles a fish that takes its last way out",
		"A fish whose eighth direction is open swims that way, and does not also stay. Record whether it moved, rather than test the loop's counter.",
		flaws{lastWay: doubles})
	return all
}
