package summary

import (
	"math"
	"math/big"

	"github.com/sharkbook-go/sharkbook/internal/stats"
	"github.com/sharkbook-go/sharkbook/sim/internal/column"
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
func Shift(c *column.Column, rows []int) Shifted {
	if floats, ok := collect(rows, c.StoredFloat); ok {
		return Shifted{Floats: floats}
	}
	floats, ok := collect(rows, func(row int) (float64, bool) {
		f, ok := c.Float(row)
		return f, ok && math.Abs(f) < 1<<53
	})
	if ok {
		return Shifted{Floats: floats}
	}
	return shiftExactly(c, rows)
}

// shiftExactly takes the number nearest to zero as the offset, so that none
// gets much larger.
func shiftExactly(c *column.Column, rows []int) Shifted {
	s := Shifted{Floats: make([]float64, len(rows))}
	nearest, least := rows[0], math.Inf(1)
	for _, row := range rows {
		if f, _ := c.Float(row); math.Abs(f) < least {
			nearest, least = row, math.Abs(f)
		}
	}
	if s.offset = column.Exact(c.At(nearest)); s.offset.IsInf() {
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
