package scene

import "slices"

// A Copy is a part that another scene has too, scaled. The frames of a film for phones thus
// borrow their grids from the wide ones, and add little to its size.
type Copy struct {
	Part     *Scene
	Original Point // the part's top left corner in the other scene
	At       Point
	Scale    float64
}

// OriginalMark is the line of [Scene.AppendSharedSVG] that stands for the SVG of the other scene.
const OriginalMark = "<!--original-->"

// AppendSharedSVG appends the scene's SVG to a buffer, with [OriginalMark] in place of any [Copy].
func (s *Scene) AppendSharedSVG(buffer []byte) []byte {
	w := newSVGWriter(buffer)
	w.sharing = true
	return s.writeDocument(w, "")
}

// HasCopy reports whether the scene has a [Copy].
func (s *Scene) HasCopy() bool {
	return slices.ContainsFunc(s.shapes, func(shape Shape) bool { _, ok := shape.(Copy); return ok })
}

func (c Copy) writeSVG(w *svgWriter) {
	if !w.sharing {
		group{c.Part.shapes, c.At, c.Scale}.writeSVG(w)
		return
	}
	const spill = 5 // of an outline or an icon, past the right and the bottom
	width, height := c.Part.Width+spill, c.Part.Height+spill
	w.printf(`<svg x="%s" y="%s" width="%s" height="%s" viewBox="%s %s %s %s">`,
		num(c.At.X), num(c.At.Y), num(c.Scale*width), num(c.Scale*height), num(c.Original.X), num(c.Original.Y), num(width), num(height))
	w.printf(OriginalMark)
	w.printf(`</svg>`)
}
