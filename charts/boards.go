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
		refuse("Board", "got %T, want a board of babyshark or wizardshark, as made by Sample or Parse, or a sim.Framer with tiles", b)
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
	return &Figure{panels: []board.Panel{panelOf(function, new(board.Painter), frame)}}
}

// Row puts boards and figures side by side, in as many rows as they need. An
// argument may also be a slice of either. The title of a figure with one panel
// becomes its caption.
func Row(items ...any) *Figure {
	row := &Figure{}
	for _, item := range items {
		if list := reflect.ValueOf(item); isList(list) {
			for i := range list.Len() {
				row.add(list.Index(i).Interface())
			}
		} else {
			row.add(item)
		}
	}
	if len(row.panels) == 0 {
		refuse("Row", "got no board to draw")
	}
	return row
}

func (f *Figure) add(item any) {
	if frame, ok := frameOf(item); ok {
		f.panels = append(f.panels, panelOf("Row", new(board.Painter), frame))
	} else if other, ok := item.(*Figure); ok && other != nil {
		f.panels = append(f.panels, other.panels...)
		if len(other.panels) == 1 && other.title != "" {
			f.panels[len(f.panels)-1].Caption = other.title
		}
	} else {
		refuse("Row", "got %T, want a board or a figure", item)
	}
	if len(f.panels) > maxPanels {
		refuse("Row", "the limit is %d boards; Replay can show a long run", maxPanels)
	}
}
