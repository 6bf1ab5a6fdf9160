package shim

// This file converts a cell's structs, and functions that return them, for the tables of package sim.

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// rowType returns the cell's struct that t lists, or lists pointers to, or nil.
func rowType(t *dyn.Type) *dyn.Type {
	if k := t.Rep.Kind(); k != reflect.Slice && k != reflect.Array {
		return nil
	}
	return structType(t.Elem)
}

// structType returns the cell's struct that t is or points to, or nil.
func structType(t *dyn.Type) *dyn.Type {
	if t != nil && t.Rep.Kind() == reflect.Pointer {
		t = t.Elem
	}
	if t == nil || t.Fields == nil {
		return nil
	}
	return t
}

// tableRows converts the argument of sim.NewTable to a slice of pointers to
// structs whose tags name the columns.
func tableRows(x any) any { return convertRows(x, rowRep) }

// convertRows is tableRows, with repOf in place of rowRep.
func convertRows(x any, repOf func(*dyn.Type) reflect.Type) any {
	b, boxed := x.(dyn.Box)
	if !boxed || rowType(b.Type) == nil {
		return dyn.Unbox(x)
	}
	list, rep := dyn.ViewOf(b), repOf(rowType(b.Type))
	rows := reflect.MakeSlice(reflect.SliceOf(reflect.PointerTo(rep)), list.Value.Len(), list.Value.Len())
	for r := range rows.Len() {
		rows.Index(r).Set(tableRow(list.Index(r), rep))
	}
	return rows.Interface()
}

// rowRep returns a struct with a field of type any for each of a cell's struct,
// tagged with the name of its column.
func rowRep(t *dyn.Type) reflect.Type {
	var columns []reflect.StructField
	for i, f := range t.Fields {
		columns = append(columns, reflect.StructField{
			Name: "Column" + strconv.Itoa(i),
			Type: reflect.TypeFor[any](),
			Tag:  reflect.StructTag("table:" + strconv.Quote(cmp.Or(f.Tag.Get("table"), f.Name))),
		})
	}
	return reflect.StructOf(columns)
}

// tableRow converts a cell's struct, or a pointer to one, to a pointer to its rowRep.
func tableRow(source dyn.View, rep reflect.Type) reflect.Value {
	if source.Kind() == reflect.Pointer {
		if source = source.Elem(); !source.Value.IsValid() {
			return reflect.Zero(reflect.PointerTo(rep))
		}
	}
	row := reflect.New(rep)
	for c := range rep.NumField() {
		row.Elem().Field(c).Set(reflect.ValueOf(new(tableCell(source.Field(c)))).Elem())
	}
	return row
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

// columnFunc converts the argument of Table.WithColumn.
func columnFunc(f any) any { return mapResult(f, tableCell) }

// simulation converts the argument of sim.Sweep.
func simulation(f any) any {
	var reps sync.Map // from a *dyn.Type to its rowRep, which is too slow to make for each seed
	repOf := func(t *dyn.Type) reflect.Type {
		rep, known := reps.Load(t)
		if !known {
			rep, _ = reps.LoadOrStore(t, rowRep(t))
		}
		return rep.(reflect.Type)
	}
	return mapResult(f, func(v dyn.View) any {
		x := v.Interface()
		if b, boxed := x.(dyn.Box); boxed && structType(b.Type) != nil {
			return tableRow(dyn.ViewOf(b), repOf(structType(b.Type))).Interface()
		}
		return convertRows(x, repOf)
	})
}

// mapResult returns a function that passes the one result of f through convert.
// If f is anything else, or its result cannot be a cell's value, it returns f.
func mapResult(f any, convert func(dyn.View) any) any {
	v := dyn.ViewOf(f)
	if v.Kind() != reflect.Func || v.Value.IsNil() || v.Value.Type().NumOut() != 1 {
		return dyn.Unbox(f)
	}
	var result *dyn.Type
	if v.Type != nil {
		result = v.Type.Result
	} else if v.Value.Type().Out(0).Kind() != reflect.Interface {
		return f
	}
	t := reflect.FuncOf(slices.Collect(v.Value.Type().Ins()), []reflect.Type{reflect.TypeFor[any]()}, v.Value.Type().IsVariadic())
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(new(convert(result.View(dyn.Apply(v.Value, args)[0])))).Elem()}
	}).Interface()
}
