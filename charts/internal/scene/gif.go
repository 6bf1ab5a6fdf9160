//go:build !sharkbook_without_raster

package scene

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
	"time"
)

// GIF returns scenes of one size as a looping GIF that rests on the last.
func (r *Rasterizer) GIF(frames []*Scene, delay time.Duration) ([]byte, error) {
	r.sprites = map[spriteKey]*image.RGBA{}
	defer func() { r.sprites = nil }()
	var samples []*image.RGBA
	for i := range min(len(frames), 8) {
		// Early frames show each kind of step, and the last shows the fullest board.
		samples = append(samples, r.image(frames[(i+len(frames)-1)%len(frames)], 1))
	}
	q := newQuantizer(samples)

	var animation gif.GIF
	var previous *image.RGBA
	for _, frame := range frames {
		pixels := r.image(frame, 1)
		q.addAreas(pixels)
		animation.Image = append(animation.Image, q.changes(previous, pixels))
		animation.Delay = append(animation.Delay, int(delay/(10*time.Millisecond)))
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
		previous = pixels
	}
	for _, frame := range animation.Image {
		frame.Palette = q.palette // which has grown
	}
	animation.Delay[len(frames)-1] *= 4
	bounds := previous.Bounds()
	animation.Config = image.Config{ColorModel: q.palette, Width: bounds.Dx(), Height: bounds.Dy()}

	var file bytes.Buffer
	err := gif.EncodeAll(&file, &animation)
	return file.Bytes(), err
}

// FrameSize returns about how many bytes a frame adds to a GIF, after the one before.
func (r *Rasterizer) FrameSize(previous, next *Scene) (int, error) {
	before, after := r.image(previous, 1), r.image(next, 1)
	var file bytes.Buffer
	err := gif.Encode(&file, newQuantizer([]*image.RGBA{after}).changes(before, after), nil)
	return file.Len(), err
}

// A quantizer maps colours to a palette whose entry 0 is transparent.
type quantizer struct {
	palette color.Palette
	nearest map[color.RGBA]uint8
}

// newQuantizer takes the flat colours of the samples as they are, and only a
// few shades for their soft edges, which would otherwise fill the file.
func newQuantizer(samples []*image.RGBA) *quantizer {
	counts := map[uint32]int{}
	for _, sample := range samples {
		for p := range slices.Chunk(sample.Pix, 4) {
			counts[uint32(p[0])<<16|uint32(p[1])<<8|uint32(p[2])]++
		}
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	q := &quantizer{palette: color.Palette{color.RGBA{}}, nearest: map[color.RGBA]uint8{}}
	flat := len(samples) * len(samples[0].Pix) / 4 / 500
	for _, rgb := range commonest {
		c := color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
		similar := func(other color.Color) bool { return distance(c, other.(color.RGBA)) < 36 }
		if len(q.palette) < 256 && (counts[rgb] > flat || !slices.ContainsFunc(q.palette[1:], similar)) {
			q.palette = append(q.palette, c)
		}
	}
	return q
}

// addAreas adds the colours of a frame's areas, such as the shade of one cell, if the palette has none as close.
func (q *quantizer) addAreas(frame *image.RGBA) {
	const side, unnoticed = 6, 6
	var last color.RGBA
	for y := 0; y+side < frame.Rect.Max.Y; y += side {
		for x := 0; x+side < frame.Rect.Max.X && len(q.palette) < 256; x += side {
			c := frame.RGBAAt(x, y)
			if c == last || c != frame.RGBAAt(x+side, y) || c != frame.RGBAAt(x, y+side) || c != frame.RGBAAt(x+side/2, y+side/2) {
				continue
			}
			if last = c; distance(c, q.palette[q.index(c)].(color.RGBA)) >= unnoticed {
				q.palette = append(q.palette, c)
				clear(q.nearest)
			}
		}
	}
}

// index returns the entry that is nearest to a colour.
func (q *quantizer) index(c color.RGBA) uint8 {
	index, ok := q.nearest[c]
	if !ok {
		index = uint8(1 + q.palette[1:].Index(c))
		q.nearest[c] = index
	}
	return index
}

func distance(a, b color.RGBA) uint8 {
	apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B))
}

// changes returns the pixels of next that differ from previous, which may be nil.
func (q *quantizer) changes(previous, next *image.RGBA) *image.Paletted {
	frame := image.NewPaletted(next.Rect, q.palette)
	const run = 32 // pixels that are compared at once
	for i := 0; i < len(frame.Pix); i++ {
		if end := i + run; previous != nil && i%run == 0 && end <= len(frame.Pix) && bytes.Equal(next.Pix[4*i:4*end], previous.Pix[4*i:4*end]) {
			i = end - 1
			continue
		}
		p := [4]uint8(next.Pix[4*i:])
		if previous != nil && p == [4]uint8(previous.Pix[4*i:]) {
			continue
		}
		frame.Pix[i] = q.index(color.RGBA{p[0], p[1], p[2], 0xff})
	}
	return frame
}
