package charts_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func ExampleAxes() {
	var axes charts.Axes
	before := axes.Add(charts.Bar([]string{"crab"}, []int{3}))
	after := axes.Add(charts.Bar([]string{"crab", "eel"}, []int{40, 7}))
	display.Show(before, after) // In a page, both have two places and go up to 40.
}

// liveAxes describes the axes and the first series that a live chart is given.
func liveAxes(t *testing.T, d display.Displayer) string {
	t.Helper()
	b, err := d.Display(display.Options{})
	if err != nil {
		t.Fatal(err)
	}
	type axis struct {
		Type     string
		Min, Max *float64
		Data     []string
	}
	var source struct {
		Option struct {
			XAxis, YAxis []axis
			Series       []struct{ Data []any }
		}
	}
	data := regexp.MustCompile(`\+json">(.*?)</script>`).FindSubmatch(b.Forms[display.MIMEHTML])[1]
	if err := json.Unmarshal([]byte(strings.ReplaceAll(string(data), `"max":"dataMax"`, `"max":null`)), &source); err != nil {
		t.Fatal(err)
	}
	var text string
	for _, a := range []axis{source.Option.XAxis[0], source.Option.YAxis[0]} {
		switch {
		case a.Data != nil:
			text += fmt.Sprint(a.Data, " ")
		case a.Min == nil || a.Max == nil:
			text += a.Type + " "
		default:
			text += fmt.Sprintf("%s %g..%g ", a.Type, *a.Min, *a.Max)
		}
	}
	return text + fmt.Sprint(source.Option.Series[0].Data[0])
}

func TestAxesAreShared(t *testing.T) {
	run := wizardshark.Sample(5).Run
	huge := new(big.Int).Exp(big.NewInt(10), big.NewInt(400), nil)
	for _, c := range []struct {
		name  string
		a, b  *charts.Chart
		wantA string
	}{
		{"numbers", charts.Line([]int{1, 2}), charts.Line([]int{0, 5, 38}), "value 0..2 value 0..40 [0 1]"},
		{"a log axis that the data chose", charts.Population(run(2)), charts.Population(run(100)), "value 0..100 log 1..1e+25 [0 5]"},
		{"a log axis that the user chose", charts.Line([]int{1, 2}), charts.Line([]int{1, 38}).LogY(true), "value value [0 1]"},
		{"other quantities", charts.Line([]int{1, 2}).YLabel("fish"), charts.Line([]int{1, 38}).YLabel("time"), "value value [0 1]"},
		{"exponents", charts.Line([]int{10, 20}).LogY(true), charts.Line([]*big.Int{big.NewInt(1), huge}).LogY(true), "value 0..1 value 0..400 map[digits:[ 10] value:[0 1]]"},
		{"categories", charts.Bar([]string{"3"}, []int{1}), charts.Bar([]string{"2", "3"}, []int{8, 2}), "[2 3] value 0..8 [1 1]"},
		{"another order", charts.Bar([]string{"b", "a"}, []int{1, 2}), charts.Bar([]string{"a", "b"}, []int{8, 2}), "[b a] value 0..8 [0 1]"},
		{"bins", charts.Histogram([]int{3, 3, 4}), charts.Histogram([]int{1, 2, 4}), "[1 2 3 4] value 0..2 [0 0]"},
		{"other numbers of bins", charts.Histogram([]float64{0.5, 3.5}, 1), charts.Histogram([]float64{0.5, 3.5}, 2), "[0.5–3.5] value 0..2 [0 2]"},
	} {
		var axes charts.Axes
		a := axes.Add(c.a)
		axes.Add(c.b)
		c.a.LogY(false) // too late to count
		if got := liveAxes(t, a); got != c.wantA {
			t.Errorf("%s: got %s, want %s", c.name, got, c.wantA)
		}
	}
}
