package option

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/number"
)

// mostExact is the size up to which a float64, and so JavaScript, holds every integer.
const mostExact = 1 << 53

// needsText reports whether a script, given a value as a number, would lose some
// of its digits, or pad it with zeros that pass for digits.
func needsText(v any) bool {
	n, ok := v.(json.Number)
	switch text := string(n); {
	case !ok:
		return false
	case strings.Contains(text, "e"):
		return !strings.Contains(text, "e-")
	case len(text) <= 15:
		return false
	case strings.Contains(text, "."):
		return number.Full(asFloat(n)) != text
	}
	return math.Abs(asFloat(n)) >= mostExact
}

// unpad gives an exponent to a value that looks like a large float64, which
// encoding/json pads with zeros: 2172795924496282400 for 2172795924496282368.
func unpad(v any) any {
	if n, ok := v.(json.Number); ok && needsText(n) && string(n) == strconv.FormatFloat(asFloat(n), 'f', -1, 64) {
		return json.Number(number.Full(asFloat(n)))
	}
	return v
}

// holdsComputed reports whether arithmetic has left its digits in some of a chart's data.
func holdsComputed(series []object) bool {
	for _, s := range series {
		if Role(s.text("id")).Decorates() {
			continue
		}
		for _, item := range s.list("data") {
			for _, v := range valuesOf(item) {
				if n, ok := v.(json.Number); ok && number.Computed(string(n)) {
					return true
				}
			}
		}
	}
	return false
}

// spellNumber writes a value as a tooltip does, but for its commas.
func (c *Chart) spellNumber(v any) string {
	const mostDigits = 100
	if _, ok := v.(json.Number); !ok {
		return asText(v)
	}
	return number.Typeset(number.Shorten(c.Lang, number.Show(asText(v), c.computed), mostDigits))
}

// spellPlace is spellNumber for a point's place, which keeps the digits that tell
// it from the next, as in a timestamp.
func (c *Chart) spellPlace(v any) string {
	if text := asText(v); len(text) <= 16 && !strings.Contains(text, "e") {
		return text
	}
	return c.spellNumber(v)
}

// SpellFloat writes a number on a colour key.
func (c *Chart) SpellFloat(f float64) string { return c.spellNumber(json.Number(number.Full(f))) }
