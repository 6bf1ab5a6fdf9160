package wizardshark

// This file has the inputs on which solutions are checked: see problem.Judging.

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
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

// generateForJudge stops most inputs at a modest population, since a solution that
// keeps a record for each fish is right, and should not take long to check.
func generateForJudge(c *choice.Source) string {
	random := input.NewRand(c.Origin())
	upTo := func(high int) int { return c.Choose(choice.Number, 1, high, 1+random.Below(high)) }
	rounds := 1 + random.Below(random.Pick(10, 30, judgeMaxRounds))
	fish := c.Choose(choice.Size, 1, judgeMaxFish, 1+random.Below(random.Pick(3, judgeMaxFish, judgeMaxFish)))
	t := tank{rounds: c.Choose(choice.Size, 1, judgeMaxRounds, rounds)}
	c.Block(fish, 1, func(_, _ int) { t.fish = append(t.fish, fmt.Sprint(upTo(judgeSize), upTo(judgeSize), upTo(8))) })
	t.shark = fmt.Sprint(upTo(judgeSize), upTo(judgeSize))
	limit := random.Pick(100, 1000, 1000, 5000)
	if random.Below(50) == 0 || c.Replays() {
		limit = judgeMaxPopulation
	}
	t.rounds = len(populations(MustParse(t.String()), limit))
	return t.String()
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
