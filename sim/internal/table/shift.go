package table

import (
	"math"
	"math/big"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/number/stats"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// Shifted holds numbers as floats, in a way that keeps the differences between
// them. As plain floats, 10^30+1 and 10^30+2 would be equal, and 10^400 infinite.
type Shifted struct {
	// Floats[i] stands for offset + Floats[i] × 2^exponent.
	Floats   []float64
	offset   *big.Float // nil if the floats are the numbers themselves
	exponent int
}

// Shift returns the numbers in some rows, none of which may be a gap or text.
func Shift(c *column.Column, rows []int) Shifted { return shift(c, rows, nearestFloats(c, rows)) }

// nearestFloats returns the float64 nearest to each number, which may be infinite.
func nearestFloats(c *column.Column, rows []int) []float64 {
	nearest := make([]float64, len(rows))
	for i, row := range rows {
		nearest[i], _ = c.Float(row)
	}
	return nearest
}

func shift(c *column.Column, rows []int, nearest []float64) Shifted {
	if len(rows) == 0 {
		return Shifted{}
	}
	// The nearest floats will do if they are exact, or far apart for their size.
	low, high := slices.Min(nearest), slices.Max(nearest)
	if size := max(-low, high); size < 1<<53 || size <= math.MaxFloat64 && high-low > size/2 {
		return Shifted{Floats: nearest}
	}
	// The offset is the number nearest to zero, so that none gets much larger.
	s, least := Shifted{Floats: make([]float64, len(rows))}, 0
	for i, f := range nearest {
		if math.Abs(f) < math.Abs(nearest[least]) {
			least = i
		}
	}
	if s.offset = column.Exact(c.At(rows[least])); s.offset.IsInf() {
		s.offset = new(big.Float)
	}
	exponents := make([]int, len(rows))
	difference := new(big.Float)
	for i, row := range rows {
		exponents[i] = difference.SetPrec(53).Sub(column.Exact(c.At(row)), s.offset).MantExp(difference)
		s.Floats[i], _ = difference.Float64()
		s.exponent = max(s.exponent, exponents[i])
	}
	for i, mantissa := range s.Floats {
		s.Floats[i] = math.Ldexp(mantissa, exponents[i]-s.exponent)
	}
	return s
}

// position returns the number that f stands for, rounded, or nil for NaN.
func (s Shifted) position(f float64) any { return s.restore(f, s.offset) }

// length is position for a difference between two of the floats.
func (s Shifted) length(f float64) any { return s.restore(f, new(big.Float)) }

func (s Shifted) restore(f float64, offset *big.Float) any {
	if s.offset == nil || math.IsNaN(f) {
		return orNil(stats.Tidy(f))
	}
	x := new(big.Float).SetMantExp(big.NewFloat(f), s.exponent).SetPrec(precision)
	return rounded(x.Add(x, offset))
}

// FitLine is [stats.FitLine] for shifted numbers.
func FitLine(x, y Shifted) (line stats.Line, ok bool) {
	line, ok = stats.FitLine(x.Floats, y.Floats)
	line.Slope = math.Ldexp(line.Slope, y.exponent-x.exponent)
	line.Intercept = math.Ldexp(line.Intercept, y.exponent) + y.origin() - line.Slope*x.origin()
	return line, ok
}

// Range returns the distance from the least of the numbers to the greatest.
func (s Shifted) Range() float64 { return math.Ldexp(stats.Range(s.Floats), s.exponent) }

func (s Shifted) origin() float64 {
	if s.offset == nil {
		return 0
	}
	f, _ := s.offset.Float64()
	return f
}
