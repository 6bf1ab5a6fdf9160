package board

import (
	"math"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Icons are drawn facing right, from x = -1 to 1, and scaled by a radius.

func outline(xy ...float64) []scene.Point {
	return lists.Of(len(xy)/2, func(i int) scene.Point { return scene.Pt(xy[2*i], xy[2*i+1]) })
}

func drawShark(s *scene.Scene, at scene.Point, radius float64) {
	body := outline(
		1.12, 0.02, 0.8, -0.27, 0.3, -0.37, 0.3, -0.37, // snout and back
		0.14, -0.7, -0.2, -0.82, -0.2, -0.82, -0.1, -0.55, -0.18, -0.33, -0.18, -0.33, // fin
		-0.46, -0.25, -0.66, -0.1, -0.66, -0.1,
		-0.78, -0.44, -1.04, -0.6, -1.04, -0.6, -0.84, 0, -1, 0.4, -1, 0.4, -0.78, 0.3, -0.66, 0.1, -0.66, 0.1, // tail
		-0.36, 0.32, 0.02, 0.37, 0.02, 0.37, -0.16, 0.66, -0.16, 0.66, 0.16, 0.6, 0.34, 0.37, 0.34, 0.37, // belly and flipper
		0.82, 0.28,
	)
	s.Add(
		scene.Blob{Points: scene.Transform(body, at, radius, 0), Fill: sharkColor},
		scene.Circle{At: at.Add(0.68*radius, -0.07*radius), Radius: 0.06 * radius, Style: scene.Fill(scene.Paper)},
	)
}

func drawFish(s *scene.Scene, at scene.Point, radius float64, color scene.Color) {
	body := outline(
		1.2, 0, 0.6, -0.74, -0.2, -0.68, -0.58, -0.12, -0.58, -0.12,
		-1, -0.5, -1, -0.5, -0.8, 0, -1, 0.5, -1, 0.5,
		-0.58, 0.12, -0.58, 0.12, -0.2, 0.68, 0.6, 0.74,
	)
	s.Add(scene.Blob{Points: scene.Transform(body, at, radius, 0), Fill: color})
}

// angle returns how far clockwise from the right a direction points.
func angle(d sim.Direction) float64 { return float64(d-sim.Right) * math.Pi / 4 }

func drawArrow(s *scene.Scene, at scene.Point, radius float64, d sim.Direction, color scene.Color) {
	arrow := outline(1, 0, 0.05, -0.72, 0.05, -0.23, -1, -0.23, -1, 0.23, 0.05, 0.23, 0.05, 0.72)
	s.Add(scene.Polygon(color, scene.Transform(arrow, at, radius, angle(d))...))
}

func drawWave(s *scene.Scene, at scene.Point, radius float64) {
	var wave []scene.Point
	for i := -4.0; i <= 4; i++ {
		wave = append(wave, scene.Pt(i/4, 0.3*math.Sin(i*math.Pi/4)))
	}
	s.Add(scene.Line(scene.Stroke(waveInk, max(1, radius/3.5)), scene.Transform(wave, at, radius, 0)...))
}

// drawBadge draws a number in a disc.
func drawBadge(s *scene.Scene, at scene.Point, radius float64, text string, color scene.Color) {
	s.Add(scene.Circle{At: at, Radius: radius, Style: scene.Style{Fill: color, Stroke: scene.Paper, Width: radius / 9}})
	write(s, at, text, bold(1.1*radius), 1.6*radius, color.Contrast())
}
