package table

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/number/stats"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// MaxExponent bounds the power of ten of a number in a Sum, whose digits are all kept.
const MaxExponent = 100_000

// exactPowers is the greatest power of ten that a float64 holds exactly.
const exactPowers = 22

// A Sum adds numbers as the decimals that they are written as, so 0.1 and 0.2 make
// 0.3, in any order. The zero Sum is empty.
type Sum struct {
	n int
	// The sum is (small + large) / 10^places + rough + roughError. Most sums need only small.
	small  int64
	large  big.Int
	places int

	infinities float64 // added up
	fractional bool    // whether any number was not of an integer type

	// inexact is set once a number was itself rounded, as 1.0/3 and 2.5e+18 are.
	// Results then have 15 digits.
	inexact bool
	// Fractions such as 1.0/3 are added apart, as floats, by Neumaier's method.
	rough, roughError float64
	largestRough      float64
}

// Add adds the number in a row, unless it is a gap. A date counts in days. It
// reports false for a number whose power of ten is beyond MaxExponent.
func (s *Sum) Add(c *column.Column, row int) bool {
	if c.Kind(row) == column.Gap {
		return true
	}
	s.n++
	if n, ok := c.Int(row); ok {
		s.addSmall(int64(n), 0)
		return true
	}
	switch v := c.At(row).(type) {
	case int:
		s.addSmall(int64(v), 0)
	case *big.Int:
		s.addLarge(v, 0)
	case column.Decimal:
		s.fractional, s.inexact = true, s.inexact || strings.ContainsAny(v.Text, "eE")
		return s.addText(v.Text)
	default:
		f, _ := column.ToFloat(v)
		s.addFloat(f)
	}
	return true
}

func (s *Sum) addFloat(f float64) {
	s.fractional = true
	size := math.Abs(f)
	switch {
	case math.IsInf(f, 0):
		s.infinities += f
		return
	case size >= column.ExactFloats:
		s.inexact = true
		s.addText(strconv.FormatFloat(f, 'e', -1, 64))
		return
	}
	for places, power := 0, 1.0; places <= exactPowers && size*power < column.ExactFloats; places, power = places+1, power*10 {
		if units := math.RoundToEven(f * power); units/power == f {
			s.addSmall(int64(units), places)
			return
		}
	}
	// Over 15 digits are the noise of arithmetic, unless they are a large amount with few places.
	const mostPlaces, largeAmount = 4, 1e11
	if size >= largeAmount {
		if text := strconv.FormatFloat(f, 'f', -1, 64); len(text)-strings.IndexByte(text, '.') <= 1+mostPlaces {
			s.addText(text)
			return
		}
	}
	sum := s.rough + f
	if math.Abs(s.rough) >= size {
		s.roughError += s.rough - sum + f
	} else {
		s.roughError += f - sum + s.rough
	}
	s.inexact, s.rough, s.largestRough = true, sum, max(s.largestRough, size)
}

