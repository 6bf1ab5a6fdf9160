package board

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
)

// mealColor returns the colour of a meal, which runs from blue to vermillion
// as the hunt goes on.
func mealColor(meal, of int) scene.Color {
	return scene.Along([]scene.Color{scene.Blue, 0x8a56acff_c39be0ff, blocker}, float64(meal-1)/float64(max(of-1, 1)))
}

// Route returns a panel of a whole hunt, with each meal numbered where it was eaten.
func Route(run *babyshark.Run) Panel {
	start, table := run.Board(0), run.Table()
	size := start.Size()
	numbers := make([]int, size*size)
	index := func(at sim.Pos) int { return (at.Row-1)*size + at.Col - 1 }
	var places []sim.Pos
	rows, cols := table.Column("row"), table.Column("col")
	for meal := 1; meal < len(rows); meal++ {
		at := sim.At(int(rows[meal]), int(cols[meal]))
		numbers[index(at)], places = meal, append(places, at)
	}
	number := func(at sim.Pos) int { return numbers[index(at)] }

	p := seaPanel(size, func(side float64, paths [][]sim.Pos) *scene.Scene {
		g := newGrid(size, side)
		if g.detailed() {
			g.legs(run.Meals())
			g.meals(start, number, run.Len())
		} else {
			g.tint(func(at sim.Pos) scene.Color {
				if number(at) == 0 {
					return 0
				}
				return mealColor(number(at), run.Len())
			})
		}
		g.trails(paths)
		g.shark(start.Shark(), 0)
		return g.Scene
	})
	p.side = min(1.25*p.side, 660)
	p.Caption = fmt.Sprintf("%s in %s", Count(run.Len(), "meal"), Count(run.Answer(), "second"))
	p.Alt = fmt.Sprintf("The route from %v: %s.", start.Shark(), p.Caption)
	if places != nil {
		p.Alt += " The meals are at " + list(places) + "."
	}
	p.Text = numbersText(size, start.Shark(), number)
	p.Key = []KeyEntry{{"start", sharkKey().icon}, badgeKey("meal", scene.Blue), fishKey("never eaten", equal)}
	return p
}

// legs draws the swim to each meal, in a lane that no earlier swim has taken
// along the same edges.
func (g grid) legs(meals []babyshark.Meal) {
	taken := map[[2]sim.Pos][]int{}
	for _, meal := range meals {
		var edges [][2]sim.Pos
		var busy []int
		for i, to := range meal.Path[1:] {
			from := meal.Path[i]
			edges = append(edges, [2]sim.Pos{from, to})
			busy = slices.Concat(busy, taken[[2]sim.Pos{from, to}], taken[[2]sim.Pos{to, from}])
		}
		free := 0
		for slices.Contains(busy, free) {
			free++
		}
		for _, edge := range edges {
			taken[edge] = append(taken[edge], free)
		}
		g.trail(meal.Path, lane(free), 0.3, scene.Stroke(mealColor(meal.Number, len(meals)), max(0.036*g.cell, 1.2)))
	}
}

func (g grid) meals(start babyshark.Board, number func(sim.Pos) int, meals int) {
	for at := range cells(g.size) {
		if n := number(at); n > 0 {
			drawBadge(g.Scene, g.centre(at), min(max(0.24*g.cell, 10), 0.42*g.cell), strconv.Itoa(n), mealColor(n, meals))
		} else if start.Fish(at) > 0 {
			g.fish(at, start.Fish(at), equal)
		}
	}
}

// Count writes a number with a noun, which gains an s unless there is one.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
