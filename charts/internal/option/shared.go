package option

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
)

// CanMoveCategories reports whether [ReadOnAxes] can give the chart other categories. It
// can if each point names its place, and no mark lies on one.
func (c *Chart) CanMoveCategories() bool {
	return !slices.ContainsFunc(c.Series, func(s Series) bool {
		return !s.Role.Known() || s.Type == "boxplot" ||
			slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.Vertical && c.X.Kind == Category || !m.Vertical && c.Y[0].Kind == Category })
	})
}

// ReadOnAxes is [Read], with the kinds, limits and categories of the axes replaced by those of
// model, and its range of colours. The model is a copy of what the options gave, since changed.
func ReadOnAxes(options json.RawMessage, annotations Annotations, model *Chart) (*Chart, error) {
	var o object
	decoder := json.NewDecoder(bytes.NewReader(options))
	decoder.UseNumber()
	if err := decoder.Decode(&o); err != nil {
		return nil, err
	}
	moved := setAxis(o.objects("xAxis")[0], model.X)
	for i, axis := range model.Y {
		moved = setAxis(o.objects("yAxis")[i], axis) || moved
	}
	if series := o.objects("series"); moved && len(series) == len(model.Series) {
		for i, s := range model.Series {
			model.movePoints(series[i], s)
		}
	}
	if scale := model.Scale; scale != nil && len(scale.Pieces) == 0 {
		if o["visualMap"] == nil {
			o["visualMap"] = map[string]any{}
		}
		if colors := o.objects("visualMap")[0]; colors["min"] == nil && colors["max"] == nil {
			colors["min"], colors["max"] = scale.Min, scale.Max
		}
	}
	return Read(o, annotations, model.Lang)
}

// setAxis reports whether the axis got other categories.
func setAxis(o object, a Axis) (moved bool) {
	if a.Kind == Category {
		if moved = !slices.EqualFunc(o.list("data"), a.Categories, func(own any, name string) bool { return asText(own) == name }); moved {
			o["data"] = a.Categories
		}
		return moved
	}
	if a.Kind == Log {
		o["type"] = "log"
	}
	if delete(o, "minInterval"); a.MinStep > 0 {
		o["minInterval"] = a.MinStep
	}
	for key, at := range map[string]float64{"min": a.Min, "max": a.Max} {
		if given := o.text(key); math.IsNaN(at) || given != "" && given != "dataMin" && given != "dataMax" {
			continue
		}
		if o[key] = at; a.Kind == Log { // It may be past float64.
			exponent := math.Floor(at)
			o[key] = json.Number(fmt.Sprintf("%.12fe%.0f", math.Pow(10, at-exponent), exponent))
		}
	}
	return false
}

// movePoints puts the data of one of our own series at the categories that its points have now.
func (c *Chart) movePoints(o object, s Series) {
	data := o.list("data")
	if s.Recounted {
		data = make([]any, len(s.Points))
		for i, p := range s.Points {
			data[i] = []any{p.X, json.Number(p.Text)}
		}
		o["data"] = data
	}
	for i, p := range s.Points[:min(len(s.Points), len(data))] {
		values := valuesOf(data[i])
		if s.Role == "" || len(values) < 2 {
			continue
		}
		if c.X.Kind == Category && !math.IsNaN(p.X) {
			values[0] = p.X
		}
		if c.Y[s.YAxis].Kind == Category && !math.IsNaN(p.Y) {
			values[1] = p.Y
		}
	}
}
