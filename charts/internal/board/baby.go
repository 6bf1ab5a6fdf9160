package board

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
)

// The colours of fish that are smaller than the shark, as large, and larger.
const (
	edible  scene.Color = 0x00875fff_2ec99cff
	equal   scene.Color = 0x67778cff_9ea9b8ff
	blocker scene.Color = 0xc85500ff_ff8a47ff
)

// Sea returns the panel of a Baby Shark board.
func Sea(b babyshark.Board) Panel {
	summary := fmt.Sprintf("%d fish, and a shark of size %d", b.Population(), b.SharkSize())
	p := seaPanel(b.Size(), func(side float64, paths [][]sim.Pos) *scene.Scene { return drawSea(b, side, paths).Scene })
	p.Caption = summary
	p.Alt = fmt.Sprintf("A %d by %[1]d board with %s at %v.", b.Size(), summary, b.Shark())
	p.Text = gridText(b.Size(), b.String)
	p.Key = []KeyEntry{sharkKey(), fishKey("edible", edible), fishKey("passable", equal), fishKey("blocking", blocker)}
	return p
}

// SeaKey returns the key to any Baby Shark board with a path.
func SeaKey(b babyshark.Board) []KeyEntry { return append(Sea(b).Key, pathKey(0, 1)) }

func seaPanel(size int, draw func(float64, [][]sim.Pos) *scene.Scene) Panel {
	n := float64(size)
	return Panel{Size: size, draw: draw, side: min(62*n+12, max(32*n, 390), 660), minSide: max(27*n, 150)}
}

// gridText returns the text of a grid, unless it is too wide for a screen.
func gridText(size int, text func() string) string {
	if size > 100 {
		return fmt.Sprintf("(a %d by %[1]d grid, too large to print)", size)
	}
	return strings.TrimRight(text(), "\n")
}

func fishKey(label string, color scene.Color) KeyEntry {
	return KeyEntry{label, func(s *scene.Scene, at scene.Point) {
		if color == blocker {
			s.Add(square(at, 20, scene.Fill(rock)))
		}
		drawFish(s, at, 9, color)
	}}
}

func fishColor(b babyshark.Board, at sim.Pos) scene.Color {
	switch size := b.Fish(at); {
	case size == 0:
		return 0
	case size < b.SharkSize():
		return edible
	case size == b.SharkSize():
		return equal
	}
	return blocker
}

func drawSea(b babyshark.Board, side float64, paths [][]sim.Pos) grid {
	g := newGrid(b.Size(), side)
	g.tint(func(at sim.Pos) scene.Color {
		switch color := fishColor(b, at); {
		case !g.detailed():
			return color
		case color == blocker:
			return rock
		}
		return 0
	})
	g.trails(paths)
	for at := range cells(b.Size()) {
		if g.detailed() && b.Fish(at) > 0 {
			g.fish(at, b.Fish(at), fishColor(b, at))
		}
	}
	g.shark(b.Shark(), b.SharkSize())
	return g
}

func (g grid) trails(paths [][]sim.Pos) {
	for i, path := range paths {
		g.trail(path, lane(i), 0.44, pathStyle(i, min(max(0.08*g.cell, 2), 4.5)))
	}
}

// fish draws a fish with its size on it. In a small cell, all are drawn large
// enough for that.
func (g grid) fish(at sim.Pos, size int, color scene.Color) {
	radius := min(max((0.25+0.033*float64(size))*g.cell, 11), 0.47*g.cell)
	drawFish(g.Scene, g.centre(at), radius, color)
	write(g.Scene, g.centre(at).Add(0.2*radius, 0), strconv.Itoa(size), bold(min(0.98*radius, 16)), radius, scene.Paper)
}

// shark draws the shark, with its size unless that is zero. On a large board
// it gets a ring, so that the eye finds it.
func (g grid) shark(at sim.Pos, size int) {
	radius, centre := 0.47*g.cell, g.centre(at)
	if g.size > 12 {
		radius = max(radius, 8)
		g.Add(scene.Circle{At: centre, Radius: 1.2 * radius, Style: scene.Style{Fill: scene.Paper, Stroke: deep, Width: 1.5}})
	}
	drawShark(g.Scene, centre, radius)
	if size > 0 && radius > 12 {
		write(g.Scene, centre.Add(0.1*radius, 0), strconv.Itoa(size), bold(0.62*radius), 0.85*radius, scene.Paper)
	}
}
