package board

import (
	"math"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A plainIcon is a shape of one colour, from -1 to 1 each way.
type plainIcon struct {
	name   i18n.Message
	letter string // stands for it in a terminal
	parts  [][]scene.Point
	// A text on it is centred on textAt, and at most textWidth wide.
	textAt    scene.Point
	textWidth float64
}

var plainIcons = map[sim.Icon]plainIcon{
	sim.Circle:   {name: "circle", letter: "●", parts: [][]scene.Point{ring(scene.Point{}, 32, 0.9)}, textWidth: 1.5},
	sim.Square:   {name: "square", letter: "■", parts: [][]scene.Point{outline(-0.8, -0.8, 0.8, -0.8, 0.8, 0.8, -0.8, 0.8)}, textWidth: 1.4},
	sim.Triangle: {name: "triangle", letter: "▲", parts: [][]scene.Point{outline(0, -0.95, 1, 0.8, -1, 0.8)}, textAt: scene.Pt(0, 0.3), textWidth: 0.95},
	sim.Star:     {name: "star", letter: "★", parts: [][]scene.Point{ring(scene.Pt(0, 0.08), 10, 1.1, 0.56)}, textAt: scene.Pt(0, 0.1), textWidth: 0.95},
	sim.Flag: {
		name: "flag", letter: "⚑", textAt: scene.Pt(0, -0.35), textWidth: 1.1,
		parts: [][]scene.Point{outline(-0.8, -0.9, 0.95, -0.9, 0.6, -0.35, 0.95, 0.2, -0.62, 0.2, -0.62, 1, -0.8, 1)},
	},
	sim.Person: {
		name: "person", letter: "☻", textAt: scene.Pt(0, 0.45), textWidth: 1.2,
		parts: [][]scene.Point{ring(scene.Pt(0, -0.58), 20, 0.4), outline(-0.35, -0.1, 0.35, -0.1, 0.62, 0.03, 0.75, 0.3, 0.75, 0.98, -0.75, 0.98, -0.75, 0.3, -0.62, 0.03)},
	},
}

// ring returns points around a centre, from the top, at each of the radii in turn.
func ring(centre scene.Point, points int, radii ...float64) []scene.Point {
	return lists.Of(points, func(i int) scene.Point {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(points))
		return centre.Add(radii[i%len(radii)]*sin, -radii[i%len(radii)]*cos)
	})
}

func isPlainIcon(icon sim.Icon) bool { return sim.Circle <= icon && icon <= sim.Person }

// takesColor reports whether a tile's colour is that of its icon, and not of its cell.
func takesColor(icon sim.Icon) bool { return icon == sim.Fish || isPlainIcon(icon) }

// IconName returns what a key calls an icon, or "" if there is no such icon.
func IconName(icon sim.Icon) i18n.Message {
	switch icon {
	case sim.Shark:
		return "shark"
	case sim.Fish:
		return "fish"
	}
	return plainIcons[icon].name
}

// drawPlainIcon draws the icon of a tile, with a text on it. Without a colour it is
// dark, so that it shows on any shade.
func drawPlainIcon(s *scene.Scene, at scene.Point, radius float64, t *sim.Tile, text string) {
	icon, color := plainIcons[t.Icon], iconColor(t)
	for _, part := range icon.parts {
		s.Add(scene.Polygon(color, scene.Transform(part, at, radius, 0)...))
	}
	if text != "" {
		write(s, at.Add(radius*icon.textAt.X, radius*icon.textAt.Y), text, bold(min(0.85*radius, 16)), icon.textWidth*radius, scene.Paper)
	}
}

func iconColor(t *sim.Tile) scene.Color {
	if t.Color == 0 && t.Icon != sim.Fish {
		return sharkColor
	}
	return hue(t.Color)
}
