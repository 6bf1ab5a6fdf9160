package table

// This file describes the numbers in a column, whatever their size. Quartiles of
// integers are exact. The other statistics are rounded to the 15 digits that a
// float64 is sure of, and one beyond its range is a column.Decimal.

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/number/stats"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// precision is the number of bits in the steps between exact values and rounded results.
const precision = 128

// A Summary holds values for a column: numbers or dates, or nil where there are too
// few to tell. The SD of dates is in days.
type Summary struct {
	N                        int // without the gaps
	Mean, SD                 any
	Low, High                any // the 95% confidence interval of the mean
	Min, Q1, Median, Q3, Max any
}

// Summarize describes some rows of a column that holds only numbers, or only dates.
func Summarize(c *column.Column, rows []int) Summary {
	isGap := func(row int) bool { return c.Kind(row) == column.Gap }
	if slices.ContainsFunc(rows, isGap) {
		rows = slices.DeleteFunc(slices.Clone(rows), isGap)
	}
	s := Summary{N: len(rows)}
	if s.N == 0 {
		return s
	}
	nearest := nearestFloats(c, rows)
	shifted := shift(c, rows, nearest)
	m := stats.MomentsOf(shifted.Floats)
	s.Mean, s.SD = shifted.position(m.Mean), shifted.length(m.SD)
	s.Low, s.High = shifted.position(m.Mean-m.Margin), shifted.position(m.Mean+m.Margin)

	var ranks []int // for each of the five numbers, those below and above it
	for q := range 5 {
		at := q * (s.N - 1) // in quarters
		ranks = append(ranks, at/4, (at+3)/4)
	}
	values := atRanks(c, rows, nearest, ranks)
	s.Min, s.Max = values[0], values[len(values)-1]
	quartile := func(q int) any { return between(values[2*q], values[2*q+1], q*(s.N-1)%4) }
	s.Q1, s.Median, s.Q3 = quartile(1), quartile(2), quartile(3)
	if first, isDate := s.Min.(column.Time); isDate {
		for _, statistic := range []*any{&s.Mean, &s.Low, &s.High, &s.Q1, &s.Median, &s.Q3} {
			if days, ok := (*statistic).(float64); ok {
				*statistic = dateAt(days, first)
			}
		}
	}
	return s
}

// dateAt returns the time so many days from 1970, to the second, in the manner of
// another: in its zone, or as a time of day.
func dateAt(days float64, like column.Time) column.Time {
	const secondsPerDay = 24 * 60 * 60
	seconds := int64(math.Round(days * secondsPerDay))
	t := column.Time{At: time.Unix(seconds, 0).In(like.At.Location()), Unit: column.Moment, Zoned: like.Zoned}
	switch {
	case like.Unit == column.TimeOfDay:
		t.Unit, t.Text = like.Unit, t.At.Format(time.TimeOnly)
	case like.Zoned:
		t.Text = t.At.Format(time.RFC3339)
	case like.Unit >= column.Day && seconds%secondsPerDay == 0:
		return t.Period(column.Day)
	default:
		t.Text = t.At.Format(time.DateTime)
	}
	return t
}

// atRanks returns the numbers that have the given ranks, from 0, among those in some
// rows. It orders their nearest floats, and compares the numbers themselves only
// where those are equal.
func atRanks(c *column.Column, rows []int, nearest []float64, ranks []int) []any {
	floats := slices.Clone(nearest)
	sortAt(floats, ranks)
	ties := make(map[float64][]any)  // the numbers that have a nearest float, sorted
	smaller := make(map[float64]int) // how many have a smaller one
	values := make([]any, len(ranks))
	for k, rank := range ranks {
		f := floats[rank]
		if math.Abs(f) < column.ExactFloats && f != 0 { // It is the number, or as good as it.
			values[k] = asNumber(c.At(rows[slices.Index(nearest, f)]))
			continue
		}
		if ties[f] == nil {
			for i, row := range rows {
				if nearest[i] == f {
					ties[f] = append(ties[f], c.At(row))
				} else if nearest[i] < f {
					smaller[f]++
				}
			}
			slices.SortFunc(ties[f], column.Compare)
		}
		values[k] = asNumber(ties[f][rank-smaller[f]])
	}
	return values
}

// asNumber returns a Quantity as its size, in the unit of the other statistics.
func asNumber(v any) any {
	if q, ok := v.(column.Quantity); ok {
		return rounded(q.Size)
	}
	return v
}

// between returns the number that is so many quarters of the way from a to b.
func between(a, b any, quarters int) any {
	const roomForQuarters = column.ExactFloats / 100 // for two more digits, as in .25
	x, xFits := column.ToFloat(a)
	y, yFits := column.ToFloat(b)
	part := float64(quarters) / 4
	switch {
	case isInteger(a) && isInteger(b) && max(math.Abs(x), math.Abs(y)) >= roomForQuarters:
		return betweenIntegers(a, b, quarters)
	case column.Compare(a, b) == 0 && !isInteger(a):
		return a
	case xFits && yFits:
		return orNil(stats.Tidy(stats.Quantile([]float64{x, y}, part)))
	}
	from := new(big.Float).SetPrec(precision).Mul(column.Exact(a), big.NewFloat(1-part))
	to := new(big.Float).SetPrec(precision).Mul(column.Exact(b), big.NewFloat(part))
	return rounded(from.Add(from, to))
}

func betweenIntegers(a, b any, quarters int) any {
	x, _ := column.Exact(a).Int(nil)
	y, _ := column.Exact(b).Int(nil)
	x.Mul(x, big.NewInt(int64(4-quarters)))
	y.Mul(y, big.NewInt(int64(quarters)))
	exact := new(big.Rat).SetFrac(x.Add(x, y), big.NewInt(4))
	if exact.IsInt() {
		return column.Integer(exact.Num())
	}
	d, _ := column.ParseDecimal(strings.TrimSuffix(exact.FloatString(2), "0")) // the syntax is right
	return d
}

func isInteger(v any) bool {
	switch v.(type) {
	case int, *big.Int:
		return true
	}
	return false
}

// rounded returns the first 15 digits of x, as a float64 if it is in range.
func rounded(x *big.Float) any {
	if f, _ := x.Float64(); x.IsInf() || !math.IsInf(f, 0) && (f != 0 || x.Sign() == 0) {
		return stats.Tidy(f)
	}
	d, _ := column.ParseDecimal(x.Text('g', stats.Digits)) // the syntax is right
	return d
}

func orNil(f float64) any {
	if math.IsNaN(f) {
		return nil
	}
	return f
}

// TypeAndCount returns the type of a column's values, and how many are not gaps.
func TypeAndCount(c *column.Column) (typ string, n int) {
	seen := make(map[string]bool)
	for row := range c.Len() {
		if c.Kind(row) != column.Gap {
			typ, n = typeName(c.At(row)), n+1
			seen[typ] = true
		}
	}
	switch {
	case n == 0:
		return "empty", 0
	case len(seen) == 1:
		return typ, n
	case !c.Holds(column.Text) && !c.Holds(column.Date):
		return "number", n
	}
	return "mixed", n
}

func typeName(v any) string {
	switch v.(type) {
	case int, *big.Int:
		return "integer"
	case bool:
		return "boolean"
	case string:
		return "text"
	case column.Time:
		return "date"
	}
	return "number"
}

// IsInf reports whether a row holds an infinity.
func IsInf(c *column.Column, row int) bool {
	f, ok := c.Float(row)
	return ok && math.IsInf(f, 0)
}
