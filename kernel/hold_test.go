package kernel

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func TestHolder(t *testing.T) {
	numbers := func(from, to int) string {
		var b strings.Builder
		for i := from; i < to; i++ {
			fmt.Fprintln(&b, i)
		}
		return b.String()
	}
	printed := func(to int) (outputs []display.Output) {
		for i := 0; i < to; i += 500 {
			outputs = append(outputs, display.Stream{Text: numbers(i, i+500)})
		}
		return outputs
	}
	shown := func(text string) display.Data {
		return display.Data{Bundle: display.Bundle{Forms: map[string][]byte{display.MIMEText: []byte(text)}}}
	}
	var alternating []display.Output
	for i := range 20_000 {
		alternating = append(alternating, display.Stream{Text: fmt.Sprintln(2 * i)}, shown(fmt.Sprint(2*i+1)))
	}
	picture := shown("picture")
	picture.Forms[display.MIMEPNG] = nil
	korean := display.Stream{Text: strings.Repeat("상", 20_000)}

	notice := regexp.MustCompile(`\[output cut: .*\n`)
	for name, test := range map[string]struct {
		outputs []display.Output
		stopped bool
		want    string
	}{
		"long":                {printed(100_000), false, numbers(0, 100_000)},
		"too long":            {printed(200_000), false, numbers(0, 1000) + "CUT" + numbers(199_970, 200_000)},
		"stopped":             {printed(100_000), true, numbers(0, 1000) + "CUT" + numbers(99_970, 100_000)},
		"stopped early":       {printed(5000), true, numbers(0, 5000)},
		"many outputs":        {alternating, false, numbers(0, startOutputs) + "CUT" + numbers(39_970, 40_000)},
		"a picture in order":  {append(printed(5000), picture, shown("end")), false, numbers(0, 5000) + "picture\nend\n"},
		"a result after all":  {append(printed(200_000), shown("end")), false, numbers(0, 1000) + "CUT" + numbers(199_971, 200_000) + "end\n"},
		"erased":              {append(printed(200_000), display.Erase{}, shown("end")), false, "end\n"},
		"one line that stays": {[]display.Output{korean, korean, korean}, false, strings.Repeat("상", 60_000)},
		"one endless line": {[]display.Output{korean, korean, korean, korean}, true,
			strings.Repeat("상", startBytes/3) + "\nCUT" + strings.Repeat("상", lastBytes/3)},
	} {
		var got strings.Builder
		var latest string
		h := holder{Hold: Hold{MaxText: 1 << 20, Latest: func(lines string) { latest = lines }}, emit: func(o display.Output) {
			text, _ := textOf(o)
			if _, erases := o.(display.Erase); erases {
				got.Reset()
			}
			if got.WriteString(text); !utf8.ValidString(text) || latest != "" {
				t.Errorf("%s: passed on %.20q under the latest lines %.20q", name, text, latest)
			}
		}}
		for _, o := range test.outputs {
			h.pass(o)
		}
		if name == "too long" && latest != "[200000 lines so far; the latest:]\n"+strings.TrimSpace(numbers(199_970, 200_000)) {
			t.Errorf("the latest lines are %q", latest)
		}
		h.finish(test.stopped)
		if text := notice.ReplaceAllString(got.String(), "CUT"); text != test.want {
			t.Errorf("%s: got %d bytes, want %d; they end with %q", name, len(text), len(test.want), text[max(0, len(text)-300):])
		}
	}
}
