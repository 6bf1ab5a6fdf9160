package board

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/number"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

const (
	smellTint scene.Color = 0xf5dcebff_47304aff
	smellInk  scene.Color = 0xa8477dff_e9a6cbff
	ghost     scene.Color = 0x0072b24d_56b4e959 // a copy, behind its fish
)

// Tank returns the panel of a Wizard Shark board.
func Tank(b wizardshark.Board) Panel { return tank(b, false) }

// Copying is like [Tank], but shows a copy behind each fish.
func Copying(b wizardshark.Board) Panel { return tank(b, true) }

func tank(b wizardshark.Board, copies bool) Panel {
	size, fish := float64(b.Size()), number.Rounded(b.Population())+" fish"
	p := Panel{
		Caption: fish,
		Text:    b.String(),
		Alt:     fmt.Sprintf("A %d by %[1]d board with %s, and the shark at %v.", b.Size(), fish, b.Shark()),
		Size:    b.Size(),
		Key: []KeyEntry{sharkKey(), {"fish", func(s *scene.Scene, at scene.Point) {
			drawArrow(s, at, 8, sim.UpRight, scene.Blue)
		}}},
		side: 76 * size, minSide: 38 * size,
		draw: func(side float64, paths [][]sim.Pos) *scene.Scene { return drawTank(b, side, paths, copies) },
	}
	if b.Population().Cmp(big.NewInt(100)) > 0 {
		p.side = 124 * size
	}
	var smelly []sim.Pos
	for at := range cells(b.Size()) {
		if b.Smell(at) > 0 {
			smelly = append(smelly, at)
		}
	}
	if smelly != nil {
		p.Key = append(p.Key, smellKey())
		p.Alt += " There is smell at " + list(smelly) + "."
	}
	p.minSide = max(p.minSide, 156)
	return p
}

// TankKey returns the key to any Wizard Shark board with a path.
func TankKey(b wizardshark.Board) []KeyEntry {
	return append(Tank(b).Key[:2], smellKey(), pathKey(0, 1))
}

func smellKey() KeyEntry {
	return KeyEntry{"smell", func(s *scene.Scene, at scene.Point) {
		s.Add(square(at, 18, scene.Fill(smellTint)))
		drawWave(s, at, 6)
	}}
}

func drawTank(b wizardshark.Board, side float64, paths [][]sim.Pos, copies bool) *scene.Scene {
	g := newGrid(b.Size(), side)
	g.tint(func(at sim.Pos) scene.Color {
		if b.Smell(at) > 0 {
			return smellTint
		}
		return 0
	})
	used := map[[2]sim.Pos]int{}
	for i, path := range paths {
		g.Add(scene.Line(scene.Stroke(pathColor(i).Fade(0.35), 0.1*g.cell), g.through(path, lane(i))...))
		g.steps(path, pathColor(i), used)
	}
	for at := range cells(b.Size()) {
		c := cell{grid: g, at: g.centre(at), room: 0.86 * g.cell, shark: at == b.Shark(), copies: copies}
		for d := sim.Left; d <= sim.DownLeft; d++ {
			if n := b.Facing(at, d); n.Sign() > 0 {
				c.schools = append(c.schools, school{d, n})
			}
		}
		if smell := b.Smell(at); smell > 0 {
			c.drawSmell(smell)
		}
		c.draw(b.Fish(at))
	}
	return g.Scene
}

// steps draws an arrow over the border that each step crosses. Steps over one
// border go side by side, so that a path that turns back can be read.
func (g grid) steps(path []sim.Pos, color scene.Color, used map[[2]sim.Pos]int) {
	for i := 1; i < len(path); i++ {
		from, to := path[i-1], path[i]
		if from == to {
			continue
		}
		a, b := g.centre(from), g.centre(to)
		shift := 0.2 * g.cell * lane(used[[2]sim.Pos{from, to}]+used[[2]sim.Pos{to, from}])
		used[[2]sim.Pos{from, to}]++
		at := scene.Pt((a.X+b.X)/2, (a.Y+b.Y)/2+shift)
		if from.Col == to.Col {
			at = at.Add(shift, -shift)
		}
		head := outline(1, 0, -0.8, -1, -0.35, 0, -0.8, 1)
		g.Add(scene.Polygon(color, scene.Transform(head, at, min(0.1*g.cell, 8), math.Atan2(b.Y-a.Y, b.X-a.X))...))
	}
}

