// Package stats computes the statistics of tables and charts.
//
// Quantiles are as NumPy and R define them, and values such as 1e200, whose squares
// overflow, give right results. No function here takes NaN: callers leave gaps out first.
//
// It does without gonum's package stat, which would bring all of gonum's linear
// algebra into the kernel of every live report.
package stats

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// Digits is the number of decimal digits that a float64 is sure of.
const Digits = 15

// noise is the share of its terms below which their sum is only rounding error.
const noise = 1e-15

// Tidy rounds to [Digits] digits, so that halfway from 0.1 to 0.2 is 0.15.
func Tidy(f float64) float64 {
	tidy, err := strconv.ParseFloat(strconv.FormatFloat(f, 'g', Digits, 64), 64)
	if err != nil {
		return f // rounding took it past the largest float64
	}
	return tidy
}

// Quantile interpolates between the two nearest of some sorted values, as NumPy
// and R do. Neither of gonum's definitions gives the same.
func Quantile(sorted []float64, q float64) float64 {
	at := q * float64(len(sorted)-1)
	below, above := sorted[int(at)], sorted[int(math.Ceil(at))]
	if below == above {
		return below
	}
	part := at - math.Floor(at)
	if math.IsInf(above-below, 0) {
		return below*(1-part) + above*part
	}
	return below + (above-below)*part
}

// Moments describe one or more values. For a single one, SD and Margin are NaN.
type Moments struct {
	Mean float64
	SD   float64 // the sample standard deviation, which divides by n-1
	// Margin is half the width of the 95% confidence interval of the mean, by
	// Student's t distribution.
	Margin float64
}

// MomentsOf returns the moments of one or more values.
func MomentsOf(values []float64) Moments {
	n := float64(len(values))
	if math.IsInf(floats.Min(values), 0) || math.IsInf(floats.Max(values), 0) || n == 1 {
		return Moments{floats.Sum(values), math.NaN(), math.NaN()}
	}
	if constant(values) {
		return Moments{Mean: values[0]}
	}
	given := values
	values, exponent := scaled(values)
	sd := math.Sqrt(comoment(values, values) / (n - 1))
	margin := quantileT(0.975, n-1) * (sd / math.Sqrt(n))
	mean := floats.SumCompensated(values) / n
	if math.Abs(mean) < noise*sd && math.Abs(math.Ldexp(mean, exponent)) <= meanRoundingError(given) {
		mean = 0 // as for 0.1, 0.2 and -0.3
	}
	return Moments{math.Ldexp(mean, exponent), math.Ldexp(sd, exponent), math.Ldexp(margin, exponent)}
}

func average(values []float64) float64 { return floats.Sum(values) / float64(len(values)) }

// comoment returns the sum of the products of the deviations of x and y from their means. The
// deviations' own sums correct for the rounding of those means.
func comoment(x, y []float64) float64 {
	xMean, yMean := average(x), average(y)
	var products, xSum, ySum float64
	for i := range x {
		dx, dy := x[i]-xMean, y[i]-yMean
		products, xSum, ySum = products+dx*dy, xSum+dx, ySum+dy
	}
	return products - xSum*ySum/float64(len(x))
}

// quantileT returns a quantile of Student's t distribution, for a p above one half.
func quantileT(p, freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 2*(1-p))
	return math.Sqrt(freedom * (1 - x) / x)
}

// meanRoundingError bounds how far a mean is off because decimal fractions are
// not exact as floats.
func meanRoundingError(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		if v != math.Trunc(v) {
			sum += math.Abs(v)
		}
	}
	return 0x1p-53 * sum / float64(len(values))
}

// Correlation returns Pearson's r for pairs of finite values, or NaN if either
// side does not vary.
func Correlation(x, y []float64) float64 {
	if constant(x) || constant(y) {
		return math.NaN()
	}
	x, _ = scaled(x)
	y, _ = scaled(y)
	return max(-1, min(1, comoment(x, y)/math.Sqrt(comoment(x, x)*comoment(y, y))))
}

// A Line is y = Intercept + Slope·x. R2 is the share of the variance of y that
// it explains, or NaN if y does not vary.
type Line struct{ Intercept, Slope, R2 float64 }

// FitLine returns the least-squares line through pairs of finite values. It
// reports false if x does not vary.
func FitLine(x, y []float64) (line Line, ok bool) {
	switch {
	case constant(x):
		return Line{}, false
	case constant(y):
		return Line{Intercept: y[0], R2: math.NaN()}, true
	}
	x, xExponent := scaled(x)
	y, yExponent := scaled(y)
	x, xOrigin := nearZero(x)
	y, yOrigin := nearZero(y)
	slope := comoment(x, y) / comoment(x, x)
	intercept, residual := average(y)-slope*average(x), 0.0
	for i := range x {
		miss := y[i] - (intercept + slope*x[i])
		residual += miss * miss
	}
	r2 := max(0, 1-residual/comoment(y, y))
	if math.Abs(slope)*Range(x) < noise*Range(y) {
		slope, r2 = 0, 0
	}
	if intercept += yOrigin - slope*xOrigin; math.Abs(intercept) < noise*math.Abs(slope*(xOrigin+average(x))) {
		intercept = 0
	}
	return Line{math.Ldexp(intercept, yExponent), math.Ldexp(slope, yExponent-xExponent), r2}, true
}

// Range returns the distance from the least of one or more values to the greatest.
func Range(values []float64) float64 { return floats.Max(values) - floats.Min(values) }

// nearZero subtracts an origin from values that are close together for their
// size, such as timestamps. The subtraction is exact.
func nearZero(values []float64) (_ []float64, origin float64) {
	if origin = values[0]; Range(values) > math.Abs(origin)/4 {
		return values, 0
	}
	values = slices.Clone(values)
	floats.AddConst(-origin, values)
	return values, origin
}

func constant(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != values[0] })
}

// scaled returns the values divided by 2^exponent, which brings the largest near
// 1 if sums of their squares might overflow or underflow.
func scaled(values []float64) (_ []float64, exponent int) {
	const safeExponent = 200
	_, exponent = math.Frexp(max(-floats.Min(values), floats.Max(values)))
	if -safeExponent < exponent && exponent < safeExponent {
		return values, 0
	}
	values = slices.Clone(values)
	for i, v := range values {
		values[i] = math.Ldexp(v, -exponent)
	}
	return values, exponent
}
