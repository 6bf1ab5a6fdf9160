package shim

import (
	"image"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Shown returns a value as the worker should get it in order to show it: a
// native value as it is, and a cell's own as a display.Displayer, an
// image.Image, a box that implements another of our interfaces (see package
// cellvalue), a *sim.Table or else a value for [Text].
func Shown(x any) any {
	if !dyn.HoldsBox(x) {
		return x
	}
	b, boxed := x.(dyn.Box)
	v := dyn.ViewOf(x)
	switch {
	case !boxed && v.Value.NumMethod() > 0:
		return x // such as a chart with a box among its data
	case !boxed || v.Kind() == reflect.Pointer && v.Value.IsNil():
	case dyn.Implements[display.Displayer](b):
		return struct{ display.Displayer }{b}
	case dyn.Implements[image.Image](b):
		return struct{ image.Image }{b}
	case implementsModuleInterface(b.Type):
		return b
	case v.Kind() == reflect.Slice && !hasPrintMethod(b.Type) && markupMethod(b) == "":
		if row := rowType(b.Type); row != nil && !hasPrintMethod(b.Type.Elem) && len(row.Fields) > 0 && dynfmt.CellsFit(v) {
			return sim.NewTable(tableRows(b))
		}
	}
	return printable{x}
}

// hasPrintMethod reports whether fmt would call a method of t.
func hasPrintMethod(t *dyn.Type) bool { return dynfmt.PrintsItself(dyn.Box{Type: t}) }
