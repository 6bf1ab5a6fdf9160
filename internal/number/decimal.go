package number

import (
	"math"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// Approx is the mark before a number that is not shown with all its digits.
const Approx = "≈"

const (
	sureDigits    = 15 // the significant digits that a float64 is sure of
	shortDigits   = 12 // a computed fraction with no more is not rounded
	shownDigits   = 6  // what is kept of a fraction with more
	priceDecimals = 2
)

// Full writes every digit of a float64, which is the fewest that tell it from
// all others. It has an exponent only below 1e-6, and from 1e15, where zeros
// would pass for digits.
func Full(f float64) string {
	text := strconv.FormatFloat(f, 'e', -1, 64)
	if d, ok := parse(text); ok {
		return d.String()
	}
	return text
}

// Widen returns the float64 with the digits that a float of so many bits prints
// with: a float32 stays 0.1, and does not become 0.10000000149011612.
func Widen(f float64, bits int) float64 {
	if bits == 32 {
		f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'e', -1, bits), 64)
	}
	return f
}

// Computed reports whether a number has the last digits that arithmetic leaves in a
// float64. Then so may its neighbours in a column or a series, though some end sooner.
func Computed(full string) bool {
	if len(full) <= sureDigits || !strings.Contains(full, ".") {
		return false
	}
	d, _ := parse(full)
	return len(d.digits) > sureDigits
}

// Show returns what a reader sees of a number, given with all its digits. An
// integer is in full, and so is a fraction that is short or was not computed, or one
// too long for a float64 to have left it, such as a median of large counts. Any other
// is rounded to six digits, or to two decimals if that is more, and marked. Text
// that is not a number stays as it is.
func Show(full string, computed bool) string {
	d, ok := parse(full)
	if !ok || !strings.ContainsAny(full, "eE") && (d.point > sureDigits || !strings.Contains(full, ".")) {
		return full
	}
	// Past float64, only an integer is known in every digit.
	size, _ := strconv.ParseFloat(full, 64)
	n := len(d.digits)
	if !math.IsInf(size, 0) && (n <= shortDigits || !computed && max(n, d.point) <= sureDigits) {
		return d.String()
	}
	digits := shownDigits
	if d.isPlain() {
		digits = max(digits, d.point+priceDecimals)
	}
	if n <= digits && d.isPlain() {
		return d.String()
	}
	return Approx + d.round(digits).String()
}

// Round writes a number with so many significant digits, or with all those before
// its point if that is more. It has no mark, and is for text that has its own.
func Round(f float64, digits int) string {
	d, ok := parse(Full(f))
	if !ok {
		return Full(f)
	}
	if d.isPlain() {
		digits = max(digits, d.point)
	}
	return d.round(digits).String()
}

// Brief writes a number for a small place, as [Tick] does, with at most so many
// significant digits. It is marked if it has more.
func Brief(f float64, digits int) string {
	d, _ := parse(Full(f))
	if len(d.digits) <= digits {
		return Tick(f)
	}
	rounded, err := strconv.ParseFloat(d.round(digits).String(), 64)
	if err != nil {
		rounded = f // Rounding took it past the largest float64.
	}
	return Approx + Tick(rounded)
}

// Denoise drops from a number the last digits that arithmetic leaves in a float64,
// as in 0.30000000000000004. It reports false if it sees none.
func Denoise(full string) (string, bool) {
	d, ok := parse(full)
	if !ok || len(d.digits) < sureDigits || !strings.Contains(full, ".") || !d.isPlain() {
		return full, false
	}
	if tidy := d.round(shortDigits + 1); len(tidy.digits) < shortDigits && d.point < shortDigits {
		return tidy.String(), true
	}
	return full, false
}

// Shorten returns a number as it is or, if it has more than limit digits before
// any point, its two ends and how many those digits are.
func Shorten(lang i18n.Lang, full string, limit int) string {
	const kept = 8
	whole, _, _ := strings.Cut(strings.TrimPrefix(full, "-"), ".")
	if len(whole) <= limit {
		return full
	}
	end := strings.Index(full, whole) + len(whole)
	return lang.Sprintf("%s…%s (%d digits)", full[:kept], full[end-kept:], len(whole))
}

// Typeset turns the exponent of a number into a power of ten: 2.5e+18 becomes 2.5×10¹⁸.
func Typeset(shown string) string {
	mantissa, power, _ := strings.Cut(shown, "e")
	exponent, err := strconv.Atoi(power)
	if err != nil {
		return shown
	}
	if sign, isOne := strings.CutSuffix(mantissa, "1"); isOne && !strings.ContainsAny(sign, ".0123456789") {
		return sign + Power(exponent)
	}
	return mantissa + "×" + Power(exponent)
}

// A decimal is the number 0.digits × 10^point. Working on digits, and not on a
// float64, it rounds numbers of any size, and as the page's script does.
type decimal struct {
	sign   string
	digits string // with no zero at either end; empty for 0
	point  int
}

// parse reads a number as JSON writes it.
func parse(text string) (d decimal, ok bool) {
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		d.sign, text = "-", rest
	}
	mantissa, power, hasPower := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	exponent, err := strconv.Atoi(power)
	if whole == "" || strings.Trim(whole+fraction, "0123456789") != "" || hasPower && err != nil {
		return d, false
	}
	digits := strings.TrimLeft(whole+fraction, "0")
	d.digits, d.point = strings.TrimRight(digits, "0"), len(digits)-len(fraction)+exponent
	return d, true
}

// round keeps n significant digits. A half goes away from zero.
func (d decimal) round(n int) decimal {
	if len(d.digits) <= n {
		return d
	}
	if d.digits[n] < '5' {
		d.digits = strings.TrimRight(d.digits[:n], "0")
	} else if kept := strings.TrimRight(d.digits[:n], "9"); kept != "" {
		d.digits = kept[:len(kept)-1] + string(kept[len(kept)-1]+1)
	} else {
		d.digits, d.point = "1", d.point+1
	}
	return d
}

// isPlain reports whether the number is written with no exponent.
func (d decimal) isPlain() bool { return d.point > -6 && d.point <= sureDigits }

func (d decimal) String() string {
	switch n := len(d.digits); {
	case n == 0:
		return d.sign + "0"
	case !d.isPlain():
		exponent := strconv.Itoa(d.point - 1)
		if d.point > 0 {
			exponent = "+" + exponent
		}
		return d.sign + strings.TrimSuffix(d.digits[:1]+"."+d.digits[1:], ".") + "e" + exponent
	case d.point <= 0:
		return d.sign + "0." + strings.Repeat("0", -d.point) + d.digits
	case d.point >= n:
		return d.sign + d.digits + strings.Repeat("0", d.point-n)
	}
	return d.sign + d.digits[:d.point] + "." + d.digits[d.point:]
}
