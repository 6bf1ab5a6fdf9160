package display

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Explore shows controls above what f prints, shows and returns, and runs f again whenever
// one of them changes. The function gets its controls by calling the methods of c, so a
// control can depend on the values of those before it.
//
// What it returns is shown as a cell's final expression is: nil shows nothing, and an error
// fails as a panic does. What it writes to variables is kept only from its first run.
//
// Where controls cannot work, as in a terminal or a plain Go program, f runs once, at the
// first values, and those are stated.
//
// A control remembers its value while f does not call it, and across a save in preview. A
// slider whose range shrinks takes the nearest value that is left. Goroutines that later
// runs start end with them.
//
// To undo writes takes a copy of the data that the cell uses, apart from tables, boards and
// runs. While other goroutines are using that data it cannot be copied: a report then
// disables the controls, and elsewhere the writes stay.
func Explore(f func(c *Controls) any) {
	c := NewControls(nil)
	result := f(c)
	if err, failed := result.(error); failed {
		panic(err)
	}
	if caption := Caption(c.List()); caption != "" {
		fmt.Println(caption)
	}
	if result != nil {
		Show(result)
	}
}

// The limits on the controls of one function.
const (
	MaxControls   = 64
	MaxOptions    = 10_000    // of a choice
	MaxTextLength = 256 << 10 // of a text, in bytes
)

// maxSliderValue is the size up to which a browser's numbers are exact.
const maxSliderValue = 1 << 53

// Controls gives one run of the function of [Explore] its controls. Each method adds a
// control under a label, and returns its value. A second call with the same label and
// arguments is the same control. Misuse panics.
//
// It is not safe for concurrent use: read the controls before starting goroutines.
type Controls struct {
	values Values
	list   []Control
}

// NewControls returns controls that are set to the given values, for a test or a front end to
// call a function with. [Control.Accept] says what becomes of a value that does not fit.
func NewControls(values Values) *Controls { return &Controls{values: values} }

// List returns the controls that have been added, in order, with their values.
func (c *Controls) List() []Control { return slices.Clone(c.list) }

// Slider adds a slider of the whole numbers from least to greatest.
func (c *Controls) Slider(label string, least, greatest, first int) int {
	if int64(least) < -maxSliderValue || int64(greatest) > maxSliderValue {
		misuse(KindSlider, label, "a slider cannot go past ±%d", int64(maxSliderValue))
	}
	value, _ := strconv.Atoi(c.add(newSlider(KindSlider, label, float64(least), float64(greatest), float64(first), 1)))
	return value
}

// FloatSlider adds a slider that goes from least towards greatest in steps, such as 0.05.
// Its values are as they would be typed: the third step of 0.1 is 0.3 exactly.
func (c *Controls) FloatSlider(label string, least, greatest, first, step float64) float64 {
	return parse(c.add(newSlider(KindFloatSlider, label, least, greatest, first, step)))
}

func newSlider(kind ControlKind, label string, least, greatest, first, step float64) Control {
	const slack = 1e-6 // of a step, for the rounding of fractions
	s := Control{Kind: kind, Label: label, Min: least, Step: step}
	switch size := max(math.Abs(least), math.Abs(greatest)); {
	case !(size <= maxSliderValue) || math.IsNaN(first):
		misuse(kind, label, "the values must be numbers within ±%d", int64(maxSliderValue))
	case least > greatest:
		misuse(kind, label, "the least value, %s, is above the greatest, %s", spell(least), spell(greatest))
	case first < least || first > greatest:
		misuse(kind, label, "the first value, %s, is not from %s to %s; the order is least, greatest, first", spell(first), spell(least), spell(greatest))
	case !(step > 0) || math.IsInf(step, 0):
		misuse(kind, label, "the step is %s, and must be above 0", spell(step))
	case kind == KindFloatSlider && step < size*1e-9:
		misuse(kind, label, "the step, %g, is too small beside %g", step, size)
	}
	s.Max = s.at(math.Floor((greatest-least)/step + slack))
	if s.First = s.Accept(spell(first)); math.Abs(parse(s.First)-first) > slack*step {
		misuse(kind, label, "steps of %s from %s miss the first value, %s; the order is least, greatest, first, step", spell(step), spell(least), spell(first))
	}
	return s
}

// Choice adds a list to pick one option from. It starts at the first.
func (c *Controls) Choice(label string, options ...string) string {
	if len(options) == 0 || len(options) > MaxOptions {
		misuse(KindChoice, label, "got %d options, want 1 to %d", len(options), MaxOptions)
	}
	seen := map[string]bool{}
	for _, option := range options {
		if seen[option] {
			misuse(KindChoice, label, "the option %q is given twice", option)
		} else if strings.ToValidUTF8(option, "") != option {
			misuse(KindChoice, label, "the option %q is not UTF-8", option)
		}
		seen[option] = true
	}
	return c.add(Control{Kind: KindChoice, Label: label, Options: slices.Clone(options), First: options[0]})
}

// Switch adds a switch, and reports whether it is on.
func (c *Controls) Switch(label string, first bool) bool {
	return c.add(Control{Kind: KindSwitch, Label: label, First: strconv.FormatBool(first)}) == "true"
}

// Text adds a box for text of any number of lines, which end in "\n" however they were typed.
func (c *Controls) Text(label, first string) string {
	value := c.add(Control{Kind: KindText, Label: label, First: cleanText(first)})
	if len(value) > MaxTextLength {
		misuse(KindText, label, "the text has %d bytes, and the limit is %d KiB", len(value), MaxTextLength>>10)
	}
	return value
}

// add returns the control's value.
func (c *Controls) add(control Control) string {
	i := slices.IndexFunc(c.list, func(other Control) bool { return other.Label == control.Label })
	switch {
	case strings.TrimSpace(control.Label) == "" || strings.ToValidUTF8(control.Label, "") != control.Label:
		misuse(control.Kind, control.Label, "a control needs a label, in UTF-8")
	case i >= 0 && c.list[i].Same(control):
		return c.list[i].Value
	case i >= 0:
		misuse(control.Kind, control.Label, "another control has that label; give each its own")
	case len(c.list) == MaxControls:
		misuse(control.Kind, control.Label, "the limit is %d controls", MaxControls)
	}
	control.Value = control.First
	if given, ok := c.values[control.Label]; ok {
		control.Value = control.Accept(given)
	}
	c.list = append(c.list, control)
	return control.Value
}

func misuse(kind ControlKind, label, format string, args ...any) {
	panic(fmt.Sprintf("Controls.%s(%q): %s", kind, label, fmt.Sprintf(format, args...)))
}
