package sim_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

var (
	offeredCall = regexp.MustCompile(`(?m)sim\.LoadTable\((".*?")(, sim\..*)\)$`)
	optionCall  = regexp.MustCompile(`, sim\.(\w+)\((.*?)\)`)
)

// paste runs a call of LoadTable that an error offered.
func paste(t *testing.T, call string) (*sim.Table, error) {
	t.Helper()
	parts := offeredCall.FindStringSubmatch(call)
	var options []sim.LoadOption
	for _, m := range optionCall.FindAllStringSubmatch(parts[2], -1) {
		args := strings.Split(m[2], ", ")
		line, _ := strconv.Atoi(args[0])
		for i := range args {
			args[i], _ = strconv.Unquote(args[i])
		}
		char := rune((args[0] + " ")[0])
		options = append(options, map[string]sim.LoadOption{
			"Header": sim.Header(line), "NoHeader": sim.NoHeader(), "ShortRows": sim.ShortRows(),
			"Separator": sim.Separator(char), "Quotes": sim.Quotes(m[2] == "true"),
			"DecimalMark": sim.DecimalMark(char), "AsText": sim.AsText(args...), "AsDates": sim.AsDates(args[0], args[1:]...), "Encoding": sim.Encoding(args[0]),
		}[m[1]])
	}
	path, _ := strconv.Unquote(parts[1])
	return sim.LoadTableContext(t.Context(), path, options...)
}

// readings returns the table that each call in an error leads to, however many steps that takes.
func readings(t *testing.T, fault error) (tables []*sim.Table) {
	t.Helper()
	calls := offeredCall.FindAllString(fault.Error(), -1)
	if calls == nil {
		t.Errorf("no call is offered: %v", fault)
	}
	for _, call := range calls {
		if table, err := paste(t, call); err == nil {
			tables = append(tables, table)
		} else if err.Error() == fault.Error() {
			t.Errorf("%s changes nothing", call)
		} else {
			tables = append(tables, readings(t, err)...)
		}
	}
	return tables
}

