package board

import (
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Route is a journey over a frame, from its shark through numbered stops.
type Route struct {
	Frame sim.Frame
	Stops []sim.Pos
	// Leg returns the path to a stop, which counts from 1.
	Leg func(stop int) []sim.Pos
}

// Panel draws the route.
func (r Route) Panel(lang i18n.Lang) Panel {
	b, shark := BoundsOf(r.Frame), sharkOf(r.Frame)
	numbers := make([]int, b.Cells())
	for i, at := range r.Stops {
		numbers[b.index(at)] = i + 1
	}
	number := func(at sim.Pos) int { return numbers[b.index(at)] }

	p := gridPanel(b).drawnBy(func(g canvas, paths [][]sim.Pos) {
		if g.Detailed() {
			r.drawLegs(g)
			r.drawStops(g, number)
		} else {
			g.tint(func(at sim.Pos) scene.Color { return r.color(number(at)) })
		}
		g.trails(paths)
		g.shark(shark, "")
	})
	p.width = min(1.25*p.width, maxSide)
	p.Text = numbersText(lang, b, shark, number)
	uneaten := sim.KeyEntry{Label: lang.Text("never eaten"), Tile: sim.Tile{Icon: sim.Fish, Color: sim.Gray}}
	p.Key = []KeyEntry{sharkKey(lang.Text("start")), badgeKey(lang.Text("meal")), TileKey(uneaten)}
	return p
}

// color returns the colour of a stop, which runs from blue to red along the
// route, or zero for stop 0.
func (r Route) color(stop int) scene.Color {
	if stop == 0 {
		return 0
	}
	return scene.Along([]scene.Color{scene.Blue, hue(sim.Purple), hue(sim.Red)}, float64(stop-1)/float64(max(len(r.Stops)-1, 1)))
}

// drawLegs draws the path to each stop, in a lane that no earlier one has taken
// along the same edges.
func (r Route) drawLegs(g canvas) {
	taken := map[[2]sim.Pos][]int{}
	for stop := 1; stop <= len(r.Stops); stop++ {
		path := r.Leg(stop)
		var edges [][2]sim.Pos
		var busy []int
		for i, to := range path[1:] {
			from := path[i]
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
		g.trail(path, lane(free), 0.3, scene.Stroke(r.color(stop), max(0.036*g.cell, 1.2)))
	}
}

func (r Route) drawStops(g canvas, number func(sim.Pos) int) {
	for at, t := range tiles(r.Frame) {
		if n := number(at); n > 0 {
			drawBadge(g.Scene, g.centre(at), min(max(0.24*g.cell, 10), 0.42*g.cell), strconv.Itoa(n), r.color(n))
		} else if t.Icon == sim.Fish {
			drawNumberedFish(g.Scene, g.centre(at), g.cell, t.Text, hue(sim.Gray))
		}
	}
}
