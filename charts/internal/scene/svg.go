package scene

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/png"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// SVG returns the scene as an SVG file, one element a line. It paints its own
// background, and turns dark where the page that shows it is dark.
func (s *Scene) SVG(alt string) []byte { return s.writeDocument(newSVGWriter(nil), alt) }

func (s *Scene) writeDocument(w *svgWriter, alt string) []byte {
	w.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" font-family="%s" stroke-linejoin="round">`,
		num(s.Width), num(s.Height), Family)
	if alt != "" {
		w.printf(`<title>%s</title>`, escape(alt))
	}
	Rect{W: s.Width, H: s.Height, Radius: 8, Style: Fill(Paper)}.writeSVG(w)
	for _, shape := range s.shapes {
		shape.writeSVG(w)
	}
	w.printf(`<style>@media (prefers-color-scheme:dark){%s}</style>`, strings.Join(slices.Sorted(maps.Keys(w.darkRules)), ""))
	w.printf(`</svg>`)
	return w.Bytes()
}

type svgWriter struct {
	*bytes.Buffer
	darkRules map[string]bool
	styles    map[Style]string // the results of attributes
	sharing   bool             // see AppendSharedSVG
}

func newSVGWriter(buffer []byte) *svgWriter {
	return &svgWriter{Buffer: bytes.NewBuffer(buffer), darkRules: map[string]bool{}, styles: map[Style]string{}}
}

func (w *svgWriter) printf(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// attributes gives the light colours as attributes, which every viewer reads,
// and the dark ones as classes.
func (w *svgWriter) attributes(s Style) string {
	text, known := w.styles[s]
	if known {
		return text
	}
	var classes []string
	paint := func(property string, c Color) {
		light, dark := c.CSS()
		text += fmt.Sprintf(` %s="%s"`, property, light)
		if dark != light {
			class := property[:1] + dark[1:]
			classes = append(classes, class)
			w.darkRules["."+class+"{"+property+":"+dark+"}"] = true
		}
	}
	if s.Fill == 0 {
		text = ` fill="none"`
	} else {
		paint("fill", s.Fill)
	}
	if s.Stroke != 0 {
		paint("stroke", s.Stroke)
		text += ` stroke-width="` + num(s.Width) + `"`
	}
	if s.Dashed {
		text += fmt.Sprintf(` stroke-dasharray="%s %s"`, num(dash*s.Width), num(gap*s.Width))
	}
	if classes != nil {
		text += ` class="` + strings.Join(classes, " ") + `"`
	}
	w.styles[s] = text
	return text
}

// The pattern of a dashed line, in line widths.
const dash, gap = 4, 2

func (g group) writeSVG(w *svgWriter) {
	w.printf(`<g transform="translate(%s %s) scale(%.4g)">`, num(g.at.X), num(g.at.Y), g.scale)
	for _, shape := range g.shapes {
		shape.writeSVG(w)
	}
	w.printf(`</g>`)
}

func (r Rect) writeSVG(w *svgWriter) {
	w.printf(`<rect x="%s" y="%s" width="%s" height="%s" rx="%s"%s/>`,
		num(r.X), num(r.Y), num(r.W), num(r.H), num(r.Radius), w.attributes(r.Style))
}

func (c Circle) writeSVG(w *svgWriter) {
	w.printf(`<circle cx="%s" cy="%s" r="%s"%s/>`, num(c.At.X), num(c.At.Y), num(c.Radius), w.attributes(c.Style))
}

func (p Path) writeSVG(w *svgWriter) {
	if len(p.Points) < 2 {
		return
	}
	words := lists.Map(p.Points, pair)
	if p.Closed {
		words = append(words, "Z")
	}
	w.printf(`<path d="M%s"%s/>`, strings.Join(words, " "), w.attributes(p.Style))
}

func (b Blob) writeSVG(w *svgWriter) {
	var words []string
	for control, end := range b.curves {
		words = append(words, pair(control), pair(end))
	}
	w.printf(`<path d="M%sQ%sZ"%s/>`, pair(b.start()), strings.Join(words, " "), w.attributes(Fill(b.Fill)))
}

func (t Text) writeSVG(w *svgWriter) {
	extra := [...]string{Middle: ` text-anchor="middle"`, End: ` text-anchor="end"`}[t.Anchor]
	if t.Font.Bold {
		extra += ` font-weight="bold"`
	}
	w.printf(`<text x="%s" y="%s" font-size="%s"%s%s>%s</text>`,
		num(t.At.X), num(t.baseline()), num(t.Font.Size), extra, w.attributes(Fill(t.Color)), t.spans())
}

// spans returns the text as XML, with its superscripts raised.
func (t Text) spans() string {
	if !strings.ContainsFunc(t.Text, func(r rune) bool { return r < '(' || r > 'z' || r == '<' || r == '>' }) {
		return t.Text // as most cells of a film are: nothing to escape or to raise
	}
	var text strings.Builder
	wasRaised, rise := false, num(raisedBy*t.Font.Size)
	for _, letter := range escape(t.Text) {
		letter, raised := lower(letter)
		if raised && !wasRaised {
			fmt.Fprintf(&text, `<tspan dy="-%s" font-size="%s">`, rise, num(raisedSize*t.Font.Size))
		} else if wasRaised && !raised {
			fmt.Fprintf(&text, `</tspan><tspan dy="%s">%c</tspan>`, rise, '\u200b')
		}
		text.WriteRune(letter)
		wasRaised = raised
	}
	if wasRaised {
		text.WriteString("</tspan>")
	}
	return text.String()
}

func (b Bitmap) writeSVG(w *svgWriter) {
	var file bytes.Buffer
	if png.Encode(&file, b.Image) != nil {
		return // it has no pixels
	}
	w.printf(`<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" style="image-rendering:pixelated" href="data:image/png;base64,%s"/>`,
		num(b.X), num(b.Y), num(b.W), num(b.H), base64.StdEncoding.EncodeToString(file.Bytes()))
}

// num writes a length to a tenth of a pixel.
func num(v float64) string {
	return strconv.FormatFloat(math.Round(v*10)/10, 'f', -1, 64)
}

func pair(p Point) string { return num(p.X) + "," + num(p.Y) }

// escape makes text safe in XML, even if it holds control characters.
func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}
