package simtest

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

// variants returns a clean input as people paste and save it, by name.
func variants(t testing.TB, clean string) map[string]string {
	t.Helper()
	encode := func(e encoding.Encoding, s string) string {
		encoded, err := e.NewEncoder().String(s)
		testenv.Must(t, err)
		return encoded
	}
	spaces := func(with string) string { return strings.ReplaceAll(clean, " ", with) }
	breaks := func(with string) string { return strings.ReplaceAll(clean, "\n", with) }
	const title = "예제 입력 1 복사\r\n"
	return map[string]string{
		"CRLF":               breaks("\r\n"),
		"CR":                 breaks("\r"),
		"BOM":                "\ufeff" + clean,
		"UTF-16LE":           encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), title+breaks("\r\n")),
		"UTF-16BE":           encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), title+clean),
		"UTF-16 without BOM": encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), clean),
		"CP949":              encode(korean.EUCKR, title+width.Widen.String(clean)),
		"Latin-1":            spaces("\xa0"),
		"decimal points":     spaces(".0 "),
		"exponents":          spaces(".000e+00 "),
		"tabs":               spaces("\t"),
		"commas":             spaces(", "),
		"quoted CSV":         `"` + strings.NewReplacer(" ", `";"`, "\n", "\";;\n\"").Replace(clean),
		"no-break spaces":    spaces("\u00a0"),
		"ideographic spaces": spaces("\u3000"),
		"zero-width":         spaces("\u200b \u200d\u2060"),
		"full-width":         width.Widen.String(spaces(",")),
		"blank lines":        "\n \n" + breaks(" \n\u200b\n\n"),
		"title":              title + clean,
		"title from a digit": "1번 예제\n" + clean,
		"English title":      "Sample Input 1:\n" + clean,
		"code fence":         "```\n" + clean + "```\n",
		"no final break":     strings.TrimSpace(clean),
		"one line":           breaks(" "),
	}
}

// Refuses checks that f panics with a *sim.Error whose text holds want.
func Refuses(t testing.TB, want string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		got := recover()
		if err, ok := got.(*sim.Error); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got panic %#v, want a *sim.Error with %q", got, want)
		}
	}()
	f()
}
