package sim_test

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

func ExampleGroups_Summary() {
	type hunt struct{ size, time int }
	hunts := sim.NewTable([]hunt{{4, 10}, {4, 14}, {4, 21}, {6, 60}})
	fmt.Println(hunts.GroupBy("size").Summary("time"))
	// Output:
	// size  n  mean        sd    ci_low   ci_high  min  q1  median    q3  max
	//    4  3    15  ≈5.56776  ≈1.16891  ≈28.8311   10  12      14  17.5   21
	//    6  1    60                                 60  60      60    60   60
}

func TestQueries(t *testing.T) {
	const source = "k,j,v|b,1,10|a,2,|b,2,30|,1,5"
	table, other := tableOf(t, source), tableOf(t, "k,v|b,x|,y|b,z|c,w")
	half := func(r sim.Row) float64 { return r.Float("v") / 2 }
	for want, got := range map[string]*sim.Table{
		`v|10|30`:                    table.Filter(func(r sim.Row) bool { return r.Float("v") > 5 }).Select("v"),
		`k,j,v`:                      table.Filter(func(sim.Row) bool { return false }),
		`j|2`:                        table.Where("v", nil).Select("j"),
		`h|5||15|2.5`:                table.WithColumn("h", half).Select("h"),
		`k,j,v|"b",1,5`:              table.WithColumn("v", half).Head(1),
		`s|"b1"|"a2"`:                table.WithColumn("s", func(r sim.Row) string { return r.Text("k") + r.Text("j") }).Select("s").Head(2),
		`g|false|true`:               table.WithColumn("g", func(r sim.Row) bool { return r.IsGap("v") }).Select("g").Head(2),
		`e|1e+20`:                    table.WithColumn("e", func(sim.Row) float64 { return 1e20 }).Select("e").Head(1),
		`v|5||30|10`:                 table.Sort("k", "-j").Select("v"),
		`v|30|10|5|`:                 table.Sort("-v").Select("v"),
		`k,count|,1|"a",1|"b",2`:     table.GroupBy("k").Count(),
		`j,v|1,10|2,30`:              table.GroupBy("k").Group(2).Select("j", "v"),
		`j,k,count|1,,1|1,"b",1`:     table.GroupBy("j", "k").Count().Head(2),
		`k,n,mean|,1,5|"a",0,`:       table.GroupBy("k").Summary("v").Select("k", "n", "mean").Head(2),
		`group_n,n|7,2`:              tableOf(t, "n,v|7,1|7,2").GroupBy("n").Summary("v").Select("group_n", "n"),
		`k,mean`:                     table.Head(0).GroupBy("k").Summary("v").Select("k", "mean"),
		`n,mean|0,`:                  table.Head(0).Summary("v").Select("n", "mean"),
		`k,1,2|,5,|"a",,|"b",10,30`:  table.Pivot("k", "j", "v"),
		`j,(gap),a,b|1,5,,10|2,,,30`: table.Pivot("j", "k", "v"),
		`k,j,v|,1,5|"c",,"w"`:        table.Tail(1).Stack(other.Tail(1)),
		`v,v_2|10,"x"|10,"z"|30,"x"`: table.Join(other, "k").Select("v", "v_2").Head(3),
		`v,v_2|,|30,"x"|30,"z"|5,`:   table.LeftJoin(other, "k").Select("v", "v_2").Tail(4),
		`k,j,v,w|"b",2,30,true`:      table.Join(tableOf(t, "j,k,w|2.0,b,true|1.5,b,false"), "k", "j"),
		`column,type,n,gaps,distinct,mean,median|"k","text",3,1,2,,|"j","integer",4,0,2,1.5,1.5|"v","integer",3,1,3,15,10`: table.
			Describe().Select("column", "type", "n", "gaps", "distinct", "mean", "median"),
	} {
		if dump(got) != want {
			t.Errorf("got %s, want %s", dump(got), want)
		}
	}
	if dump(table) != dump(tableOf(t, source)) {
		t.Errorf("the table changed to %s", dump(table))
	}
}

