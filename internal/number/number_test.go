package number_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/number"
)

func TestIntegers(t *testing.T) {
	for _, c := range []struct{ digits, short, rounded string }{
		{"0", "0", "0"},
		{"9999", "9999", "9999"},
		{"12345", "12k", "12345"},
		{"999999", "1M", "999999"},
		{"3449000000", "3.4B", "3449000000"},
		{"9996" + strings.Repeat("0", 26), "1.0e30", "1.00×10³⁰"},
		{"678" + strings.Repeat("0", 890), "7e892", "6.78×10⁸⁹²"},
	} {
		n, _ := new(big.Int).SetString(c.digits, 10)
		if short, rounded := number.Short(n), number.Rounded(n); short != c.short || rounded != c.rounded {
			t.Errorf("%.20s is %s and %s, want %s and %s", c.digits, short, rounded, c.short, c.rounded)
		}
	}
}

func TestTick(t *testing.T) {
	for v, want := range map[float64]string{
		0: "0", 0.30000000000000004: "0.3", -2500: "-2500", 20_000: "20k", 1_000_001: "1.000001M",
		1e12: "1T", 1e15: "10¹⁵", -2.5e20: "-2.5×10²⁰", 2e-7: "2×10⁻⁷",
	} {
		if got := number.Tick(v); got != want {
			t.Errorf("Tick(%v) = %s, want %s", v, got, want)
		}
	}
}
