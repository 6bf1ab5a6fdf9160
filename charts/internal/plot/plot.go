package plot

import (
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A plot holds all the numbers of a chart that was not built by hand. The go-echarts
// series are made from it, and made again when a setter such as Fit changes it.
type plot struct {
	function        string // that made it, for messages
	shape           shape
	traces          []trace
	xName, yName    i18n.Phrase
	title, subtitle i18n.Phrase
	named           bool          // the user has named its traces
	labels          []string      // nil unless x is categories, of which xs are then indexes
	rows            []i18n.Phrase // the labels for the ys of tiles
	calendar        *calendar     // nil unless x is dates. Without labels, xs are then coordinates of time.
	order           []int         // nil, or the index in the slices given of each point
	stacked         bool
	spread          [2]string // what to call the ends of a band or an error bar
	overTime        bool      // x counts from 0, and the axis ends with the data
	touching        bool      // its bars are bins
	tallied         tallied   // what its bins have counted
	notes           []i18n.Phrase
	lacks           []i18n.Phrase // further notes, on numbers that it was never given
	query           *query        // nil unless it comes from a table
	fit             fitKind

	// word sets these, and the names of the traces.
	lang      i18n.Lang
	rowLabels []string
	// inFull maps each label that is shown rounded to the label with every digit.
	inFull map[string]string

	// redraw sets these.
	dropped, points int // how many points thinning dropped, of how many
	longest         int // the length past which numbers were rounded; 0 if none was
}

// A shape is how a plot draws its numbers.
type shape int

const (
	lines shape = iota
	steps
	banded // a line within a band
	dots
	bars
	boxes
	tiles
)

// A trace is the numbers of one series.
type trace struct {
	label  i18n.Phrase
	name   string // the label as a legend shows it
	group  string // its value in the column of By
	xs, ys []value
	// extra holds further columns, each as long as ys: the low and high ends of a
	// band or of error bars, the five numbers of boxes, or the values of tiles.
	extra   [][]value
	remarks []i18n.Phrase // nil, or one for each point
	// sample is nil unless the points are means. It then holds the rows behind them.
	sample *trace
	fitted *fitted
}

// newChart returns a chart of a plot, on a new go-echarts chart.
func newChart(p *plot) *Chart {
	var source echart
	switch p.shape {
	case lines, steps, banded:
		source = echarts.NewLine()
	case dots:
		source = echarts.NewScatter()
	case bars:
		source = echarts.NewBar()
	case boxes:
		source = echarts.NewBoxPlot()
	case tiles:
		source = echarts.NewHeatMap()
	}
	c, _ := Adopt(source)
	if c.Config.Trigger = "axis"; p.shape == dots || p.shape == tiles {
		c.Config.Trigger = "item"
	}
	c.Config.Legend.Show = opts.Bool(false)
	c.Config.Title.Title, c.Config.Subtitle = p.title.In(c.lang), p.subtitle.In(c.lang)
	c.show(p)
	return c
}

// show makes the chart draw a plot, in place of any that it drew before.
func (c *Chart) show(p *plot) {
	p.word(c.lang)
	if len(p.traces) > 1 || p.query != nil && p.query.by != "" && p.shape != tiles {
		c.Config.Legend.Show = opts.Bool(true)
	}
	p.checkSize()
	p.fitTraces()
	c.plot = p
	c.fitAxes()
	c.redraw()
}

// redraw replaces the series that came from the plot. It keeps their marks, and
// any series that the user has added through ECharts.
func (c *Chart) redraw() {
	var marks []any
	var added []echarts.SingleSeries
	for _, s := range c.Config.MultiSeries {
		if !option.Role(s.Id).Known() {
			added = append(added, s)
		} else if s.MarkLines != nil {
			marks = append(marks, s.MarkLines.Data...)
		}
	}
	c.Config.MultiSeries = c.plot.series(c.axes.x.Type == "log")
	for _, item := range marks {
		c.mark(item)
	}
	c.Config.MultiSeries = append(c.Config.MultiSeries, added...)
}

// annotations returns what the plot has to say that is not in its series.
func (p *plot) annotations() option.Annotations {
	a := option.Annotations{Lacks: worded(p.lang, p.lacks), Spread: p.spread, English: p.english(), InFull: p.inFull, Computed: p.computed()}
	if p.dropped > 0 {
		a.Lacks = append(a.Lacks, p.lang.Sprintf("Thinned to %s of %s points, with every peak and dip. Zooming shows no more.",
			number.Grouped(p.points-p.dropped), number.Grouped(p.points)))
	}
	if p.longest > 0 {
		a.Lacks = append(a.Lacks, p.lang.Sprintf("Numbers of more than about %s digits are rounded, except the last of a series.", number.Grouped(p.longest)))
	}
	a.Notes = slices.Concat(worded(p.lang, p.notes), p.fitNotes(), a.Lacks)
	if p.calendar != nil {
		a.Unit = p.calendar.unit
	} else if p.tooClose() {
		a.Notes = append(a.Notes, p.lang.Text("The values differ too little for their size to be drawn apart; subtract the least."))
	}
	if q := p.query; q != nil && q.by != "" && len(q.ys) == 1 && p.shape != tiles {
		a.By = q.by
		a.Groups = lists.Map(p.traces, func(t trace) string { return t.group })
	}
	return a
}

// computed reports whether the plot's values are statistics, or numbers that its table shows rounded.
func (p *plot) computed() bool {
	holdsMeans := func(t trace) bool { return len(t.remarks) > 0 && t.remarks[0] != nil }
	if p.shape == boxes || p.shape == banded || slices.ContainsFunc(p.traces, holdsMeans) {
		return true
	}
	if p.query == nil {
		return false
	}
	drawn := p.query.table
	if ys := p.query.ys; len(ys) > 0 && p.query.errorBars == nil {
		drawn = drawn.Select(slices.Compact(slices.Sorted(slices.Values(ys)))...)
	}
	return strings.Contains(drawn.String(), number.Approx)
}