func TestEachReadingOfAFileHasACall(t *testing.T) {
	for _, c := range []struct {
		content string
		line    int
		want    []string
	}{
		{"2026-01-01,120|2026-01-02,135", 1, []string{"column_1,column_2|2026-01-01,120|2026-01-02,135", "2026-01-01,120|2026-01-02,135"}},
		{"Kim,80,90|Lee,95,70", 1, []string{`column_1,column_2,column_3|"Kim",80,90|"Lee",95,70`, `Kim,80,90|"Lee",95,70`}},
		{"a,1,2,3|b,4,5,6", 1, []string{`column_1,column_2,column_3,column_4|"a",1,2,3|"b",4,5,6`, `a,1,2,3|"b",4,5,6`}},
		{"Kim,true|Lee,false", 1, []string{`column_1,column_2|"Kim",true|"Lee",false`, `Kim,true|"Lee",false`}},
		{"A,absent,3|B,5,4", 1, []string{`column_1,column_2,column_3|"A","absent",3|"B","5",4`, `A,absent,3|"B",5,4`}},
		{"Kim,2000|Lee,1500", 1, []string{`column_1,column_2|"Kim",2000|"Lee",1500`, `Kim,2000|"Lee",1500`}},
		{"Kim,1990,2005|Lee,1985,2010|Ann,1970,1999", 1, []string{`column_1,column_2,column_3|"Kim",1990,2005|"Lee",1985,2010|"Ann",1970,1999`, `Kim,1990,2005|"Lee",1985,2010|"Ann",1970,1999`}},
		{"Kim,Seoul|Lee,Seoul", 1, []string{`column_1,column_2|"Kim","Seoul"|"Lee","Seoul"`, `Kim,Seoul|"Lee","Seoul"`}},
		{"A-01,pen|A-02,ink", 1, []string{`column_1,column_2|"A-01","pen"|"A-02","ink"`, `A-01,pen|"A-02","ink"`}},
		{"Kim,k@x.kr|Lee,l@x.kr", 1, []string{`column_1,column_2|"Kim","k@x.kr"|"Lee","l@x.kr"`, `Kim,k@x.kr|"Lee","l@x.kr"`}},
		{"Kim,-|Lee,5", 1, []string{`column_1,column_2|"Kim",|"Lee",5`, `Kim,-|"Lee",5`}},
		{"city|Oslo|Portland, Maine|Salem, Oregon", 3, []string{`city|"Oslo"|"Portland, Maine"|"Salem, Oregon"`, `Portland,Maine|"Salem","Oregon"`}},
		{"a,b,c|1,2,3|4,5", 3, []string{"a,b,c|1,2,3|4,5,"}},
		{"x|1,5|2,25", 2, []string{"x|1.5|2.25", "1,5|2,25"}},
		{"Fish,|name,sea|cod,North", 2, []string{`name,sea|"cod","North"`, `Fish,column_2|"name","sea"|"cod","North"`}},
		{"t,d|s,m|1,2|3,4", 2, []string{"s,m|1,2|3,4", `t,d|"s","m"|"1","2"|"3","4"`}},
		{"Rows,two||name,n|x,1", 3, []string{`name,n|"x",1`, `Rows,two|"name","n"|"x","1"`}},
		{"a,b|1,2||x,y,z|1,2,3|4,5,6", 4, []string{"x,y,z|1,2,3|4,5,6"}},
		{"a;b,c|x;y,z", 1, []string{`a;b,c|"x;y","z"`, `a,b,c|"x","y,z"`}},
		{"a\tb|x\t\"big|y\t5\"", 2, []string{`a,b|"x","\"big"|"y","5\""`, `a,b|"x","big\ny\t5"`}},
		{`a,b,n|x,",1|y,",2`, 2, []string{`a,b,n|"x","\"",1|"y","\"",2`, `a,b,n|"x",",1\ny,",2`}},
		{`a,b|"Big" one,1`, 2, []string{`a,b|"\"Big\" one",1`}},
		{"a;b|1.234;2", 2, []string{"a,b|1.234,2", "a,b|1234,2"}},
		{"a;b|1.5;1|2,5;2", 3, []string{`a,b|"1.5",1|"2,5",2`}},
		{"7;1,234", 1, []string{"column_1,column_2|7,1,234", "column_1,column_2|7,1.234", "7,1,234"}},
		{"a,b|\x8c\x63,1", 2, []string{`a,b|"똠",1`}},
	} {
		table, err := loadText(t, "t.csv", strings.ReplaceAll(c.content, "|", "\n"))
		if fault, ok := errors.AsType[*sim.Error](err); !ok || fault.Line != c.line {
			t.Errorf("%s: got %v, %v; want an error on line %d", c.content, table, err, c.line)
			continue
		}
		var got []string
		for _, table := range readings(t, err) {
			got = append(got, dump(table))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q, from %v", c.content, got, c.want, err)
		}
	}
}

// Save may have written such text, so it loads. Using it as more than text is the error.
func TestTextWithTwoReadings(t *testing.T) {
	dates, commas := tableOf(t, "d,n|,0|01/02/2024,1|03/02/2024,2"), tableOf(t, `a,b|"1,5","1,250"`)
	if got := dump(dates) + " " + dump(commas); got != `d,n|,0|"01/02/2024",1|"03/02/2024",2 a,b|"1,5","1,250"` {
		t.Errorf("got %s", got)
	}
	faultOf := func(use func()) (err error) {
		defer func() { err, _ = recover().(error) }()
		use()
		return nil
	}
	for i, use := range []func(){
		func() { dates.Sort("d") }, func() { dates.Tail(2).Period("d", "month") }, func() { dates.Times("d") },
		func() { dates.Column("d") }, func() { dates.HoldsDates("d") }, func() { dates.Join(dates, "d") },
	} {
		err := faultOf(use)
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
			t.Fatalf("use %d: got %v", i, err)
		}
		tables := readings(t, err)
		for i, want := range []string{"|2024-02-01|2024-02-03", "|2024-01-02|2024-03-02"} {
			for _, loaded := range savedAndLoaded(t, tables[i]) {
				testenv.Equal(t, joined(loaded.Sort("d"), "d"), want)
			}
		}
		tables[2].Sort("d")
	}
	testenv.Equal(t, dump(readings(t, faultOf(func() { commas.Column("a") }))[0]), "a,b|1.5,1.250")
}

