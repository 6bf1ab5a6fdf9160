package sim_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

// joined returns the texts of a column with bars between them.
func joined(table *sim.Table, name string) string { return strings.Join(table.Texts(name), "|") }

// savedAndLoaded returns a table as it comes back from each kind of file.
func savedAndLoaded(t *testing.T, table *sim.Table) (loaded []*sim.Table) {
	t.Helper()
	for _, name := range []string{"t.csv", "t.json"} {
		path := filepath.Join(t.TempDir(), name)
		testenv.Must(t, table.Save(path))
		loaded = append(loaded, sim.LoadTable(path))
	}
	return loaded
}

func TestDatesAsPeopleWriteThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-01-31T00:00:00Z": {"2024-01-31", "2024.01.31", "2024. 1. 31.", "2024/1/31", "2024년 1월 31일", "2024년 01월 31일 (수)",
			"Jan 31, 2024", "31-Jan-2024", "2024-01-30 24:00", "2024-01-31 12:00 AM"},
		"2024-01-31T15:04:00Z": {"2024-01-31 15:04", "2024-01-31T15:04:00Z", "2024. 1. 31. 오후 3:04:00", "2024/01/31 3:04 PM",
			"2024-01-31 15:04:00 +0000 UTC", "2024-01-31 15:04:00 UTC"},
		"2024-01-31T15:04:05.5+09:00": {"2024-01-31T15:04:05.500+09:00", "2024-01-31 15:04:05.5+09", "2024-01-31 15:04:05.5 +0900 KST m=+0.01"},
		"2024-01-31T15:04:00-03:30":   {"2024-01-31T15:04-0330"},
		"2024-10-01T00:00:00Z":        {"2024-10", "2024/10", "2024년 10월", "2024. 10.", "Oct 2024", "2024-Q4", "2024년 4분기"},
		"1970-01-01T09:30:00Z":        {"9:30", "09:30:00", "오전 9:30"},
		"text": {"01/02/2024", "2024-02-30", "2024-13", "24.01.02", "2024-01-31 25:00", "09:00-10:00", "1.2.3", "1234-56", "3:2",
			"Room 2024", "2024-01-31 09:00 KST"},
	} {
		for _, spelling := range spellings {
			table, got := tableOf(t, `d,n|"`+spelling+`",1`), "text"
			if at, ok := table.Value(0, "d").(time.Time); ok {
				got = at.Format(time.RFC3339Nano)
			}
			if got != want || joined(table, "d") != spelling {
				t.Errorf("%s: got %s written as %s, want %s", spelling, got, joined(table, "d"), want)
			}
		}
	}
}

func TestDatesSortFilterAndJoin(t *testing.T) {
	table := tableOf(t, "d,n|2024.10.2,1|2024-01-31,2|,3|2024.9.30,4|2024.01.31,5")
	seoul := time.FixedZone("KST", 9*3600)
	type holiday struct{ d time.Time }
	for _, c := range []struct {
		table *sim.Table
		want  string
	}{
		{table.Sort("d"), "3|2|5|4|1"},
		{table.Where("d", "2024년 1월 31일"), "2|5"},
		{table.Where("d", "2024-09"), "4"},
		{table.Where("d", 2024), "1|2|4|5"},
		{table.Where("d", nil), "3"},
		{table.Where("d", time.Date(2024, 9, 30, 0, 0, 0, 0, seoul)), "4"},
		{table.Filter(func(r sim.Row) bool { return r.Time("d").Month() > 6 }), "1|4"},
		{table.Join(tableOf(t, "d|2024/1/31"), "d"), "2|5"},
		{table.Join(sim.NewTable([]holiday{{time.Date(2024, 10, 2, 0, 0, 0, 0, seoul)}}), "d"), "1"},
		{tableOf(t, "d,n|2024-01-31T09:00+09:00,1|2024-01-31T09:00Z,2").Join(tableOf(t, "d|2024-01-31T00:00Z"), "d"), "1"},
		{tableOf(t, "d,n|10:00,1|9:30,2").Sort("d"), "2|1"},
		{tableOf(t, "d,n|10:00,1|9:30,2").Where("d", "09:30:00"), "2"},
	} {
		testenv.Equal(t, joined(c.table, "n"), c.want)
	}
	testenv.Equal(t, joined(table.GroupBy("d").Count(), "count"), "1|2|1|1")
	days := tableOf(t, "d|1970-01-03|1970-01-01 06:00")
	testenv.Equal(t, fmt.Sprint(days.Row(0).Float("d"), days.Row(1).Float("d")), "2 0.25")
}

func TestTimesFromAProgram(t *testing.T) {
	type event struct {
		day time.Time
		at  *time.Time
	}
	at := time.Date(2024, 1, 31, 9, 30, 0, 5, time.FixedZone("", 9*3600))
	table := sim.NewTable([]event{{time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC), &at}, {}}).
		WithColumn("copy", func(r sim.Row) time.Time { return r.Time("day") })
	const want = "day,at,copy|2024-01-31,2024-01-31T09:30:00.000000005+09:00,2024-01-31"
	if got := dump(table); got != want+"|,," {
		t.Errorf("got %s", got)
	}
	if got := table.Times("at"); !slices.Equal(got, []time.Time{at, {}}) {
		t.Errorf("got %v", got)
	}
}

func TestPeriods(t *testing.T) {
	table := tableOf(t, "d,n|2024-12-31T23:30-05:00,1|,2|2023.01.01,3")
	for period, want := range map[string]string{
		"day": "2024-12-31||2023-01-01", "week": "2024-12-30||2022-12-26", "month": "2024-12||2023-01",
		"quarter": "2024-Q4||2023-Q1", "year": "2024||2023",
	} {
		cut := table.Period("d", period)
		for _, got := range append(savedAndLoaded(t, cut), cut) {
			if joined(got, "d") != want || !slices.Equal(got.Times("d"), cut.Times("d")) {
				t.Errorf("%s: got %s at %v", period, joined(got, "d"), got.Times("d"))
			}
		}
	}
	testenv.Equal(t, joined(tableOf(t, "m|2024.01|2024.10").Period("m", "quarter"), "m"), "2024-Q1|2024-Q4")
}

func TestNumbersKeepTheirSpelling(t *testing.T) {
	const want = "1.1|1.10|100|1E2|+821012345678|821012345678|1.1"
	table := tableOf(t, "v|"+want)
	if got := joined(table.GroupBy("v").Count(), "count"); got != "2|1|1|1|1|1" || joined(table.Stack(), "v") != want {
		t.Errorf("got groups of %s from %s", got, joined(table, "v"))
	}
	prices := tableOf(t, "v|1.10|2.0")
	for _, c := range []struct {
		table *sim.Table
		want  string
	}{
		{table.Where("v", "1.10"), "1.10"},
		{table.Where("v", "1.100"), ""},
		{table.Where("v", 1.1), "1.1|1.1"},
		{table.Where("v", "+821012345678"), "+821012345678"},
		{table.Join(prices, "v"), "1.10"},
		{prices.Where("v", 1.1), "1.10"},
		{tableOf(t, "v|7.0|8.0").Join(tableOf(t, "v|7"), "v"), "7.0"},
		{prices.Summary("v").WithColumn("v", func(r sim.Row) float64 { return r.Float("mean") }), "1.55"},
	} {
		testenv.Equal(t, joined(c.table, "v"), c.want)
	}
}
