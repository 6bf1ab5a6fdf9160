package scene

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
