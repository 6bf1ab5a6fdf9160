package film

// This file makes a film of a recorded run.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/grid"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// SetSteps gives an empty film the steps of a recording, which has some, or as many as it can show.
func (f *Film) SetSteps(r *trace.Recording) {
	recorded, whole := r.Sample(min(max(maxFilmCost/max(stepCost(r), 1), 2*leastFilmFrames), maxPlayerFrames))

	f.Highlight, f.packed, f.whole, f.stride, f.added = true, r.Watched, whole, 1, r.Len()
	var names []string
	var panes []map[string]Pane
	forms := map[string]trace.Form{}
	for _, s := range recorded {
		step, byName := s.Make(), map[string]Pane{}
		for _, v := range step.Values {
			if byName[v.Name] = paneOf(v); !slices.Contains(names, v.Name) {
				names, forms[v.Name] = append(names, v.Name), v.Form
			}
			forms[v.Name] = min(forms[v.Name], v.Form)
		}
		panes = append(panes, byName)
		f.kept = append(f.kept, filmFrame{number: s.Number, calls: callsOf(step), caption: step.Caption, source: step.Source, line: step.Line})
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(forms[a], forms[b]) })
	if names == nil {
		names = []string{""}
	}
	for n := range f.kept {
		f.kept[n].panes = lists.Map(names, func(name string) Pane {
			if p, ok := panes[n][name]; ok {
				return p
			}
			return fixedPane(i18n.Verbatim(name), board.Absent(), "", 1)
		})
	}
	f.latest = f.kept[len(f.kept)-1]
}

// stepCost returns the cost of the costliest of a few steps. A large array that is still unused
// is not drawn whole if it is used in another step, since they share that corner.
func stepCost(r *trace.Recording) int {
	few, _ := r.Sample(leastFilmFrames)
	frames := lists.Map(few, func(s trace.Recorded) filmFrame { return filmFrame{panes: lists.Map(s.Make().Values, paneOf)} })
	hasUnused := func(f filmFrame) bool {
		return slices.ContainsFunc(f.panes, func(p Pane) bool { return p.grid != nil && p.grid.Unused() })
	}
	if !hasUnused(frames[len(frames)-1]) {
		frames = slices.DeleteFunc(frames, hasUnused)
	}
	return slices.Max(lists.Map(frames, filmFrame.cost))
}

func callsOf(step trace.Step) i18n.Phrase {
	if len(step.Calls) == 0 {
		return nil
	}
	return func(lang i18n.Lang) string {
		calls := step.Calls
		if more := step.Depth - len(calls); more > 0 {
			calls = append([]string{lang.Sprintf("%d more calls", more)}, calls...)
		}
		return lang.Sprintf("in %s", strings.Join(calls, " › "))
	}
}

func fixedPane(caption i18n.Phrase, p board.Panel, text string, cost int) Pane {
	p.Text, p.Alt = text, text
	return Pane{Caption: caption, cost: cost, panel: func(i18n.Lang) board.Panel { return p }}
}

// paneOf draws a value in its form.
func paneOf(v trace.Value) Pane {
	const itemCost = 6
	withLength := i18n.Phrasef("%s (len %d)", v.Name, v.Len)
	switch {
	case v.Form == trace.AsGrid:
		if p, err := gridPane(v); err == nil {
			return p
		}
	case v.Form == trace.AsRow, v.Form == trace.AsTable && v.Len == 0:
		return fixedPane(withLength, board.Row(v.Items, v.Len), v.Text, itemCost*len(v.Items))
	case v.Form == trace.AsTable:
		rows, changed := tableRows(v)
		return fixedPane(withLength, board.Table(rows, v.Header != nil, changed), v.Text, itemCost*len(rows)*len(rows[0]))
	}
	return fixedPane(i18n.Verbatim(v.Name), board.Value(v.Text, v.Changed), v.Text, itemCost)
}

func gridPane(v trace.Value) (p Pane, err error) {
	var g grid.Grid
	if frame, ok := v.Cells.(sim.Frame); ok {
		g, err = grid.FromFrame(frame)
	} else {
		g, err = grid.Read(v.Cells)
	}
	if err != nil {
		return p, err
	}
	g.AsText = g.AsText || v.AsText
	for _, c := range v.Cursors {
		g = g.Reaching(c.At)
	}
	p = Grid(g)
	p.Caption, p.cursors = i18n.Verbatim(v.Name), v.Cursors
	return p, nil
}

// tableRows returns the rows of a table, with one for each gap, and the indexes of those that have changed.
func tableRows(v trace.Value) (rows [][]string, changed []int) {
	columns, next := max(len(v.Header), len(v.Items[0].Texts)), 0
	add := func(texts ...string) {
		rows = append(rows, append(slices.Clone(texts), make([]string, columns)...)[:columns])
	}
	if v.Header != nil {
		add(v.Header...)
	}
	for _, item := range v.Items {
		if item.Index > next {
			add("…")
		}
		if next = item.Index + 1; item.Changed {
			changed = append(changed, len(rows))
		}
		if add(item.Texts...); item.Cursor != "" {
			rows[len(rows)-1][0] = item.Cursor + " = " + item.Texts[0]
		}
	}
	if next < v.Len {
		add("…")
	}
	return rows, changed
}

// stepText returns a frame as text. Its line of code is indented, as in an error.
func stepText(caption, calls string, frame filmFrame, panels []board.Panel) string {
	lines := []string{caption}
	if calls != "" {
		lines = append(lines, "  "+calls)
	}
	if frame.source != nil {
		lines = append(lines, "    "+text.Printable(strings.TrimSpace(frame.source.Lines[frame.line])))
	}
	for _, p := range panels {
		if p.Bounds.Cells() > 0 {
			lines = append(lines, p.Caption+":", p.Text)
		} else if p.Text != "" {
			lines = append(lines, p.Caption+": "+p.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// listing returns the calls of the frames, and the film's code: each function once, in the order
// in which they occur. So it is of one size in every reel.
func (r *reel) listing() (l web.Listing) {
	starts, hasCalls := map[*trace.Excerpt]int{}, false
	for _, frame := range r.film.kept {
		if _, listed := starts[frame.source]; !listed && frame.source != nil {
			if l.Lines != nil {
				l.Lines = append(l.Lines, "")
			}
			starts[frame.source], l.Lines = len(l.Lines), append(l.Lines, frame.source.Lines...)
		}
		hasCalls = hasCalls || frame.calls != nil
	}
	for _, frame := range r.frames {
		if l.Lit = append(l.Lit, -1); frame.source != nil {
			l.Lit[len(l.Lit)-1] = starts[frame.source] + frame.line
		}
		if hasCalls {
			l.Calls = append(l.Calls, frame.calls.In(r.film.Lang))
		}
	}
	return l
}
