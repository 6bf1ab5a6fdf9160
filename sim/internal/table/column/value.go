package column

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
)

// ExactFloats is the size below which a float64 has every digit of an integer.
const ExactFloats = 1e15

// A Quantity is a value that reads as text, such as 20ms, and has a size.
type Quantity struct {
	Text string
	Size *big.Float
}

// Duration returns d as a Quantity whose size is in seconds.
func Duration(d time.Duration) Quantity {
	return Quantity{d.String(), new(big.Float).SetRat(big.NewRat(int64(d), int64(time.Second)))}
}

// A Decimal is a number that is neither an integer nor a float64, such as
// 1.5e+400 or 2172795924496282274.25.
type Decimal struct {
	Text string
	Size *big.Float
}

// ParseDecimal returns the Decimal for text in the syntax of a JSON number.
func ParseDecimal(text string) (Decimal, error) {
	const bitsPerDigit = 4
	size, _, err := big.ParseFloat(text, 10, uint(64+bitsPerDigit*len(text)), big.ToNearestEven)
	return Decimal{text, size}, err
}

// A Kind is a class of values. Kinds are numbered in sorting order.
type Kind uint8

// The kinds. A bool counts as Text, and a Quantity as a Number.
const (
	Gap Kind = iota
	Number
	Date
	Text
)

// KindOf returns the kind of a value.
func KindOf(v any) Kind {
	switch v := v.(type) {
	case nil:
		return Gap
	case float64:
		if math.IsNaN(v) {
			return Gap
		}
		return Number
	case int, *big.Int, Quantity, Decimal:
		return Number
	case Time:
		return Date
	}
	return Text
}

// Compare orders gaps first, then numbers by size, then dates by time, then all
// else by its text. It knows no spellings: [Column.Key] tells which values are the same.
func Compare(a, b any) int {
	switch x := a.(type) {
	case int:
		if y, ok := b.(int); ok {
			return cmp.Compare(x, y)
		}
	case float64:
		if y, ok := b.(float64); ok {
			return cmp.Compare(x, y)
		}
	case *big.Int:
		if y, ok := b.(*big.Int); ok {
			return x.Cmp(y)
		}
	case Time:
		if y, ok := b.(Time); ok {
			return x.At.Compare(y.At)
		}
	}
	switch kind := KindOf(a); {
	case kind != KindOf(b) || kind == Gap:
		return cmp.Compare(kind, KindOf(b))
	case kind == Number:
		return Exact(a).Cmp(Exact(b))
	}
	return cmp.Compare(Format(a), Format(b))
}

// Exact returns a number, or a date in days, as a big.Float, which must not be changed.
func Exact(number any) *big.Float {
	switch n := number.(type) {
	case int:
		return new(big.Float).SetInt64(int64(n))
	case float64:
		return big.NewFloat(n)
	case *big.Int:
		return new(big.Float).SetInt(n)
	case Quantity:
		return n.Size
	case Decimal:
		return n.Size
	case Time:
		return big.NewFloat(n.Days())
	}
	panic(fmt.Sprintf("column: %T is not a number", number))
}

// ToFloat returns the float64 nearest to a number, a date in days, or NaN for a gap.
// It reports false for text, and for a number beyond the range of a float64.
func ToFloat(v any) (f float64, ok bool) {
	switch v := v.(type) {
	case nil:
		return math.NaN(), true
	case int:
		return float64(v), true
	case float64:
		return v, true
	case Time:
		return v.Days(), true
	case *big.Int:
		f, _ = v.Float64()
	case Quantity, Decimal:
		f, _ = Exact(v).Float64()
	default:
		return 0, false
	}
	return f, !math.IsInf(f, 0)
}

// Integer returns n as an int if it fits in one, and otherwise as it is.
func Integer(n *big.Int) any {
	if small := int(n.Int64()); n.IsInt64() && int64(small) == n.Int64() {
		return small
	}
	return n
}

// Format returns the whole text of a value.
func Format(v any) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case *big.Int:
		return v.String()
	case float64:
		if size := math.Abs(v); size >= 1e-6 && size < 1e21 {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
	case Quantity:
		return v.Text
	case Decimal:
		return v.Text
	}
	return fmt.Sprint(v)
}
