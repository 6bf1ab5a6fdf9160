// Package scene holds a drawing as a list of shapes, and writes it as SVG, PNG
// or a frame of a GIF. Lengths are CSS pixels, and y grows downwards.
//
// Its SVG is its own rather than gonum's, because text must stay anchored in
// whatever font the reader has, and colours must follow a dark page.
package scene

import (
	"image"
	"math"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A Scene is a drawing. Later shapes cover earlier ones.
type Scene struct {
	Width, Height float64
	shapes        []Shape
}

// A Shape is a [Rect], [Circle], [Path], [Blob], [Text], [Bitmap], [Tiling] or [Copy].
type Shape interface {
	writeSVG(*svgWriter)
	paintable
}

// Add draws shapes.
func (s *Scene) Add(shapes ...Shape) { s.shapes = append(s.shapes, shapes...) }

// Place draws another scene, scaled, with its top left corner at a point.
func (s *Scene) Place(part *Scene, at Point, scale float64) {
	s.Add(group{part.shapes, at, scale})
}

type group struct {
	shapes []Shape
	at     Point
	scale  float64
}

// A Point is a place in a scene.
type Point struct{ X, Y float64 }

// Pt returns the point (x, y).
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p moved by (dx, dy).
func (p Point) Add(dx, dy float64) Point { return Point{p.X + dx, p.Y + dy} }

// A Style says how to fill a shape and draw its outline. A zero colour leaves
// that part out.
type Style struct {
	Fill, Stroke Color
	Width        float64 // of the stroke
	Dashed       bool
}

// Fill returns the style of a solid shape.
func Fill(c Color) Style { return Style{Fill: c} }

// Stroke returns the style of a line.
func Stroke(c Color, width float64) Style { return Style{Stroke: c, Width: width} }

// A Rect is a rectangle, with corners rounded by Radius.
type Rect struct {
	X, Y, W, H, Radius float64
	Style              Style
}

// A Circle is a circle.
type Circle struct {
	At     Point
	Radius float64
	Style  Style
}

// A Path joins points by straight lines.
type Path struct {
	Points []Point
	Closed bool
	Style  Style
}

// Line returns an open path.
func Line(style Style, points ...Point) Path { return Path{Points: points, Style: style} }

// Polygon returns a closed, filled path.
func Polygon(fill Color, points ...Point) Path {
	return Path{Points: points, Closed: true, Style: Fill(fill)}
}

// A Blob is a filled outline that curves between its points without touching
// them. A point given twice makes a corner.
type Blob struct {
	Points []Point
	Fill   Color
}

// curves yields the control point and the end of each quadratic curve of the
// outline, which starts where the last one ends.
func (b Blob) curves(yield func(control, end Point) bool) {
	for i := range b.Points {
		if !yield(b.Points[i], b.midpoint(i)) {
			return
		}
	}
}

func (b Blob) start() Point { return b.midpoint(len(b.Points) - 1) }

func (b Blob) midpoint(i int) Point {
	p, q := b.Points[i], b.Points[(i+1)%len(b.Points)]
	return Pt((p.X+q.X)/2, (p.Y+q.Y)/2)
}

// Transform returns points scaled and turned clockwise about the origin, then
// moved so that the origin is at a point. The angle is in radians.
func Transform(points []Point, at Point, scale, angle float64) []Point {
	sin, cos := math.Sincos(angle)
	return lists.Map(points, func(p Point) Point { return at.Add(scale*(p.X*cos-p.Y*sin), scale*(p.X*sin+p.Y*cos)) })
}

// A Bitmap is an image stretched over a rectangle, with sharp pixels. It
// stands in for more rectangles than a file should hold.
type Bitmap struct {
	X, Y, W, H float64
	Image      image.Image
}

// An Anchor is the part of a text that lies at its point.
type Anchor int

// The anchors.
const (
	Start Anchor = iota
	Middle
	End
)

// A Text is one line of text, centred vertically on its point.
type Text struct {
	At     Point
	Text   string
	Font   Font
	Color  Color
	Anchor Anchor
}

func (t Text) baseline() float64 { return t.At.Y + 0.35*t.Font.Size }

// Paragraph draws text from a top left corner, wrapped to a width, and returns
// the y below it. Empty text takes no room.
func (s *Scene) Paragraph(text string, at Point, width float64, font Font, color Color) float64 {
	if strings.TrimSpace(text) == "" {
		return at.Y
	}
	step := math.Round(1.35 * font.Size)
	for _, line := range font.Wrap(text, width) {
		s.Add(Text{At: at.Add(0, step/2), Text: line, Font: font, Color: color})
		at.Y += step
	}
	return at.Y
}

// Margin is the room between the edge of a picture and what it shows.
const Margin = 16

// Heading draws a title and a subtitle at the top, and returns the y below them.
func (s *Scene) Heading(title, subtitle string) float64 {
	width := s.Width - 2*Margin
	y := s.Paragraph(title, Pt(Margin, 12), width, Font{Size: 16, Bold: true}, Ink)
	return s.Paragraph(subtitle, Pt(Margin, y), width, Font{Size: 13}, Muted)
}

// Equalize grows scenes, at the right and the bottom, until all are of one size.
func Equalize(scenes []*Scene) {
	var width, height float64
	for _, s := range scenes {
		width, height = max(width, s.Width), max(height, s.Height)
	}
	for _, s := range scenes {
		s.Width, s.Height = width, height
	}
}
