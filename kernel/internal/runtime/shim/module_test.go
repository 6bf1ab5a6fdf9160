package shim_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/sim"
)

type Widths []Count

func (w Widths) Bands(low, _ float64) []sim.Band {
	return []sim.Band{{Label: fmt.Sprint(len(w), " at ", low)}}
}

func TestBoxImplementsEveryInterfaceOfTheModule(t *testing.T) {
	interfaces := library.Interfaces(module)
	equal(t, "lists charts.Spread", slices.Contains(interfaces, reflect.TypeFor[charts.Spread]()), true)
	for _, iface := range interfaces {
		sealed := slices.ContainsFunc(slices.Collect(iface.Methods()), func(m reflect.Method) bool { return !m.IsExported() })
		if !sealed && !reflect.TypeFor[dyn.Box]().Implements(iface) {
			t.Errorf("dyn.Box lacks a method of %s, or has it with another signature: run go generate", iface)
		}
	}
}

func TestModuleFunctionsSeeOnlyTheValuesOwnMethods(t *testing.T) {
	n := newNotebook(t, "", nil)
	inspect := as(n, module+"charts", "Board", func(list any) string {
		x := reflect.ValueOf(list).Index(0).Interface()
		_, displays := cellvalue.As[display.Displayer](x)
		text := fmt.Sprintf("%s %#v %t", cellvalue.TypeName(x), dyn.Unboxer{}.Copy(x), displays)
		if spread, ok := cellvalue.As[charts.Spread](x); ok {
			text += ": " + spread.Bands(0.5, 1)[0].Label
		}
		return text
	})
	equal(t, "a spread", inspect(n.Box([]Widths{{7}})), "shim_test.Widths []int{7} false: 1 at 0.5")
	equal(t, "in an any", inspect(n.Box([]any{Widths{7}})), "shim_test.Widths []int{7} false: 1 at 0.5")
	equal(t, "a displayer", inspect(n.Box([]Card{{}})), "shim_test.Card struct {}{} true")
	equal(t, "no methods", inspect(n.Box([]Count{7})), "int 7 false")

	histogram := as(n, module+"charts", "Histogram", func(x any) string { return fmt.Sprintf("%#v", x) })
	equal(t, "data with methods", histogram(n.Box(Widths{7})), "[]int{7}")
}
