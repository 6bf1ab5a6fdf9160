//go:build !sharkbook_without_raster

package scene

// Most cells of a grid stay the same from one frame of a GIF to the next. This file paints
// such a cell once, and copies it after that.

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
)

// A spriteKey is a stamp at a place within a pixel.
type spriteKey struct {
	stamp  *Stamp
	label  string
	offset Point
	scale  float64
}

func (t Tiling) paint(p painter) {
	const mostSprites, perPixel = 10_000, 4
	for i, stamp := range t.Stamps {
		if stamp == nil {
			continue
		}
		key, shapes := spriteKey{stamp: stamp, scale: p.scale}, stamp.shapes
		if stamp.label != nil {
			key.label, shapes = t.Labels[i], append(slices.Clip(shapes), t.label(i))
		}
		if p.sprites == nil {
			group{shapes, t.place(i), 1}.paint(p)
			continue
		}
		at := p.dot(t.place(i))
		pixel := image.Pt(int(at.X), int(at.Y))
		key.offset = Pt(math.Round((at.X-float64(pixel.X))*perPixel)/perPixel, math.Round((at.Y-float64(pixel.Y))*perPixel)/perPixel)
		sprite := p.sprites[key]
		if sprite == nil {
			if sprite = p.sprite(shapes, key, max(t.Pitch.X, t.Pitch.Y)); len(p.sprites) == mostSprites {
				clear(p.sprites)
			}
			p.sprites[key] = sprite
		}
		draw.Draw(p.pixels, sprite.Rect.Add(pixel), sprite, sprite.Rect.Min, draw.Over)
	}
}

// sprite paints the shapes of a cell with the given side around the pixel (0, 0), on a clear background.
func (r *Rasterizer) sprite(shapes []Shape, key spriteKey, side float64) *image.RGBA {
	const spill = 3 // of an outline or an icon
	reach := math.Ceil(side*key.scale/2) + spill
	p := r.newPainter(2*reach, 2*reach, color.Transparent)
	group{shapes, key.offset.Add(reach, reach), key.scale}.paint(p)
	p.pixels.Rect = p.pixels.Rect.Sub(image.Pt(int(reach), int(reach)))
	return p.pixels
}