func TestSiblingTablesShareNoNames(t *testing.T) {
	one := func(sim.Row) int { return 1 }
	base := tableOf(t, "a,b,c|1,2,3").WithColumn("d", one)
	x, y := base.WithColumn("x", one), base.WithColumn("y", one)
	testenv.Equal(t, fmt.Sprint(base.Columns(), x.Columns(), y.Columns()), "[a b c d] [a b c d x] [a b c d y]")
}

func TestSortAgreesWithSlices(t *testing.T) {
	type row struct {
		id, a int
		b     string
	}
	anyRow := rapid.Custom(func(t *rapid.T) row {
		return row{a: rapid.Int().Draw(t, "a") >> rapid.IntRange(0, 63).Draw(t, "shift"), b: rapid.StringMatching("[a-c]").Draw(t, "b")}
	})
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOf(anyRow).Draw(t, "rows")
		for i := range rows {
			rows[i].id = i
		}
		got := sim.NewTable(rows).Sort("b", "-a")
		slices.SortStableFunc(rows, func(x, y row) int { return cmp.Or(cmp.Compare(x.b, y.b), cmp.Compare(y.a, x.a)) })
		for i, want := range rows {
			if r := got.Row(i); (row{r.Int("id"), r.Int("a"), r.Text("b")}) != want {
				t.Fatalf("row %d is %v, want %v", i, r, want)
			}
		}
	})
}

func TestSmallIntegersSortWithTheirSignsAndGaps(t *testing.T) {
	table := tableOf(t, "k,j|3,1|-128,1|,1|127,1|0,1|-1,1|3,1")
	testenv.Equal(t, dump(table.GroupBy("k").Count()), "k,count|,1|-128,1|-1,1|0,1|3,2|127,1")
}

func TestWhereTakesTheSpellingsOfRules(t *testing.T) {
	table := tableOf(t, "id,seed,board,size,steps,turn,smell|1,0,0,4,3,clockwise,0|2,0,0,4,3,counterclockwise,2|3,0,0,4,3,clockwise,5").
		Join(tableOf(t, "id,seed,board,size,start,meals,ties|1,0,0,4,2,size,up-left|2,0,0,4,2,3,up-left|3,0,0,4,2,3,left-up"), "id")
	for _, c := range []struct {
		column string
		value  any
		want   string
	}{
		{"turn", "cw", "[1 3]"}, {"turn", "ccw", "[2]"}, {"turn", "clockwise", "[1 3]"}, {"turn", "cw,ccw", "[1 2 3]"},
		{"smell", 2, "[2]"}, {"smell", "02", "[2]"}, {"smell", "0, 5", "[1 3]"}, {"smell", "1..5", "[2 3]"}, {"smell", "7", "[]"},
		{"meals", 3, "[2 3]"}, {"meals", "3", "[2 3]"}, {"meals", "size", "[1]"}, {"ties", "left-up", "[3]"}, {"smell", nil, "[]"},
	} {
		if got := fmt.Sprint(table.Where(c.column, c.value).Column("id")); got != c.want {
			t.Errorf("Where(%q, %#v): got %s, want %s", c.column, c.value, got, c.want)
		}
	}
	if n := table.Stack(table).GroupBy("turn").Count().Rename("turn", "way").Where("way", "cw").Row(0).Int("count"); n != 4 {
		t.Errorf("got %d rows", n)
	}
	simtest.Refuses(t, "takes whole numbers", func() { table.Where("smell", "long") })
	simtest.Refuses(t, "a rising range", func() { table.Where("smell", "5..1") })
	simtest.Refuses(t, "takes one of ccw, clockwise", func() { table.Where("turn", 1) })
}

func TestWhereKnowsNoRulesInOtherTables(t *testing.T) {
	table := tableOf(t, "seed,turn,size,start|1,cw,1..3,1|2,clockwise,2,2")
	testenv.Equal(t, fmt.Sprint(table.Where("turn", "cw").Column("seed"), table.Where("size", "1..3").Column("seed")), "[1] [1]")
	simtest.Refuses(t, "holds numbers", func() { table.Where("start", "1..2") })
}

