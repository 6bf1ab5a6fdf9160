package charts

import (
	"math"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
)

// A tallied is what a histogram has counted.
type tallied struct {
	values  []value
	sizes   []int // how many of the values, in order, belong to each series
	bins    []int // the argument of Histogram
	binning *binning
}

// shareBins counts the histograms among charts again, in bins that suit them
// all. Each has chosen its bins by its own values, so their bars would not compare.
func shareBins(charts []*chartPane) {
	histograms := slices.DeleteFunc(slices.Clone(charts), func(c *chartPane) bool {
		return len(c.tallied.values) == 0 || len(c.content.Series) != len(c.tallied.sizes)
	})
	if len(histograms) < 2 {
		return
	}
	var all []value
	for _, c := range histograms {
		all = append(all, c.tallied.values...)
	}
	b := newBinning("Film", all)
	xs := b.xs
	if bins := histograms[0].tallied.bins; len(bins) == 1 {
		b.divide(bins[0])
	} else {
		b.xs = xs[:len(xs)/len(histograms)] // as many bins as one of them deserves
		b.divideRoundly()
	}
	labels := b.labels()
	for _, c := range histograms {
		c.content.X.Categories = labels
		for s, size := range c.tallied.sizes {
			series := &c.content.Series[s]
			for i, m := range series.Marks {
				if own := c.tallied.binning; m.Vertical {
					series.Marks[i].At = float64(b.index(b.middleOf(own, m.At)))
				}
			}
			bar := series.Points[0]
			series.Points = nil
			for i, count := range b.tally(xs[:size]) {
				bar.X, bar.Y, bar.Where, bar.Text = float64(i), count.float, labels[i], strconv.Itoa(int(count.float))
				if c.content.Y[0].Kind == option.Log {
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
