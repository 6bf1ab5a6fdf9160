package option

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// An object is a JSON object, decoded with its numbers as [json.Number]. Its
// methods return a zero value where a key is missing or of another type, since
// ECharts takes most options in several forms.
type object map[string]any

func asObject(v any) object {
	o, _ := v.(map[string]any)
	return o
}

func (o object) object(key string) object { return asObject(o[key]) }

// ensure returns the object at key, making it if need be.
func (o object) ensure(key string) object {
	if o.object(key) == nil {
		o[key] = map[string]any{}
	}
	return o.object(key)
}

func (o object) list(key string) []any {
	list, _ := o[key].([]any)
	return list
}

// objects returns the objects at key, whether it holds one or a list.
func (o object) objects(key string) []object {
	if one := o.object(key); one != nil {
		return []object{one}
	}
	return slices.DeleteFunc(lists.Map(o.list(key), asObject), func(item object) bool { return item == nil })
}

func (o object) text(key string) string { return asText(o[key]) }

func (o object) flag(key string, otherwise bool) bool {
	if b, ok := o[key].(bool); ok {
		return b
	}
	return otherwise
}

func (o object) number(key string, otherwise float64) float64 {
	if v := asFloat(o[key]); !math.IsNaN(v) {
		return v
	}
	return otherwise
}

func asText(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case json.Number:
		return string(v)
	case bool:
		return strconv.FormatBool(v)
	case map[string]any:
		return asText(v["value"])
	}
	return ""
}

// asFloat returns NaN for what is not a number, and an infinity for a number
// past float64.
func asFloat(v any) float64 {
	if f, ok := v.(float64); ok {
		return f
	}
	f, err := strconv.ParseFloat(asText(v), 64)
	if _, isNumber := v.(json.Number); !isNumber && (err != nil || math.IsInf(f, 0)) {
		return math.NaN()
	}
	return f
}

// asBig returns a number to 64 bits, or zero for what is not a number.
func asBig(v any) *big.Float {
	const enoughDigits = 40 // Parsing thousands takes quadratic time.
	text := asText(v)
	whole, _, _ := strings.Cut(text, ".")
	if _, isNumber := v.(json.Number); isNumber && len(whole) > enoughDigits && !strings.ContainsAny(text, "eE") {
		text = whole[:enoughDigits] + "e" + strconv.Itoa(len(whole)-enoughDigits)
	}
	f, ok := new(big.Float).SetString(text)
	if !ok || f.IsInf() {
		return new(big.Float)
	}
	return f
}
