package charts

import (
	"cmp"
	"image"
	"reflect"

	"github.com/sharkbook-go/sharkbook/charts/internal/film"
	"github.com/sharkbook-go/sharkbook/charts/internal/grid"
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// check refuses with err, unless it is nil.
func check(function string, err error) {
	if err != nil {
		plot.Refuse(function, "%v", err)
	}
}

// must returns a function that passes a result on, or refuses with its error.
func must[T any](function string) func(T, error) T {
	return func(result T, err error) T {
		check(function, err)
		return result
	}
}

// language reads the argument of an In method. The empty one is the default.
func language(function, name string) i18n.Lang {
	lang, err := i18n.Parse(name)
	if err != nil && name != "" {
		plot.Refuse(function, "got %q, %v", name, err)
	}
	return lang
}

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

// frameOf returns the frame that v is or has.
func frameOf(v any) (sim.Frame, bool) {
	if framer, ok := cellvalue.As[sim.Framer](v); ok && !cellvalue.IsNil(v) {
		return framer.Frame(), true
	}
	frame, ok := v.(sim.Frame)
	return frame, ok
}

// figureOf returns a picture, a table or two-dimensional data as a part of a row or
// a frame of a film. For any other value, the figure has no pane.
func figureOf(function string, v any) (f film.Figure) {
	if cellvalue.IsNil(v) {
		return f
	}
	switch v := v.(type) {
	case *Figure:
		if f = v.figure; len(f.Panes) != 1 {
			return f
		}
		p := f.Panes[0]
		if f.Title.In(f.Lang) != "" {
			p.Caption = f.Title
		}
		p.Alt = cmp.Or(f.Alt, p.Alt)
		f.Title, f.Panes = nil, []film.Pane{p}
		return f
	case *GridPicture:
		return figureOf(function, &Figure{*v.figure()})
	case *Chart:
		p := film.Chart(must[*plot.Snapshot](function)(v.chart.Snapshot()))
		p.Alt = v.chart.Alt
		f.Lang, f.Panes = v.chart.Lang(), []film.Pane{p}
		return f
	}
	if c, ok := plot.Adopt(v); ok {
		return figureOf(function, &Chart{*c})
	}
	if t, ok := v.(*sim.Table); ok {
		f.Panes = append(f.Panes, film.Table(t))
	} else if frame, ok := frameOf(v); ok {
		f.Panes = append(f.Panes, film.Grid(must[grid.Grid](function)(grid.FromFrame(frame))))
	} else if t, ok := cellvalue.As[sim.Tabler](v); ok {
		return figureOf(function, t.Table())
	} else if picture, ok := cellvalue.As[image.Image](v); ok && !picture.Bounds().Empty() {
		f.Panes = append(f.Panes, film.Image(picture))
	} else if grid.IsTwoDimensional(v) {
		f.Panes = append(f.Panes, film.Grid(must[grid.Grid](function)(grid.Read(v))))
	}
	return f
}
