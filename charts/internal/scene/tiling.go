package scene

import (
	"maps"
	"slices"
	"strings"
)

// A Stamp is a drawing around the origin that is used in many places. Its SVG
// is made once, and is one line wherever it goes, which keeps a film of many
// like frames quick to write and small.
type Stamp struct {
	shapes    []Shape
	svg       string
	darkRules []string
}

// NewStamp returns a stamp of the shapes of a scene.
func NewStamp(s *Scene) *Stamp {
	w := newSVGWriter(nil)
	for _, shape := range s.shapes {
		shape.writeSVG(w)
	}
	return &Stamp{s.shapes, strings.ReplaceAll(w.String(), "\n", "") + "</g>\n", slices.Collect(maps.Keys(w.darkRules))}
}

// A Tiling is stamps in rows and columns. A nil stamp leaves its place empty.
type Tiling struct {
	First, Pitch Point // the place of the first stamp, and the step to the next
	Columns      int
	Stamps       []*Stamp
}

func (t Tiling) place(i int) Point {
	return t.First.Add(float64(i%t.Columns)*t.Pitch.X, float64(i/t.Columns)*t.Pitch.Y)
}

func (t Tiling) writeSVG(w *svgWriter) {
	xs, y := make([]string, t.Columns), ""
	for i := range xs {
		xs[i] = `<g transform="translate(` + num(t.place(i).X) + " "
	}
	for i, stamp := range t.Stamps {
		if i%t.Columns == 0 {
			y = num(t.place(i).Y) + ")\">\n"
		}
		if stamp == nil {
			continue
		}
		w.WriteString(xs[i%t.Columns])
		w.WriteString(y)
		w.WriteString(stamp.svg)
		for _, rule := range stamp.darkRules {
			w.darkRules[rule] = true
		}
	}
}

func (t Tiling) paint(p painter) {
	for i, stamp := range t.Stamps {
		if stamp != nil {
			group{stamp.shapes, t.place(i), 1}.paint(p)
		}
	}
}
