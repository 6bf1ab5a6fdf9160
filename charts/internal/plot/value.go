package plot

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A value is a number of any Go type, or a missing one.
type value struct {
	float   float64  // NaN if missing; infinite only for an integer past float64
	large   *big.Int // the integer, if it has 15 digits or more
	full    string   // every digit of a fraction or a time that float cannot hold
	rounded bool     // only its first digits are known, or are to be carried
}

// missingValue leaves a gap.
func missingValue() value { return value{float: math.NaN()} }

// floatValue gives a float64 of over 15 digits an exponent, so that zeros do not pad it.
func floatValue(f float64) value { return value{float: f, rounded: math.Abs(f) >= 1e15} }

func bigValue(n *big.Int) value {
	if n.BitLen() < 50 {
		return value{float: float64(n.Int64())}
	}
	f, _ := n.Float64()
	return value{float: f, large: n}
}

func bigFloatValue(x *big.Float) value {
	if f, _ := x.Float64(); !math.IsInf(f, 0) {
		return floatValue(f)
	}
	n, _ := x.Int(nil)
	v := bigValue(n)
	v.rounded = true
	return v
}

// powerValue returns ten to a power, rounded to so many significant digits.
func powerValue(log10 float64, digits int) value {
	text := scientific(log10, digits)
	if f, err := strconv.ParseFloat(text, 64); err == nil {
		return floatValue(f)
	}
	x, _ := new(big.Float).SetString(text) // the syntax is right
	return bigFloatValue(x)
}

// scientific writes ten to a power, as in 1.25e+892.
func scientific(log10 float64, digits int) string {
	exponent := math.Floor(log10)
	mantissa := strconv.FormatFloat(math.Pow(10, log10-exponent), 'g', digits, 64)
	if mantissa == "10" {
		mantissa, exponent = "1", exponent+1
	}
	return fmt.Sprintf("%se%+.0f", mantissa, exponent)
}

func (v value) missing() bool { return math.IsNaN(v.float) }

// exact returns the value as a table takes it.
func (v value) exact() any {
	if v.large != nil {
		return v.large
	}
	return v.float
}

func (v value) equal(w value) bool {
	return v.float == w.float && (v.large == nil || w.large == nil || v.large.Cmp(w.large) == 0)
}

func (v value) whole() bool { return v.missing() || v.float == math.Trunc(v.float) }

func (v value) log10() float64 {
	switch {
	case v.missing():
		return v.float
	case v.large != nil:
		return number.Log10(new(big.Float).SetPrec(64).SetInt(v.large))
	}
	return number.Log10(big.NewFloat(v.float))
}

// json returns the value as it goes in a chart's options: with all its digits,
// or else with an exponent.
func (v value) json() any {
	switch {
	case v.missing():
		return nil
	case v.rounded && math.IsInf(v.float, 0):
		// The logarithm gives nine digits, far sooner than division would.
		size := value{large: new(big.Int).Abs(v.large)}
		return json.Number(strings.Repeat("-", max(-v.large.Sign(), 0)) + scientific(size.log10(), 9))
	case v.rounded:
		return json.Number(number.Full(v.float))
	case strings.Contains(v.full, ":"): // a time
		return v.full
	case v.full != "":
		return json.Number(v.full)
	case v.large != nil:
		return json.Number(v.large.String())
	}
	return v.float
}

// digits returns about how many digits a large, exact value has, and otherwise 0.
func (v value) digits() int {
	switch {
	case v.rounded:
		return 0
	case v.large == nil:
		return len(v.full)
	}
	return int(float64(v.large.BitLen())*math.Log10(2)) + 1
}

// readValue converts a finite number of any type. NaN and nil are missing,
// and a duration counts in seconds.
func readValue(v reflect.Value) (value, bool) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.IsValid() && v.Type() == reflect.TypeFor[time.Duration]() {
		return floatValue(time.Duration(v.Int()).Seconds()), true
	}
	switch {
	case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
		return missingValue(), true
	case v.CanInt():
		return bigValue(big.NewInt(v.Int())), true
	case v.CanUint():
		return bigValue(new(big.Int).SetUint64(v.Uint())), true
	case v.CanFloat():
		f := number.Widen(v.Float(), v.Type().Bits())
		return floatValue(f), !math.IsInf(f, 0)
	}
	switch n := v.Interface().(type) {
	case *big.Int:
		return bigValue(new(big.Int).Set(n)), true
	case *big.Float:
		if !n.IsInf() {
			return bigFloatValue(n), true
		}
	}
	return value{}, false
}

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

// readValues converts a slice or an array of numbers, for the named function.
func readValues(function string, list any) []value {
	v := reflect.ValueOf(list)
	if !isList(v) {
		Refuse(function, "got %T, want a slice of numbers", list)
	}
	values := make([]value, v.Len())
	for i := range values {
		var ok bool
		if values[i], ok = readValue(v.Index(i)); !ok {
			Refuse(function, "element %d of the %T is %v, want a finite number", i, list, v.Index(i))
		}
	}
	return values
}

func allWhole(values []value) bool {
	return !slices.ContainsFunc(values, func(v value) bool { return !v.whole() })
}

// indexes returns 0 to n-1.
func indexes(n int) []value {
	return lists.Of(n, func(i int) value { return floatValue(float64(i)) })
}