func TestNumbersAmongTextHaveTheMarkOfTheirFile(t *testing.T) {
	for csv, want := range map[string]float64{`a,b|"1,250",1|none yet,2`: 1250, "a;b|1,250;1,5|none yet;2": 1.25, "a;b|1.250;1,5|none yet;2": 1250} {
		if got := tableOf(t, csv).Head(1).Row(0).Float("a"); got != want {
			t.Errorf("%s: got %v", csv, got)
		}
	}
}

func TestLoadOptions(t *testing.T) {
	path := testenv.TempFile(t, "t.csv", "id,day\n1,20240131\n2,2024.10\n")
	table := sim.LoadTable(path, sim.AsText("id"), sim.AsDates("ymd", "day"))
	if got := dump(table) + joined(table.Period("day", "month"), "day"); got != `id,day|"1",20240131|"2",2024.102024-01|2024-10` {
		t.Errorf("got %s", got)
	}
	for want, option := range map[string]sim.LoadOption{
		"lines count from 1": sim.Header(0), "line 9 is empty or past the end": sim.Header(9), "an ASCII character": sim.Separator('"'),
		"'.' or ','": sim.DecimalMark(';'), "the columns are id, day": sim.AsText("ID"), `"dmy" or "mdy"`: sim.AsDates("day"),
		`"1" in column "id" is not a date`: sim.AsDates("dmy", "id"), "unknown encoding": sim.Encoding("korean?"),
	} {
		_, err := sim.LoadTableContext(t.Context(), path, option)
		testenv.Fails(t, err, want)
	}
}

func TestWhatIsSkippedIsStated(t *testing.T) {
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	for csv, want := range map[string]string{
		"Catch,,|,,|a,b,c|1,2,3": `skipped the title "Catch"; the header is line 3`, "a,b|1,2|a,b|3,4": "skipped 1 repeat of the header", "a,b|1,2": "",
		"team,1,2|A,3,4|B,5,6": "took the numbers on line 1 for names of columns; if they are a row, load with sim.NoHeader()", "region,2023,2024|N,1,2": "",
		"tea,2000|gum,50": "took the numbers on line 1 for names of columns; if they are a row, load with sim.NoHeader()",
	} {
		log, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
		testenv.Must(t, err)
		os.Stderr = log
		tableOf(t, csv)
		log.Close()
		notice, _ := os.ReadFile(log.Name())
		if _, got, _ := strings.Cut(strings.TrimSpace(string(notice)), "t.csv: "); got != want {
			t.Errorf("%s: got the notice %q", csv, notice)
		}
	}
}

// These are columns of text as encoding/csv writes them, behind the guard against formulas.
func TestSavedTextKeepsItsSpelling(t *testing.T) {
	for csv, want := range map[string]string{
		"1.10|1.1|1E2": "", "'+821012345678|'-5": "+821012345678|-5", "12%|7.50%": "", `"$1,395.00"|$5`: "$1,395.00|$5", "'-|98.5": "-|98.5",
		`" 12"|7 `: " 12|7 ", "2024.01.31|2024. 2. 1.": "", "2024-01-31 09:00:00 +0900 KST": "", "01/02/2024": "", `"3,4"|"1,395"`: "3,4|1,395",
		"a;b|c;d": "", "a\tb|plain": "", "007|8": "", "1.0|1.00|1": "", "-1.50|'+2.0": "-1.50|+2.0",
	} {
		if want == "" {
			want = csv
		}
		table := tableOf(t, "v|"+csv)
		for _, got := range append(savedAndLoaded(t, table), table) {
			if joined(got, "v") != want || got.Value(0, "v") != table.Value(0, "v") && !strings.Contains(csv, "KST") {
				t.Errorf("%s: got %s, starting with %#v", csv, joined(got, "v"), got.Value(0, "v"))
			}
		}
	}
	var saved strings.Builder
	if err := tableOf(t, "v|+8210|-1.50|-$5").WriteCSV(&saved); err != nil || saved.String() != "v\n'+8210\n-1.50\n'-$5\n" {
		t.Errorf("got %q, %v", saved.String(), err)
	}
}

