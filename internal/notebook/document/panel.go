package document

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A Panel is the output of a display.Explore: controls, and what its function gave. A file
// holds only what [Panel.Flat] returns.
type Panel struct {
	// ID is as in [display.Panel].
	ID    string
	First View
	// Settings holds a view for every setting, from the first values on, if a report is to
	// have them. If that was tried in vain, Disabled says why.
	Settings []View
	Disabled i18n.Phrase
}

// A View is what a panel shows at one setting.
type View struct {
	Controls []display.Control
	Outputs  []Output
}

func (Panel) output() {}

// ViewOf converts a view as the kernel gives it.
func ViewOf(v display.View) View {
	view := View{Controls: v.Controls}
	for _, o := range v.Outputs {
		switch o := o.(type) {
		case display.Stream:
			view.Outputs = append(view.Outputs, Stream(o))
		case display.Data:
			view.Outputs = append(view.Outputs, Data{Bundle: o.Bundle})
		}
	}
	if f := v.Failure; f != nil { // Front ends show the traceback alone, so it starts with the message.
		view.Outputs = append(view.Outputs, Failure{Name: f.Kind, Message: f.Message, Traceback: append(strings.Split(f.Message, "\n"), f.Traceback...)})
	}
	return view
}

// Flat returns plain outputs that stand for the panel: its first values, and what it showed at those.
func (p Panel) Flat() []Output {
	caption := Data{Bundle: display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(display.Caption(p.First.Controls))}}}
	return append([]Output{caption}, p.First.Outputs...)
}

// Map returns a copy of the panel, with the outputs of all its views passed through change.
func (p Panel) Map(change func(Output) Output) Panel {
	of := func(v View) View {
		v.Outputs = slices.Clone(v.Outputs)
		for i, o := range v.Outputs {
			v.Outputs[i] = change(o)
		}
		return v
	}
	p.First, p.Settings = of(p.First), slices.Clone(p.Settings)
	for i, v := range p.Settings {
		p.Settings[i] = of(v)
	}
	return p
}

// flatten replaces each panel with the outputs that stand for it.
func flatten(outputs []Output) (flat []Output) {
	for _, o := range outputs {
		if p, ok := o.(Panel); ok {
			flat = append(flat, p.Flat()...)
		} else {
			flat = append(flat, o)
		}
	}
	return flat
}
