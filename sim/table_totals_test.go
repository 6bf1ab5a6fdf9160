package sim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

// In each table, the rows that start with a star are the totals.
func TestWhichRowsAreTotals(t *testing.T) {
	for name, source := range map[string]string{
		"last":                  "region,sales|North,10|South,20|East,30|*Total,60",
		"first":                 "region,sales|*Total,60|North,10|South,20|East,30",
		"in the middle":         "region,sales|North,10|*TOTAL:,60|South,20|East,30",
		"above a footer":        "region,sales|N,10|S,20|*Total,30|Source: ERP,",
		"at both ends":          "region,sales|*Total,30|N,10|S,20|*Grand total,30",
		"of one row":            "region,sales|N,10|*Total,10",
		"of nothing in all":     "item,change|in,5|out,-5|*Total,0",
		"in Korean":             "지역,매출|서울,10|부산,20|*합 계,30",
		"in a later column":     "no,지역,매출|1,서울,10|2,부산,20|*,계,30",
		"with no label":         "region,sales|N,10|S,20|*,30",
		"with no year":          "year,sales|2021,10|2022,20|*,30",
		"with no date":          "date,unit,sales|2024-01-01,kg,10|2024-01-02,kg,20|*,kg,30",
		"of decimals":           "k,v|a,0.1|b,0.2|*,0.3",
		"rounded":               "k,share|a,33|b,33|c,33|*Total,100",
		"rounded, unlabelled":   "k,v|a,10.4|b,20.4|*,30.9",
		"beside a mean":         "k,price,units|a,2.5,10|b,3.5,20|*Total,3,30",
		"and a mean":            "k,v|a,10|b,20|c,30|*Average,20|*Total,60",
		"subtotals":             "r,c,v|N,a,1|N,b,2|*N,Subtotal,3|S,c,4|*S,Subtotal,4|*Total,,7",
		"subtotals above":       "시도,구,v|*전국,소계,100|*서울,소계,60|서울,종로,25|서울,중구,35|*부산,소계,40|부산,중구,15|부산,서구,25",
		"one subtotal off":      "k,v|a,1|b,2|*소계,3|c,4|d,5|*소계,9|e,6|f,7|*소계,20",
		"unlabelled subtotals":  "r,c,v|N,a,1|N,b,2|*N,,3|S,c,4|S,d,5|*S,,9|S,e,0|*Total,all,12",
		"an invoice":            "item,v|a,100|b,200|*Subtotal,300|Tax,30|*Total,330",
		"apart from their rows": "sex,year,v|*Total,2020,30|*Total,2021,70|M,2020,10|M,2021,30|F,2020,20|F,2021,40",
		"beside a namesake":     "firm,v|Shell,100|Total,80|BP,50|*Total,230",
		"beside a grade":        "grade,v|Good,10|Average,20|Poor,30|*Total,60",

		"no label column":      "v|1|2|3",
		"only numbers":         "x,y|1,1|2,2|3,3",
		"other labels":         "k,v|a,1|b,2|c,3",
		"a namesake":           "firm,rank,v|Shell,5,100|BP,9,50|Total,7,80",
		"a namesake, numbered": "rank,firm|1,Shell|2,BP|3,Total",
		"part of a word":       "k,v|a,1|b,2|Summer,3",
		"a missing name":       "k,v|a,1|b,2|,3|c,7|d,9",
		"a missing remark":     "k,remark,v|a,x,1|b,y,2|c,,3",
		"mostly no remarks":    "v,w,remark|5,5,late|6,6,|11,11,",
		"merged cells":         "r,c,v|N,a,1|,b,2|,c,3",
		"zeros":                "k,v|a,0|b,0|,0|Total,0",
		"one label for all":    "k,year,v|Total,2020,10|Total,2021,20|Total,2022,30",
		"a sweep":              "seed,board,size,start,meals,ties,policy,time|0,0,6,2,size,up-left,a,1|0,0,6,2,size,up-left,b,2|0,0,6,2,size,up-left,sum,3",
	} {
		lines := strings.Split(source, "|")
		table := tableOf(t, strings.ReplaceAll(source, "*", ""))
		var want []float64
		for i, line := range lines[1:] {
			if line[0] != '*' {
				want = append(want, float64(i))
			}
		}
		if got := table.WithColumn("row", sim.Row.Index).DropTotals().Column("row"); table.Len() != len(lines)-1 || !slices.Equal(got, want) {
			t.Errorf("%s: of %d rows, %v are data, want %v", name, table.Len(), got, want)
		}
	}
}

func TestChanceMakesNoTotalsInALongTable(t *testing.T) {
	type sale struct {
		shop, item   any
		units, price int
	}
	random, names := rand.New(rand.NewPCG(1, 2)), []any{"a", "b", "c", "d", "Total", "All Saints", nil}
	sales := make([]sale, 5000)
	for i := range sales {
		sales[i] = sale{names[random.IntN(7)], names[random.IntN(7)], 1 + random.IntN(3), random.IntN(100)}
	}
	table := sim.NewTable(sales)
	if err := table.CheckTotals(); err != nil {
		t.Error(err)
	}
	simtest.Refuses(t, "row 5000 (no label) is", func() { table.Stack(table.Sum("price")).Mean("price") })
}

