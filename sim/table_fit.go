package sim

import (
	"fmt"
	"math"

	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/stats"
	"github.com/sharkbook-go/sharkbook/sim/internal/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/summary"
)

// Correlation returns Pearson's r for two columns of numbers, over the rows that
// have a gap in neither. It is NaN if either column does not vary there.
func (t *Table) Correlation(x, y string) float64 {
	rows := t.pairs(x, y)
	return stats.Tidy(stats.Correlation(summary.Shift(t.column(x), rows).Floats, summary.Shift(t.column(y), rows).Floats))
}

// A Fit is a least-squares line: y = Intercept + Slope·x. If it is Exponential,
// the line is that of the natural logarithm of y, so y grows by a factor of
// e^Slope for each 1 in x.
type Fit struct {
	X, Y             string // the names of the columns
	Exponential      bool
	Intercept, Slope float64
	// R2 is the share of the variance of y, or of its logarithm, that the line
	// explains. It is NaN if y does not vary.
	R2 float64
	N  int // the rows used: those with a gap in neither column
}

// Fit returns the straight line that best gives column y from column x.
func (t *Table) Fit(x, y string) Fit {
	return t.fit(Fit{X: x, Y: y}, func(r Row) float64 { return r.Float(y) })
}

// FitExponential returns the exponential curve that best gives column y from
// column x. The values of y must be positive, and may be too large for a float64.
func (t *Table) FitExponential(x, y string) Fit {
	return t.fit(Fit{X: x, Y: y, Exponential: true}, func(r Row) float64 {
		c := r.column(y)
		if f, ok := c.Float(r.index); ok && f > 0 {
			return math.Log(f)
		}
		log := number.Log10(column.Exact(c.At(r.index)))
		if math.IsNaN(log) {
			panic(errorf("an exponential fit needs positive values, and row %d of column %q is %s; Filter can leave such rows out", r.index, y, r.Text(y)))
		}
		return log * math.Ln10
	})
}

// fit completes f with the line through column f.X and what y returns.
func (t *Table) fit(f Fit, y func(Row) float64) Fit {
	rows := t.pairs(f.X, f.Y)
	xs, ys := make([]float64, len(rows)), make([]float64, len(rows))
	for i, row := range rows {
		xs[i], ys[i] = Row{t, row}.Float(f.X), y(Row{t, row})
	}
	line, ok := stats.FitLine(xs, ys)
	if !ok {
		panic(errorf("a fit needs two or more different values of %q, in rows that have a value of %q", f.X, f.Y))
	}
	f.Intercept, f.Slope, f.R2, f.N = stats.Tidy(line.Intercept), stats.Tidy(line.Slope), stats.Tidy(line.R2), len(rows)
	return f
}

// pairs returns the rows that have a number in both columns. It panics if one is infinite.
func (t *Table) pairs(x, y string) []int {
	xs, ys := t.numbers(x), t.numbers(y)
	rows := make([]int, 0, t.len)
	for row := range t.len {
		if xs.Kind(row) == column.Gap || ys.Kind(row) == column.Gap {
			continue
		}
		if isInf(xs, row) || isInf(ys, row) {
			panic(errorf("row %d is infinite in column %q or %q; Filter can leave it out", row, x, y))
		}
		rows = append(rows, row)
	}
	return rows
}

func isInf(c *column.Column, row int) bool {
	f, ok := c.Float(row)
	return ok && math.IsInf(f, 0)
}

// At returns the fitted value of y at x.
func (f Fit) At(x float64) float64 {
	y := f.Intercept + f.Slope*x
	if f.Exponential {
		return math.Exp(y)
	}
	return y
}

// String returns the fit in a few digits, as in "time ≈ 12.5 + 3.25·fish (R² = 0.9312, n = 200)".
func (f Fit) String() string {
	var formula string
	switch {
	case f.Exponential && max(math.Abs(f.Intercept), math.Abs(f.Slope)) < 700 && math.Abs(f.Slope) > 0.01:
		formula = fmt.Sprintf("%.4g × %.5g^%s", math.Exp(f.Intercept), math.Exp(f.Slope), f.X)
	case f.Exponential: // The factors would overflow, or round to 1.
		formula = "exp(" + f.line() + ")"
	default:
		formula = f.line()
	}
	r2 := fmt.Sprintf("= %.4g", f.R2)
	if math.IsNaN(f.R2) {
		r2 = "undefined"
	} else if r2 == "= 1" && f.R2 < 1 {
		r2 = "> 0.9999"
	}
	return fmt.Sprintf("%s ≈ %s (R² %s, n = %d)", f.Y, formula, r2, f.N)
}

func (f Fit) line() string {
	sign := "+"
	if f.Slope < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%.4g %s %.4g·%s", f.Intercept, sign, math.Abs(f.Slope), f.X)
}
