package option

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/number"
)

// mostExact is the size up to which a float64, and so JavaScript, holds every integer.
const mostExact = 1 << 53

// isRounded reports whether a number stands for a large one whose digits are
// not all known, which is so if it is written with a positive exponent.
func isRounded(n json.Number) bool {
	_, exponent, found := strings.Cut(string(n), "e")
	return found && !strings.HasPrefix(exponent, "-")
}

// needsText reports whether a script, given a value as a number, would lose
// its digits or not know that it is rounded.
func needsText(v any) bool {
	n, ok := v.(json.Number)
	return ok && (isRounded(n) || len(n) > 15 && math.Abs(asFloat(n)) >= mostExact)
}

// markRounded gives an exponent to a value that looks like a large float64, which
// encoding/json pads with zeros: 2172795924496282400 for 2172795924496282368.
func markRounded(v any) any {
	if n, ok := v.(json.Number); ok && needsText(n) && string(n) == strconv.FormatFloat(asFloat(n), 'f', -1, 64) {
		return json.Number(strconv.FormatFloat(asFloat(n), 'e', -1, 64))
	}
	return v
}

// roundFraction keeps six digits of a fraction, and one decimal at least, as a
// table and a tooltip do. Any other value stays as it is.
func roundFraction(v any) any {
	const digits = 6
	n, ok := v.(json.Number)
	if !ok || needsText(n) || !strings.Contains(string(n), ".") {
		return v
	}
	f := asFloat(n)
	text := fmt.Sprintf("%#.*g", digits, f)
	if math.Abs(f) >= 1e4 {
		text = strconv.FormatFloat(f, 'f', 1, 64)
	}
	// One that rounds to a whole number keeps its zeros, so as not to pass for exact.
	if rounded := asFloat(json.Number(text)); rounded != math.Trunc(rounded) && math.Abs(f) < 1e4 {
		text = strconv.FormatFloat(rounded, 'g', -1, 64)
	}
	return json.Number(text)
}

// spellNumber writes a value with no digit that is not true. The live chart's
// script has the same rule, and also groups the digits.
func spellNumber(v any) string {
	if !needsText(v) {
		return asText(v)
	}
	text := asText(v)
	if !strings.Contains(text, "e") {
		return number.Shorten(text, 100)
	}
	digits, power, _ := strings.Cut(text, "e")
	exponent, _ := strconv.Atoi(power)
	if exponent < 15 {
		return "≈" + number.Tick(asFloat(v))
	}
	return "≈" + strconv.FormatFloat(math.Round(asFloat(json.Number(digits))*1e6)/1e6, 'f', -1, 64) + "×" + number.Power(exponent)
}
