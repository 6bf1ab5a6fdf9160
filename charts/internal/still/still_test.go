package still

import (
	"math"
	"slices"
	"testing"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

func TestTicks(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		axis        option.Axis
		coordinates []float64
		want        []string
	}{
		{option.Axis{Min: nan, Max: nan, FromZero: true}, []float64{5, nan, 150}, []string{"0", "50", "100", "150"}},
		{option.Axis{Min: nan, Max: nan, FromZero: true, TightMin: true, TightMax: true}, []float64{100, 105}, []string{"100", "102", "104"}},
		{option.Axis{Min: 2, Max: 2.7, Kind: option.Log}, []float64{2.5}, []string{"200", "400"}},
		{option.Axis{Min: nan, Max: nan, Kind: option.Time, Layouts: option.LayoutsIn(i18n.English)}, []float64{0, 6 * 864e5}, []string{"Jan 1\n1970", "Jan 3", "Jan 5", "Jan 7"}},
		{option.Axis{Min: nan, Max: nan, Kind: option.Time, Layouts: option.LayoutsIn(i18n.English)}, []float64{864e5, 250 * 864e5}, []string{"Apr\n1970", "Jul"}},
		{option.Axis{Min: nan, Max: nan, Kind: option.Time, Layouts: option.LayoutsIn(i18n.English)}, []float64{0, 2 * 36e5}, []string{"00:00\n1970-01-01", "00:30", "01:00", "01:30", "02:00"}},
		{option.Axis{Min: nan, Max: nan}, []float64{0.11, 0.29}, []string{"0.1", "0.15", "0.2", "0.25", "0.3"}},
		{option.Axis{Min: nan, Max: nan, MinStep: 1}, []float64{2, 2}, []string{"2", "3"}},
		{option.Axis{Min: -1, Max: 1, Labels: option.Labels{Format: "{value}%"}}, []float64{50}, []string{"-1%", "-0.5%", "0%", "0.5%", "1%"}},
		{option.Axis{Min: nan, Max: nan, Kind: option.Log}, []float64{0.7, 5.8}, []string{"1", "100", "10k", "1M"}},
		{option.Axis{Min: nan, Max: nan, Kind: option.Log}, []float64{0.7, 892}, []string{"1", "10⁵⁰⁰", "10¹⁰⁰⁰"}},
	} {
		var got []string
		for _, tick := range newScale(c.axis, c.coordinates, 4).ticks {
			got = append(got, tick.label)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("ticks for %v = %q, want %q", c.coordinates, got, c.want)
		}
	}
}

func TestStepsHoldUntilTheNextPoint(t *testing.T) {
	got := stepped([]scene.Point{{X: 0, Y: 2}, {X: 3, Y: 2}, {X: 9, Y: 3}}, "end")
	if want := []scene.Point{{X: 0, Y: 2}, {X: 3, Y: 2}, {X: 9, Y: 2}, {X: 9, Y: 3}}; !slices.Equal(got, want) {
		t.Errorf("steps = %v, want %v", got, want)
	}
}

func TestLinesBreakWhereTheyLeaveThePlot(t *testing.T) {
	p := &plot{left: 0, right: 100, top: 10.5, bottom: 100}
	got := p.visibleParts([]scene.Point{{X: 0, Y: 20}, {X: 20, Y: 0}, {X: 40, Y: 20}})
	want := [][]scene.Point{{{X: 0, Y: 20}, {X: 10, Y: 10}}, {{X: 30, Y: 10}, {X: 40, Y: 20}}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("parts = %v, want %v", got, want)
	}
}

func TestSignsStackApart(t *testing.T) {
	bar := func(y float64) option.Series { return option.Series{Stack: "s", Points: []option.Point{{Y: y}}} }
	var tops []float64
	for _, l := range stack(&option.Chart{Y: []option.Axis{{}}, Series: []option.Series{bar(2), bar(-1), bar(3), bar(-4)}}) {
		tops = append(tops, l.Points[0].Y)
	}
	if want := []float64{2, -1, 5, -5}; !slices.Equal(tops, want) {
		t.Errorf("tops = %v, want %v", tops, want)
	}
}
