package sim_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

func ExampleGroups_Sum() {
	type sale struct {
		region  string
		revenue float64
		units   int
	}
	sales := sim.NewTable([]sale{{"north", 0.1, 1}, {"south", 19.99, 2}, {"north", 0.2, 3}})
	fmt.Println(sales.GroupBy("region").Sum("revenue", "units"))
	// Output:
	// region  revenue  units
	// north       0.3      4
	// south     19.99      2
}

func TestSumAndMean(t *testing.T) {
	zeros := strings.Repeat("0", 400)
	for values, want := range map[string][2]string{
		"1|2||4":                    {"7", "2.33333333333333"},
		"0.1|0.2|-0.3":              {"0", "0"},
		"1.10|2.20":                 {"3.3", "1.65"},
		"1e-30|2e-30":               {"3e-30", "1.5e-30"},
		"9223372036854775807|1":     {"9223372036854775808", "4611686018427387904"},
		"-9223372036854775808|-1":   {"-9223372036854775809", "-4611686018427387904.5"},
		"100000000000000000000|0|0": {"100000000000000000000", "33333333333333333333.333333"},
		"12345678901234.56|0.01":    {"12345678901234.57", "6172839450617.285"},
		"999999999999999|0.001":     {"999999999999999.001", "499999999999999.5005"},
		"0.30000000000000004|0.1":   {"0.4", "0.2"},
		"59.96999999999999|-59.97":  {"0", "0"},
		"1e15|-1e15|0.375":          {"0.375", "0.125"},
		"1e300|1.5":                 {"1e+300", "5e+299"},
		"1.5e+400|1.5e+400":         {"3e+400", "1.5e+400"},
		"1" + zeros + "|2":          {"1" + zeros[1:] + "2", "5" + zeros[2:] + "1"},
		"1|+Inf":                    {"+Inf", "+Inf"},
		"-Inf|+Inf":                 {"", ""},
		"1s|500ms":                  {"1.5", "0.75"},
		"NaN|NaN":                   {"", ""},
	} {
		table := tableOf(t, "v|"+values)
		if got := [2]string{table.Sum("v").Texts("v")[0], table.Mean("v").Texts("v")[0]}; got != want {
			t.Errorf("%.50s: got %q, want %q", values, got, want)
		}
	}
}

func TestSumsOfDecimalsAreExact(t *testing.T) {
	type row struct{ v float64 }
	rapid.Check(t, func(t *rapid.T) {
		var rows []row
		want := new(big.Rat)
		for range rapid.IntRange(1, 30).Draw(t, "n") {
			v, _ := new(big.Rat).SetString(fmt.Sprintf("%de-%d", rapid.Int64Range(-1e15+1, 1e15-1).Draw(t, "digits"), rapid.IntRange(0, 12).Draw(t, "places")))
			f, _ := v.Float64()
			rows, want = append(rows, row{f}), want.Add(want, v)
		}
		text := sim.NewTable(rows).Sum("v").Texts("v")[0]
		if got, ok := new(big.Rat).SetString(text); !ok || got.Cmp(want) != 0 {
			t.Fatalf("got %s, want %s", text, want.FloatString(12))
		}
	})
}

func TestVerbs(t *testing.T) {
	table := tableOf(t, "k,n,price|b,1,1.10|a,5,|b,2,0.5|a,5,|b,4,2")
	groups := table.GroupBy("k")
	for want, got := range map[string]*sim.Table{
		`k,price,n|"a",,10|"b",3.6,7`:    groups.Sum("price", "n"),
		`k,price|"a",|"b",1.2`:           groups.Mean("price"),
		`k,n,price|"a",5,|"b",1,0.5`:     groups.Min("n", "price"),
		`price|1.10`:                     table.Head(3).Max("price"),
		`group_n,n|5,10`:                 table.GroupBy("n").Sum("n").Tail(1),
		`k,n`:                            table.Head(0).GroupBy("k").Sum("n"),
		`n|`:                             table.Head(0).Max("n"),
		`column,max|"n",5|"price",2`:     table.Summary("n", "price").Select("column", "max"),
		`k,column,n|"b","n",3|"b","p",3`: table.Rename("price", "p").GroupBy("k").Summary("n", "p").Select("k", "column", "n").Tail(2),
		`s||1.10||0.5|`:                  table.Shift("s", "price", 1).Select("s"),
		`n|2|5|4||`:                      table.Shift("n", "n", -2).Select("n"),
		`s|||1|5|2`:                      groups.Shift("s", "n", 1).Select("s"),
		`s|||||`:                         table.Shift("s", "n", math.MinInt).Select("s"),
		`s|1.1|1.1|1.6|1.6|3.6`:          table.RunningSum("s", "price").Select("s"),
		`s|1|5|3|10|7`:                   groups.RunningSum("s", "n").Select("s"),
		`n|1|5|2|4`:                      table.Distinct().Select("n"),
		`k,n,price|"b",1,1.10|"a",5,`:    table.Distinct("k"),
		`v|1.10|1.1`:                     tableOf(t, "v|1.10|1.1|1.10").Distinct(),
	} {
		if dump(got) != want {
			t.Errorf("got %s, want %s", dump(got), want)
		}
	}
	for want, f := range map[string]func(){
		"Sum needs one or more of the columns k, n": func() { groups.Sum() },
		`Mean got the column "n" twice`:             func() { groups.Mean("n", "n") },
		`row 0 of column "k" is not a number`:       func() { table.Max("k") },
		"has a column of that name":                 func() { table.Rename("k", "n") },
		`no column "x"`:                             func() { table.Rename("x", "y") },
		"needs a name":                              func() { table.Shift("", "n", 1) },
	} {
		simtest.Refuses(t, want, f)
	}
}

