package shim

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"strconv"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Shown returns a value as the worker should get it in order to show it: a
// native value as it is, and a cell's own as a display.Displayer, an
// image.Image, a box that implements another of our interfaces (see package
// cellvalue), a *sim.Table or else a fmt.Formatter.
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
	case v.Kind() == reflect.Slice && !hasPrintMethod(b.Type):
		if row := rowType(b.Type); row != nil && !hasPrintMethod(b.Type.Elem) && len(row.Fields) > 0 {
			return sim.NewTable(tableRows(b))
		}
	}
	return printable{x}
}

// hasPrintMethod reports whether fmt would call a method of t.
func hasPrintMethod(t *dyn.Type) bool {
	b := dyn.Box{Type: t}
	return dyn.Implements[fmt.Stringer](b) || dyn.Implements[error](b) || dyn.Implements[fmt.Formatter](b)
}

// rowType returns the cell's struct that t lists, or lists pointers to, or nil.
func rowType(t *dyn.Type) *dyn.Type {
	if k := t.Rep.Kind(); k != reflect.Slice && k != reflect.Array {
		return nil
	}
	row := t.Elem
	if row != nil && row.Rep.Kind() == reflect.Pointer {
		row = row.Elem
	}
	if row == nil || row.Fields == nil {
		return nil
	}
	return row
}

// tableRows converts the argument of sim.NewTable to a slice of pointers to
// structs whose tags name the columns.
func tableRows(x any) any {
	b, boxed := x.(dyn.Box)
	if !boxed || rowType(b.Type) == nil {
		return dyn.Unbox(x)
	}
	var columns []reflect.StructField
	for i, f := range rowType(b.Type).Fields {
		columns = append(columns, reflect.StructField{
			Name: "Column" + strconv.Itoa(i),
			Type: reflect.TypeFor[any](),
			Tag:  reflect.StructTag("table:" + strconv.Quote(cmp.Or(f.Tag.Get("table"), f.Name))),
		})
	}
	list, rowRep := dyn.ViewOf(b), reflect.StructOf(columns)
	rows := reflect.MakeSlice(reflect.SliceOf(reflect.PointerTo(rowRep)), list.Value.Len(), list.Value.Len())
	for r := range rows.Len() {
		source := list.Index(r)
		if source.Kind() == reflect.Pointer {
			if source = source.Elem(); !source.Value.IsValid() {
				continue
			}
		}
		row := reflect.New(rowRep)
		for c := range columns {
			row.Elem().Field(c).Set(reflect.ValueOf(new(tableCell(source.Field(c)))).Elem())
		}
		rows.Index(r).Set(row)
	}
	return rows.Interface()
}

// tableCell keeps numbers as numbers, and makes text of the cell's other values.
func tableCell(v dyn.View) any {
	x := v.Interface()
	if !dyn.HoldsBox(x) {
		return x
	}
	switch v = dyn.ViewOf(x); {
	case v.Kind() == reflect.Pointer && v.Value.IsNil():
		return nil
	case v.Type == nil || hasPrintMethod(v.Type):
	case isBasic(v.Kind()):
		return v.Value.Interface()
	case v.Kind() == reflect.Pointer && isBasic(v.Elem().Kind()):
		return tableCell(v.Elem())
	}
	return sprint(x)
}
