package charts

import (
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/number"
)

// A value is a number of any Go type, or a missing one.
type value struct {
	float float64  // NaN if missing; infinite only for an integer past float64
	large *big.Int // the integer, if float64 would round it
}

func floatValue(f float64) value { return value{float: f} }

func bigValue(n *big.Int) value {
	f, _ := n.Float64()
	if n.BitLen() <= 53 {
		return value{float: f}
	}
	return value{f, n}
}

func (v value) missing() bool { return math.IsNaN(v.float) }

func (v value) whole() bool { return v.missing() || v.float == math.Trunc(v.float) }

// less orders values, even those that float64 cannot tell apart.
func (v value) less(other value) bool {
	if v.large != nil && other.large != nil {
		return v.large.Cmp(other.large) < 0
	}
	return v.float < other.float
}

func (v value) log10() float64 {
	switch {
	case v.missing():
		return v.float
	case v.large != nil:
		return number.Log10(new(big.Float).SetPrec(64).SetInt(v.large))
	}
	return number.Log10(big.NewFloat(v.float))
}

// json returns the value as it goes in a chart's options.
func (v value) json() any {
	switch {
	case v.missing():
		return nil
	case v.large != nil:
		return json.Number(new(big.Float).SetPrec(64).SetInt(v.large).Text('g', 15))
	}
	return v.float
}

// digits spells out a value that json rounds, and is empty for any other.
func (v value) digits() string {
	if v.large == nil {
		return ""
	}
	return number.Exact(v.large)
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
		return floatValue(math.NaN()), true
	case v.CanInt():
		return bigValue(big.NewInt(v.Int())), true
	case v.CanUint():
		return bigValue(new(big.Int).SetUint64(v.Uint())), true
	case v.CanFloat():
		// A float32 keeps the digits it prints with: 0.1, not 0.10000000149.
		f := v.Float()
		if v.Kind() == reflect.Float32 {
			f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'g', -1, 32), 64)
		}
		return floatValue(f), !math.IsInf(f, 0)
	}
	if n, ok := v.Interface().(*big.Int); ok {
		return bigValue(n), true
	}
	return value{}, false
}

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

// readValues converts a slice or an array of numbers, for the named function.
func readValues(function string, list any) []value {
	v := reflect.ValueOf(list)
	if !isList(v) {
		refuse(function, "got %T, want a slice of numbers", list)
	}
	values := make([]value, v.Len())
	for i := range values {
		var ok bool
		if values[i], ok = readValue(v.Index(i)); !ok {
			refuse(function, "element %d of the %T is %v, want a finite number", i, list, v.Index(i))
		}
	}
	return values
}

func allWhole(values []value) bool {
	return !slices.ContainsFunc(values, func(v value) bool { return !v.whole() })
}