func TestLogarithmsOfAnySize(t *testing.T) {
	table := tableOf(t, "k,v|a,1"+strings.Repeat("0", 900)+"|b,1e-400|c,1000|d,0|e,-1|f,")
	var got []string
	for row := range table.Len() {
		got = append(got, fmt.Sprintf("%v %.6f", table.Row(row).Log10("v"), table.Row(row).Log("v")))
	}
	testenv.Equal(t, strings.Join(got, ", "), "900 2072.326584, -400 -921.034037, 3 6.907755, -Inf -Inf, NaN NaN, NaN NaN")
	simtest.Refuses(t, "Row.Log", func() { table.Row(0).Float("v") })
}

func TestVerbsOnDates(t *testing.T) {
	table := tableOf(t, "d,v|2024.01.31,1|2024-01-01,2|2024/2/2,3|2024-01-31,4|,5")
	type target struct {
		d    any
		goal int
	}
	targets := func(d any) *sim.Table { return sim.NewTable([]target{{d, 9}}) }
	for want, got := range map[string]*sim.Table{
		`d,v|,5|2024-01,7|2024-02,3`: table.Period("d", "month").GroupBy("d").Sum("v"),
		`d|2024-01-01`:               table.Min("d"),
		`d|2024/2/2`:                 table.Max("d"),
		`d|2024-01-16`:               table.Head(2).Mean("d"),
		`v|1|2|3|5`:                  table.Distinct("d").Select("v"),
		`t|09:45:00`:                 tableOf(t, "t|09:00|10:30").Mean("t"),
		`n,sd,min,q1,median|2,21.2132034355964,2024-01-01,2024-01-08 12:00:00,2024-01-16`: table.Head(2).Summary("d").Select("n", "sd", "min", "q1", "median"),
		`type,distinct,mean,max|"date",3,2024-01-24,2024/2/2`:                             table.Describe().Select("type", "distinct", "mean", "max").Head(1),
		`v,goal|1,9|4,9`:          table.Join(targets("2024-01-31"), "d").Select("v", "goal"),
		`v|3`:                     table.Join(targets(time.Date(2024, 2, 2, 0, 0, 0, 0, time.UTC)), "d").Select("v"),
		`v|1|2|3|4`:               table.Period("d", "year").Join(targets(2024), "d").Select("v"),
		`v|1|2|4`:                 table.Period("d", "month").Join(targets("2024-01-01"), "d").Select("v"),
		`count|1|2|2|1`:           table.Stack(targets("2024-01-01")).GroupBy("d").Count().Select("count"),
		`v,2024-01,2024-02|2,2,`:  table.Head(3).Period("d", "month").Pivot("v", "d", "v").Where("v", 2),
		`p|2024.01.31|2024-01-01`: table.Shift("p", "d", 1).Head(3).Tail(2).Select("p"),
	} {
		if dump(got) != want {
			t.Errorf("got %s, want %s", dump(got), want)
		}
	}
	daily := tableOf(t, "d,v,w|2024-03-01,4,8|2024-02-28,0,2|2024-02-29,2,4")
	if got, want := fmt.Sprint(daily.Fit("d", "v"), "; ", daily.FitExponential("d", "w"), "; ", daily.Correlation("v", "d")),
		"v ≈ 0 + 2·(days since 2024-02-28) (R² = 1, n = 3); w ≈ 2 × 2^(days since 2024-02-28) (R² = 1, n = 3); 1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for want, f := range map[string]func(){
		"have no sum":                  func() { table.Sum("d") },
		"Min, Max and Mean take them":  func() { table.RunningSum("s", "d") },
		`Period("d", "month") on that`: func() { table.Join(targets("2024-01"), "d") },
		`Period("d", "day") on that`:   func() { targets("2024-01-31 09:30").Join(table, "d") },
		"dates in one table":           func() { table.Join(targets("soon"), "d") },
		"both dates and numbers":       func() { table.Stack(targets(5)).Max("d") },
		`column "d" holds dates`:       func() { table.FitExponential("v", "d") },
	} {
		simtest.Refuses(t, want, f)
	}
}