// addText adds a number in the syntax of JSON.
func (s *Sum) addText(text string) bool {
	mantissa, power, hasPower := strings.Cut(strings.ToLower(text), "e")
	exponent, err := strconv.Atoi(power)
	if hasPower && err != nil || exponent > MaxExponent || exponent < -MaxExponent {
		return false
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	units, _ := new(big.Int).SetString(whole+fraction, 10)
	s.addLarge(units, len(fraction)-exponent)
	return true
}

// addSmall adds units / 10^places.
func (s *Sum) addSmall(units int64, places int) {
	const half = math.MaxInt64 / 2
	fits := func(n, limit int64) bool { return -limit < n && n < limit }
	for ; places < s.places && fits(units, half/10); places++ {
		units *= 10
	}
	for s.places < places && fits(s.small, half/10) && s.large.Sign() == 0 {
		s.small, s.places = s.small*10, s.places+1
	}
	if places == s.places && fits(units, half) && fits(s.small, half) {
		s.small += units
	} else {
		s.addLarge(big.NewInt(units), places)
	}
}

// addLarge adds units / 10^places, and leaves units as it is.
func (s *Sum) addLarge(units *big.Int, places int) {
	if s.small != 0 {
		s.large.Add(&s.large, big.NewInt(s.small))
		s.small = 0
	}
	if places > s.places {
		s.large.Mul(&s.large, powerOfTen(places-s.places))
		s.places = places
	} else if places < s.places {
		units = new(big.Int).Mul(units, powerOfTen(s.places-places))
	}
	s.large.Add(&s.large, units)
}

func powerOfTen(n int) *big.Int {
	if n <= 18 {
		return big.NewInt(int64(math.Pow10(n)))
	}
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
}

// Total returns the sum as a value for a column, or nil if nothing was added.
func (s *Sum) Total() any {
	switch isSmall := s.large.Sign() == 0 && math.Abs(float64(s.small)) < column.ExactFloats; {
	case s.n == 0:
		return nil
	case s.infinities != 0:
		return orNil(s.infinities)
	case !s.fractional:
		return column.Integer(s.units())
	case s.inexact:
		return rounded(s.quotient(1))
	case isSmall && s.places <= exactPowers:
		return float64(s.small) / math.Pow10(s.places)
	}
	return decimal(s.fraction(1), s.places)
}

// Mean returns the mean as a value for a column, or nil if nothing was added. It
// has 15 digits, unless those are fewer than the numbers' own. It is then exact,
// or has six more places than they do if its digits never end.
func (s *Sum) Mean() any {
	if s.n == 0 || s.infinities != 0 {
		return s.Total()
	}
	units := s.units()
	if units.Quo(units, big.NewInt(int64(s.n))); s.inexact || units.CmpAbs(powerOfTen(stats.Digits-2)) < 0 {
		return rounded(s.quotient(s.n))
	}
	mean := s.fraction(s.n)
	if mean.IsInt() && !s.fractional {
		return column.Integer(mean.Num())
	}
	places, ends := mean.FloatPrec()
	if !ends {
		places = s.places + 6
	}
	return decimal(mean, places)
}

func (s *Sum) units() *big.Int {
	units := big.NewInt(s.small)
	return units.Add(units, &s.large)
}

// fraction returns an exact sum over a divisor.
func (s *Sum) fraction(divisor int) *big.Rat {
	power := powerOfTen(s.places)
	return new(big.Rat).SetFrac(s.units(), power.Mul(power, big.NewInt(int64(divisor))))
}

// quotient returns any sum over a divisor, to more digits than a result keeps.
func (s *Sum) quotient(divisor int) *big.Float {
	sum := new(big.Float).SetPrec(precision).Quo(new(big.Float).SetInt(s.units()), new(big.Float).SetInt(powerOfTen(s.places)))
	sum.Add(sum, big.NewFloat(s.rough)).Add(sum, big.NewFloat(s.roughError))
	// Where terms cancel, the digits past the largest one's 15 are noise.
	if f, _ := sum.Float64(); math.Abs(f) < s.largestRough {
		sum.SetString(sum.Text('f', stats.Digits-1-int(math.Floor(math.Log10(s.largestRough)))))
		if sum.Sign() == 0 {
			sum.Abs(sum)
		}
	}
	return sum.Quo(sum, big.NewFloat(float64(divisor)))
}

// decimal returns x to so many places: as a float64 if one is written with those digits.
func decimal(x *big.Rat, places int) any {
	text := x.FloatString(places)
	if places > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if f, _ := x.Float64(); math.Abs(f) < column.ExactFloats && strconv.FormatFloat(f, 'f', -1, 64) == text {
		return f
	}
	if n, isWhole := new(big.Int).SetString(text, 10); isWhole {
		return column.Integer(n)
	}
	d, _ := column.ParseDecimal(text) // the syntax is right
	return d
}
