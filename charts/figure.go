package charts

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Figure is a still picture of one or more boards or other pictures, each in a
// panel under a caption. Each setter changes one thing and returns the same figure.
type Figure struct {
	title, alt string
	panes      []pane
	keyLabels  keyLabels
}

// Title sets the title.
func (f *Figure) Title(text string) *Figure {
	f.title = text
	return f
}

// Alt replaces the description given to those who cannot see the figure.
func (f *Figure) Alt(text string) *Figure {
	f.alt = text
	return f
}

// Captions replaces the captions, one for each panel.
func (f *Figure) Captions(captions ...string) *Figure {
	if len(captions) != len(f.panes) {
		refuse("Figure.Captions", "got %s for %s", text.Count(len(captions), "caption"), text.Count(len(f.panes), "panel"))
	}
	for i, caption := range captions {
		f.panes[i].caption = caption
	}
	return f
}

// Key replaces the labels of the key, one for each symbol. With no labels, it
// removes the key.
func (f *Figure) Key(labels ...string) *Figure {
	f.keyLabels = newKeyLabels("Figure.Key", f.key(), labels)
	return f
}

func (f *Figure) key() []board.KeyEntry { return board.Key(f.panels()) }

func (f *Figure) panels() []board.Panel { return newPaneDrawer(f.panes).panels(f.panes) }

// keyLabels are nil for the usual ones, and empty for no key.
type keyLabels []string

func newKeyLabels(function string, key []board.KeyEntry, labels []string) keyLabels {
	if len(labels) > 0 && len(labels) != len(key) {
		var usual []string
		for _, entry := range key {
			usual = append(usual, entry.Label)
		}
		refuse(function, "got %s for %q", text.Count(len(labels), "label"), usual)
	}
	return append(keyLabels{}, labels...)
}

func (labels keyLabels) apply(key []board.KeyEntry) []board.KeyEntry {
	if labels != nil && len(labels) == 0 {
		return nil
	}
	key = slices.Clone(key)
	for i := range min(len(key), len(labels)) {
		key[i].Label = labels[i]
	}
	return key
}

// Path draws a path through cells, such as that of a meal or a round, on each
// board of the figure. Each further path gets another colour.
func (f *Figure) Path(cells []sim.Pos) *Figure {
	panes := make([]pane, len(f.panes))
	for i, p := range f.panes {
		panes[i] = p.withPath("Figure.Path", cells)
	}
	f.panes = panes
	return f
}

// Display returns the figure in the forms that a front end asks for.
func (f *Figure) Display(options display.Options) (display.Bundle, error) {
	if len(f.panes) == 0 {
		return display.Bundle{}, errors.New("the figure is empty: make one with a function such as charts.Board")
	}
	return f.render().bundle(options)
}

// Save writes the figure to a file whose name ends in .png, .svg or .html.
func (f *Figure) Save(path string) error {
	if len(f.panes) == 0 {
		return errors.New("saving " + path + ": the figure is empty")
	}
	return f.render().save(path)
}

// String returns the figure as text, with each board as a grid.
func (f *Figure) String() string { return panelsText(f.title, f.panels()) }

func (f *Figure) render() rendering {
	panels := f.panels()
	sheet := board.Sheet{Title: f.title, Panels: panels, Key: f.keyLabels.apply(board.Key(panels))}
	alt := cmp.Or(f.alt, describePanels(f.title, panels))
	return rendering{
		title: f.title, text: panelsText(f.title, panels), alt: alt,
		still: func() web.Still {
			s := web.Still{Wide: sheet.Draw(wide), Alt: alt}
			if sheet.Reflows() {
				s.Narrow = sheet.Draw(narrow)
			}
			return s
		},
		html: func(s web.Still) (string, error) { return web.Figure(s), nil },
	}
}

// panelsText returns panels as text, under a title.
func panelsText(title string, panels []board.Panel) string {
	parts := []string{title}
	for _, p := range panels {
		if p.Caption == "" || len(panels) == 1 && strings.Contains(p.Text, p.Caption) {
			parts = append(parts, p.Text)
		} else {
			parts = append(parts, p.Caption+"\n"+p.Text)
		}
	}
	return strings.TrimLeft(strings.Join(parts, "\n\n"), "\n")
}

// describePanels returns the alternative text of panels under a title.
func describePanels(title string, panels []board.Panel) string {
	var sentences []string
	if title != "" {
		sentences = append(sentences, title+".")
	}
	for _, p := range panels {
		if len(panels) > 1 && p.Caption != "" && !strings.HasPrefix(p.Alt, p.Caption) {
			sentences = append(sentences, p.Caption+".")
		}
		sentences = append(sentences, p.Alt)
	}
	return strings.Join(sentences, " ")
}