func TestRowReadsEachKind(t *testing.T) {
	r := tableOf(t, "i,f,big,ok,gap,word|3,4.0,99999999999999999999,true,,12|3,0.5,1,true,1,x").Row(0)
	got := fmt.Sprint(r.Int("i"), r.Int("f"), r.BigInt("big"), r.Float("big"), r.Bool("ok"), r.Float("gap"), r.Int("word"))
	if want := "3 4 99999999999999999999 1e+20 true NaN 12"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSummaryKeepsOnlyTrueDigits(t *testing.T) {
	e400 := func(lead string) string { return lead + strings.Repeat("0", 400) }
	for values, want := range map[string]string{
		// Student's t for 4 degrees of freedom is 2.776445105.
		"1|2||3|4|NaN|10": "5,4,3.53553390593274,-0.389945165425",
		"0.1|0.2":         "2,0.15,0.0707106781186548,",
		"0.1|0.1|0.1":     "3,0.1,0,0.1,0.1,0.1,0.1,0.1,0.1,0.1",
		"1e200|3e200":     "2,2e+200,1.4142135623731e+200,",
		"1|+Inf":          "2,+Inf,,,,1,+Inf,+Inf,+Inf,+Inf",
		"1s|3s":           "2,2,1.4142135623731,",
		"2172795924496282274|2172795924496282275": "2,2.17279592449628e+18,0.707106781186548,2.17279592449628e+18,2.17279592449628e+18," +
			"2172795924496282274,2172795924496282274.25,2172795924496282274.5,2172795924496282274.75,2172795924496282275",
		e400("1") + "|" + e400("3"): "2,2e+400,1.414213562373",
	} {
		summary := tableOf(t, "v|"+values).Summary("v")
		_, got, _ := strings.Cut(csvOf(t, summary), "\n")
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.50s: got %.200s, want %s", values, got, want)
		}
		if again := csvOf(t, tableOf(t, csvOf(t, summary))); again != csvOf(t, summary) {
			t.Errorf("%.50s: the summary came back as %.300s", values, again)
		}
	}
	median := tableOf(t, "v|"+e400("1")+"|"+e400("3")).Summary("v").Value(0, "median")
	if n, ok := median.(*big.Int); !ok || n.String() != e400("2") {
		t.Errorf("got median %v", median)
	}
}

