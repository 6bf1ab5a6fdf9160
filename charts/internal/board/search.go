package board

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
)

// Distances returns a panel of the seconds that the shark needs to reach each cell.
func Distances(b babyshark.Board) Panel {
	rows, farthest := b.Distances(), 0
	for _, row := range rows {
		farthest = max(farthest, slices.Max(row))
	}
	distance := func(at sim.Pos) int { return rows[at.Row-1][at.Col-1] }
	color := func(at sim.Pos) scene.Color {
		switch {
		case fishColor(b, at) == blocker:
			return rock
		case distance(at) < 0:
			return 0
		}
		return scene.Mix(water, scene.Blue, 0.55-0.45*float64(distance(at))/float64(max(farthest, 1)))
	}
	p := seaPanel(b.Size(), func(side float64, paths [][]sim.Pos) *scene.Scene {
		g := newGrid(b.Size(), side)
		g.tint(color)
		g.trails(paths)
		for at := range cells(b.Size()) {
			if g.detailed() && distance(at) > 0 {
				write(g.Scene, g.centre(at), strconv.Itoa(distance(at)), scene.Font{Size: min(0.5*g.cell, 18)}, 0.85*g.cell, scene.Ink)
			}
		}
		g.shark(b.Shark(), b.SharkSize())
		return g.Scene
	})
	p.Caption = "Seconds to reach each cell"
	p.Alt = fmt.Sprintf("From %v, the farthest cell that the shark can reach is %d seconds away.", b.Shark(), farthest)
	p.Text = numbersText(b.Size(), b.Shark(), distance)
	return p
}

// numbersText prints a grid of positive numbers, with S for the shark.
func numbersText(size int, shark sim.Pos, number func(sim.Pos) int) string {
	return gridText(size, func() string {
		width := 1
		for at := range cells(size) {
			width = max(width, len(strconv.Itoa(max(number(at), 0))))
		}
		var text strings.Builder
		for at := range cells(size) {
			word := "."
			if number(at) > 0 {
				word = strconv.Itoa(number(at))
			} else if at == shark {
				word = "S"
			}
			separator := " "
			if at.Col == size {
				separator = "\n"
			}
			fmt.Fprintf(&text, "%*s%s", width, word, separator)
		}
		return text.String()
	})
}

// Priorities returns a panel of the board, with the fish that the shark can
// eat numbered in the order that it prefers them, and the path to the first.
func Priorities(b babyshark.Board) Panel {
	const mostListed = 12
	candidates, p := b.Candidates(), Sea(b)
	p.Caption, p.Alt = "Fish to eat, by distance and then by place", "It can reach no fish to eat."
	p.Key = append(p.Key, badgeKey("priority", scene.Blue))
	p.draw = func(side float64, paths [][]sim.Pos) *scene.Scene {
		g := drawSea(b, side, paths)
		for i, c := range candidates {
			if g.detailed() || i == 0 {
				drawBadge(g.Scene, g.centre(c.At).Add(0.27*g.cell, -0.27*g.cell), max(0.19*g.cell, 7), strconv.Itoa(i+1), scene.Blue)
			}
		}
		return g.Scene
	}
	var places []sim.Pos
	for i, c := range candidates {
		if places = append(places, c.At); i < mostListed {
			p.Text += fmt.Sprintf("\n%d. size %d at %v, distance %d", i+1, c.Fish, c.At, c.Distance)
		}
	}
	if len(candidates) > mostListed {
		p.Text += fmt.Sprintf("\nand %d more", len(candidates)-mostListed)
	}
	if _, meal, ok := b.Step(); ok {
		p.Alt = "In order of priority, it can eat the fish at " + list(places) + "."
		p = p.WithPath(meal.Path)
	}
	return p
}

// Diamond returns two panels of the cells two steps from the shark: numbered
// by the judge's priority, and as a breadth-first search meets them.
func Diamond() []Panel {
	shark := sim.At(3, 3)
	met := []sim.Pos{shark}
	for i := range 5 { // the shark's cell and its four neighbours
		for _, d := range []sim.Direction{sim.Up, sim.Left, sim.Right, sim.Down} {
			if next := met[i].Step(d); !slices.Contains(met, next) {
				met = append(met, next)
			}
		}
	}
	met = met[5:]
	preferred := slices.SortedFunc(slices.Values(met), func(a, b sim.Pos) int {
		return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
	})
	return []Panel{
		diamond("By priority: top-most, then left-most", shark, preferred, met),
		diamond("As BFS meets them: up, left, right, down", shark, met, preferred),
	}
}

func diamond(caption string, shark sim.Pos, order, other []sim.Pos) Panel {
	const size = 5
	p := seaPanel(size, func(side float64, paths [][]sim.Pos) *scene.Scene {
		g := newGrid(size, side)
		g.trails(paths)
		for i, at := range order {
			color := scene.Blue
			if at != other[i] {
				color = scene.Orange
				g.Add(square(g.centre(at), g.cell-5, scene.Stroke(color, 2)))
			}
			drawBadge(g.Scene, g.centre(at), 0.33*g.cell, strconv.Itoa(i+1), color)
		}
		g.shark(shark, 0)
		return g.Scene
	})
	p.Caption, p.Alt = caption, caption+": "+list(order)+"."
	p.Text = numbersText(size, shark, func(at sim.Pos) int { return slices.Index(order, at) + 1 })
	p.Key = []KeyEntry{sharkKey(), tileKey("where the two orders differ", scene.Orange)}
	p.minSide = 260
	return p
}