// A school is the fish of one cell that face one way.
type school struct {
	facing sim.Direction
	count  *big.Int
}

// A cell is the contents of one cell, and the square that they may fill.
type cell struct {
	grid
	at            scene.Point
	room          float64
	schools       []school
	shark, copies bool
}

// drawSmell draws a wave for each fade that the smell has left, in a strip of
// its own, so that neither fish nor shark can hide it.
func (c *cell) drawSmell(fades int) {
	const mostWaves = 4
	radius, at := 0.085*c.cell, c.at.Add(0, 0.39*c.cell)
	if fades > mostWaves {
		drawWave(c.Scene, at.Add(-0.2*c.cell, 0), radius)
		write(c.Scene, at.Add(0.12*c.cell, 0), strconv.Itoa(fades), bold(0.16*c.cell), 0.4*c.cell, smellInk)
	}
	for i := 0; i < fades && fades <= mostWaves; i++ {
		drawWave(c.Scene, at.Add((float64(i)-float64(fades-1)/2)*2.6*radius, 0), radius)
	}
	c.at.Y -= 0.065 * c.cell
	c.room -= 0.1 * c.cell
}

// draw gives the shark and each school a slot. If their counts would be too
// small to read, it draws a compass and their total instead.
func (c *cell) draw(total *big.Int) {
	const leastFont = 7.5
	items := len(c.schools)
	if c.shark {
		items++
	}
	if items == 0 {
		return
	}
	columns := int(math.Ceil(math.Sqrt(float64(items))))
	rows := (items + columns - 1) / columns
	width, height := 0.92*c.cell/float64(columns), c.room/float64(rows)
	font := scene.Font{Size: min(0.42*height, 14)}
	for _, s := range c.schools {
		font = font.Shrink(number.Short(s.count), 0.87*width)
	}
	if font.Size < leastFont && slices.ContainsFunc(c.schools, school.counted) {
		c.drawCompass(total)
		return
	}
	slot := func(i int) scene.Point {
		inRow := min(columns, items-i/columns*columns)
		return c.at.Add((float64(i%columns)-float64(inRow-1)/2)*width, (float64(i/columns)-float64(rows-1)/2)*height)
	}
	for i, s := range c.schools {
		at, radius := slot(i), min(0.36*min(width, height), 0.2*c.cell)
		if s.counted() {
			radius = min(radius, 0.46*(height-font.Size))
			write(c.Scene, at.Add(0, radius+0.5), number.Short(s.count), font, width, scene.Ink)
			at.Y -= font.Size / 2
		}
		c.drawSchool(at, radius, s.facing)
	}
	if c.shark {
		drawShark(c.Scene, slot(items-1), min(0.48*width, 0.62*height, 0.38*c.cell))
	}
}

// counted reports whether the school needs a number: a lone arrow is one fish.
func (s school) counted() bool { return s.count.BitLen() > 1 }

func (c *cell) drawSchool(at scene.Point, radius float64, facing sim.Direction) {
	if c.copies {
		sin, cos := math.Sincos(angle(facing))
		drawArrow(c.Scene, at.Add(-0.7*radius*sin, 0.7*radius*cos), radius, facing, ghost)
	}
	drawArrow(c.Scene, at, radius, facing, scene.Blue)
}

func (c *cell) drawCompass(total *big.Int) {
	font := scene.Font{Size: min(0.26*c.cell, 13)}
	radius := (c.room - font.Size) / 2
	centre := c.at.Add(0, -font.Size/2)
	if c.shark {
		radius = min(radius, 0.23*c.cell)
		drawShark(c.Scene, centre.Add(0.23*c.cell, 0), radius)
		centre.X -= 0.23 * c.cell
	}
	for _, s := range c.schools {
		sin, cos := math.Sincos(angle(s.facing))
		drawArrow(c.Scene, centre.Add(0.66*radius*cos, 0.66*radius*sin), 0.34*radius, s.facing, scene.Blue)
	}
	write(c.Scene, c.at.Add(0, (c.room-font.Size)/2+1), "Σ"+number.Short(total), font, 0.84*c.cell, scene.Ink)
}
