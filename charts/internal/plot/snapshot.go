package plot

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/charts/internal/still"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A Snapshot is a chart as it was when it was put in a row or a film.
type Snapshot struct {
	Content       *option.Chart
	Width, Height float64
	tallied       tallied
	spectrum      bool            // its series are too many for the palette, and got their colours from tellApart
	reel          *still.Reel     // nil unless it is in a film
	options       json.RawMessage // kept only if the chart takes the language of its row or film
}

// Snapshot returns the chart as it is now, or an error if it has no still picture.
func (c *Chart) Snapshot() (*Snapshot, error) {
	content, err := c.read()
	if err != nil {
		return nil, err
	}
	if content.Undrawable != "" {
		return nil, fmt.Errorf("a chart with %s can only be shown live, by itself", content.Undrawable)
	}
	s := &Snapshot{Content: content}
	if s.Width, s.Height = c.size(); c.plot != nil {
		s.tallied, s.spectrum = c.plot.tallied, len(c.plot.traces) > len(scene.Palette())
	} else if c.lang == "" {
		s.options, err = json.Marshal(c.source.JSON())
	}
	return s, err
}

// Counted returns the number of values that a histogram holds on to.
func (s *Snapshot) Counted() int { return len(s.tallied.values) }

// In returns a copy. That of a chart built by hand, which had no language, is in the given one.
func (s Snapshot) In(lang i18n.Lang) *Snapshot {
	if s.options != nil && lang != s.Content.Lang {
		s.Content, _ = option.Read(s.options, option.Annotations{}, lang) // they have been read once
	}
	return &s
}

// ShareAxes gives charts the same axes and bins. It replaces their contents with copies.
func ShareAxes(charts []*Snapshot) {
	for _, c := range charts {
		c.Content = still.Copy(c.Content)
	}
	shareBins(charts)
	still.ShareAxes(lists.Map(charts, func(c *Snapshot) *option.Chart { return c.Content }))
}

// A tallied is what a histogram has counted.
type tallied struct {
	values  []value
	sizes   []int // how many of the values, in order, belong to each series
	bins    []int // the argument of Histogram
	binning *binning
}

// shareBins counts the histograms among charts again, in bins that suit them
// all. Each has chosen its bins by its own values, so their bars would not compare.
func shareBins(charts []*Snapshot) {
	histograms := slices.DeleteFunc(slices.Clone(charts), func(c *Snapshot) bool {
		return len(c.tallied.values) == 0 || len(c.Content.Series) != len(c.tallied.sizes)
	})
	if len(histograms) < 2 {
		return
	}
	all := slices.Concat(lists.Map(histograms, func(c *Snapshot) []value { return c.tallied.values })...)
	b := newBinning("Film", all)
	xs := b.xs
	if bins := histograms[0].tallied.bins; len(bins) == 1 {
		b.divide(bins[0])
	} else {
		b.xs = xs[:len(xs)/len(histograms)] // as many bins as one of them deserves
		b.divideRoundly()
	}
	labels := b.labels(histograms[0].Content.Lang)
	for _, c := range histograms {
		c.Content.X.Categories = labels
		for s, size := range c.tallied.sizes {
			series := &c.Content.Series[s]
			for i, m := range series.Marks {
				if own := c.tallied.binning; m.Vertical {
					series.Marks[i].At = float64(b.index(b.middleOf(own, m.At)))
				}
			}
			bar := series.Points[0]
			series.Points, series.Recounted = nil, true
			for i, count := range b.tally(xs[:size]) {
				bar.X, bar.Y, bar.Where, bar.Text = float64(i), count.float, labels[i], strconv.Itoa(int(count.float))
				if c.Content.Y[0].Kind == option.Log {
					bar.Y = count.log10()
				}
				if !math.IsNaN(bar.Y) {
					series.Points = append(series.Points, bar)
				}
			}
			xs = xs[size:]
		}
	}
}

// middleOf returns the middle of a bin of another binning, on the scale of this one.
func (b *binning) middleOf(other *binning, bin float64) float64 {
	x := other.start + (bin+0.5)*other.width
	switch {
	case b.log && !other.log:
		return math.Log10(x)
	case other.log && !b.log:
		return math.Pow(10, x)
	}
	return x
}
