package sim_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim"
)

func loadText(t *testing.T, name, content string) (*sim.Table, error) {
	t.Helper()
	return sim.LoadTableContext(t.Context(), testenv.TempFile(t, name, content))
}

// tableOf makes a table from CSV in which a bar stands for the end of a line.
func tableOf(t *testing.T, csv string) *sim.Table {
	t.Helper()
	table, err := loadText(t, "t.csv", strings.ReplaceAll(csv, "|", "\n"))
	testenv.Must(t, err)
	return table
}

// dump shows a table's names and values, with text in quotes and a bar between rows.
func dump(table *sim.Table) string {
	rows := []string{strings.Join(table.Columns(), ",")}
	for r := range table.Len() {
		var cells []string
		for _, name := range table.Columns() {
			if s, isText := table.Value(r, name).(string); isText {
				cells = append(cells, fmt.Sprintf("%q", s))
			} else {
				cells = append(cells, table.Row(r).Text(name))
			}
		}
		rows = append(rows, strings.Join(cells, ","))
	}
	return strings.Join(rows, "|")
}

func withoutSpellings(table *sim.Table, names ...string) *sim.Table {
	for _, name := range names {
		table = table.WithColumn(name, func(r sim.Row) any { return r.Value(name) })
	}
	return table
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const (
		clean = "name,count,share\n상어,1234567,0.5\ntuna,,1.125\ncod,-3,\n"
		want  = `name,count,share|"상어",1234567,0.5|"tuna",,1.125|"cod",-3,`
	)
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace(",", "\t", "\n", "\r\n"))
	for name, content := range map[string]string{
		"clean":                 clean,
		"BOM and CRLF":          "\ufeff" + replace("\n", "\r\n"),
		"CR":                    replace("\n", "\r"),
		"UTF-16 with tabs":      utf16,
		"semicolons":            replace(",", ";"),
		"decimal commas":        replace(",", ";", ".", ","),
		"tabs, decimal commas":  replace(",", "\t", ".", ","),
		"thousands points":      replace(",", ";", ".", ",", "1234567", "1.234.567"),
		"thousands spaces":      replace(",", ";", ".", ",", "1234567", "1\u00a0234\u00a0567"),
		"thousands commas":      replace("1234567", `"1,234,567"`),
		"sep line":              "sep=|\n" + replace(",", "|"),
		"title":                 "Catch of \"the\" day\n" + clean,
		"title with a comma":    "Catch, 2024\n\n" + clean,
		"title, semicolons":     "Catch, by kind\n" + replace(",", ";", ".", ","),
		"code fence":            "```csv\n" + clean + "```\n",
		"padded title":          "Catch,,\n,,\n" + clean,
		"details of the export": "Exported,2024-01-02\nRows,3\n" + clean,
		"padded details":        "Exported,2024-01-02,\n,,\n" + clean,
		"bars":                  replace(",", "|"),
		"comments":              "# Catch, by kind, 2024, final\n#\n" + clean,
		"title, bars":           "The catch\n" + replace(",", "|"),
		"dashes":                replace(",,", ",-,", "-3,", "-3, - "),
		"padding in quotes":     replace("name", `"name"`, "0.5", `"   0.5"`),
		"currency":              replace("1234567", `"$1,234,567"`, "-3", "-$3"),
		"won":                   replace("1234567", `"1,234,567원"`, "-3", "-3 원"),
		"euros":                 replace(",", ";", ".", ",", "1234567", "1.234.567,00 €"),
		"percentages":           replace("0.5", "0.5%", "1.125", "1.125 %"),
		"empty rows":            "\n" + replace("\n", "\n\n,,\n  \n"),
		"spaces":                replace(",", " , "),
		"spaces before quotes":  replace(",", ", ", "tuna", ` "tuna"`),
		"all in quotes":         `"` + strings.TrimSuffix(replace(",", `","`, "\n", "\"\n\""), `"`),
		"separator at the end":  replace("\n", ",\n"),
		"empty first column":    "," + strings.TrimSuffix(replace("\n", "\n,"), ","),
		"header repeated":       replace("cod", "name,count,share\ncod"),
		"gaps in words":         replace(",,", ",NA,", "-3,", "-3,#N/A"),
		"typed numbers":         replace("-3", "−３", "0.5", "5E-01"),
		"JSON":                  `[{"name": "상어", "count": 1234567, "share": 0.5}, {"name": "tuna", "share": 1.125}, {"share": null, "count": -3, "name": "cod"}]`,
		"JSON lines":            `{"name": "상어", "count": 1234567, "share": 0.5}` + "\n" + `{"name": "tuna", "share": 1.125}` + "\n" + `{"count": -3, "name": "cod"}`,
	} {
		if table, err := loadText(t, "t.csv", content); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := dump(withoutSpellings(table, "count", "share")); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestWhatCellsBecome(t *testing.T) {
	for csv, want := range map[string]string{
		"zip,n|12345,1|01234,2":                  `zip,n|"12345",1|"01234",2`,
		"x,n|1.50,1|,2|size,3":                   `x,n|"1.50",1|,2|"size",3`,
		"x,y|'=1+1,'-5|'tis,'+":                  `x,y|"=1+1","-5"|"'tis","+"`,
		"w,f,i|1,1,1|x,0.5,300|2,2,2":            `w,f,i|"1",1,1|"x",0.5,300|"2",2,2`,
		`{"NaN": NaN, "s": "\"NaN\\"}`:           `NaN,s|,"\"NaN\\"`,
		"x,y|NA,TRUE|Asia,false":                 `x,y|"NA",true|"Asia",false`,
		`at,n|"3,4",1|"1,10",2`:                  `at,n|"3,4",1|"1,10",2`,
		`a,b|"1,395",1|477,2`:                    `a,b|1,395,1|477,2`,
		`a,b|"12,34,567",1`:                      `a,b|12,34,567,1`,
		"a,b|$5,12%|€5,0.5":                      `a,b|"$5","12%"|"€5","0.5"`,
		"a,b| $5 ,1| $ -  ,2":                    `a,b|$5,1|$ -,2`,
		"a,b|-,x|-,-":                            `a,b|"-","x"|"-","-"`,
		"a,b|12%,2024-01-31|N/A,-":               `a,b|12%,2024-01-31|N/A,-`,
		`item,n|pipe 3/4" brass,4|5" by 6",5`:    `item,n|"pipe 3/4\" brass",4|"5\" by 6\"",5`,
		",,score|A,x,2|B,y,4|C,z,6":              `column_1,column_2,score|"A","x",2|"B","y",4|"C","z",6`,
		",,score|A,x,absent|B,y,4|C,z,6":         `column_1,column_2,score|"A","x","absent"|"B","y","4"|"C","z","6"`,
		"name,,|A,x,2|B,y,4":                     `name,column_2,column_3|"A","x",2|"B","y",4`,
		"a,b,|1,2|3,4,":                          `a,b|1,2|3,4`,
		"a,b,a,a_2|1,2,3,4":                      `a,b,a_3,a_2|1,2,3,4`,
		"region,2023,2024|N,1500,2500":           `region,2023,2024|"N",1500,2500`,
		"region,2024.01,2024.02|N,1,2":           `region,2024.01,2024.02|"N",1,2`,
		"region,2024-01|N,1":                     `region,2024-01|"N",1`,
		"turn,0,2,4|cw,3,1,2":                    `turn,0,2,4|"cw",3,1,2`,
		"d,n|31/01/2024,1|01/02/2024,2":          `d,n|31/01/2024,1|01/02/2024,2`,
		"v,n|1.2.10,1|1.10.11,2":                 `v,n|"1.2.10",1|"1.10.11",2`,
		"d,n|\"\t1907-10-01\",1":                 `d,n|1907-10-01,1`,
		"Source,WDI,||c,1960,1961,|A,5460,5581,": `c,1960,1961|"A",5460,5581`,
		"a;b|1.234,50;x":                         `a,b|1234.50,"x"`,
		"x|1||unknown|3":                         `x|"1"||"unknown"|"3"`,
		`a,b|1,2|"",|,|3,4`:                      `a,b|1,2|,|3,4`,
		"at,n|100 200,1":                         `at,n|"100 200",1`,
		"a;b|1.234;2,5":                          `a,b|1234,2.5`,
		"a;b|1.234;2.5":                          `a,b|1.234,2.5`,
		"a;b|0.125;2":                            `a,b|0.125,2`,
		"a\tb|1.234\t2":                          `a,b|1.234,2`,
		"time, s;size, m|1,5;2,5":                `time, s,size, m|1.5,2.5`,
		"x|1||3||":                               `x|1||3`,
		"note|a;b|c;d":                           `note|"a;b"|"c;d"`,
		",time|0,5|1,6":                          `column_1,time|0,5|1,6`,
		"size,0,2|4,1.5,2":                       `size,0,2|4,1.5,2`,
		"Fish||size,2020,2021|4,1,2":             `size,2020,2021|4,1,2`,
		"Fish||name,sea|cod,North":               `name,sea|"cod","North"`,
		"a,b":                                    `a,b`,
		"x,y|0.5,1|9007199254740993,2":           `x,y|0.5,1|9007199254740993,2`,
		"x,y|2.5e+18,1e+400|1e3,-1e-400":         `x,y|2.5e+18,1e+400|1e3,-1e-400`,
	} {
		table, err := loadText(t, "t.csv", strings.ReplaceAll(csv, "|", "\n"))
		if err != nil {
			t.Errorf("%s: %v", csv, err)
		} else if got := dump(table); got != want {
			t.Errorf("%s: got %s, want %s", csv, got, want)
		}
	}
}

func TestColumnsHaveOneType(t *testing.T) {
	table := tableOf(t, "int,float,big,took|1,1,1,1s|2,2.5,99999999999999999999,20ms")
	for name, want := range map[string]any{"int": 1, "float": 1.0, "big": big.NewInt(1), "took": "1s"} {
		if got := table.Value(0, name); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, want %#v", name, got, want)
		}
	}
	testenv.Equal(t, fmt.Sprint(table.Column("took")), "[1 0.02]")
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct {
		name, content string
		line          int
		want          string
	}{
		{"t.csv", "Title||a,b,c|1,2,3||4,5|6,7,8", 6, "2 values, but the table has 3 columns on line 3"},
		{"t.csv", "a,b|1,2|3,4,5|6,7", 3, "needs quotes"},
		{"t.csv", "a,b|1,2,3|4,5,6", 2, "3 values"},
		{"t.csv", "a,b|x,y,z|u,v,w", 2, "3 values"},
		{"t.csv", "a,b,c|1,2,3|4,5,6|1,5,2,", 4, "4 values"},
		{"t.csv", "a;b|1;2|3", 3, "1 value,"},
		{"t.csv", "name|x,1|y,2", 2, "2 values"},
		{"t.csv", "x|1,5|2,25", 2, "2 values"},
		{"t.csv", "1,2|3,4", 1, "looks like a row of values"},
		{"t.csv", "t,d|s,m|1,2|3,4", 2, "units"},
		{"t.csv", `a,b|1,2|"3,4|5,6`, 3, "no closing quote"},
		{"t.csv", `a,b|"x|y",2|"5" fish,1`, 4, "has text after it"},
		{"t.csv", "a;b|12;1|1.234;2", 3, `"1.234" in column "a" may be 1.234 or 1234`},
		{"t.csv", `a;b|1,234;2`, 2, "may be 1234 or 1.234"},
		{"t.csv", "a;b|1.5;1|2,5;2", 3, "a decimal point in \"1.5\" on line 2"},
		{"t.csv", "a,b|1,\x00x,and more text than UTF-16 has", 2, "not a text file"},
		{"t.csv", " |", 0, "empty"},
		{"t.csv", ",,|,,", 0, "no header"},
		{"t.csv", strings.Repeat("a,", 10_000) + "a", 1, "limit of 10000 columns"},
		{"t.csv", "a,b|" + strings.Repeat(",", 2_000_000), 2, "limit of 10000 columns"},
		{"t.xlsx", "PK", 0, "save the sheet as CSV"},
		{"t.json", `[|{"a": 1},|{"a": [1]}]`, 3, "a list or an object"},
		{"t.json", `[|{"a": 1, "a": 2}]`, 2, "twice"},
		{"t.json", `[|{"a": 1},|{"a": x}]`, 3, "not valid JSON"},
		{"t.json", `[|{"a": 1}`, 2, "JSON"},
		{"t.json", `[1, 2]`, 1, "an object for each row"},
		{"t.json", `[]|[]`, 2, "after the end"},
		{"t.json", `[{"a": 1e999999999}]`, 1, "limit"},
	} {
		table, err := loadText(t, c.name, strings.ReplaceAll(c.content, "|", "\n"))
		fault, ok := errors.AsType[*sim.Error](err)
		if !ok || fault.Line != c.line || !strings.Contains(fault.Message, c.want) || !strings.Contains(fault.Message, c.name) {
			t.Errorf("%.40s: got %v, %v; want line %d: %s", c.content, table, err, c.line, c.want)
		}
	}
}

