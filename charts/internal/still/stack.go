package still

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
)

// A layer is a series, with its points raised onto those it is stacked on.
type layer struct {
	option.Series
	index int
	bases []float64 // where each point's bar or area starts; NaN for the axis
}

// stack returns a layer for each series that is switched on. As in ECharts,
// positive and negative values pile up apart.
func stack(c *option.Chart) []layer {
	type pile struct {
		stack    string
		place    float64
		negative bool
	}
	heights := map[pile]float64{}
	shown := slices.DeleteFunc(slices.Clone(c.Series), func(s option.Series) bool { return s.Hidden })
	layers := make([]layer, len(shown))
	for i, s := range shown {
		s.Points = slices.Clone(s.Points)
		if c.Scale != nil {
			for j, p := range s.Points {
				s.Points[j].Color = c.Scale.Color(p.Value)
			}
		}
		layers[i] = layer{s, i, slices.Repeat([]float64{math.NaN()}, len(s.Points))}
		if s.Stack == "" {
			continue
		}
		for j := range s.Points {
			place, value, kind := s.Points[j].X, &s.Points[j].Y, c.Y[s.YAxis].Kind
			if c.Horizontal() {
				place, value, kind = s.Points[j].Y, &s.Points[j].X, c.X.Kind
			}
			if math.IsNaN(*value) {
				continue
			}
			key := pile{s.Stack, place, kind != option.Log && *value < 0}
			if below, ok := heights[key]; ok {
				layers[i].bases[j], *value = below, sum(kind, below, *value)
			}
			heights[key] = *value
		}
	}
	return layers
}

// sum returns the coordinate of the sum of two values, given theirs.
func sum(kind option.AxisKind, a, b float64) float64 {
	if kind == option.Log {
		return math.Log10(math.Pow(10, a) + math.Pow(10, b))
	}
	return a + b
}
