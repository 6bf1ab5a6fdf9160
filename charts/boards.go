package charts

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/number"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// mostPanels is the number of boards that a figure can hold.
const mostPanels = 200

// Board draws a board of either problem. A cell does the same with a board
// that is its last value; call Board to add a title or a path, or to save it.
func Board(b any) *Figure {
	panel, ok := panelOf(b)
	if !ok {
		refuse("Board", "got %T, want a board of babyshark or wizardshark, as made by Sample or Parse", b)
	}
	return &Figure{panels: []board.Panel{panel}}
}

// panelOf returns false for what is not a board, and for the zero Board.
func panelOf(v any) (board.Panel, bool) {
	switch b := v.(type) {
	case wizardshark.Board:
		if b.Size() > 0 {
			return board.Tank(b), true
		}
	case babyshark.Board:
		if b.Size() > 0 {
			return board.Sea(b), true
		}
	}
	return board.Panel{}, false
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
	if panel, ok := panelOf(item); ok {
		f.panels = append(f.panels, panel)
	} else if other, ok := item.(*Figure); ok && other != nil {
		f.panels = append(f.panels, other.panels...)
		if len(other.panels) == 1 && other.title != "" {
			f.panels[len(f.panels)-1].Caption = other.title
		}
	} else {
		refuse("Row", "got %T, want a board or a figure", item)
	}
	if len(f.panels) > mostPanels {
		refuse("Row", "the limit is %d boards; Replay can show a long run", mostPanels)
	}
}

// Phases draws the five phases of one round of Wizard Shark, side by side.
// Rounds count from 1.
func Phases(run *wizardshark.Run, round int) *Figure {
	if run == nil {
		refuse("Phases", "the run is nil")
	}
	if round < 1 || round > run.Len() {
		refuse("Phases", "there is no round %d in a run of %s, which count from 1", round, board.Count(run.Len(), "round"))
	}
	panels := phases(run, round)
	for i := range panels {
		panels[i].Caption = fmt.Sprintf("%d. %s", i+1, capitalize(panels[i].Caption))
	}
	return &Figure{title: fmt.Sprintf("Round %d", round), panels: panels}
}

// phases returns a panel for each phase of a round, with a caption to follow a colon.
func phases(run *wizardshark.Run, round int) []board.Panel {
	after := func(phase wizardshark.Phase) wizardshark.Board { return run.Phase(round, phase) }
	played := run.Round(round)
	panels := []board.Panel{
		board.Copying(after(wizardshark.Copy)),
		board.Tank(after(wizardshark.Swim)),
		board.Tank(after(wizardshark.Hunt)).WithPath(played.Path),
		board.Tank(after(wizardshark.Fade)),
		board.Tank(after(wizardshark.Appear)),
	}
	for i, caption := range []string{
		"every fish is copied",
		"the fish swim",
		"the shark catches " + number.Rounded(played.Catch),
		"old smell fades",
		"the copies appear: " + number.Rounded(played.Population) + " fish",
	} {
		panels[i].Caption = caption
	}
	return panels
}

// Paths draws the paths that the shark considers in the next round of a Wizard
// Shark board, each with its catch, beside the board once the fish have swum.
// For round n of a run, give it run.Board(n-1).
func Paths(b wizardshark.Board) *Figure {
	candidates := b.Candidates()
	chosen := candidates[slices.IndexFunc(candidates, func(c wizardshark.Candidate) bool { return c.Chosen })]
	swum := board.Tank(b.Run(1).Phase(1, wizardshark.Swim)).WithPath(chosen.Path)
	swum.Caption = "After the fish swim: " + board.Steps(chosen.Steps) + " wins"
	return &Figure{title: "The shark's choice", panels: []board.Panel{swum, board.Candidates(candidates)}}
}

// Distances draws how far the shark is from each cell of a Baby Shark board,
// beside the fish that it can eat, numbered in order of priority.
func Distances(b babyshark.Board) *Figure {
	return &Figure{title: "Choosing the next meal", panels: []board.Panel{board.Distances(b), board.Priorities(b)}}
}

// Route draws a whole hunt of Baby Shark, with its meals numbered.
func Route(run *babyshark.Run) *Figure {
	if run == nil {
		refuse("Route", "the run is nil")
	}
	return &Figure{title: "The shark's route", panels: []board.Panel{board.Route(run)}}
}

// Diamond draws the eight cells two steps from a baby shark, numbered by the
// judge's priority, beside the order in which a breadth-first search meets them.
func Diamond() *Figure {
	return &Figure{title: "The cells at distance 2", panels: board.Diamond()}
}
