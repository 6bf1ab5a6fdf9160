package charts

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/sim"
)

// maxPanels is the number of boards that a figure can hold.
const maxPanels = 200

// Board draws a board of a built-in problem, or any [sim.Framer] or frame. A
// cell does the same with one that is its last value; call Board to add a title
// or a path, or to save it.
func Board(b any) *Figure {
	frame, ok := frameOf(b)
	if !ok || len(frame.Tiles) == 0 {
		refuse("Board", "got %s, want a board of babyshark or wizardshark, as made by Sample or Parse, or a sim.Framer with tiles; Grid draws other data", cellvalue.TypeName(b))
	}
	return figureOf("Board", frame)
}

// frameOf returns the frame that v is or has.
func frameOf(v any) (sim.Frame, bool) {
	if framer, ok := cellvalue.As[sim.Framer](v); ok && !isNil(v) {
		return framer.Frame(), true
	}
	frame, ok := v.(sim.Frame)
	return frame, ok
}

func isNil(v any) bool {
	p := reflect.ValueOf(v)
	return !p.IsValid() || p.Kind() == reflect.Pointer && p.IsNil()
}

// checked returns a frame that can be drawn, or panics for the named function.
func checked(function string, frame sim.Frame) sim.Frame {
	if err := board.Check(frame); err != nil {
		refuse(function, "%v", err)
	}
	return frame
}

// panelOf returns the panel of a frame as it is now, for the named function.
func panelOf(function string, painter *board.Painter, frame sim.Frame) board.Panel {
	return painter.Panel(checked(function, frame))
}

func figureOf(function string, frame sim.Frame) *Figure {
	return &Figure{panes: []pane{framePane(function, frame)}}
}

// Row puts grids, boards, figures, charts, tables and images side by side, in as
// many rows as they need. An argument may also be two-dimensional data, which is
// drawn as by [Grid], or a slice of pictures. The title of a grid, or of a figure
// with one panel, becomes its caption. The grids share their shades, and a chart
// is drawn as its still picture.
func Row(items ...any) *Figure {
	row := &Figure{}
	for _, item := range items {
		panes, _ := panesOf("Row", item)
		if list := reflect.ValueOf(item); panes == nil && isList(list) {
			for i := range list.Len() {
				element := list.Index(i).Interface()
				panes, _ = panesOf("Row", element)
				row.add(element, panes)
			}
		} else {
			row.add(item, panes)
		}
	}
	if len(row.panes) == 0 {
		refuse("Row", "got no board to draw")
	}
	return row
}

// add appends the panes of an argument of Row.
func (f *Figure) add(item any, panes []pane) {
	if other, ok := item.(*Figure); len(panes) == 0 && (!ok || other == nil) {
		refuse("Row", "got %s, want a board, a grid, a figure, a chart or a table", cellvalue.TypeName(item))
	}
	if f.panes = append(f.panes, panes...); len(f.panes) > maxPanels {
		refuse("Row", "the limit is %d boards; Replay can show a long run", maxPanels)
	}
}
