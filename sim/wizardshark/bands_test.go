package wizardshark

import "testing"

func TestBandsHaveTheQuantilesOfSummary(t *testing.T) {
	for _, rounds := range []int{1, 7, 40, 80, 150, 1800} {
		results := Sweep{Boards: 6, Seed: 1, Rounds: rounds}.Run()
		last := results.Bands(0.25, 0.75)[0].Exact.Row(rounds)
		summary := results.Table().Summary("population").Row(0)
		for band, statistic := range map[string]string{"low": "q1", "median": "median", "high": "q3"} {
			if got, want := last.Text(band), summary.Text(statistic); got != want {
				t.Errorf("after %d rounds, %s is %s, want %s", rounds, band, got, want)
			}
		}
	}
}
