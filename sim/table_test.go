package sim_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/simtest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

func ExampleNewTable() {
	type catch struct {
		name  string
		at    sim.Pos
		count int
	}
	table := sim.NewTable([]catch{{"상어", sim.At(1, 2), 120}, {"tuna", sim.At(4, 4), 7}})
	fmt.Println(table.SortBy("count"))
	// Output:
	// name  at     count
	// tuna  (4,4)      7
	// 상어  (1,2)    120
}

func csvOf(t *testing.T, table *sim.Table) string {
	t.Helper()
	var s strings.Builder
	testenv.Must(t, table.WriteCSV(&s))
	return s.String()
}

func power(n uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), n) }

func TestKindsOfField(t *testing.T) {
	type row struct {
		a int8
		b uint64
		c float32
		d *big.Int
		e big.Int
		f time.Duration
		g []int
		h any
		i *int `table:"renamed"`
		j bool `table:"-"`
	}
	n := power(70)
	table := sim.NewTable([]*row{
		{a: -1, b: math.MaxUint64, c: 0.1, d: n, e: *n, f: time.Second, g: []int{1, 2}, h: true, i: new(5), j: true},
		nil,
	})
	n.SetInt64(0) // the table has its own copy
	want := "a,b,c,d,e,f,g,h,renamed\n" +
		"-1,18446744073709551615,0.1,1180591620717411303424,1180591620717411303424,1s,[1 2],true,5\n\"\",,,,,,,,\n"
	testenv.Equal(t, csvOf(t, table), want)
}

func TestTextStaysText(t *testing.T) {
	type row struct {
		Text string `table:"=name"`
	}
	table := sim.NewTable([]row{{"=1+1"}, {"+1"}, {"-1"}, {"@x"}, {" =x"}, {"\tx"}, {"a=b"}, {"<b>$x$\x1b"}})
	testenv.Equal(t, csvOf(t, table), "'=name\n'=1+1\n'+1\n'-1\n'@x\n' =x\n'\tx\na=b\n<b>$x$\x1b\n")
	if got := table.HTML(); strings.Contains(got, "<b>") || strings.Contains(got, "$x$") {
		t.Errorf("got HTML %s", got)
	}
	if got := table.String(); strings.ContainsAny(got, "\t\x1b") {
		t.Errorf("got text %q", got)
	}
}

func TestJSONIsExact(t *testing.T) {
	type row struct {
		N *big.Int
		F *float64
		S string
	}
	var s strings.Builder
	testenv.Must(t, sim.NewTable([]row{{power(2000), new(math.NaN()), `="x"`}, {}}).WriteJSON(&s))
	var got []row
	testenv.Must(t, json.Unmarshal([]byte(s.String()), &got))
	if len(got) != 2 || got[0].N.Cmp(power(2000)) != 0 || got[0].F != nil || got[0].S != `="x"` {
		t.Errorf("got %s", &s)
	}
}

