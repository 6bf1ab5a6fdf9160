package kernel_test

import (
	"html"
	"regexp"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestPagesNameTheFieldsOfStructs(t *testing.T) {
	n := openNotebook(t, kernel.Options{})
	n.expect(source("type point struct{ x, y int }\ntype trip struct{ name string; stops []point; cost *big.Int; at sim.Pos; extra any }"))
	tags := regexp.MustCompile(`<.*?>`)
	for cell, want := range map[string]string{
		`point{1, 2}`:      "{x: 1, y: 2}",
		`&point{1, 2}`:     "{x: 1, y: 2}",
		`[1]point{{1, 2}}`: "[{x: 1, y: 2}]",
		`(func() (point, bool) { return point{}, true })()`: "{x: 0, y: 0} true",
		`trip{"<b>", []point{{1, 2}}, big.NewInt(5), sim.At(3, 4), point{}}`: "{\n    name: <b>,\n    stops: [{x: 1, y: 2}],\n    cost: 5,\n" +
			"    at: (3,4),\n    extra: {x: 0, y: 0},\n}",
		`sim.Arrow{Dir: sim.Up}`: "{Dir: up, Count: <nil>, Shadow: false}",
		`sim.At(1, 2)`:           "",
		`big.NewInt(5)`:          "",
		`[]sim.Pos{{1, 2}}`:      "",
		`struct{}{}`:             "",
	} {
		var got string
		err := n.Execute(t.Context(), source(cell), func(o display.Output) {
			if data, ok := o.(display.Data); ok {
				got += html.UnescapeString(tags.ReplaceAllString(string(data.Forms[display.MIMEHTML]), ""))
			}
		})
		if err != nil || got != want {
			t.Errorf("%s shows %q, %v; want %q", cell, got, err, want)
		}
	}
}

func TestTerminalsGetPlainText(t *testing.T) {
	n := openNotebook(t, kernel.Options{Display: display.Options{TextOnly: true}})
	n.expect(source("[][]int{{0, 1}, {2, 3}}"), "<result: [[0 1] [2 3]]>")
	n.expect(source("struct{ x, y int }{1, 2}"), "<result: {1 2}>")
}