func TestSavedTablesComeBack(t *testing.T) {
	type row struct {
		ID    int
		Small *int
		Big   *big.Int
		Float *float64
		Text  string
		Flag  *bool
		Took  time.Duration
	}
	anyRow := rapid.Custom(func(t *rapid.T) row {
		return row{
			Small: rapid.Ptr(rapid.Int(), true).Draw(t, "small"),
			Big:   new(big.Int).Lsh(big.NewInt(rapid.Int64().Draw(t, "big")), rapid.UintRange(0, 1200).Draw(t, "shift")),
			Float: rapid.Ptr(rapid.OneOf(rapid.Float64(), rapid.Just(math.Inf(-1)), rapid.Just(math.NaN())), true).Draw(t, "float"),
			Text:  rapid.StringMatching(`[ \t=+\-@",;\n]{0,3}[x상]['",;\t\n 0.]{0,3}`).Draw(t, "text"),
			Flag:  rapid.Ptr(rapid.Bool(), true).Draw(t, "flag"),
			Took:  time.Duration(rapid.Int64().Draw(t, "took")),
		}
	})
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		table := sim.NewTable(rapid.SliceOfN(anyRow, 1, 8).Draw(t, "rows"))
		for _, name := range []string{"t.csv", "t.json"} {
			first, second := filepath.Join(dir, name), filepath.Join(dir, "again-"+name)
			if err := table.Save(first); err != nil {
				t.Fatal(err)
			}
			loaded := sim.LoadTable(first)
			if err := loaded.Save(second); err != nil {
				t.Fatal(err)
			}
			saved, _ := os.ReadFile(first)
			if again, _ := os.ReadFile(second); string(again) != string(saved) {
				t.Fatalf("saved\n%s\nand then\n%s", saved, again)
			}
			if got, want := loaded.Texts("Text"), table.Texts("Text"); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %q, want %q", name, got, want)
			}
		}
	})
}

func TestLoadingStops(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.csv")
	testenv.Must(t, tableOf(t, "a|1").Save(path))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sim.LoadTableContext(ctx, path); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
