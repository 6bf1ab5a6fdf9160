package wizardshark

// This file has the inputs on which solutions are checked: see problem.Judging.

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// The judge's limits for Wizard Shark.
const (
	judgeMaxFish       = 10
	judgeMaxRounds     = 100
	judgeMaxPopulation = 1_000_000
)

// roundWork is the work of a round besides moving its fish.
const roundWork = 64

func solveForJudge(input string) (answer, work int, err error) {
	board := MustParse(input)
	fish := int(board.Population().Int64())
	if err := cmp.Or(
		validate.Range("for the judge, M", fish, 1, judgeMaxFish),
		validate.Range("for the judge, S", board.Rounds(), 1, judgeMaxRounds),
	); err != nil {
		return 0, 0, err
	}
	counts := populations(board, judgeMaxPopulation)
	if len(counts) < board.Rounds() {
		return 0, 0, validate.Errorf("the judge promises at most 1,000,000 fish, and there are more after round %d", len(counts)+1)
	}
	for _, answer = range counts {
		work += roundWork + answer
	}
	return answer, work + fish, nil
}

// populations returns the number of fish after each round of a board's input,
// up to the first that is over the limit. No phase of a round has more fish on
// the grid than its end.
func populations(board Board, limit int) (counts []int) {
	e := borrowEngine(board)
	defer idle.Put(e)
	for range board.Rounds() {
		e.step()
		fish := e.population()
		if fish.Cmp(big.NewInt(int64(limit))) > 0 {
			break
		}
		counts = append(counts, int(fish.Int64()))
	}
	return counts
}

// randomForJudge stops most inputs at a modest population, since a solution that
// keeps a record for each fish is right, and should not take long to check.
func randomForJudge(seed, number int) string {
	source := input.NewRand(seed, number)
	t := tank{rounds: 1 + source.Below(source.Pick(10, 30, judgeMaxRounds))}
	cell := func() string { return fmt.Sprint(1+source.Below(judgeSize), 1+source.Below(judgeSize)) }
	for range 1 + source.Below(source.Pick(3, judgeMaxFish, judgeMaxFish)) {
		t.fish = append(t.fish, fmt.Sprint(cell(), " ", 1+source.Below(8)))
	}
	t.shark = cell()
	limit := source.Pick(100, 1000, 1000, 5000)
	if source.Below(50) == 0 {
		limit = judgeMaxPopulation
	}
	t.rounds = len(populations(MustParse(t.String()), limit))
	return t.String()
}

func simpler(input string) iter.Seq[string] {
	t := tankOf(input)
	return func(yield func(string) bool) {
		for rounds := 1; rounds < t.rounds; rounds++ {
			if !yield(tank{rounds, t.fish, t.shark}.String()) {
				return
			}
		}
		for from, to := range problem.Parts(len(t.fish)) {
			fish := slices.Concat(t.fish[:from], t.fish[to:])
			if len(fish) > 0 && !yield(tank{t.rounds, fish, t.shark}.String()) {
				return
			}
		}
	}
}

// A tank is the lines of an input.
type tank struct {
	rounds int
	fish   []string
	shark  string
}

func tankOf(input string) tank {
	lines := strings.Split(strings.TrimSpace(input), "\n")
	return tank{MustParse(input).Rounds(), lines[1 : len(lines)-1], lines[len(lines)-1]}
}

func (t tank) String() string {
	return fmt.Sprintf("%d %d\n%s\n%s\n", len(t.fish), t.rounds, strings.Join(t.fish, "\n"), t.shark)
}
