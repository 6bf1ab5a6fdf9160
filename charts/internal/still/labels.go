package still

import (
	"math"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// The sizes, in pixels, by which labels are laid out. The live chart's script
// has the same rules.
const (
	lineHeight    = 14
	longestTurned = 190
	mostLines     = 3
)

// xLabels are the labels of an x axis, laid out.
type xLabels struct {
	ticks       []tick // a label may have several lines
	degrees     float64
	extraHeight float64 // over that of one level line
	overhang    float64 // of the first label, to the left of its tick
}

// layOutXLabels labels every category if it can: level, else on several lines,
// else turned. Past that, and on other axes, labels are skipped.
func layOutXLabels(x *scale) xLabels {
	slot := x.unit() * float64(max(x.Labels.Every, 1))
	widest := x.widestLabel()
	switch {
	case x.Kind == option.Time:
		return timeLabels(x)
	case x.Labels.Degrees != 0:
		return turnLabels(x, x.Labels.Degrees)
	case x.Kind != option.Category || widest <= slot-8:
		return xLabels{ticks: x.spacedTicks(widest + 8)}
	}
	if wrapped, fits := wrapLabels(x.spacedTicks(0), slot-8); fits {
		return wrapped
	}
	// A skipped number can be guessed from its neighbours, but a name cannot.
	isName := func(label string) bool { return strings.IndexAny(strings.TrimPrefix(label, "-"), "0123456789") != 0 }
	if x.Labels.Every > 0 || slices.ContainsFunc(x.Categories, isName) || len(x.ticks) <= 12 {
		if slot < 1.2*lineHeight {
			return turnLabels(x, 90)
		}
		return turnLabels(x, 45)
	}
	return xLabels{ticks: x.spacedTicks(widest + 8)}
}

// timeLabels skips none, since one may be the only one to give its year or its day.
func timeLabels(x *scale) xLabels {
	if x.Labels.Hidden {
		return xLabels{}
	}
	labels := xLabels{ticks: x.ticks}
	if len(x.ticks) > 0 && strings.Contains(x.ticks[0].label, "\n") {
		labels.extraHeight = lineHeight
	}
	return labels
}

// wrapLabels breaks labels at spaces, and reports whether all then fit a width.
func wrapLabels(ticks []tick, width float64) (xLabels, bool) {
	var labels xLabels
	for _, t := range ticks {
		if slices.ContainsFunc(strings.Fields(t.label), func(word string) bool { return labelFont().Width(word) > width }) {
			return labels, false
		}
		lines := labelFont().Wrap(t.label, width)
		if len(lines) > mostLines {
			return labels, false
		}
		labels.ticks = append(labels.ticks, tick{t.at, strings.Join(lines, "\n")})
		labels.extraHeight = max(labels.extraHeight, float64(len(lines)-1)*lineHeight)
	}
	return labels, true
}

func turnLabels(x *scale, degrees float64) xLabels {
	sin, cos := math.Sincos(math.Abs(degrees) * math.Pi / 180)
	labels := xLabels{degrees: degrees}
	for i, t := range x.spacedTicks(min(labelFont().Size*0.95/math.Abs(sin), x.widestLabel()+8)) {
		text := shorten(t.label, longestTurned)
		labels.ticks = append(labels.ticks, tick{t.at, text})
		labels.extraHeight = max(labels.extraHeight, labelFont().Width(text)*math.Abs(sin)-8)
		if i == 0 && degrees > 0 {
			labels.overhang = labelFont().Width(text) * cos
		}
	}
	return labels
}

// shorten cuts the middle out of a label that is too wide, since labels that
// start alike mostly end differently.
func shorten(label string, width float64) string {
	if labelFont().Width(label) <= width {
		return label
	}
	letters := []rune(label)
	for kept := min(len(letters)/2, int(width/4)); kept > 0; kept-- {
		if text := string(letters[:kept]) + "…" + string(letters[len(letters)-kept:]); labelFont().Width(text) <= width {
			return text
		}
	}
	return "…"
}

func (p *plot) drawXLabel(text string, at float64) {
	if degrees := p.xLabels.degrees; degrees != 0 {
		label := scene.Text{At: scene.Pt(at, p.bottom+10), Text: text, Font: labelFont(), Color: scene.Muted}
		if degrees > 0 {
			label.Anchor = scene.End
		}
		p.Add(scene.Turned{Text: label, Degrees: degrees})
		return
	}
	for i, line := range strings.Split(text, "\n") {
		half := labelFont().Width(line)/2 + 2
		p.label(line, min(max(at, half), p.Width-half), p.bottom+15+float64(i)*lineHeight, scene.Middle)
	}
}
