package board

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
)

// sharkOf returns where the first shark of a frame is.
func sharkOf(f sim.Frame) sim.Pos {
	for at, t := range tiles(f) {
		if t.Icon == sim.Shark {
			return at
		}
	}
	return sim.At(f.Origin, f.Origin)
}

// Distances returns a panel of how far the shark of a frame is from each cell,
// between its walls. The rows hold -1 for a cell out of reach.
func Distances(lang i18n.Lang, f sim.Frame, rows [][]int, farthest int) Panel {
	b, shark := BoundsOf(f), sharkOf(f)
	distance := func(at sim.Pos) int { return rows[at.Row-b.First.Row][at.Col-b.First.Col] }
	p := gridPanel(b).drawnBy(func(g canvas, paths [][]sim.Pos) {
		g.tint(func(at sim.Pos) scene.Color {
			switch {
			case tileAt(f, at).Wall:
				return rock
			case distance(at) < 0:
				return 0
			}
			return scene.Mix(water, scene.Blue, 0.55-0.45*float64(distance(at))/float64(max(farthest, 1)))
		})
		g.trails(paths)
		for at := range b.all() {
			if b.Detailed() && distance(at) > 0 {
				write(g.Scene, g.centre(at), strconv.Itoa(distance(at)), scene.Font{Size: min(0.5*g.cell, 18)}, 0.85*g.cell, scene.Ink)
			}
		}
		g.shark(shark, tileAt(f, shark).Text)
	})
	p.Text = numbersText(lang, b, shark, distance)
	return p
}

// Ranking returns the panel of a frame with badges that number some of its
// cells, or just the first on a large one.
func Ranking(lang i18n.Lang, f sim.Frame, ranked []sim.Pos) Panel {
	p := (&Painter{Lang: lang}).Panel(f)
	b, drawFrame := p.Bounds, p.draw
	if !b.Detailed() {
		ranked = ranked[:min(len(ranked), 1)]
	}
	p.Key = append(p.Key, badgeKey(lang.Text("priority")))
	p.draw = func(width float64, paths [][]sim.Pos) *scene.Scene {
		s, g := drawFrame(width, paths), newCanvas(b, width)
		for i, at := range ranked {
			drawBadge(s, g.centre(at).Add(0.27*g.cell, -0.27*g.cell), max(0.19*g.cell, 7), strconv.Itoa(i+1), scene.Blue)
		}
		return s
	}
	return p
}

// Order returns a panel that numbers cells around a shark, and sets off those
// that come elsewhere in another order.
func Order(lang i18n.Lang, b Bounds, shark sim.Pos, order, other []sim.Pos) Panel {
	p := gridPanel(b).drawnBy(func(g canvas, paths [][]sim.Pos) {
		g.trails(paths)
		for i, at := range order {
			color := scene.Blue
			if at != other[i] {
				color = scene.Orange
				g.Add(square(g.centre(at), g.cell-5, scene.Stroke(color, 2)))
			}
			drawBadge(g.Scene, g.centre(at), 0.33*g.cell, strconv.Itoa(i+1), color)
		}
		g.shark(shark, "")
	})
	p.Text = numbersText(lang, b, shark, func(at sim.Pos) int { return slices.Index(order, at) + 1 })
	p.Key = []KeyEntry{sharkKey(lang.Text("shark")), swatchKey(lang.Text("where the two orders differ"), scene.Orange)}
	p.minWidth = 260
	return p
}

// numbersText prints a grid of positive numbers, with S for the shark.
func numbersText(lang i18n.Lang, b Bounds, shark sim.Pos, number func(sim.Pos) int) string {
	if b.LongerSide() > maxPrintedSide {
		return tooLargeToPrint(lang, b)
	}
	width := 1
	for at := range b.all() {
		width = max(width, len(strconv.Itoa(max(number(at), 0))))
	}
	rows := make([][]string, b.Rows)
	for at := range b.all() {
		word := "."
		if number(at) > 0 {
			word = strconv.Itoa(number(at))
		} else if at == shark {
			word = "S"
		}
		rows[at.Row-b.First.Row] = append(rows[at.Row-b.First.Row], fmt.Sprintf("%*s", width, word))
	}
	return text.Grid(rows, " ", func(int) bool { return true })
}

func swatchKey(label string, color scene.Color) KeyEntry {
	return KeyEntry{Label: label, symbol: func(s *scene.Scene, at scene.Point) { s.Add(square(at, 16, scene.Fill(color))) }}
}

func badgeKey(label string) KeyEntry {
	return KeyEntry{Label: label, symbol: func(s *scene.Scene, at scene.Point) { drawBadge(s, at, 9, "1", scene.Blue) }}
}

func sharkKey(label string) KeyEntry {
	return TileKey(sim.KeyEntry{Label: label, Tile: sim.Tile{Icon: sim.Shark}})
}
