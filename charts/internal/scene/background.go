package scene

import "slices"

// IsDark reports whether light text reads better on c than dark text does.
func (c Color) IsDark() bool { return c.Contrast().light() == White.light() }

// SetBackground puts a colour behind the rectangles, circles, paths and texts
// drawn so far. They then keep their light or their dark colours, whichever
// suit that background, whatever the page's are.
func (s *Scene) SetBackground(background Color) {
	settle := func(c Color) Color {
		switch {
		case c == Paper:
			return background
		case background.IsDark():
			return fixed(c.dark())
		}
		return fixed(c.light())
	}
	restyle := func(style *Style) { style.Fill, style.Stroke = settle(style.Fill), settle(style.Stroke) }
	for i, shape := range s.shapes {
		switch shape := shape.(type) {
		case Rect:
			restyle(&shape.Style)
			s.shapes[i] = shape
		case Circle:
			restyle(&shape.Style)
			s.shapes[i] = shape
		case Path:
			restyle(&shape.Style)
			s.shapes[i] = shape
		case Text:
			shape.Color = settle(shape.Color)
			s.shapes[i] = shape
		case Turned:
			shape.Color = settle(shape.Color)
			s.shapes[i] = shape
		}
	}
	s.shapes = slices.Insert(s.shapes, 0, Shape(Rect{W: s.Width, H: s.Height, Radius: 8, Style: Fill(background)}))
}
