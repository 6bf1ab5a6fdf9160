package babyshark

// This file has the inputs on which solutions are checked: see problem.Judging.

import (
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

func solveForJudge(input string) (answer, work int, err error) {
	board := MustParse(input)
	if err := validate.Range("for the judge, N", board.Size(), minSize, judgeMaxSize); err != nil {
		return 0, 0, err
	}
	run := board.Run()
	return run.Answer(), board.Size() * board.Size() * (run.Len() + 1), nil
}

// generateForJudge favours small boards and small fish: where sizes have equal chances,
// most hunts end within a few meals.
func generateForJudge(c *choice.Source) string {
	random := input.NewRand(c.Origin())
	side := c.Choose(choice.Size, minSize, judgeMaxSize, minSize+random.Below(random.Pick(4, 6, 8, 8, judgeMaxSize-1)))
	percentFull := random.Pick(20, 50, 80, 100)
	largest := random.Pick(2, 4, largestFish, largestFish)
	b := Board{size: side, fish: make([]byte, side*side)}
	c.Block(side, side, func(row, col int) {
		fish := 0
		if random.Below(100) < percentFull {
			fish = 1 + random.Below(random.Pick(2, largest, largest))
		}
		b.fish[row*side+col] = byte(c.Choose(choice.Number, 0, largestFish, fish))
	})
	shark := b.pos(random.Below(side * side))
	b.shark = sim.At(c.Choose(choice.Row, 1, side, shark.Row), c.Choose(choice.Col, 1, side, shark.Col))
	b.fish[b.index(b.shark)] = 0
	return validate.Must(b.Input())
}

// choicesOf returns the choices from which generateForJudge makes an input.
func choicesOf(input string) []int {
	b := MustParse(input)
	values := []int{b.size}
	for _, fish := range b.fish {
		values = append(values, int(fish))
	}
	return append(values, b.shark.Row, b.shark.Col)
}
