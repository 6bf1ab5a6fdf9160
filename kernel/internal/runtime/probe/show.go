package probe

// This file turns copies into the steps of a film. It runs only for those that are shown.

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A moment is the variables at one step.
type moment struct {
	*Spec
	call    *Call
	line    int
	values  []*node // by name; nil if it stands for nothing
	changes []change
}

const (
	// smallStruct is the size of a struct that is shown whole, such as a position.
	smallStruct = 32
	// mostInTuple is the most numbers in an element of a row. Longer ones make a table or a grid.
	mostInTuple = 3
	itemWidth   = 24
)

func (m moment) step(caption i18n.Phrase) trace.Step {
	s := trace.Step{Caption: caption, Depth: m.call.depth, Calls: callsIn(m.call)}
	if m.line != noLine {
		s.Source, s.Line = &m.call.fn.Source.Excerpt, m.line
	}
	for name, n := range m.values {
		if n == nil {
			continue
		}
		before := n
		if i := slices.IndexFunc(m.changes, func(c change) bool { return c.name == name }); i >= 0 {
			before = m.changes[i].before
		}
		s.Values = append(s.Values, m.show(m.Names[name], before, n)...)
	}
	return s
}

// show returns a value by its type. A struct that holds a grid, a list or a map has one for each field.
func (m moment) show(name string, before, n *node) (values []trace.Value) {
	if before != nil && (before.kind != n.kind || before.rep != n.rep) {
		before = nil
	}
	v := trace.Value{Name: name, Form: trace.AsText, Text: n.brief(textWidth, true), Changed: !equal(before, n), Len: n.length}
	if m.hasCursor(name) {
		before, n = before.asBytes(), n.asBytes()
		v.Len = n.length
	}
	switch {
	case n.kind == frameKind:
		v.Form, v.Cells, v.Cursors = trace.AsGrid, *n.frame, m.gridCursors(name)
	case n.isGrid():
		v.Form, v.Cells, v.Cursors, v.AsText = trace.AsGrid, n.cells(0), m.gridCursors(name), n.holdsRunes()
	case n.isTuple() && n.rep.Kind() == reflect.Array && !m.hasCursor(name):
	case n.isList():
		m.showList(&v, before, n)
	case n.kind == mapKind:
		showMap(&v, before, n)
	case n.isStruct() && !strings.Contains(name, ".") && lists.Any(n.all, (*node).isCollection):
		for i := range min(n.count(), mostNames) {
			var old *node
			if before != nil {
				old = before.part(i)
			}
			values = append(values, m.show(name+"."+n.fieldName(i), old, n.part(i))...)
		}
		return values
	}
	return []trace.Value{v}
}

// all yields the parts.
func (n *node) all(yield func(*node) bool) {
	for i := range n.count() {
		if !yield(n.part(i)) {
			return
		}
	}
}

func (n *node) isCollection() bool {
	return n.isList() && (n.rep.Kind() != reflect.Array || !n.isTuple()) || n.kind == mapKind || n.kind == frameKind
}

// isTuple reports whether a list or a struct is a few numbers, or positions and numbers.
func (n *node) isTuple() bool {
	return n.kind == flatKind && n.count() <= mostInTuple && !lists.Any(n.all, (*node).isList)
}

// isGrid reports whether a node is rows of cells, and not a queue of pairs or a list of words.
func (n *node) isGrid() bool {
	const longestThin = 40
	if !n.isList() || n.length == 0 {
		return false
	}
	first := n.part(0)
	if first.kind == stringKind {
		return n.length > 1 && len(first.text) > 1 && !lists.Any(n.all, func(row *node) bool { return len([]rune(row.text)) != len([]rune(first.text)) })
	}
	isQueue := n.rep.Kind() == reflect.Slice && first.rep != nil && first.rep.Kind() == reflect.Array || n.length > longestThin
	return first.isList() && (!isQueue || !first.isTuple() || first.length == 0)
}

func (n *node) holdsRunes() bool {
	row := n.part(0)
	return row.typ != nil && row.typ.Elem != nil && row.typ.Elem.Name == "rune"
}

