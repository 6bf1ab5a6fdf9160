package shim

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn/dynfmt"
)

// This file finds what a page can show of a value that has no look of its own:
// its rows and columns, or the names of its fields.

// A printable is a cell's value that has no richer form than its text.
type printable struct{ value any }

// Format prints the value as fmt would in a compiled program.
func (p printable) Format(state fmt.State, verb rune) {
	_, _ = state.Write(dynfmt.Appendf(nil, fmt.FormatString(state, verb), p.value))
}

// structureOf returns a view of a result of [Shown], or of what it points to. It
// returns false for nil, and for a value that shows or prints itself.
func structureOf(shown any) (dyn.View, bool) {
	if p, ok := shown.(printable); ok {
		shown = p.value
	}
	if shown == nil || hasOwnText(shown) || dyn.Implements[display.Displayer](shown) {
		return dyn.View{}, false
	}
	v := dyn.ViewOf(shown)
	if v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	return v, v.Value.IsValid()
}

func hasOwnText(x any) bool {
	return dyn.Implements[fmt.Stringer](x) || dyn.Implements[error](x) || dyn.Implements[fmt.Formatter](x)
}

func isList(k reflect.Kind) bool { return k == reflect.Slice || k == reflect.Array }

// GridCells returns the data for charts.Grid, if a result of [Shown] is a list of
// lists that do not print themselves, and has no third dimension.
func GridCells(shown any) (any, bool) {
	v, ok := structureOf(shown)
	if !ok || !isList(v.Kind()) || v.Value.Len() == 0 {
		return nil, false
	}
	if row := v.Index(0); !isList(row.Kind()) || isList(row.Value.Type().Elem().Kind()) || hasOwnText(row.Interface()) {
		return nil, false
	}
	return dyn.Unboxer{Keep: isGridCell}.Copy(v.Interface()), true
}

// FieldNames returns the text of a result of [Shown] with the names of its fields,
// if it is a struct or a list of them. A long struct has a line for each field.
func FieldNames(shown any) (string, bool) {
	const longestLine = 72
	v, ok := structureOf(shown)
	if !ok || !hasFields(v.Value.Type(), 0) {
		return "", false
	}
	text := named(v, 0)
	if len(text) > longestLine && v.Kind() == reflect.Struct {
		text = "{\n    " + strings.Join(fields(v, 0), ",\n    ") + ",\n}"
	}
	return text, text != sprint(v.Interface()) // The elements of a list may print themselves.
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

// named is like fmt's %+v, but gives no sign to a *big.Int.
func named(v dyn.View, depth int) string {
	if v.Kind() == reflect.Interface && !v.Value.IsNil() {
		v = v.Elem()
	}
	switch readable := v.Value.CanInterface(); {
	case depth < maxNamedDepth && hasFields(v.Value.Type(), 0) && (!readable || !hasOwnText(v.Interface())):
	case readable:
		return sprint(v.Interface())
	default:
		return fmt.Sprint(v.Value)
	}
	if v.Kind() == reflect.Struct {
		return "{" + strings.Join(fields(v, depth), ", ") + "}"
	}
	elements := make([]string, v.Value.Len())
	for i := range elements {
		elements[i] = named(v.Index(i), depth+1)
	}
	return "[" + strings.Join(elements, " ") + "]"
}

func fields(v dyn.View, depth int) []string {
	texts := make([]string, v.Value.NumField())
	for i := range texts {
		texts[i] = v.Declared(i).Name + ": " + named(v.Field(i), depth+1)
	}
	return texts
}
