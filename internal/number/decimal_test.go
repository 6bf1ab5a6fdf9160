package number_test

import (
	"math"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
)

func TestFull(t *testing.T) {
	for f, want := range map[float64]string{
		0: "0", 19999.99: "19999.99", 1.2611655140000011e+08: "126116551.40000011", -3e14: "-300000000000000",
		1e15: "1e+15", 0.000001: "0.000001", 2.5e-7: "2.5e-7", math.Inf(-1): "-Inf",
	} {
		if got := number.Full(f); got != want {
			t.Errorf("Full(%v) = %s, want %s", f, got, want)
		}
	}
}

func TestShow(t *testing.T) {
	for full, want := range map[string]string{
		"19999.99": "19999.99", "0.071": "0.071", "126.9779692": "126.9779692", "1234567890123.45": "1234567890123.45",
		"2023": "2023", "123456789012345678901234567890": "123456789012345678901234567890",
		"2172795924496282274.25": "2172795924496282274.25", "6.02214076e+23": "6.02214076e+23", "1e-07": "1e-7",
		"0.3333333333333333": "≈0.333333", "-0.6666666666666666": "≈-0.666667", "0.30000000000000004": "≈0.3",
		"126116551.40000011": "≈126116551.4", "19999.999999999996": "≈20000", "12345.678901234567": "≈12345.68",
		"2.17279592449628e+18": "≈2.1728e+18", "1.5e+400": "≈1.5e+400", "1.2345678901234567e-9": "≈1.23457e-9",
		"NaN": "NaN", "+Inf": "+Inf", "": "", "1.2.3": "1.2.3", "eel": "eel",
	} {
		if got := number.Show(full, true); got != want {
			t.Errorf("Show(%s) = %s, want %s", full, got, want)
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	denoise := func(full string) string {
		tidy, _ := number.Denoise(full)
		return tidy
	}
	long := strings.Repeat("1234567890", 5)
	for _, c := range [][2]string{
		{number.Show("37.5665123456789", false), "37.5665123456789"},
		{number.Show("37.5665123456789", true), "≈37.5665"},
		{number.Show("2.17279592449628e+18", false), "≈2.1728e+18"},
		{number.Round(1234567.89, 4), "1234568"},
		{number.Round(-0.000123456, 4), "-0.0001235"},
		{number.Round(2.34449e-160, 4), "2.344e-160"},
		{number.Full(number.Widen(float64(float32(0.1)), 32)), "0.1"},
		{number.Brief(0.071, 4), "0.071"},
		{number.Brief(19999.99, 4), "≈20k"},
		{number.Brief(20000, 2), "20k"},
		{number.Brief(-1234.5, 2), "≈-1200"},
		{number.Shorten(i18n.English, long, 50), long},
		{number.Shorten(i18n.English, long, 40), "12345678…34567890 (50 digits)"},
		{number.Shorten(i18n.English, "-"+long+".5", 40), "-1234567…34567890.5 (50 digits)"},
		{number.Typeset("≈2.5e+18"), "≈2.5×10¹⁸"},
		{number.Typeset("-1e-7"), "-10⁻⁷"},
		{number.Typeset("2.1e+20"), "2.1×10²⁰"},
		{denoise("126116551.40000011"), "126116551.4"},
		{denoise("9.99999999999998"), "10"},
		{denoise("0.3333333333333333"), "0.3333333333333333"},
		{denoise("1000000000000.01"), "1000000000000.01"},
		{denoise("100000000000001"), "100000000000001"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
