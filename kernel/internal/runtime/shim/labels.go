package shim

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
)

// withCategoryLabels returns a chart function that prints its categories while they still
// have their String methods. Its x values are categories if they are strings, and
// always in a bar chart, which also takes them as the keys of a map.
func withCategoryLabels(chart reflect.Value, bars bool) reflect.Value {
	return reflect.MakeFunc(chart.Type(), func(args []reflect.Value) []reflect.Value {
		columns, _ := reflect.TypeAssert[[]any](args[0])
		if len(columns) > 0 && dyn.HoldsBox(columns[0]) {
			switch x := dyn.ViewOf(columns[0]); {
			case len(columns) == 1 && bars && x.Kind() == reflect.Map:
				columns = mapToBars(x)
			case len(columns) == 1 || x.Kind() != reflect.Slice && x.Kind() != reflect.Array:
			case bars || x.Value.Type().Elem().Kind() == reflect.String:
				columns = append([]any{labels(x)}, columns[1:]...)
			}
		}
		return chart.CallSlice([]reflect.Value{reflect.ValueOf(columns)})
	})
}

func labels(list dyn.View) []string {
	return lists.Of(list.Value.Len(), func(i int) string { return Text(list.Index(i).Interface(), dynfmt.MaxShown, i18n.English) })
}

// mapToBars returns a map's keys as text, and its elements, in a bar chart's order.
func mapToBars(m dyn.View) []any {
	type bar struct {
		number float64
		label  string
		height any
	}
	var bars []bar
	for key, elem := range m.Entries() {
		b := bar{label: Text(key.Interface(), dynfmt.MaxShown, i18n.English), height: elem.Interface()}
		if v := dyn.ViewOf(key.Interface()).Value; v.CanInt() || v.CanUint() || v.CanFloat() {
			b.number = v.Convert(reflect.TypeFor[float64]()).Float()
		}
		bars = append(bars, b)
	}
	slices.SortFunc(bars, func(a, b bar) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.label, b.label)) })
	return []any{lists.Map(bars, func(b bar) string { return b.label }), lists.Map(bars, func(b bar) any { return b.height })}
}