func TestLongTablesAreShortenedOnlyForShow(t *testing.T) {
	rows := make([]struct{ N *big.Int }, 200)
	for i := range rows {
		rows[i].N = power(uint(i))
	}
	table := sim.NewTable(rows)
	for _, shown := range []string{table.String(), table.HTML()} {
		if !strings.Contains(shown, "200 rows, 180 not shown") || !strings.Contains(shown, "80346902…17650688 (60 digits)") {
			t.Errorf("got\n%s", shown)
		}
	}
	if got := csvOf(t, table); strings.Count(got, "\n") != 201 || !strings.HasSuffix(got, power(199).String()+"\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestShortenedTablesCanBeDownloaded(t *testing.T) {
	type row struct{ V any }
	rows := func(n int, v any) *sim.Table { return sim.NewTable(slices.Repeat([]row{{v}}, n)) }
	link := regexp.MustCompile(`download="table.csv" href="data:text/csv;base64,([^"]*)"`)
	for want, table := range map[string]*sim.Table{
		"V\n" + strings.Repeat("0.123456789\n", 31): rows(31, 0.123456789),
		"\ufeffV\n" + strings.Repeat("'=상어\n", 31):  rows(31, "=상어"),
		"V\n" + power(200).String() + "\n":          rows(1, power(200)),
		"":                                          rows(30, strings.Repeat("long text ", 9)),
	} {
		var got []byte
		if m := link.FindStringSubmatch(table.HTML()); m != nil {
			got, _ = base64.StdEncoding.DecodeString(m[1])
		}
		if string(got) != want {
			t.Errorf("the link gives %q, want %q", got, want)
		}
	}
	if got := rows(9000, strings.Repeat("x", 1000)).HTML(); link.MatchString(got) || !strings.Contains(got, "over 8 MiB") {
		t.Errorf("a table past the limit starts %.200s", got)
	}
}

func TestChoosingRows(t *testing.T) {
	nextUp := new(big.Int).Add(power(70), big.NewInt(1)) // the same as a float64
	table := sim.NewTable([]struct{ id, v any }{{1, nextUp}, {2, 2.5}, {3, power(70)}, {4, nil}, {5, 2}, {6, 2.0}})
	for want, got := range map[string]*sim.Table{
		"[4 5 6 2 3 1]": table.SortBy("v"),
		"[1 3]":         table.SortBy("v").Reverse().Head(2),
		"[5 6]":         table.Where("v", 2),
		"[6]":           table.Tail(1).Select("id").Head(100),
	} {
		testenv.Equal(t, fmt.Sprint(got.Column("id")), want)
	}
}

func TestQuantitiesSortAndChartBySize(t *testing.T) {
	table := sim.NewTable([]struct {
		took  time.Duration
		share *big.Rat
		ratio *big.Float
	}{
		{time.Second, big.NewRat(1, 2), big.NewFloat(10.5)},
		{20 * time.Millisecond, big.NewRat(1, 4), big.NewFloat(9.25)},
	})
	for column, want := range map[string]string{"took": "[0.02 1]", "share": "[0.25 0.5]", "ratio": "[9.25 10.5]"} {
		if got := fmt.Sprint(table.SortBy(column).Column(column)); got != want {
			t.Errorf("%s: got %s, want %s", column, got, want)
		}
	}
	var s strings.Builder
	slow := table.Where("took", time.Second)
	if err := slow.WriteJSON(&s); err != nil || !strings.Contains(s.String(), `{"took": "1s", "share": "1/2", "ratio": "10.5"}`) {
		t.Errorf("got %s, %v", &s, err)
	}
	testenv.Equal(t, slow.Value(0, "took"), "1s")
}

func TestTableRefusals(t *testing.T) {
	table := sim.NewTable([]struct{ n, s any }{{power(1024), "x"}})
	for want, f := range map[string]func(){
		"not from []int":                          func() { sim.NewTable([]int{1}) },
		"not from a value of kind int":            func() { sim.NewTable(1) },
		`no column "m": the columns are n, s`:     func() { table.Column("m") },
		"too large for a float64":                 func() { table.Column("n") },
		`holds numbers, not text such as "three"`: func() { table.Where("n", "three") },
		"holds text, not numbers such as 3":       func() { table.Where("s", 3) },
		"not a number":                            func() { table.Column("s") },
		"no row 1":                                func() { table.Value(1, "n") },
		"the number of rows must be 0 or more":    func() { table.Head(-1) },
	} {
		simtest.Refuses(t, want, f)
	}
}

func TestSave(t *testing.T) {
	dir, table := t.TempDir(), sim.NewTable([]struct{ Name string }{{"상어"}})
	for name, want := range map[string]string{"a.csv": "\ufeffName\n상어\n", "a.json": "[\n  {\"Name\": \"상어\"}\n]\n"} {
		testenv.Must(t, table.Save(filepath.Join(dir, name)))
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	if table.Save(filepath.Join(dir, "a.xlsx")) == nil {
		t.Error("saved in an unknown format")
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("the folder holds %v", files)
	}
}
