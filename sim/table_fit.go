package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/number/stats"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// Correlation returns Pearson's r for two columns of numbers, over the rows that
// have a gap in neither. It is NaN if either column does not vary there.
func (t *Table) Correlation(x, y string) float64 {
	rows := t.pairs(x, y)
	return stats.Tidy(stats.Correlation(table.Shift(t.column(x), rows).Floats, table.Shift(t.column(y), rows).Floats))
}

// A Fit is a least-squares line: y = Intercept + Slope·x. If it is Exponential,
// the line is that of the natural logarithm of y, so y grows by a factor of
// e^Slope for each 1 in x. Dates count as days since 1970-01-01, so a slope over
// dates is for one day.
type Fit struct {
	X, Y             string // the names of the columns
	Exponential      bool
	Intercept, Slope float64
	// R2 is the share of the variance of y, or of its logarithm, that the line
	// explains. It is NaN if y does not vary.
	R2 float64
	N  int // the rows used: those with a gap in neither column

	extraDigits int // that String writes, beyond fitDigits
	// If x is dates, String counts its days from the first, so that the intercept means something.
	firstDate string
	firstDay  float64
	lang      i18n.Lang
}

// fitDigits is the least number of significant digits in a printed formula.
const fitDigits = 4

// Fit returns the straight line that best gives column y from column x.
func (t *Table) Fit(x, y string) Fit {
	rows := t.pairsToFit(x, y)
	t.largest(y, rows) // refuses numbers past float64
	return t.fit(Fit{X: x, Y: y}, rows, table.Shift(t.column(y), rows))
}

// FitExponential returns the exponential curve that best gives column y from
// column x. The values of y must be positive, and may be too large for a float64.
func (t *Table) FitExponential(x, y string) Fit {
	rows, c := t.pairsToFit(x, y), t.column(y)
	logs := make([]float64, len(rows))
	for i, row := range rows {
		if logs[i] = (Row{table: t, index: row}).Log(y); math.IsNaN(logs[i]) || math.IsInf(logs[i], 0) {
			panic(errorf("an exponential fit needs positive values, and row %d of column %q is %s; Filter can leave such rows out", row, y, c.Text(row)))
		}
	}
	return t.fit(Fit{X: x, Y: y, Exponential: true}, rows, table.Shifted{Floats: logs})
}

// fit completes f with the line through ys and some rows of column f.X.
func (t *Table) fit(f Fit, rows []int, ys table.Shifted) Fit {
	f.lang = t.lang
	line, ok := table.FitLine(table.Shift(t.column(f.X), rows), ys)
	if !ok {
		panic(errorf("a fit needs two or more different values of %q, in rows that have a value of %q", f.X, f.Y))
	}
	f.Intercept, f.Slope, f.R2, f.N = stats.Tidy(line.Intercept), stats.Tidy(line.Slope), stats.Tidy(line.R2), len(rows)

	largestX := t.largest(f.X, rows)
	if c := t.column(f.X); holdsDates(c) {
		first := slices.MinFunc(rows, func(a, b int) int { return column.Compare(c.At(a), c.At(b)) })
		f.firstDate, f.firstDay = c.Text(first), Row{table: t, index: first}.Float(f.X)
		largestX = table.Shift(c, rows).Range()
	}

	// The printed formula should be off by under 1% of the range of y or, if it is
	// exponential, of y itself. Large terms that cancel need more digits for that.
	printed := f.printed()
	terms, tolerance := max(math.Abs(printed.Intercept), math.Abs(f.Slope)*largestX), ys.Range()
	if printed.isPower() {
		terms, tolerance = largestX, 10
	} else if f.Exponential {
		tolerance = min(tolerance, 1)
	}
	if terms > tolerance && tolerance > 0 {
		f.extraDigits = int(min(math.Log10(terms/tolerance), stats.Digits-fitDigits-1))
	}
	return f
}

// largest returns the greatest absolute value in some rows of a column of numbers.
func (t *Table) largest(name string, rows []int) (size float64) {
	for _, row := range rows {
		size = max(size, math.Abs(Row{table: t, index: row}.Float(name)))
	}
	return size
}

// pairs returns the rows that have a number in both columns. It panics if one is infinite.
func (t *Table) pairs(x, y string) []int {
	xs, ys := t.measured(x), t.measured(y)
	rows := make([]int, 0, t.len)
	for row := range t.len {
		if xs.Kind(row) == column.Gap || ys.Kind(row) == column.Gap {
			continue
		}
		if table.IsInf(xs, row) || table.IsInf(ys, row) {
			panic(errorf("row %d is infinite in column %q or %q; Filter can leave it out", row, x, y))
		}
		rows = append(rows, row)
	}
	return rows
}

// pairsToFit is pairs for a fit, whose y must be numbers.
func (t *Table) pairsToFit(x, y string) []int {
	if holdsDates(t.column(y)) {
		panic(errorf("a fit gives numbers, and column %q holds dates; name the dates first, as x", y))
	}
	return t.pairs(x, y)
}

// In returns the fit with the words of its String in a language, "en" or "ko".
func (f Fit) In(lang string) Fit {
	f.lang = language(lang)
	return f
}

// At returns the fitted value of y at x.
func (f Fit) At(x float64) float64 {
	y := f.Intercept + f.Slope*x
	if f.Exponential {
		return math.Exp(y)
	}
	return y
}

// printed returns the same line in the terms in which String writes it.
func (f Fit) printed() Fit {
	if f.firstDate != "" {
		const noise = 1e-12
		rise := f.Slope * f.firstDay
		if f.Intercept += rise; math.Abs(f.Intercept) < noise*math.Abs(rise) {
			f.Intercept = 0
		}
		f.X = f.lang.Sprintf("(days since %s)", f.firstDate)
	}
	return f
}

// String returns the fit in a few digits, as in "time ≈ 12.5 + 3.25·fish (R² ≈ 0.9312, n = 200)".
func (f Fit) String() string {
	f = f.printed()
	var formula string
	switch {
	case f.isPower():
		formula = number.Round(math.Exp(f.Intercept), fitDigits) + " × " + number.Round(math.Exp(f.Slope), fitDigits+1+f.extraDigits) + "^" + f.X
	case f.Exponential:
		formula = "exp(" + f.line() + ")"
	default:
		formula = f.line()
	}
	r2 := number.Round(f.R2, fitDigits)
	switch {
	case math.IsNaN(f.R2):
		r2 = "undefined"
	case r2 == number.Full(f.R2):
		r2 = "= " + r2
	case r2 == "1":
		r2 = "> 0.9999"
	default:
		r2 = number.Approx + " " + r2
	}
	return fmt.Sprintf("%s ≈ %s (R² %s, n = %d)", f.Y, formula, r2, f.N)
}

// isPower reports whether the fit can be written as a × b^x: whether it is
// exponential, and neither factor overflows or rounds to 1.
func (f Fit) isPower() bool {
	return f.Exponential && max(math.Abs(f.Intercept), math.Abs(f.Slope)) < 700 && math.Abs(f.Slope) > 0.01
}

func (f Fit) line() string {
	sign, digits := "+", fitDigits+f.extraDigits
	if f.Slope < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s %s %s·%s", number.Round(f.Intercept, digits), sign, number.Round(math.Abs(f.Slope), digits), f.X)
}
