package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// derived returns the words of many things that come from values in a language.
func derived(lang string) []any {
	type sale struct {
		ID  int
		Day time.Time
	}
	var sales []sale
	for i := range 40 {
		sales = append(sales, sale{i, time.Date(2024, 1, 1+i, 0, 0, 0, 0, time.UTC)})
	}
	plain := sim.NewTable(sales)
	t := plain.In(lang)
	hunt, run := babyshark.Random(20, 1).In(lang).Run(), wizardshark.Sample(5).Run(200).In(lang)
	hunts, runs := babyshark.Sweep{Boards: 40}.Run().In(lang), wizardshark.Sweep{Boards: 40}.Run().In(lang)
	stepped, _, _ := hunt.Board(0).Step()
	return []any{
		t, t.HTML(), t.Sort("ID").Select("ID"), t.Join(plain, "ID"), t.Stack(plain), t.Period("Day", "month"), t.Rename("ID", "n"),
		t.GroupBy("ID").Summary("ID"), plain.GroupBy("ID").In(lang), t.Pivot("ID", "Day", "ID"), t.Fit("Day", "ID"), plain.Fit("Day", "ID").In(lang),
		hunt.Label(), hunt.Board(0), stepped, hunt.Story().FrameAt(0).Caption, hunts, hunts.Run(3).Label(),
		run.Label(), run, run.Board(150), run.Phase(2, wizardshark.Hunt), run.Story().FrameAt(3).Key[0].Label, runs, runs.Board(3).Run(1).Board(1),
	}
}

func TestDerivedValuesKeepTheLanguage(t *testing.T) {
	for _, lang := range []string{"en", "ko"} {
		t.Run(lang, func(t *testing.T) {
			t.Parallel()
			for i, v := range derived(lang) {
				words := fmt.Sprint(v)
				if korean := strings.ContainsFunc(words, func(r rune) bool { return unicode.Is(unicode.Hangul, r) }); korean != (lang == "ko") {
					t.Errorf("value %d is\n%s", i, words)
				}
			}
		})
	}
	simtest.Refuses(t, `unknown language "fr"`, func() { new(sim.Table).In("fr") })
	simtest.Refuses(t, `unknown language "fr"`, func() { babyshark.Sample(1).In("fr") })
}
