package sweep

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/stats"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/check"
)

// Results are the rows of a sweep.
type Results[Row any] struct {
	Rows  []Row
	Table func() *sim.Table // made when first asked for

	rules  []string
	curves int // the number of boards whose rows have a curve
}

// Locate returns the board and the rules of a row, as a Player is given them.
func (r *Results[Row]) Locate(row int) (board, rules int) {
	check.Require(check.Range("the row", row, 0, len(r.Rows)-1))
	return row / len(r.rules), row % len(r.rules)
}

// A summary describes one column under one set of rules. Its statistics are
// all float64 or all *big.Int.
type summary struct {
	Rules  string `table:"rules"`
	Runs   int    `table:"runs"`
	Min    any    `table:"min"`
	Q1     any    `table:"q1"`
	Median any    `table:"median"`
	Q3     any    `table:"q3"`
	Max    any    `table:"max"`
	Mean   any    `table:"mean"`
}

// Summary returns the quartiles and the mean of a column, with a row for each
// set of rules.
func (r *Results[Row]) Summary(column string) *sim.Table {
	table := r.Table()
	var floats []float64
	if _, isBig := table.Value(0, column).(*big.Int); !isBig {
		floats = table.Column(column)
	}
	rows := make([]summary, len(r.rules))
	for i, name := range r.rules {
		boards := len(r.Rows) / len(r.rules)
		var q [5]any
		var mean any
		if floats != nil {
			q, mean = describeFloats(collect(boards, func(b int) float64 { return floats[b*len(r.rules)+i] }))
		} else {
			q, mean = describeInts(collect(boards, func(b int) *big.Int { return table.Value(b*len(r.rules)+i, column).(*big.Int) }))
		}
		rows[i] = summary{name, boards, q[0], q[1], q[2], q[3], q[4], mean}
	}
	return sim.NewTable(rows)
}

func collect[T any](n int, at func(int) T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = at(i)
	}
	return values
}

func describeFloats(values []float64) (quartiles [5]any, mean float64) {
	slices.Sort(values)
	for i := range quartiles {
		quartiles[i] = stats.Tidy(stats.Quantile(values, float64(i)/4))
	}
	sum := new(big.Float).SetPrec(128) // so that rounding does not build up
	for _, v := range values {
		sum.Add(sum, big.NewFloat(v))
	}
	mean, _ = sum.Quo(sum, big.NewFloat(float64(len(values)))).Float64()
	return quartiles, stats.Tidy(mean)
}

// describeInts is describeFloats for counts, with results rounded down.
func describeInts(values []*big.Int) (quartiles [5]any, mean *big.Int) {
	slices.SortFunc(values, (*big.Int).Cmp)
	for i := range quartiles {
		at := i * (len(values) - 1) // in quarters
		below, above := values[at/4], values[(at+3)/4]
		q := new(big.Int).Sub(above, below)
		quartiles[i] = q.Mul(q, big.NewInt(int64(at%4))).Rsh(q, 2).Add(q, below)
	}
	mean = new(big.Int)
	for _, v := range values {
		mean.Add(mean, v)
	}
	return quartiles, mean.Quo(mean, big.NewInt(int64(len(values))))
}

// Points returns the times at which the band of a sweep of so many rows is drawn:
// all from 0 to last, or an even choice if their curves would be too large.
func Points(last, rows int) []int {
	const mostSteps, mostValues = 10_000, 8_000_000
	steps := min(last, mostSteps, mostValues/min(rows, maxCurves))
	return collect(steps+1, func(i int) int { return int(int64(i) * int64(last) / int64(max(steps, 1))) })
}

// Bands returns a copy of style for each set of rules, filled with the median
// and the given quantiles at each point. at gives a row's value at a point's
// index.
func (r *Results[Row]) Bands(style sim.Band, low, high float64, points []int, at func(row *Row, point int) float64) []sim.Band {
	if ordered := 0 <= low && low <= 0.5 && 0.5 <= high && high <= 1; !ordered {
		panic(check.Errorf("a band needs a low quantile from 0 to 0.5 and a high one from 0.5 to 1, not %v and %v", low, high))
	}
	return collect(len(r.rules), func(rules int) sim.Band {
		band := style
		if band.Label = r.rules[rules]; r.curves*len(r.rules) < len(r.Rows) {
			band.Label += fmt.Sprintf(" (first %d boards)", r.curves)
		}
		for point, x := range points {
			values := collect(r.curves, func(board int) float64 { return at(&r.Rows[board*len(r.rules)+rules], point) })
			slices.Sort(values)
			band.X = append(band.X, float64(x))
			band.Low = append(band.Low, stats.Quantile(values, low))
			band.Median = append(band.Median, stats.Quantile(values, 0.5))
			band.High = append(band.High, stats.Quantile(values, high))
		}
		return band
	})
}