// A release saved these with no quotes around the names.
func TestSavedShapesComeBack(t *testing.T) {
	for csv, want := range map[string]string{
		"team,1,2\nA,3,4\nB,5,6":                              `team,1,2|"A",3,4|"B",5,6`,
		"turn,0,2,6\nclockwise,9,4,7\ncounterclockwise,5,6,1": `turn,0,2,6|"clockwise",9,4,7|"counterclockwise",5,6,1`,
		"지역,1,2\n부산,3,4\n서울,5,6":                              `지역,1,2|"부산",3,4|"서울",5,6`,
		"2024-01,2024-02\n1,2":                                `2024-01,2024-02|1,2`,
		"Tags\na|b\nc|1":                                      `Tags|"a|b"|"c|1"`,
		"tags\na;b\nc;1":                                      `tags|"a;b"|"c;1"`,
		"note,n\n\"x,1\ny\",2":                                `note,n|"x,1\ny",2`,
		"from,to\nTBD,TBD\n2024-01-01,2024-01-02\n2024-01-03,2024-01-04": `from,to|"TBD","TBD"|"2024-01-01","2024-01-02"|"2024-01-03","2024-01-04"`,
	} {
		if table, err := loadText(t, "t.csv", csv); err != nil || dump(table) != want {
			t.Errorf("%q: got %v, %v", csv, table, err)
		}
	}
}

func TestSaveQuotesNamesThatCouldMislead(t *testing.T) {
	for _, rows := range []string{
		`{"a|b": "c|d"}`, `{"Tags": "a;b"} {"Tags": "c;1"}`, `{"a;b": "x;y", "c": "z"}`, `{"# of": "x", "b": "y"} {"# of": "z", "b": "5"}`,
		`{"name": "name", "type": "text"}`, `{"t": "s", "d": "m"} {"t": "1", "d": "2"} {"t": "3", "d": "4"}`,
		`{"a": "1", "b": "2"} {"a": "a", "b": "b"} {"a": "3", "b": "4"}`,
	} {
		table, err := loadText(t, "t.json", rows)
		testenv.Must(t, err)
		for _, loaded := range savedAndLoaded(t, table) {
			if dump(loaded) != dump(table) {
				t.Errorf("got %s, want %s", dump(loaded), dump(table))
			}
		}
	}
}

func TestSavedNamesAndGapsComeBack(t *testing.T) {
	type row struct {
		Name  *string `table:"7"`
		Count *int    `table:"8"`
	}
	table := sim.NewTable([]row{{}, {new("x "), new(9)}, {}})
	for _, table := range []*sim.Table{table, table.Select("8")} {
		for _, loaded := range savedAndLoaded(t, table) {
			if dump(loaded) != dump(table) {
				t.Errorf("got %s, want %s", dump(loaded), dump(table))
			}
		}
	}
}

func TestCoresAgree(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	const rows = 6000
	var csv strings.Builder
	csv.WriteString("n,price,late,word,note\n")
	for i := range rows {
		late := []string{"1.50", "", "7"}[i%3]
		if i == rows-1 {
			late = "none yet"
		}
		fmt.Fprintf(&csv, "%d,%.2f,%s,w%d,\"%s\"\n", i*i, float64(i)/4, late, i/1000, strings.Repeat("1,2,3,4,\"\"5\"\"\n", i%9))
	}
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		table, err := loadText(t, "t.csv", csv.String())
		if err != nil || table.Len() != rows {
			t.Fatalf("%d cores: %v", cores, err)
		}
		var saved strings.Builder
		if err := table.WriteCSV(&saved); err != nil || saved.String() != strings.ReplaceAll(csv.String(), `,""`+"\n", ",\n") {
			t.Errorf("%d cores: the table differs from the file; %v", cores, err)
		}
		_, err = loadText(t, "t.csv", csv.String()+"1,2\n")
		if fault, ok := errors.AsType[*sim.Error](err); !ok || fault.Line != 1+strings.Count(csv.String(), "\n") {
			t.Errorf("%d cores: got %v", cores, err)
		}
	}
}
