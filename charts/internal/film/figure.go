package film

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Settings are what a user can set of any picture here.
type Settings struct {
	Title     i18n.Phrase
	Alt       string // replaces the usual description
	Lang      i18n.Lang
	keyLabels []string // nil for the usual ones, and empty for no key
}

func (s *Settings) title() string { return s.Title.In(s.Lang) }

// Relabel replaces the labels of a key, one for each symbol, or with none removes the key.
func (s *Settings) Relabel(key []board.KeyEntry, labels []string) error {
	if len(labels) > 0 && len(labels) != len(key) {
		usual := lists.Map(key, func(entry board.KeyEntry) string { return entry.Label })
		return fmt.Errorf("got %s for %q", text.Count(len(labels), "label"), usual)
	}
	s.keyLabels = append([]string{}, labels...)
	return nil
}

// relabelled returns a key with the labels that the user gave.
func (s *Settings) relabelled(key []board.KeyEntry) []board.KeyEntry {
	if s.keyLabels != nil && len(s.keyLabels) == 0 {
		return nil
	}
	key = slices.Clone(key)
	for i := range min(len(key), len(s.keyLabels)) {
		key[i].Label = s.keyLabels[i]
	}
	return key
}

// A Figure is panes side by side.
type Figure struct {
	Settings
	Panes []Pane
}

func (f *Figure) panels() []board.Panel { return newPaneDrawer(f.Lang, f.Panes).panels(f.Panes) }

// Key returns the figure's key, with its usual labels.
func (f *Figure) Key() []board.KeyEntry { return board.Key(f.Lang, f.panels()) }

// String returns the figure as text.
func (f *Figure) String() string { return panelsText(f.title(), f.panels()) }

// Render makes the figure ready to show.
func (f *Figure) Render() (web.Rendering, error) {
	if len(f.Panes) == 0 {
		return web.Rendering{}, errors.New("the figure is empty: make one with a function such as charts.Board or charts.Grid")
	}
	title, panels := f.title(), f.panels()
	sheet := board.Sheet{Title: title, Panels: panels, Key: f.relabelled(board.Key(f.Lang, panels))}
	alt := cmp.Or(f.Alt, describePanels(title, panels))
	return web.Rendering{
		Title: title, Text: panelsText(title, panels), Alt: alt,
		Still: func() web.Still { return stillOf(sheet, alt) },
		HTML:  func(s web.Still) (string, error) { return web.Figure(s), nil },
	}, nil
}

func stillOf(sheet board.Sheet, alt string) web.Still {
	wide, narrow := board.DrawBoth([]board.Sheet{sheet}, web.Wide, web.Narrow)
	return web.Still{Wide: wide[0], Narrow: narrow[0], Alt: alt}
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
