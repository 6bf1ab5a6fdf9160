package charts

import (
	"cmp"
	"reflect"

	"github.com/sharkbook-go/sharkbook/charts/internal/film"
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Figure is a still picture of one or more boards or other pictures, each in a
// panel under a caption. Each setter changes one thing and returns the same figure.
type Figure struct{ figure film.Figure }

// Board draws a board of a built-in problem, or any [sim.Framer] or frame. A
// cell does the same with one that is its last value; call Board to add a title
// or a path, or to save it.
func Board(b any) *Figure {
	frame, ok := frameOf(b)
	if !ok || len(frame.Tiles) == 0 {
		plot.Refuse("Board", "got %s, want a board, as made by a problem's Sample or Parse, or a sim.Framer with tiles; Grid draws other data", cellvalue.TypeName(b))
	}
	return &Figure{figureOf("Board", frame)}
}

// Row puts grids, boards, figures, charts, tables and images side by side, in as
// many rows as they need. An argument may also be two-dimensional data, which is
// drawn as by [Grid], or a slice of pictures. The title of a grid, or of a figure
// with one panel, becomes its caption. The grids share their shades, and a chart
// is drawn as its still picture.
func Row(items ...any) *Figure {
	row := &Figure{}
	for _, item := range items {
		figure := figureOf("Row", item)
		if list := reflect.ValueOf(item); figure.Panes == nil && isList(list) {
			for _, element := range list.Seq2() {
				row.add(element.Interface(), figureOf("Row", element.Interface()))
			}
		} else {
			row.add(item, figure)
		}
	}
	if len(row.figure.Panes) == 0 {
		plot.Refuse("Row", "got no board to draw")
	}
	return row
}

// add appends the figure of an argument of Row.
func (f *Figure) add(item any, figure film.Figure) {
	const maxPanels = 200
	if other, ok := item.(*Figure); len(figure.Panes) == 0 && (!ok || other == nil) {
		plot.Refuse("Row", "got %s, want a board, a grid, a figure, a chart or a table", cellvalue.TypeName(item))
	}
	f.figure.Lang = cmp.Or(f.figure.Lang, figure.Lang)
	if f.figure.Panes = append(f.figure.Panes, figure.Panes...); len(f.figure.Panes) > maxPanels {
		plot.Refuse("Row", "the limit is %d boards; Replay can show a long run", maxPanels)
	}
}

// In sets the language of the figure's own words: "en", the default, or "ko". A board
// or a chart in it keeps the language that it had when it was added.
func (f *Figure) In(lang string) *Figure {
	f.figure.Lang = language("Figure.In", lang)
	return f
}

// Title sets the title.
func (f *Figure) Title(text string) *Figure {
	f.figure.Title = i18n.Verbatim(text)
	return f
}

// Alt replaces the description given to those who cannot see the figure.
func (f *Figure) Alt(text string) *Figure {
	f.figure.Alt = text
	return f
}

// Captions replaces the captions, one for each panel.
func (f *Figure) Captions(captions ...string) *Figure {
	if len(captions) != len(f.figure.Panes) {
		plot.Refuse("Figure.Captions", "got %s for %s", text.Count(len(captions), "caption"), text.Count(len(f.figure.Panes), "panel"))
	}
	for i, caption := range captions {
		f.figure.Panes[i].Caption = i18n.Verbatim(caption)
	}
	return f
}

// Key replaces the labels of the key, one for each symbol. With no labels, it
// removes the key.
func (f *Figure) Key(labels ...string) *Figure {
	check("Figure.Key", f.figure.Relabel(f.figure.Key(), labels))
	return f
}

// Path draws a path through cells, such as that of a meal or a round, on each
// board of the figure. Each further path gets another colour.
func (f *Figure) Path(cells []sim.Pos) *Figure {
	f.figure.Panes = lists.Map(f.figure.Panes, func(p film.Pane) film.Pane { return must[film.Pane]("Figure.Path")(p.WithPath(cells)) })
	return f
}

// Display returns the figure in the forms that a front end asks for.
func (f *Figure) Display(options display.Options) (display.Bundle, error) {
	return web.Display(&f.figure, options)
}

// Save writes the figure to a file whose name ends in .png, .svg or .html.
func (f *Figure) Save(path string) error { return web.Save(&f.figure, path) }

// String returns the figure as text, with each board as a grid.
func (f *Figure) String() string { return f.figure.String() }
