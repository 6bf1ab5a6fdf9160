//go:build !sharkbook_without_raster

package scene

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/f64"
	fixedpoint "golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// A paintable can draw itself in pixels.
type paintable interface{ paint(painter) }

var (
	regularFont = parseLazily(liberationsansregular.TTF)
	boldFont    = parseLazily(liberationsansbold.TTF)
)

func parseLazily(ttf []byte) func() *sfnt.Font {
	return sync.OnceValue(func() *sfnt.Font {
		f, err := sfnt.Parse(ttf)
		if err != nil {
			panic("scene: the built-in font is damaged: " + err.Error())
		}
		return f
	})
}

func (f Font) builtIn() *sfnt.Font {
	if f.Bold {
		return boldFont()
	}
	return regularFont()
}

// A Rasterizer turns scenes into pixels, in their light colours. The zero
// value is ready for use, and must be closed.
type Rasterizer struct {
	fallbacks map[string]*sfnt.Font // by path; nil if it cannot be read
	fonts     map[styledLetter]*sfnt.Font
	faces     map[sizedFont]font.Face
	files     []*os.File
	missing   []rune
	sprites   map[spriteKey]*image.RGBA // nil but while a GIF is made
}

// Close releases the font files that r has opened.
func (r *Rasterizer) Close() {
	for _, file := range r.files {
		file.Close()
	}
}

// PNG returns the scene as a PNG file, at two dots to the pixel.
func (r *Rasterizer) PNG(s *Scene) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, r.image(s, 2))
	return file.Bytes(), err
}

func (r *Rasterizer) image(s *Scene, scale float64) *image.RGBA {
	p := r.newPainter(math.Ceil(s.Width*scale), math.Ceil(s.Height*scale), Paper.NRGBA())
	group{s.shapes, Point{}, scale}.paint(p)
	return p.pixels
}

func (r *Rasterizer) newPainter(width, height float64, background color.Color) painter {
	// At 72 dots an inch, vg's unit is one dot.
	canvas := vgimg.NewWith(vgimg.UseWH(vg.Length(width), vg.Length(height)), vgimg.UseDPI(72), vgimg.UseBackgroundColor(background))
	return painter{r, canvas, canvas.Image().(*image.RGBA), Point{}, 1}
}

type sizedFont struct {
	font *sfnt.Font
	size float64
}

func (r *Rasterizer) face(f *sfnt.Font, size float64) font.Face {
	key := sizedFont{f, size}
	if r.faces == nil {
		r.faces = map[sizedFont]font.Face{}
	}
	if r.faces[key] == nil {
		r.faces[key], _ = opentype.NewFace(f, &opentype.FaceOptions{Size: size, DPI: 72}) // never fails
	}
	return r.faces[key]
}

// A painter draws shapes on a canvas, moved and scaled.
type painter struct {
	*Rasterizer
	canvas *vgimg.Canvas
	pixels *image.RGBA
	origin Point
	scale  float64
}

func (p painter) dot(at Point) Point { return p.origin.Add(at.X*p.scale, at.Y*p.scale) }

func (p painter) length(v float64) vg.Length { return vg.Length(v * p.scale) }

// point converts to vg's coordinates, where y grows upwards.
func (p painter) point(at Point) vg.Point {
	at = p.dot(at)
	return vg.Point{X: vg.Length(at.X), Y: vg.Length(float64(p.pixels.Rect.Dy()) - at.Y)}
}

func (p painter) draw(path vg.Path, s Style) {
	if s.Fill != 0 {
		p.canvas.SetColor(s.Fill.NRGBA())
		p.canvas.Fill(path)
	}
	if s.Stroke != 0 {
		var dashes []vg.Length
		if s.Dashed {
			dashes = []vg.Length{p.length(dash * s.Width), p.length(gap * s.Width)}
		}
		p.canvas.SetColor(s.Stroke.NRGBA())
		p.canvas.SetLineWidth(p.length(s.Width))
		p.canvas.SetLineDash(dashes, 0)
		p.canvas.Stroke(path)
	}
}

func (g group) paint(p painter) {
	p.origin, p.scale = p.dot(g.at), p.scale*g.scale
	for _, shape := range g.shapes {
		shape.paint(p)
	}
}

func (c Copy) paint(p painter) { group{c.Part.shapes, c.At, c.Scale}.paint(p) }

func (r Rect) paint(p painter) {
	radius := min(r.Radius, r.W/2, r.H/2)
	left, right, top, bottom := r.X+radius, r.X+r.W-radius, r.Y+radius, r.Y+r.H-radius
	corners := []Point{{right, top}, {left, top}, {left, bottom}, {right, bottom}}
	if radius <= 0 {
		Path{corners, true, r.Style}.paint(p)
		return
	}
	var path vg.Path
	for i, corner := range corners {
		path.Arc(p.point(corner), p.length(radius), float64(i)*math.Pi/2, math.Pi/2)
	}
	path.Close()
	p.draw(path, r.Style)
}

func (c Circle) paint(p painter) {
	var path vg.Path
	path.Arc(p.point(c.At), p.length(c.Radius), 0, 2*math.Pi)
	path.Close()
	p.draw(path, c.Style)
}

func (line Path) paint(p painter) {
	if len(line.Points) < 2 {
		return
	}
	var path vg.Path
	path.Move(p.point(line.Points[0]))
	for _, point := range line.Points[1:] {
		path.Line(p.point(point))
	}
	if line.Closed {
		path.Close()
	}
	p.draw(path, line.Style)
}

func (b Blob) paint(p painter) {
	var path vg.Path
	path.Move(p.point(b.start()))
	for control, end := range b.curves {
		path.QuadTo(p.point(control), p.point(end))
	}
	p.draw(path, Fill(b.Fill))
}

func (b Bitmap) paint(p painter) {
	from, to := p.dot(Pt(b.X, b.Y)), p.dot(Pt(b.X+b.W, b.Y+b.H))
	box := image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
	draw.NearestNeighbor.Scale(p.pixels, box, b.Image, b.Image.Bounds(), draw.Over, nil)
}

// paint draws text a letter at a time, since each may come from another font.
func (t Text) paint(p painter) {
	type glyph struct {
		letter rune
		face   font.Face
		rise   float64
	}
	var glyphs []glyph
	var width fixedpoint.Int26_6
	for _, letter := range t.Text {
		if isInvisible(letter) {
			continue
		}
		letter, raised := lower(max(letter, ' '))
		size, rise := t.Font.Size*p.scale, 0.0
		if raised {
			size, rise = raisedSize*size, raisedBy*size
		}
		face := p.face(p.fontFor(letter, t.Font), size)
		advance, _ := face.GlyphAdvance(letter)
		glyphs, width = append(glyphs, glyph{letter, face, rise}), width+advance
	}
	at := p.dot(Pt(t.At.X, t.baseline()))
	pen := font.Drawer{Dst: p.pixels, Src: image.NewUniform(t.Color.NRGBA())}
	pen.Dot.X = fixedpoint.Int26_6(at.X*64) - width*fixedpoint.Int26_6(t.Anchor)/2
	for _, g := range glyphs {
		pen.Face, pen.Dot.Y = g.face, fixedpoint.I(int(math.Round(at.Y-g.rise)))
		pen.DrawString(string(g.letter))
	}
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
