package magic

import (
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

func TestAPrintIsReplayedBesideTheRightRun(t *testing.T) {
	frame := func(text string) sim.Frame { return sim.Frame{Tiles: [][]sim.Tile{{{Text: text}}}} }
	report := &judge.Report{Problem: "23290", Verdict: judge.WA, Steps: "the steps", Panes: []judge.Panes{
		{Caption: "round 1", Got: frame("7001"), Want: frame("7002"), FirstWrong: true},
		{Caption: "round 2", Want: frame("7003")},
	}}
	var forms map[string][]byte
	err := showReport(report, i18n.English, display.Options{}, func(o display.Output) {
		if data, ok := o.(display.Data); ok {
			forms = data.Forms
		}
	})
	if err != nil || string(forms[display.MIMEText]) != report.Steps {
		t.Fatalf("got the text %q, and %v", forms[display.MIMEText], err)
	}
	for _, want := range []string{"7001", "7002", "7003", "round 1: the first wrong step", "yours: no frame"} {
		if !strings.Contains(string(forms[display.MIMEHTML]), want) {
			t.Errorf("the replay lacks %q", want)
		}
	}
}
