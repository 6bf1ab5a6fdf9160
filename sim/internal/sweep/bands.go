package sweep

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// Points returns the times at which the band of a sweep of so many rows is drawn:
// all from 0 to last, or an even choice if their curves would be too large. A
// count takes a word and, on average, at most extraBits more.
func Points(last, rows, extraBits int) []int {
	const mostSteps, mostCounts, mostBytes = 10_000, 8_000_000, 128_000_000
	counts := min(mostCounts, mostBytes/(8+extraBits/8))
	steps := min(last, mostSteps, max(counts/min(rows, maxCurves), 1))
	return lists.Of(steps+1, func(i int) int { return int(int64(i) * int64(last) / int64(max(steps, 1))) })
}

// A Curve is a list of counts of any size, packed end to end.
type Curve struct {
	bytes []byte   // each count, big-endian
	ends  []uint32 // where each ends in bytes
}

// NewCurve returns an empty curve with room for n small counts.
func NewCurve(n int) *Curve { return &Curve{make([]byte, 0, 8*n), make([]uint32, 0, n)} }

// Append adds a count.
func (c *Curve) Append(n *big.Int) {
	start, size := len(c.bytes), (n.BitLen()+7)/8
	c.bytes = slices.Grow(c.bytes, size)[:start+size]
	n.FillBytes(c.bytes[start:])
	c.ends = append(c.ends, uint32(len(c.bytes)))
}

// AppendUint64 is Append for a small count.
func (c *Curve) AppendUint64(n uint64) {
	c.bytes = binary.BigEndian.AppendUint64(c.bytes, n)
	c.ends = append(c.ends, uint32(len(c.bytes)))
}

// At sets n to the count at an index.
func (c *Curve) At(i int, n *big.Int) {
	var start uint32
	if i > 0 {
		start = c.ends[i-1]
	}
	n.SetBytes(c.bytes[start:c.ends[i]])
}

// Bands returns a copy of style for each set of rules, filled with the median
// and the given quantiles at each point. at sets n to a row's count at a point's
// index.
func (r *Results[Row]) Bands(style sim.Band, low, high float64, points []int, at func(row *Row, point int, n *big.Int)) []sim.Band {
	if ordered := 0 <= low && low <= 0.5 && 0.5 <= high && high <= 1; !ordered {
		panic(validate.Errorf("a band needs a low quantile from 0 to 0.5 and a high one from 0.5 to 1, not %v and %v", low, high))
	}
	type quantiles struct {
		Low    any `table:"low"`
		Median any `table:"median"`
		High   any `table:"high"`
	}
	counts := lists.Of(r.curves, func(int) *big.Int { return new(big.Int) })
	return lists.Of(len(r.rules), func(rules int) sim.Band {
		band, exact := style, make([]quantiles, len(points))
		if band.Label = r.rules[rules]; r.curves*len(r.rules) < len(r.Rows) {
			band.Label += fmt.Sprintf(" (first %d boards)", r.curves)
		}
		add := func(floats *[]float64, q float64) any {
			v := quantile(counts, q)
			f, _ := column.ToFloat(v)
			if band.Log10 {
				f = logarithm(v)
			}
			*floats = append(*floats, f)
			return v
		}
		for point, x := range points {
			for board, n := range counts {
				at(&r.Rows[board*len(r.rules)+rules], point, n)
			}
			slices.SortFunc(counts, (*big.Int).Cmp)
			band.X = append(band.X, float64(x))
			exact[point] = quantiles{add(&band.Low, low), add(&band.Median, 0.5), add(&band.High, high)}
		}
		band.Exact = sim.NewTable(exact)
		return band
	})
}

// quantile interpolates between sorted counts as a table's Summary does, with
// every digit. It returns a value for a column.
func quantile(sorted []*big.Int, q float64) any {
	at, _ := new(big.Rat).SetString(strconv.FormatFloat(q, 'f', -1, 64)) // so that 0.1 is a tenth
	at.Mul(at, big.NewRat(int64(len(sorted)-1), 1))
	rank, part := new(big.Int).QuoRem(at.Num(), at.Denom(), new(big.Int))
	below := sorted[rank.Int64()]
	if part.Sign() == 0 {
		return column.Integer(new(big.Int).Set(below))
	}
	rise := new(big.Int).Sub(sorted[rank.Int64()+1], below)
	exact := new(big.Rat).SetFrac(rise.Mul(rise, part), at.Denom())
	exact.Add(exact, new(big.Rat).SetInt(below))
	if exact.IsInt() {
		return column.Integer(exact.Num())
	}
	decimals, _ := exact.FloatPrec()
	text := exact.FloatString(decimals)
	if f, _ := exact.Float64(); len(strings.Trim(text, "0.")) <= 15 {
		return f
	}
	d, _ := column.ParseDecimal(text) // the syntax is right
	return d
}

// logarithm returns the base-10 logarithm of a quantile, which is -Inf for 0.
func logarithm(v any) float64 {
	if f, ok := column.ToFloat(v); ok {
		return math.Log10(f)
	}
	return number.Log10(column.Exact(v))
}
