// Package number writes numbers of any size for people to read. A number that is
// shown has all its digits, or else a mark, or a form such as 12k that is plainly round.
//
// The script of a live chart has the same rules, in number.js. A test of package
// charts holds the two together.
package number

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Rounded writes a count in full if it has at most 12 digits, and otherwise
// like 1.23×10⁴⁵.
func Rounded(n *big.Int) string {
	if n.IsInt64() && n.Int64() < 1e12 {
		return n.String()
	}
	mantissa, exponent := scientific(n, 2)
	return mantissa + "×" + Power(exponent)
}

// Short writes a count in a few letters: 9999, 12k, 3.4M, 5.6e29, 7e892.
func Short(n *big.Int) string {
	if n.IsInt64() && n.Int64() < 1e4 {
		return n.String()
	}
	mantissa, exponent := scientific(n, 1)
	switch {
	case exponent < 12:
		v, _ := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(exponent), 64)
		return Tick(v)
	case exponent >= 100:
		mantissa, exponent = scientific(n, 0)
	}
	return mantissa + "e" + strconv.Itoa(exponent)
}

// scientific rounds a positive integer. It goes by the logarithm, since finding
// a thousand digits to keep two would take most of a replay's time.
func scientific(n *big.Int, decimals int) (mantissa string, exponent int) {
	whole, fraction := math.Modf(Log10(new(big.Float).SetPrec(64).SetInt(n)))
	mantissa, carry := split(strconv.FormatFloat(math.Pow(10, fraction), 'e', decimals, 64))
	return mantissa, int(whole) + carry
}

func split(scientific string) (mantissa string, exponent int) {
	mantissa, power, _ := strings.Cut(scientific, "e")
	exponent, _ = strconv.Atoi(power)
	return mantissa, exponent
}

// Tick writes the label of a tick on an axis: 0.25, 5000, 20k, 1.5M, 2×10¹⁵.
func Tick(v float64) string {
	// Twelve digits keep close ticks apart, and hide the noise of arithmetic.
	plain := func(v float64) string {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 11, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	if v == 0 {
		return "0"
	}
	mantissa, exponent := split(strconv.FormatFloat(v, 'e', 11, 64))
	switch {
	case exponent >= -4 && exponent < 4:
		return plain(v)
	case exponent >= 4 && exponent < 15:
		return plain(v/math.Pow10(exponent/3*3)) + string(" kMBT"[exponent/3])
	}
	mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	if mantissa == "1" {
		return Power(exponent)
	}
	return mantissa + "×" + Power(exponent)
}

// Power writes a power of ten, like 10²⁰.
func Power(exponent int) string {
	raised := []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	return "10" + strings.Map(func(r rune) rune {
		if r == '-' {
			return '⁻'
		}
		return raised[r-'0']
	}, strconv.Itoa(exponent))
}

// Log10 returns the logarithm of a number that may be past float64, or NaN if
// it is not positive.
func Log10(v *big.Float) float64 {
	if v.Sign() <= 0 {
		return math.NaN()
	}
	var mantissa big.Float
	exponent := v.MantExp(&mantissa)
	m, _ := mantissa.Float64()
	log := math.Log10(m) + float64(exponent)*math.Log10(2)
	// A power of ten must land on its tick.
	if whole := math.Round(log); math.Abs(log-whole) < 1e-12 {
		return whole
	}
	return log
}

// Step returns the least of 1, 2 and 5 times a power of ten that is at least v.
func Step(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// Grouped writes a count with commas between groups of three digits: 5,001.
func Grouped(count int) string {
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
