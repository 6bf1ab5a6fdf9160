package sweep

import (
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
