package solution

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// patient is a time limit that a loaded machine does not reach.
const patient = time.Minute

// program returns a right solution from testdata, which shares no code with the
// judge, after replacing the first of each pair of texts with the second.
func program(t testing.TB, name string, edits ...string) Source {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	for ; len(edits) > 0; edits = edits[2:] {
		if strings.Count(text, edits[0]) != 1 {
			t.Fatalf("%q is not in %s exactly once", edits[0], name)
		}
		text = strings.Replace(text, edits[0], edits[1], 1)
	}
	return Source{Name: "main" + filepath.Ext(name), Line: 1, Text: text}
}

// newProgram returns the program of a source, in the language that its name has,
// or else in Go.
func newProgram(t testing.TB, source Source) *Program {
	t.Helper()
	language, _ := LanguageOf(source.Name)
	p, err := New(cmp.Or(language, Go), source, patient)
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	return p
}

func checkCompiled(t testing.TB, problem string, source Source) *judge.Report {
	t.Helper()
	report, err := newProgram(t, source).Check(t.Context(), judge.Checker{Problem: problem})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestMistakesAreNamed(t *testing.T) {
	const (
		keepNine   = "\t\t\t\tsea[r][c] = 0\n"
		passes     = "sea[q.r][q.c] <= size"
		tie        = "d == far && p.r*n+p.c < best.r*n+best.c"
		search     = "search(row, col, 0)"
		firstFish  = "eats the first fish that BFS meets"
		startsAt0  = "starts the best catch at 0"
		wrongOrder = "breaks ties in the wrong order"
	)
	tests := []struct {
		program string
		edits   []string
		verdict judge.Verdict
		mistake string
	}{
		{"baby", nil, judge.AC, ""},
		{"wizard", nil, judge.AC, ""},
		{"baby", []string{tie, "false"}, judge.WA, firstFish},
		{"wizard", []string{search, "visits[row][col]++; " + search}, judge.WA, "never counts the starting cell"},

		{"baby", []string{tie, "d == far && p.c*n+p.r < best.c*n+best.r"}, judge.WA, wrongOrder},
		{"baby", []string{tie, "d == far && p.r*n+p.c > best.r*n+best.c"}, judge.WA, wrongOrder},
		{"baby", []string{keepNine, ""}, judge.WA, "leaves the 9 on the board, as a wall"},
		{"baby", []string{keepNine, "", passes, passes + " || sea[q.r][q.c] == 9"}, judge.WA, "eats its own 9 once it outgrows it"},
		{"baby", []string{"seconds += far", "seconds += abs(prey.r-shark.r) + abs(prey.c-shark.c)"}, judge.WA, "uses Manhattan distance"},
		{"baby", []string{passes, "true"}, judge.WA, "swims through larger fish, or uses Manhattan distance"},
		{"baby", []string{passes, "sea[q.r][q.c] < size"}, judge.WA, "is blocked by fish of its own size"},
		{"baby", []string{"fish < size", "fish <= size"}, judge.WA, "eats fish of its own size"},
		{"baby", []string{"\t\t\teaten = 0\n", ""}, judge.WA, "does not restart the meal count"},
		{"baby", []string{"eaten == size", "eaten == size-1"}, judge.WA, "grows one meal early"},
		{"baby", []string{"eaten == size", "eaten > size"}, judge.WA, "grows one meal late"},
		{"baby", []string{"seconds += far", "seconds = far"}, judge.WA, "loses the time"},
		{"wizard", []string{"int8(8)", "int8(7)"}, judge.WA, "a fish tries only seven directions"},
		{"wizard", []string{"\t\t\tgain = 0", "continue"}, judge.WA, "forbids revisits"},
		{"wizard", []string{"\t\t\tgain = 0", ""}, judge.WA, "counts a revisited cell twice"},
		{"wizard", []string{"= 0, 3", "= 0, 2"}, judge.WA, "smell lasts a round too few"},
		{"wizard", []string{"= 0, 3", "= 0, 4"}, judge.WA, "smell lasts a round too many"},
		{"wizard", []string{"count[row][col] > 0", "true"}, judge.WA, "leaves smell on empty cells"},
		{"wizard", []string{"8 - turn", "turn"}, judge.WA, "turns clockwise"},
		{"wizard", []string{"catch > most", "catch >= most"}, judge.WA, wrongOrder},
		{"wizard", []string{"-1, nil", "0, nil"}, judge.WA, startsAt0},
		{"wizard", []string{"-1, nil", "0, nil", "range best {", "range best[:3] {"}, judge.RE, startsAt0},

		// Unknown mistakes, two known ones together, and one that looks like doing nothing get no name.
		{"baby", []string{"size = 2", "size = 1"}, judge.WA, ""},
		{"baby", []string{tie, "d == far && p.r+p.c < best.r+best.c"}, judge.WA, ""},
		{"baby", []string{tie, "false", keepNine, "", passes, passes + " || sea[q.r][q.c] == 9"}, judge.WA, ""},
		{"baby", []string{"var dist [20][20]int", "var dist [19][19]int"}, judge.RE, ""},
		{"wizard", []string{"Println(len(school))", "Println(int16(len(school)))"}, judge.WA, ""},
		{"wizard", []string{search, "visits[row][col]++; " + search, "= 0, 3", "= 0, 4"}, judge.WA, ""},
	}
	if !testenv.Slow() {
		tests = tests[:4]
	}
	for _, test := range tests {
		t.Run(test.program+" "+string(test.verdict)+" "+test.mistake, func(t *testing.T) {
			t.Parallel()
			r := checkCompiled(t, test.program+"-shark", program(t, test.program+".go", test.edits...))
			if r.Verdict != test.verdict || r.Mistake.Name != test.mistake {
				t.Fatalf("got\n%v", r)
			}
			if m := r.Mistake; m.Name != "" && (m.When == "" || m.Right == m.Wrong) {
				t.Errorf("the report shows no departure:\n%v", r)
			}
			if r.Verdict == judge.RE && !strings.Contains(r.Detail, "\tmain.go:") {
				t.Errorf("the stack lacks the user's file:\n%v", r)
			}
			if lines := strings.Count(r.Smallest.Input, "\n"); test.mistake != "" && lines > 8 {
				t.Errorf("the input has %d lines:\n%v", lines, r)
			}
		})
	}
}

func TestCompileErrors(t *testing.T) {
	for text, want := range map[string]string{
		"package main\nfunc main() {\n\tx := 1\n}\n": "cell 3:12:2: declared and not used: x",
		"package main\nfunc main() {\n":              "syntax error",
		"func main() {}\n":                           "cell 3:10:1: expected 'package'",
		"":                                           "expected 'package'",
		"package main\n":                             "function main is undeclared",
		"package shark\nfunc main() {}\n":            "package main",
		"package main\nimport _ \"example.com/x\"\nfunc main() {}\n": "example.com/x",
	} {
		r := checkCompiled(t, "16236", Source{Name: "cell 3", Line: 10, Text: text})
		if r.Verdict != judge.CE || !strings.Contains(r.Detail, want) {
			t.Errorf("%q gives\n%v\nwant CE with %q", text, r, want)
		}
	}
}

// BenchmarkCheck times whole checks of right solutions, compilation included, beside
// that of a program that fails on the first input.
func BenchmarkCheck(b *testing.B) {
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			checkCompiled(b, "16236", Source{"main.go", 1, "package main; func main() {} // " + time.Now().String()})
		}
		b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/check")
	})
	for _, file := range []string{"baby.go", "wizard.go", "wizard.cpp", "baby.java", "baby.py"} {
		b.Run(file, func(b *testing.B) {
			problem, _, _ := strings.Cut(file, ".")
			for b.Loop() {
				source := program(b, file)
				if filepath.Ext(file) == ".go" {
					source.Text += "// " + time.Now().String() // keeps it out of the build cache
				}
				if r := checkCompiled(b, problem+"-shark", source); r.Verdict != judge.AC {
					b.Fatal(r)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/check")
		})
	}
}
