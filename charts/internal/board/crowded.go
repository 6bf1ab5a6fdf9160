package board

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A crowdedCell is a tile of arrows, perhaps with a shark, and the part of its
// cell that they may fill.
type crowdedCell struct {
	canvas
	at     scene.Point
	room   float64 // the height
	arrows []sim.Arrow
	shark  bool
}

// drawSlots draws the arrows and the shark of a tile side by side.
func (g canvas) drawSlots(at sim.Pos, t *sim.Tile) {
	c := crowdedCell{g, g.centre(at), 0.86 * g.cell, t.Arrows, t.Icon == sim.Shark}
	if t.Waves > 0 {
		g.drawWaves(c.at, t.Waves)
		c.at.Y -= 0.065 * g.cell
		c.room -= 0.1 * g.cell
	}
	if len(c.arrows) > 0 || c.shark {
		c.draw()
	}
}

// drawWaves draws waves in a strip at the foot of the cell with the given
// centre, where nothing else can hide them.
func (g canvas) drawWaves(centre scene.Point, waves int) {
	const maxWaves = 4
	radius, at := 0.085*g.cell, centre.Add(0, 0.39*g.cell)
	if waves > maxWaves {
		drawWave(g.Scene, at.Add(-0.2*g.cell, 0), radius)
		write(g.Scene, at.Add(0.12*g.cell, 0), strconv.Itoa(waves), bold(0.16*g.cell), 0.4*g.cell, waveInk)
		return
	}
	for i := range waves {
		drawWave(g.Scene, at.Add((float64(i)-float64(waves-1)/2)*2.6*radius, 0), radius)
	}
}

// draw gives the shark and each arrow a slot. If their counts would be too
// small to read, it draws a compass and their total instead.
func (c crowdedCell) draw() {
	// Two counts stay over a digit apart, also where the reader's font is wider than ours.
	const leastFont, countWidth = 7.5, 0.72
	items := len(c.arrows)
	if c.shark {
		items++
	}
	columns := int(math.Ceil(math.Sqrt(float64(items))))
	rows := (items + columns - 1) / columns
	width, height := 0.92*c.cell/float64(columns), c.room/float64(rows)
	font := scene.Font{Size: min(0.42*height, 14)}
	for _, a := range c.arrows {
		font = font.Shrink(number.Short(countOf(a)), countWidth*width)
	}
	if font.Size < leastFont && slices.ContainsFunc(c.arrows, isCounted) {
		c.drawCompass()
		return
	}
	slot := func(i int) scene.Point {
		inRow := min(columns, items-i/columns*columns)
		return c.at.Add((float64(i%columns)-float64(inRow-1)/2)*width, (float64(i/columns)-float64(rows-1)/2)*height)
	}
	for i, a := range c.arrows {
		at, radius := slot(i), min(0.36*min(width, height), 0.2*c.cell)
		if isCounted(a) {
			radius = min(radius, 0.46*(height-font.Size))
			write(c.Scene, at.Add(0, radius+0.5), number.Short(a.Count), font, width, scene.Ink)
			at.Y -= font.Size / 2
		}
		if a.Shadow {
			sin, cos := math.Sincos(angle(a.Dir))
			drawArrow(c.Scene, at.Add(-0.7*radius*sin, 0.7*radius*cos), radius, a.Dir, shadow)
		}
		drawArrow(c.Scene, at, radius, a.Dir, scene.Blue)
	}
	if c.shark {
		drawShark(c.Scene, slot(items-1), min(0.48*width, 0.62*height, 0.38*c.cell))
	}
}

func countOf(a sim.Arrow) *big.Int { return cmp.Or(a.Count, big.NewInt(1)) }

// isCounted reports whether an arrow needs a number: a bare one stands for 1.
func isCounted(a sim.Arrow) bool { return a.Count != nil && a.Count.BitLen() > 1 }

func (c crowdedCell) drawCompass() {
	font := scene.Font{Size: min(0.26*c.cell, 13)}
	radius := (c.room - font.Size) / 2
	centre := c.at.Add(0, -font.Size/2)
	if c.shark {
		radius = min(radius, 0.23*c.cell)
		drawShark(c.Scene, centre.Add(0.23*c.cell, 0), radius)
		centre.X -= 0.23 * c.cell
	}
	total := new(big.Int)
	for _, a := range c.arrows {
		sin, cos := math.Sincos(angle(a.Dir))
		drawArrow(c.Scene, centre.Add(0.66*radius*cos, 0.66*radius*sin), 0.34*radius, a.Dir, scene.Blue)
		total.Add(total, countOf(a))
	}
	write(c.Scene, c.at.Add(0, (c.room-font.Size)/2+1), "Σ"+number.Short(total), font, 0.84*c.cell, scene.Ink)
}