func (m moment) hasCursor(name string) bool {
	return slices.ContainsFunc(m.Cursors, func(c Cursor) bool { return c.On == name })
}

// indexes returns the whole numbers that a cursor's variables start with.
func (m moment) indexes(c Cursor) (numbers []int) {
	var add func(n *node)
	add = func(n *node) {
		if i, ok := n.integer(); ok {
			numbers = append(numbers, i)
		} else if n != nil && len(c.Indexes) == 1 && (n.isList() || n.isStruct()) {
			for i := 0; i < min(n.count(), 2) && len(numbers) < 2; i++ {
				add(n.part(i))
			}
		}
	}
	for _, name := range c.Indexes {
		add(m.values[slices.Index(m.Names, name)])
	}
	return numbers
}

func (m moment) gridCursors(name string) (cursors []trace.Cursor) {
	for _, c := range m.Cursors {
		if at := m.indexes(c); c.On == name && len(at) == 2 {
			cursors = append(cursors, trace.Cursor{Label: strings.Join(c.Indexes, ", "), At: sim.At(at[0], at[1])})
		}
	}
	return cursors
}

// showList makes a row of a list, or a table if its elements are large structs.
func (m moment) showList(v *trace.Value, before, n *node) {
	const mostInRow = 36
	v.Form = trace.AsRow
	most, focus := mostInRow, n.length-1
	if n.length > 0 && n.part(0).isStruct() && !n.part(0).isTuple() {
		v.Form, v.Header, most = trace.AsTable, append([]string{""}, lists.Of(n.part(0).count(), n.part(0).fieldName)...), mostInTable
	}
	if first, _, ok := differing(before, n); ok {
		focus = first
	} else if n.rep.Kind() == reflect.Array {
		focus = 0
	}
	cursors := map[int][]string{}
	for _, c := range m.Cursors {
		if at := m.indexes(c); c.On == v.Name && len(at) == 1 {
			if cursors[at[0]] = append(cursors[at[0]], c.Indexes[0]); !v.Changed {
				focus = at[0]
			}
		}
	}
	shift := removedFromFront(before, n)
	for _, i := range window(n.length, most, focus) {
		element := n.part(i)
		item := trace.Item{Index: i, Texts: []string{element.brief(itemWidth, false)}, Cursor: strings.Join(cursors[i], ", ")}
		item.Changed = before != nil && v.Changed && (i+shift >= before.length || !equal(before.part(i+shift), element))
		if v.Form == trace.AsTable {
			if element.rep == n.part(0).rep {
				item.Texts = lists.Of(element.count(), func(field int) string { return element.part(field).brief(itemWidth, false) })
			}
			item.Texts = slices.Insert(item.Texts, 0, strconv.Itoa(i))
		}
		v.Items = append(v.Items, item)
	}
}

// removedFromFront returns how many elements a queue has lost.
func removedFromFront(before, n *node) int {
	const mostCompared = 32
	if before == nil || before.length == n.length {
		return 0
	}
	for shift := range min(before.length, mostCompared) {
		same := min(before.length-shift, n.length, mostCompared)
		for same > 0 && equal(before.part(shift+same-1), n.part(same-1)) {
			same--
		}
		if same == 0 {
			return shift
		}
	}
	return 0
}

const mostInTable = 12

func showMap(v *trace.Value, before, n *node) {
	v.Form = trace.AsTable
	changed, focus := changedEntries(before, n), 0
	if changed != nil {
		focus = changed[0]
	}
	for _, i := range window(n.length, mostInTable, focus) {
		v.Items = append(v.Items, trace.Item{Index: i, Changed: slices.Contains(changed, i), Texts: []string{n.keys[i].brief(itemWidth, false), n.parts[i].brief(textWidth, false)}})
	}
}

// window returns at most so many of the indexes below a length: the first few, and those around one.
func window(length, most, focus int) []int {
	if length <= most || focus < 2*most/3 {
		return lists.Indexes(min(length, most))
	}
	head, around := most/3, most-most/3
	start := min(max(focus-around/2, head), length-around)
	return append(lists.Indexes(head), lists.Of(around, func(i int) int { return start + i })...)
}
