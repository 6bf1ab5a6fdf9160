package kernel

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestLimiter(t *testing.T) {
	megabyte := make([]byte, 1<<20)
	picture := display.Bundle{Forms: map[string][]byte{display.MIMEText: nil, display.MIMEPNG: megabyte}}
	text := display.Bundle{Forms: map[string][]byte{display.MIMEText: megabyte}}
	tests := map[string]struct {
		repeated []display.Output
		times    int
		passed   int // outputs, besides the notice
		notice   string
	}{
		"text up to the limit": {[]display.Output{display.Stream{Text: string(megabyte)}}, 16, 16, ""},
		"Korean text":          {[]display.Output{display.Stream{Text: strings.Repeat("상", 1<<20)}}, 9, 6, "16 MiB of text"},
		"shown text":           {[]display.Output{display.Data{Bundle: text}}, 20, 16, "16 MiB of text"},
		"pictures":             {[]display.Output{display.Data{Bundle: picture}}, 200, 127, "128 MiB of displays"},
		"crumbs":               {[]display.Output{display.Stream{Text: "."}}, 300_000, 262_144, "262144 separate outputs"},
		"updates":              {[]display.Output{display.Data{Bundle: picture, Update: true}}, 200, 200, ""},
		"an animation":         {[]display.Output{display.Erase{}, display.Data{Bundle: picture}}, 200, 400, ""},
	}
	for name, test := range tests {
		passed, notices := 0, ""
		l := limiter{emit: func(o display.Output) {
			s, _ := o.(display.Stream)
			switch {
			case !utf8.ValidString(s.Text):
				t.Errorf("%s: a character was split", name)
			case s.Stderr:
				notices += s.Text
			default:
				passed++
			}
		}}
		for range test.times {
			for _, o := range test.repeated {
				l.pass(o)
			}
		}
		want := ""
		if test.notice != "" {
			want = "\n[output cut: the limit for a cell is " + test.notice + "]\n"
		}
		if passed != test.passed || notices != want {
			t.Errorf("%s: passed %d and said %q; want %d and %q", name, passed, notices, test.passed, want)
		}
	}
}
