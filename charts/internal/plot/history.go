package plot

import (
	"math"
	"math/big"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// logDecades is the range, in powers of ten, past which counts get a log axis.
const logDecades = 3

// A History is a count in one run, from time 0.
type History struct {
	Label   string
	Counts  []*big.Int
	Times   []float64     // nil for 0, 1, 2 and so on
	Remarks []i18n.Phrase // nil, or one for each count
}

// Growth draws a line for each history, on a log axis if the counts span a wide range.
func Growth(function string, title, x, y i18n.Message, histories []History) *Chart {
	p := overTime(function, lines, title, x, y, histories)
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, t := range p.traces {
		for _, count := range t.ys {
			if log := count.log10(); !math.IsNaN(log) {
				lowest, highest = min(lowest, log), max(highest, log)
			}
		}
	}
	c := newChart(p)
	c.chooseScale(highest - lowest)
	return c
}

// chooseScale gives the chart a log axis if its values span enough powers of ten.
func (c *Chart) chooseScale(decades float64) {
	c.LogY(decades > logDecades)
	c.scaleByData = true
}

// Steps draws each history as steps, with a dot for each count after the first.
func Steps(function string, title, x, y i18n.Message, histories []History) *Chart {
	return newChart(overTime(function, steps, title, x, y, histories))
}

func overTime(function string, shape shape, title, x, y i18n.Message, histories []History) *plot {
	p := &plot{function: function, shape: shape, overTime: true, title: phrase(title), xName: phrase(x), yName: phrase(y)}
	for _, h := range histories {
		t := trace{label: i18n.Verbatim(h.Label), xs: indexes(len(h.Counts)), ys: lists.Map(h.Counts, bigValue), remarks: h.Remarks}
		if h.Times != nil {
			t.xs = lists.Map(h.Times, floatValue)
		}
		p.traces = append(p.traces, t)
	}
	return p
}
