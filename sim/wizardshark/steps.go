package wizardshark

// This file tells the right run to the checker, round by round: see trace.Spec.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark/internal/mistakes"
)

func traceSpec() *trace.Spec {
	return &trace.Spec{
		StepName: mistakes.StepName,
		Expected: i18n.Phrasef("After each round, once the copies have appeared, print the number of fish in each cell to standard error: 4 rows of 4 numbers."),
		GridName: "count", RowsName: "4", ColsName: "4",
		States: states, Describe: describeRound, Plausible: plausible,
		Shorter: func(input string, rounds int) string {
			t := tankOf(input)
			t.rounds = rounds
			return t.String()
		},
	}
}

// explain shows the boards too, if there are few enough to follow.
func explain(lang i18n.Lang, input string) string {
	const fewRounds = 8
	board := MustParse(input).In(string(lang))
	run := board.Run(board.Rounds())
	lines := []string{lang.Text("start (S is the shark, ~ is smell):")}
	show := func(b Board) {
		rows := strings.Split(b.String(), "\n")
		for _, row := range rows[:judgeSize] {
			lines = append(lines, "  "+row)
		}
	}
	show(board)
	for n := 1; n <= run.Len(); n++ {
		lines = append(lines, summarize(lang, run.Round(n)))
		if run.Len() <= fewRounds {
			show(run.Board(n))
		}
	}
	return strings.Join(lines, "\n")
}

func summarize(lang i18n.Lang, r Round) string {
	return lang.Sprintf("round %d: the shark goes %s to %v and catches %v; with the copies, %v fish",
		r.Number, problem.SpellSteps(r.Steps...), r.Path[3], r.Catch, r.Population)
}

// describeRound tells of a round in full, with the fish's moves if they are few.
func describeRound(lang i18n.Lang, input string, round int) string {
	const fewSchools = 12
	board := MustParse(input)
	switch {
	case round == 0:
		return lang.Sprintf("start: %v fish, and the shark at %v", board.Population(), board.Shark())
	case round > board.Rounds():
		return lang.Sprintf("end: the input asks for no round after round %d", board.Rounds())
	}
	run := board.Run(round)
	before := run.Board(round - 1)
	lines := []string{lang.Sprintf("the shark starts at %v, and no cell smells", before.shark)}
	if len(before.smell) > 0 {
		smelly := slices.SortedFunc(maps.Keys(before.smell), func(a, b sim.Pos) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
		lines[0] = lang.Sprintf("the shark starts at %v, and there is smell at %s", before.shark, text.List(smelly))
	}
	if len(before.schools) <= fewSchools {
		for _, s := range before.schools {
			if to := before.destination(s.Fish); to == s.Fish {
				lines = append(lines, lang.Sprintf("%v fish at %v, facing %s: no way out", s.count, s.pos(), s.Dir.Arrow()))
			} else {
				lines = append(lines, lang.Sprintf("%v fish at %v, facing %s: %s to %v", s.count, s.pos(), s.Dir.Arrow(), to.Dir.Arrow(), to.pos()))
			}
		}
	}
	return strings.Join(append(lines, summarize(lang, run.Round(round))), "\n")
}

func states(input string) []trace.State {
	board := MustParse(input)
	run := board.Run(board.Rounds())
	all := make([]trace.State, run.Len()+1)
	for round := range all {
		b := run.Board(round)
		all[round].Grid = trace.NewGrid(b.size, func(at sim.Pos) int { return int(b.Fish(at).Int64()) })
		all[round].Answer = int(b.Population().Int64())
		all[round].Picture = func(lang i18n.Lang) sim.Frame { return b.In(string(lang)).Frame() }
	}
	return all
}

// plausible reports whether there is about one grid for each round, and the last
// adds up to the answer.
func plausible(right []trace.State, printed []trace.Grid, population int) bool {
	if surplus := len(printed) - len(right); surplus < -2 || surplus > 1 {
		return false
	}
	if len(printed) == 0 {
		return true
	}
	for _, count := range slices.Concat(printed[len(printed)-1]...) {
		population -= count
	}
	return population == 0
}
