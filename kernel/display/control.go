package display

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A ControlKind is a kind of control. It is the name of the method of [Controls] that adds one.
type ControlKind string

// The kinds of control.
const (
	KindSlider      ControlKind = "Slider"
	KindFloatSlider ControlKind = "FloatSlider"
	KindChoice      ControlKind = "Choice"
	KindSwitch      ControlKind = "Switch"
	KindText        ControlKind = "Text"
)

// Values holds the values of controls, by label. Each is text: a number in decimal,
// an option, "true" or "false", or what was typed.
type Values map[string]string

// A Control describes one control to a front end.
type Control struct {
	Kind           ControlKind
	Label          string
	Min, Max, Step float64  // of a slider
	Options        []string // of a choice
	// First is the value that it starts at, and Value the one that it had in a run.
	First, Value string
}

// Same reports whether two controls differ at most in their Value.
func (c Control) Same(other Control) bool {
	return c.Kind == other.Kind && c.Label == other.Label && c.First == other.First &&
		c.Min == other.Min && c.Max == other.Max && c.Step == other.Step && slices.Equal(c.Options, other.Options)
}

// Accept returns the value that the control takes when it is set to the given one. A slider
// takes its nearest step. What the control cannot be set to leaves it at its first value.
func (c Control) Accept(value string) string {
	switch n := parse(value); {
	case c.Kind == KindText:
		return cleanText(value)
	case c.Kind == KindChoice && slices.Contains(c.Options, value), c.Kind == KindSwitch && (value == "true" || value == "false"):
		return value
	case c.Step > 0 && !math.IsNaN(n):
		return spell(c.at(math.Round((min(max(n, c.Min), c.Max) - c.Min) / c.Step)))
	}
	return c.First
}

// Number returns a slider's Value as a number.
func (c Control) Number() float64 { return parse(c.Value) }

// parse returns NaN for what is not a number.
func parse(value string) float64 {
	n, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

// Each yields every value that the control can have, in order. For a text, that is only its first.
func (c Control) Each(yield func(value string) bool) {
	switch c.Kind {
	case KindText:
		yield(c.First)
	case KindChoice:
		slices.Values(c.Options)(yield)
	case KindSwitch:
		_ = yield("false") && yield("true")
	default:
		for step := 0.0; step <= math.Round((c.Max-c.Min)/c.Step) && yield(spell(c.at(step))); {
			step++
		}
	}
}

// Decimals returns how many digits a slider's values can have after the point.
func (c Control) Decimals() int {
	of := func(n float64) int {
		_, fraction, _ := strings.Cut(spell(n), ".")
		return len(fraction)
	}
	return max(of(c.Min), of(c.Step))
}

// Rows returns the height of a text's box, in lines.
func (c Control) Rows() int {
	const least, most = 2, 16
	return min(max(strings.Count(c.First, "\n")+1, least), most)
}

// at returns a slider's value after so many steps, without the noise of binary fractions.
func (c Control) at(steps float64) float64 {
	return parse(strconv.FormatFloat(c.Min+float64(steps*c.Step), 'f', c.Decimals(), 64))
}

func spell(n float64) string {
	if n == 0 { // and not "-0"
		return "0"
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// cleanText returns text as a browser's box would give it back.
func cleanText(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "\ufffd"))
}

// Caption states the values of controls, as in "smell = 2, turn = ccw". A text of several
// lines follows the rest, on lines of its own.
func Caption(controls []Control) string {
	var short, long []string
	for _, c := range controls {
		switch value := strings.TrimRight(c.Value, "\n"); {
		case strings.Contains(value, "\n"):
			long = append(long, c.Label+" =\n"+value)
		case c.Kind == KindText || value == "":
			short = append(short, c.Label+" = "+strconv.Quote(value))
		default:
			short = append(short, c.Label+" = "+value)
		}
	}
	if short != nil {
		long = slices.Insert(long, 0, strings.Join(short, ", "))
	}
	return strings.Join(long, "\n")
}
