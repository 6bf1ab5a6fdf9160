package wizardshark

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

func TestSweepRowsGiveBackTheirBoards(t *testing.T) {
	rules := []Rules{{}, Rules{}.WithSmell(0), Rules{}.WithSize(6).WithSteps(4)}
	results := Sweep{Boards: 10, Seed: 3, First: 5, Rounds: 90, Rules: rules}.Run()
	if results.Len() != 30 {
		t.Fatalf("got %d rows, want 30", results.Len())
	}
	for row := range results.Len() {
		b, r := results.Board(row), rules[row%3]
		if want := SweepBoard(r.Size(), 3, 5+row/3).WithRules(r); !b.Equal(want) || b.Label() != want.Label() {
			t.Errorf("row %d gives %s, want %s", row, b.Label(), want.Label())
		}
		run := b.Run(b.Rounds())
		if got := results.Table().Value(row, "population"); fmt.Sprint(got) != run.Answer().String() {
			t.Errorf("row %d has population %v, want %v", row, got, run.Answer())
		}
		populations := run.Table().Column("population")
		if got, want := results.Column("growth")[row], math.Pow(populations[90]/populations[0], 1.0/90); math.Abs(got-want) > 1e-6 {
			t.Errorf("row %d has growth %v, want %v", row, got, want)
		}
	}
}

func TestASortedRowLeadsToItsRun(t *testing.T) {
	results := Sweep{Boards: 10, First: 5, Rounds: 90, Rules: []Rules{{}, Rules{}.WithTurn(Clockwise)}}.Run()
	table := results.Table().Sort("-population").Where("turn", "cw")
	for i := range 10 {
		row := table.Row(i)
		if got := results.RunOf(row).Answer(); got.Cmp(row.BigInt("population")) != 0 || results.BoardOf(row).Rules().String() != "turn=clockwise" {
			t.Errorf("%v leads to a run of %v fish", row, got)
		}
	}
}

func TestASweepAndItsTableHaveOneSummary(t *testing.T) {
	results := Sweep{Boards: 10, Seed: 1, Rounds: 10}.Run()
	own, ofTable := results.Summary("population"), results.Table().Summary("population")
	if own.Select(ofTable.Columns()...).String() != ofTable.String() || own.Value(0, "mean") != 428.6 {
		t.Errorf("got\n%v\nand\n%v", own, ofTable)
	}
}

func TestAPolicyThatPlaysOtherwiseIsNotReplayed(t *testing.T) {
	lazy := false
	fickle := func(int) Policy {
		return func(_ Board, options []Candidate) int {
			return slices.IndexFunc(options, func(c Candidate) bool { return c.Chosen || lazy && c.OnGrid })
		}
	}
	results := Sweep{Board: Sample(5), Policies: []NamedPolicy{{Name: "fickle", New: fickle}}}.Run()
	lazy = true
	simtest.Refuses(t, `policy "fickle" played board 0 otherwise`, func() { results.Run(0) })
}

func TestSweepOfOneBoard(t *testing.T) {
	results := Sweep{Board: Sample(5), Rules: []Rules{{}, Rules{}.WithSteps(0)}}.Run()
	testenv.Equal(t, fmt.Sprint(results.Column("population")), fmt.Sprint([]float64{640240, 5 << 26}))
}

func TestBandsOutlastFloat64(t *testing.T) {
	doubling := Sweep{Board: Sample(5).WithRules(Rules{}.WithSteps(0)), Rounds: 2000}
	band := doubling.Run().Bands(0.1, 0.9)[0]
	if band.Label != "steps=0" || !band.Log10 || len(band.X) != 2001 || band.X[2000] != 2000 {
		t.Fatalf("got %+v", band)
	}
	for i, round := range band.X {
		if want := math.Log10(5) + round*math.Log10(2); math.Abs(band.Median[i]-want) > 1e-9 {
			t.Errorf("round %v: got 10^%v fish, want 10^%v", round, band.Median[i], want)
		}
	}
}

func TestWhereAndParseRulesSpellATurnAlike(t *testing.T) {
	table := Sweep{Board: Sample(1), Rules: []Rules{{}, Rules{}.WithTurn(Clockwise)}}.Run().Table()
	for _, word := range []string{"cw", "clockwise", "ccw", "counterclockwise"} {
		rules, err := ParseRules("turn=" + word)
		if got := table.Where("turn", word).Texts("turn"); err != nil || len(got) != 1 || got[0] != rules.Turn().String() {
			t.Errorf("%s: Where finds %q, and ParseRules gives %v, %v", word, got, rules, err)
		}
	}
}