func TestFits(t *testing.T) {
	table := tableOf(t, "x,y,same|1,2,7|2,4,7|3,5,7|4,4,7|5,5,7|6,,7")
	testenv.Equal(t, table.Fit("x", "y"), (sim.Fit{X: "x", Y: "y", Intercept: 2.2, Slope: 0.6, R2: 0.6, N: 5}))
	if r := table.Correlation("x", "y"); math.Abs(r-math.Sqrt(0.6)) > 1e-14 || !math.IsNaN(table.Correlation("x", "same")) {
		t.Errorf("got r = %v", r)
	}
	type row struct {
		round int
		fish  *big.Int
	}
	var rows []row
	for round := 0; round <= 2000; round += 500 {
		rows = append(rows, row{round, new(big.Int).Mul(big.NewInt(3), power(uint(round)))})
	}
	growth := sim.NewTable(rows).FitExponential("round", "fish")
	if math.Abs(growth.At(4)-48) > 1e-9 {
		t.Errorf("got %v at 4", growth.At(4))
	}
	for want, got := range map[string]sim.Fit{
		"y ≈ 2.2 + 0.6·x (R² = 0.6, n = 5)":    table.Fit("x", "y"),
		"same ≈ 7 + 0·x (R² undefined, n = 6)": table.Fit("x", "same"),
		"fish ≈ 3 × 2^round (R² = 1, n = 5)":   growth,
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if r := tableOf(t, "x,y|1,100000000000000000000001|2,100000000000000000000002|3,100000000000000000000003").Correlation("x", "y"); r != 1 {
		t.Errorf("got r = %v for integers that are one float64", r)
	}
}

// Timestamps and years are far from 0 for their range, so the terms of a fit nearly cancel.
func TestFitsFarFromZero(t *testing.T) {
	type point struct{ x, y int64 }
	from := func(x, y int64) *sim.Table {
		return sim.NewTable([]point{{x + 1, y + 2}, {x + 2, y + 4}, {x + 3, y + 5}, {x + 4, y + 4}, {x + 5, y + 5}})
	}
	for _, start := range []int64{2020, 1.7e9, 9e15, 1.7e18} {
		for _, fit := range []sim.Fit{from(start, 0).Fit("x", "y"), from(0, start).Fit("x", "y")} {
			if fit.Slope != 0.6 || fit.R2 != 0.6 {
				t.Errorf("from %d: got %#v", start, fit)
			}
		}
	}
	for want, got := range map[string]sim.Fit{
		"y ≈ -1019999997.8 + 0.6·x (R² = 0.6, n = 5)":      from(1.7e9, 0).Fit("x", "y"),
		"y ≈ 2.344e-160 × 1.201124^x (R² ≈ 0.5914, n = 5)": from(2010, 0).FitExponential("x", "y"),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRoundingErrorIsNotShownAsDigits(t *testing.T) {
	table := tableOf(t, "x,y,large|0.1,0.3,1e15|0.2,0.6,-1e15|-0.3,-0.9,0.375")
	if zero, small := table.Summary("x").Value(0, "mean"), table.Summary("large").Value(0, "mean"); zero != 0.0 || small != 0.125 {
		t.Errorf("got the means %v and %v, want 0 and 0.125", zero, small)
	}
	for csv, want := range map[string]string{
		"x,y|0,1234567|1,1334567":     "y ≈ 1234567 + 100000·x (R² = 1, n = 2)",
		"x,y|0.1,0.3|0.2,0.6|0.7,2.1": "y ≈ 0 + 3·x (R² = 1, n = 3)",
		"x,y|0.1,0.7|0.2,0.1|0.3,0.7": "y ≈ 0.5 + 0·x (R² = 0, n = 3)",
	} {
		testenv.Equal(t, tableOf(t, csv).Fit("x", "y").String(), want)
	}
}

func TestQueryRefusals(t *testing.T) {
	table := tableOf(t, "k,v,dirty|a,1,5|a,0,about 6|b,,7")
	many := sim.NewTable(make([]struct{ k int }, 20_000))
	for want, f := range map[string]func(){
		`no column "V": the columns are k, v, dirty`: func() { table.GroupBy("k").Summary("V") },
		`no column "x"`:                                  func() { table.Sort("k", "-x") },
		`Texts("k") gives a column of text`:              func() { table.Column("k") },
		`row 1 of column "dirty" is not a number: about`: func() { table.Summary("dirty") },
		"Row.Float make numbers":                         func() { table.Tail(1).Summary("dirty") },
		"use Filter":                                     func() { table.Where("v", func(int) bool { return true }) },
		"such as func(r sim.Row) float64, not int":       func() { table.WithColumn("w", 3) },
		`row 2 of column "v" is a gap`:                   func() { table.Row(2).Int("v") },
		"not an exact whole number":                      func() { tableOf(t, "v|1.5").Row(0).Int("v") },
		"belongs to no table":                            func() { sim.Row{}.Float("v") },
		"several rows have k=a and k=a":                  func() { table.Pivot("k", "k", "v") },
		"the columns to match":                           func() { table.Join(table) },
		"numbers in one table and text in the other":     func() { table.Join(tableOf(t, "k|1"), "k") },
		"would pass the limit":                           func() { many.Join(many, "k") },
		"two or more different values":                   func() { table.Head(1).Fit("v", "v") },
		`positive values, and row 1 of column "v" is 0`:  func() { table.FitExponential("v", "v") },
		"row 1 is infinite":                              func() { tableOf(t, "v|1|Inf").Correlation("v", "v") },
		"no group 2":                                     func() { table.GroupBy("k").Group(2) },
	} {
		simtest.Refuses(t, want, f)
	}
}

func TestUnitsAreNotSummedTogether(t *testing.T) {
	dollars, won := tableOf(t, "price|$5|$1.50"), tableOf(t, `price|-|"1,200원"`)
	mixed := dollars.Stack(won)
	simtest.Refuses(t, "different units, such as $5 and, in row 3, 1,200원", func() { mixed.Sum("price") })
	for want, table := range map[string]*sim.Table{
		"1500": won.Stack(tableOf(t, "price|₩300")),
		"7.5":  dollars.Stack(tableOf(t, "price|1")),
		"5":    mixed.Head(1).WithColumn("price", func(r sim.Row) float64 { return r.Float("price") }),
	} {
		testenv.Equal(t, joined(table.Sum("price"), "price"), want)
	}
}