func TestNoStatisticCountsATotal(t *testing.T) {
	table := tableOf(t, "region,sales,rank|North,10,3|South,20,2|East,30,1|Total,60,")
	const want = `row 3 ("Total") is a total of other rows, which would count twice; call DropTotals() on the table to leave it out, or KeepTotals()`
	for _, statistic := range []func(*sim.Table){
		func(t *sim.Table) { t.Sum("sales") },
		func(t *sim.Table) { t.GroupBy("region").Mean("sales") },
		func(t *sim.Table) { t.Min("sales") },
		func(t *sim.Table) { t.Max("sales") },
		func(t *sim.Table) { t.Summary("rank", "sales") },
		func(t *sim.Table) { t.Describe() },
		func(t *sim.Table) { t.GroupBy("region").Count() },
		func(t *sim.Table) { t.Correlation("sales", "sales") },
		func(t *sim.Table) { t.Fit("sales", "sales") },
		func(t *sim.Table) { t.FitExponential("sales", "sales") },
		func(t *sim.Table) { t.Pivot("region", "rank", "sales") },
		func(t *sim.Table) { t.RunningSum("so_far", "sales") },
		func(t *sim.Table) { t.Shift("previous", "sales", 1) },
	} {
		simtest.Refuses(t, want, func() { statistic(table) })
		statistic(table.DropTotals())
		statistic(table.KeepTotals())
	}
	for want, got := range map[string]*sim.Table{
		"sales|60":  table.DropTotals().Sum("sales"),
		"sales|120": table.KeepTotals().Sort("sales").Stack(table.Head(0)).Sum("sales"),
		"sales|20":  table.KeepTotals().DropTotals().Mean("sales"),
		"sales|30":  table.Head(2).Sum("sales"),
		"rank|6":    table.Sum("rank"),
	} {
		if dump(got) != want {
			t.Errorf("got %s, want %s", dump(got), want)
		}
	}
}

func TestATotalStaysOne(t *testing.T) {
	table, names := tableOf(t, "region,sales|North,10|South,20|East,30|Total,60"), tableOf(t, "region,boss|Total,x|East,y")
	data := table.DropTotals()
	type row struct {
		region string
		sales  int
	}
	for i, c := range []struct {
		want  string
		table *sim.Table
	}{
		{`row 0 ("Total")`, table.Sort("-sales")},
		{`row 1 ("Total")`, table.Filter(func(r sim.Row) bool { return r.Int("sales") > 20 })},
		{`row 3 ("Total")`, table.Select("sales").Distinct()},
		{`row 3 ("Total")`, table.Rename("region", "r").WithColumn("sales", func(r sim.Row) int { return r.Int("sales") + 99 })},
		{`rows 3 ("Total") and 7 ("Total") are`, table.Stack(table)},
		{`11 ("Total") and 2 more`, table.Stack(table, table, table, table)},
		{`row 3 (no label)`, data.Stack(data.Sum("sales"))},
		{`row 1 ("Total")`, table.Join(names, "region")},
		{`row 0 ("Total")`, names.LeftJoin(table, "region")},
		{`row 2 ("Total")`, sim.NewTable([]row{{"a", 1}, {"b", 2}, {"Total", 3}})},
		{`row 2 ("Total")`, tableOf(t, "k,w|a,2 kg|b,3 kg|Total,5 kg").WithColumn("sales", func(r sim.Row) int { return int(r.Text("w")[0] - '0') })},
		{`row 0 ("전국")`, tableOf(t, "a,b,sales|전국,계,10|N,계,3|N,x,1|N,y,2|S,계,7|S,x,3|S,y,4").Where("b", "계")},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) { simtest.Refuses(t, c.want, func() { c.table.Sum("sales") }) })
	}
}

func TestTotalsAloneAreData(t *testing.T) {
	table := tableOf(t, "year,sex,v|2020,Total,3|2020,M,1|2020,F,2|2021,Total,7|2021,M,3|2021,F,4")
	testenv.Equal(t, dump(table.Where("sex", "Total").Mean("v")), "v|5")
}

func TestDroppingATotalFreesItsColumn(t *testing.T) {
	for source, want := range map[string]string{
		"k,v|2024-01-01,1|2024-01-02,2|Total,3": "date",
		"k,v|31/01/2024,1|01/02/2024,2|Total,3": "date",
		"k,v|2021,1|2022,2|합계,3":                "integer",
		"k,v|007,1|008,2|Total,3":               "text",
	} {
		table := tableOf(t, source)
		data := table.DropTotals()
		if got := data.Describe().Value(0, "type"); got != want || !slices.Equal(data.Texts("k"), table.Texts("k")[:2]) {
			t.Errorf("%s: got %s of type %s, want %s", source, dump(data), got, want)
		}
	}
}

func TestATotalAmongDates(t *testing.T) {
	const source = "date,v\n01/03/2024,1\n02/02/2024,5\nTotal,6\n"
	simtest.Refuses(t, "do not show the order", func() { tableOf(t, source).DropTotals().Sort("date") })
	path := testenv.TempFile(t, "t.csv", source)
	table := sim.LoadTable(path, sim.AsDates("dmy", "date"))
	simtest.Refuses(t, "DropTotals()", func() { table.Period("date", "month") })
	testenv.Equal(t, dump(table.DropTotals().Period("date", "month").Sort("date")), "date,v|2024-02,5|2024-03,1")
}

func TestASweepHasNoTotals(t *testing.T) {
	type result struct {
		policy string
		score  int
	}
	table := sim.Sweep(3, func(seed int) result { return result{[]string{"min", "max", "sum"}[seed], seed + 1} })
	testenv.Equal(t, dump(table.Sum("score")), "score|6")
}
