package tablefile

// This file reads numbers as programs write them.

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
)

// maxDigits bounds the length of a number, and its exponent, since arithmetic
// takes more than linear time in them. Anything longer is text.
const maxDigits = 100_000

// ParseNumber returns the value for text such as 12, -1.5, 2e-9, NaN or +Inf. An
// integer keeps every digit. Text with a leading zero, such as 007, is no number.
func ParseNumber(s string) (v any, ok bool) {
	if n, ok := parseInt(s); ok {
		return n, true
	}
	shape, ok := shapeOf(s)
	switch {
	case !ok:
		return parseNonFinite(s)
	case s == "-0":
		return math.Copysign(0, -1), true
	case shape.isInteger():
		return column.Integer(parseBigInt(s)), true
	}
	return parseFraction(s, shape)
}

func parseNonFinite(s string) (v any, ok bool) {
	switch word := withoutSign(s); {
	case strings.EqualFold(word, "nan"):
		return math.NaN(), true
	case strings.EqualFold(word, "inf"), strings.EqualFold(word, "infinity"):
		f, err := strconv.ParseFloat(s, 64)
		return f, err == nil
	}
	return nil, false
}

// parseBigInt reads valid digits. For the sizes of most populations it is several
// times as fast as SetString, which takes a digit at a time from an io.ByteScanner.
func parseBigInt(s string) *big.Int {
	const chunk, scale, maxLength = 9, 1e9, 200
	if len(s) > maxLength {
		n, _ := new(big.Int).SetString(s, 10)
		return n
	}
	digits := withoutSign(s)
	words := make([]big.Word, 0, 1+4*len(digits)/bits.UintSize)
	for size := (len(digits)-1)%chunk + 1; digits != ""; digits, size = digits[size:], chunk {
		part, _ := strconv.Atoi(digits[:size])
		carry := uint(part)
		for i, word := range words {
			high, low := bits.Mul(uint(word), scale)
			low, overflow := bits.Add(low, carry, 0)
			words[i], carry = big.Word(low), high+overflow
		}
		if carry > 0 {
			words = append(words, big.Word(carry))
		}
	}
	n := new(big.Int).SetBits(words)
	if s[0] == '-' {
		n.Neg(n)
	}
	return n
}

// appendParsed adds the number that was read from text, which keeps its spelling.
func appendParsed(b *column.Builder, v any, text string) {
	if b.Append(v); column.Format(v) != text {
		b.Spell(strings.Clone(text))
	}
}

// parseInt is the fast path for the integers that are sure to fit in an int.
func parseInt(s string) (n int, ok bool) {
	const safeDigits = 9 * strconv.IntSize / 32
	negative := len(s) > 1 && s[0] == '-'
	if negative {
		s = s[1:]
	}
	if len(s) == 0 || len(s) > safeDigits || s[0] == '0' && (len(s) > 1 || negative) {
		return 0, false
	}
	for i := range len(s) {
		digit := s[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + int(digit)
	}
	if negative {
		return -n, true
	}
	return n, true
}

// parseShortFraction is the fast path for text such as -1.25, of up to 15 digits.
// Its digits and its power of ten are exact floats, so their quotient is rounded
// as strconv.ParseFloat would round it.
func parseShortFraction(s string) (f float64, ok bool) {
	const maxLength = 16
	s, negative := strings.CutPrefix(s, "-")
	if len(s) < 2 || len(s) > maxLength || s[0] == '0' && s[1] != '.' {
		return 0, false
	}
	digits, point := int64(0), -1
	for i := range len(s) {
		switch digit := s[i] - '0'; {
		case digit <= 9:
			digits = 10*digits + int64(digit)
		case s[i] == '.' && point < 0:
			point = i
		default:
			return 0, false
		}
	}
	if f = float64(digits) / math.Pow10(len(s)-1-point); negative {
		f = -f
	}
	return f, point >= 0
}

// parseFloat is the fast path for fractions of an ordinary size, with no exponent.
func parseFloat(s string) (f float64, ok bool) {
	const maxLength = 40
	if f, ok := parseShortFraction(s); ok {
		return f, true
	}
	shape, ok := shapeOf(s)
	if !ok || !shape.point || shape.exponent || shape.wholeDigits > 15 || len(s) > maxLength {
		return 0, false
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, err == nil
}

// parseFraction returns a float64, unless s is out of its range, or has whole
// digits that it would lose.
func parseFraction(s string, shape shape) (v any, ok bool) {
	f, err := strconv.ParseFloat(s, 64)
	underflows := f == 0 && strings.ContainsAny(s[:strings.IndexAny(s+"e", "eE")], "123456789")
	losesDigits := !shape.exponent && shape.wholeDigits > 15 && column.Format(f) != s
	if err == nil && !underflows && !losesDigits {
		return f, true
	}
	if whole, fraction, _ := strings.Cut(s, "."); !shape.exponent && strings.Trim(fraction, "0") == "" {
		return column.Integer(parseBigInt(whole)), true
	}
	d, err := column.ParseDecimal(jsonSyntax(s))
	return d, err == nil
}

// jsonSyntax rewrites a number such as +.5E400 as 0.5e400.
func jsonSyntax(s string) string {
	sign, digits := "", strings.ToLower(withoutSign(s))
	if s[0] == '-' {
		sign = "-"
	}
	if digits[0] == '.' {
		sign += "0"
	}
	return sign + strings.Replace(digits, ".e", "e", 1)
}

// A shape says how a number is written.
type shape struct {
	wholeDigits     int
	point, exponent bool
}

func (s shape) isInteger() bool { return !s.point && !s.exponent }

// shapeOf reports false unless s is a decimal number within the limits.
func shapeOf(s string) (sh shape, ok bool) {
	s = withoutSign(s)
	sh.wholeDigits = countDigits(s)
	if sh.wholeDigits > 1 && s[0] == '0' || len(s) > maxDigits {
		return sh, false
	}
	s = s[sh.wholeDigits:]
	digits := sh.wholeDigits
	if s, sh.point = strings.CutPrefix(s, "."); sh.point {
		decimals := countDigits(s)
		s, digits = s[decimals:], digits+decimals
	}
	if digits == 0 || s == "" {
		return sh, digits > 0
	}
	sh.exponent = true
	exponent, err := strconv.Atoi(s[1:])
	return sh, (s[0] == 'e' || s[0] == 'E') && err == nil && -maxDigits <= exponent && exponent <= maxDigits
}

func withoutSign(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

// countDigits returns the number of digits at the start of s.
func countDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
