package column

// This file reads numbers as programs write them.

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// MaxDigits bounds the length of a number, and its exponent, since arithmetic
// takes more than linear time in them. Anything longer is text.
const MaxDigits = 100_000

// ParseNumber returns the value for text such as 12, -1.5, 2e-9, NaN or +Inf. An
// integer keeps every digit. Text with a leading zero, such as 007, is no number.
// A fraction is a float64, unless it is out of range or would lose whole digits.
func ParseNumber(s string) (v any, ok bool) {
	digits := withoutSign(s)
	rest := strings.TrimLeft(digits, "0123456789")
	whole := len(digits) - len(rest)
	switch {
	case strings.EqualFold(digits, "nan"):
		return math.NaN(), true
	case digits == "", len(s) > MaxDigits, whole > 1 && digits[0] == '0', strings.ContainsAny(rest, "_xX"):
		return nil, false
	case rest == "" && s != "-0":
		return Integer(parseBigInt(s)), true
	}
	f, err := strconv.ParseFloat(s, 64)
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(s), "e")
	if power, _ := strconv.Atoi(exponent); errors.Is(err, strconv.ErrSyntax) || power < -MaxDigits || power > MaxDigits {
		return nil, false
	}
	underflows := f == 0 && strings.ContainsAny(mantissa, "123456789")
	losesDigits := !hasExponent && whole > 15 && Format(f) != s
	switch {
	case err == nil && !underflows && !losesDigits:
		return f, true
	case strings.Trim(rest, ".0") == "":
		return Integer(parseBigInt(strings.TrimSuffix(s, rest))), true
	}
	d, err := ParseDecimal(strings.TrimPrefix(s, "+"))
	return d, err == nil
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

// AppendNumber adds what [ParseNumber] makes of text, with that spelling, or reports false.
func (b *Builder) AppendNumber(text string) bool {
	if b.appendShortNumber(text) {
		return true
	}
	v, ok := ParseNumber(text)
	if ok {
		b.Append(v)
		b.Spell(text)
	}
	return ok
}

// appendShortNumber is the fast path for text such as 12 and -1.25, of up to 15 digits
// where an int has 64 bits. A fraction's digits and its power of ten are exact floats,
// so their quotient is rounded as strconv.ParseFloat would round it.
func (b *Builder) appendShortNumber(text string) bool {
	const maxLength = min(15, 9*strconv.IntSize/32)
	s, negative := strings.CutPrefix(text, "-")
	if s == "" || len(s) > maxLength || s[0] == '0' && len(s) > 1 && s[1] != '.' {
		return false
	}
	n, decimals := 0, 0
	for i := range len(s) {
		if digit := s[i] - '0'; digit <= 9 {
			n = 10*n + int(digit)
		} else if s[i] == '.' && decimals == 0 && 0 < i && i < len(s)-1 {
			decimals = len(s) - 1 - i
		} else {
			return false
		}
	}
	if negative {
		if n = -n; n == 0 {
			return false
		}
	}
	if decimals == 0 {
		b.AppendInt(n)
		return true
	}
	f := float64(n) / math.Pow10(decimals)
	if b.AppendFloat(f); s[len(s)-1] == '0' || math.Abs(f) < 1e-6 { // where Format differs
		b.column.spellings.set(b.Len()-1, text)
	}
	return true
}

func withoutSign(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}
