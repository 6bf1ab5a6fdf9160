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
	label     *Text  // nil, or how to write the text that each place has for itself
	svg       string // with a label, only up to where its text goes
	darkRules []string
}

// LabelEnd follows the text of a stamp's label, and ends its line of SVG.
const LabelEnd = "</text></g>\n"

// NewStamp returns a stamp of the shapes of a scene.
func NewStamp(s *Scene) *Stamp {
	w := newSVGWriter(nil)
	for _, shape := range s.shapes {
		shape.writeSVG(w)
	}
	svg := strings.ReplaceAll(w.String(), "\n", "") + "</g>\n"
	return &Stamp{shapes: s.shapes, svg: svg, darkRules: slices.Collect(maps.Keys(w.darkRules))}
}

// NewLabelledStamp is like [NewStamp], with a text on top that differs from place to
// place. The label says how that is written, and its own Text is not used.
func NewLabelledStamp(s *Scene, label Text) *Stamp {
	label.Text = ""
	stamp := NewStamp(&Scene{shapes: append(slices.Clip(s.shapes), label)})
	stamp.shapes, stamp.label, stamp.svg = s.shapes, &label, strings.TrimSuffix(stamp.svg, LabelEnd)
	return stamp
}

// A Tiling is stamps in rows and columns. A nil stamp leaves its place empty.
type Tiling struct {
	First, Pitch Point // the place of the first stamp, and the step to the next
	Columns      int
	Stamps       []*Stamp
	Labels       []string // by the index in Stamps, for those that have a label
}

func (t Tiling) place(i int) Point {
	return t.First.Add(float64(i%t.Columns)*t.Pitch.X, float64(i/t.Columns)*t.Pitch.Y)
}

func (t Tiling) label(i int) Text {
	label := *t.Stamps[i].label
	label.Text = t.Labels[i]
	return label
}

func (t Tiling) writeSVG(w *svgWriter) {
	xs, y, used := make([]string, t.Columns), "", map[*Stamp]bool{}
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
		if stamp.label != nil {
			w.WriteString(t.label(i).spans())
			w.WriteString(LabelEnd)
		}
		if !used[stamp] {
			used[stamp] = true
			for _, rule := range stamp.darkRules {
				w.darkRules[rule] = true
			}
		}
	}
}
