package scene

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// A Turned is a text turned anticlockwise about its point.
type Turned struct {
	Text
	Degrees float64
}

func (t Turned) writeSVG(w *svgWriter) {
	w.printf(`<g transform="rotate(%s %s %s)">`, num(-t.Degrees), num(t.At.X), num(t.At.Y))
	t.Text.writeSVG(w)
	w.printf(`</g>`)
}

// paint draws the text level, on a strip with its point in the middle, and
// copies the strip at an angle.
func (t Turned) paint(p painter) {
	half := Pt(math.Ceil((t.Font.Width(t.Text.Text)+t.Font.Size)*p.scale), math.Ceil(t.Font.Size*p.scale))
	strip := p
	strip.pixels = image.NewRGBA(image.Rect(0, 0, 2*int(half.X), 2*int(half.Y)))
	strip.origin = half.Add(-t.At.X*p.scale, -t.At.Y*p.scale)
	t.Text.paint(strip)

	sin, cos := math.Sincos(-t.Degrees * math.Pi / 180)
	at := p.dot(t.At)
	turn := f64.Aff3{cos, -sin, at.X - cos*half.X + sin*half.Y, sin, cos, at.Y - sin*half.X - cos*half.Y}
	draw.BiLinear.Transform(p.pixels, turn, strip.pixels, strip.pixels.Bounds(), draw.Over, nil)
}
