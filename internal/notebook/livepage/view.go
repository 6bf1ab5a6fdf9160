package livepage

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/notebook/export"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
)

// A view is a notebook as the page shows it: with the last outputs and inline values
// wherever the run has not yet made new ones.
type view struct {
	notebook *document.Notebook
	cells    []cellView
	busy     bool // some cell is running or waiting
}

type cellView struct {
	// phase is never Unchecked: such a cell goes on looking as it did.
	phase runner.Phase
	stale bool // it shows outputs that are not current
	// values are the inline values that it shows, without their marks.
	values []document.InlineValue
}

// next returns the view of a snapshot that follows this one.
func (last view) next(s runner.Snapshot, options export.Options) view {
	n := *s.Notebook
	n.Cells = slices.Clone(n.Cells)
	v := view{notebook: &n, cells: make([]cellView, len(n.Cells))}

	// Only what the page has shown is carried over, since a cell may be taken for another.
	var before []*document.Cell
	if last.notebook != nil && slices.ContainsFunc(s.States, isUnfinished) {
		before = options.Published(last.notebook)
	}
	for i, old := range match(before, n.Cells) {
		c, state := new(*n.Cells[i]), s.States[i]
		n.Cells[i], v.cells[i] = c, cellView{phase: state.Phase, values: c.Values}
		if state.Phase == runner.Done {
			continue
		}
		was, wasView := &document.Cell{}, cellView{phase: runner.Waiting}
		if old >= 0 {
			was, wasView = before[old], last.cells[old]
		}
		if state.Phase == runner.Unchecked {
			v.cells[i].phase = runner.Waiting
			if wasView.phase != runner.Running && (c.Kind == document.Prose || was.Source == c.Source) {
				v.cells[i].phase = wasView.phase
			}
		}
		if v.busy && v.cells[i].phase == runner.Unreached { // the error above may be about to go
			v.cells[i].phase = runner.Waiting
		}
		v.busy = v.busy || v.cells[i].phase == runner.Waiting || v.cells[i].phase == runner.Running
		switch {
		case c.Kind == document.Prose && was.Values == nil: // none was shown
			v.cells[i].carryValues(c, state.Pending, nil)
		case c.Kind == document.Prose:
			v.cells[i].carryValues(c, state.Pending, wasView.values)
		case len(c.Outputs) == 0:
			v.cells[i].carryOutputs(c, was, state.Phase == runner.Running && wasView.phase == runner.Running && !wasView.stale)
		case state.Latest != "" && !options.RemovesCode(&n): // lines out of their context could not be redacted
			_, lines, _ := strings.Cut(state.Latest, "\n")
			c.Outputs = append(slices.Clip(c.Outputs), document.Stream{Text: "\n⋮\n" + lines})
		}
	}
	return v
}

// carryOutputs gives a cell that has no outputs its last ones, unless it has just erased those itself.
func (v *cellView) carryOutputs(c, was *document.Cell, erased bool) {
	if erased {
		return
	}
	c.Outputs = was.Outputs
	if v.phase != runner.Done { // an old error may well have been mended
		c.Outputs = slices.DeleteFunc(c.Outputs, func(o document.Output) bool { _, ok := o.(document.Failure); return ok })
		v.stale = len(c.Outputs) > 0
	}
}

// carryValues gives each pending expression its last value. One that is not current
// shows as [42?], and one that is yet to have any as [?].
func (v *cellView) carryValues(c *document.Cell, pending []string, last []document.InlineValue) {
	texts := map[string][]string{}
	for _, value := range last {
		texts[value.Code] = append(texts[value.Code], value.Text)
	}
	take := func(code string) (text string, ok bool) {
		if ok = len(texts[code]) > 0; ok {
			text, texts[code] = texts[code][0], texts[code][1:]
		}
		return text, ok
	}
	for _, value := range c.Values {
		take(value.Code)
	}
	c.Values, v.values = slices.Clip(c.Values), slices.Clip(v.values)
	for _, code := range pending {
		text, ok := take(code)
		if ok {
			v.values = append(v.values, document.InlineValue{Code: code, Text: text})
		}
		if !ok || v.phase != runner.Done {
			text = "[" + text + "?]"
		}
		c.Values = append(c.Values, document.InlineValue{Code: code, Text: text})
	}
}

// match returns, for each cell, the index of the old cell that it was, or -1. That is one with the
// same source, or else the next of its kind, after that of the cell above, that is no longer there.
func match(old, cells []*document.Cell) []int {
	type content struct {
		kind   document.Kind
		source string
	}
	places := map[content][]int{}
	for i, c := range old {
		key := content{c.Kind, c.Source}
		places[key] = append(places[key], i)
	}
	matches, taken := make([]int, len(cells)), make([]bool, len(old))
	for i, c := range cells {
		key := content{c.Kind, c.Source}
		if matches[i] = -1; len(places[key]) > 0 {
			matches[i], places[key] = places[key][0], places[key][1:]
			taken[matches[i]] = true
		}
	}
	next := 0
	for i, c := range cells {
		for at := next; matches[i] < 0 && at < len(old) && !taken[at]; at++ {
			if old[at].Kind == c.Kind {
				matches[i], taken[at] = at, true
			}
		}
		if matches[i] >= 0 {
			next = matches[i] + 1
		}
	}
	return matches
}
