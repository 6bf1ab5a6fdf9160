package shim

import (
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
)

// This file finds what a page can show of a value that has no look of its own:
// its rows and columns, or the names of its fields.

// A printable is a cell's value that has no richer form than its text.
type printable struct{ value any }

// String returns the value's text, as a page shows it.
func (p printable) String() string { return Text(p, dynfmt.MaxShown, i18n.English) }

// Text returns what %v prints of a result of [Shown], shortened if that is longer
// than the limit, and with a mark where the value contains itself.
func Text(shown any, limit int, lang i18n.Lang) string {
	switch x := shown.(type) {
	case printable:
		shown = x.value
	case reflect.Value: // for which fmt prints what it holds
		return dynfmt.Excerpt(dyn.View{Value: x}, limit, lang)
	}
	return dynfmt.Excerpt(dyn.ViewOf(shown), limit, lang)
}

// structureOf returns a view of a result of [Shown], or of what it points to. It
// returns false for nil, and for a value that shows or prints itself.
func structureOf(shown any) (dyn.View, bool) {
	if p, ok := shown.(printable); ok {
		shown = p.value
	}
	if shown == nil || dynfmt.PrintsItself(shown) || dyn.Implements[display.Displayer](shown) {
		return dyn.View{}, false
	}
	v := dyn.ViewOf(shown)
	if v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	return v, v.Value.IsValid()
}

func isList(k reflect.Kind) bool { return k == reflect.Slice || k == reflect.Array }

// maxGridCells is the size of the largest grid that is worth copying to see if it can be drawn.
const maxGridCells = 1 << 22

// GridCells returns the data for charts.Grid, if a result of [Shown] is a list of
// lists that do not print themselves, and whose cells are no arrays or grids.
func GridCells(shown any) (any, bool) {
	v, ok := structureOf(shown)
	if !ok || !isList(v.Kind()) || v.Value.Len() == 0 {
		return nil, false
	}
	if row := v.Index(0); !isList(row.Kind()) || !canBeCell(row.Value.Type().Elem()) || dynfmt.PrintsItself(row.Interface()) {
		return nil, false
	}
	cells := 0
	for i := 0; i < v.Value.Len() && cells <= maxGridCells; i++ {
		cells += max(1, v.Value.Index(i).Len())
	}
	if cells > maxGridCells || !dynfmt.CellsFit(v) {
		return nil, false
	}
	return dyn.Unboxer{Keep: isGridCell}.Copy(v.Interface()), true
}

func canBeCell(t reflect.Type) bool {
	return !isList(t.Kind()) || t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Slice
}

// FieldNames returns the text of a result of [Shown] with the names of its fields,
// if it is a struct or a list of them. A long struct has a line for each field.
func FieldNames(shown any, lang i18n.Lang) (string, bool) {
	const longestLine = 72
	v, ok := structureOf(shown)
	if !ok || !hasFields(v.Value.Type(), 0) {
		return "", false
	}
	n := namer{dynfmt.MaxShown, lang}
	var text string
	if v.Kind() != reflect.Struct {
		text = n.named(v, 0)
	} else if fields := n.fields(v, 0); len(strings.Join(fields, ", "))+len("{}") > longestLine {
		text = "{\n    " + strings.Join(fields, ",\n    ") + ",\n}"
	} else {
		text = "{" + strings.Join(fields, ", ") + "}"
	}
	// The elements of a list may print themselves.
	return text, n.room >= 0 && text != dynfmt.Excerpt(v, dynfmt.MaxShown, lang)
}

// maxNamedDepth is how deep in a value its fields are named.
const maxNamedDepth = 8

// hasFields reports whether t is a struct with fields, or a list of such.
func hasFields(t reflect.Type, depth int) bool {
	if isList(t.Kind()) && depth < maxNamedDepth {
		return hasFields(t.Elem(), depth+1)
	}
	return t.Kind() == reflect.Struct && t.NumField() > 0
}

// A namer prints values with the names of their fields, until it has no room left.
type namer struct {
	room int
	lang i18n.Lang
}

// named is like fmt's %+v, but gives no sign to a *big.Int.
func (n *namer) named(v dyn.View, depth int) string {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if n.room--; n.room < 0 {
		return ""
	}
	if !v.Value.IsValid() || depth >= maxNamedDepth || !hasFields(v.Value.Type(), 0) ||
		v.Value.CanInterface() && dynfmt.PrintsItself(v.Interface()) {
		text := dynfmt.Excerpt(v, dynfmt.MaxShown, n.lang)
		n.room -= len(text)
		return text
	}
	if v.Kind() == reflect.Struct {
		return "{" + strings.Join(n.fields(v, depth), ", ") + "}"
	}
	var elements []string
	for i := 0; i < v.Value.Len() && n.room >= 0; i++ {
		elements = append(elements, n.named(v.Index(i), depth+1))
	}
	return "[" + strings.Join(elements, " ") + "]"
}

func (n *namer) fields(v dyn.View, depth int) []string {
	return lists.Of(v.Value.NumField(), func(i int) string {
		name := v.Declared(i).Name + ": "
		n.room -= len(name)
		return name + n.named(v.Field(i), depth+1)
	})
}
