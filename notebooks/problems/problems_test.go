package problems_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/notebooks/problems"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Package notebooks runs each of these notebooks whole.

func shipped() []problems.Listing {
	return slices.DeleteFunc(problems.All(), func(l problems.Listing) bool { return l.BuiltIn })
}

func TestEveryNotebookIsListed(t *testing.T) {
	if files, _ := fs.Glob(problems.FS, "*.md"); len(files) != 2*len(shipped()) {
		t.Errorf("%v are not the two languages of %d problems", files, len(shipped()))
	}
	for _, l := range problems.All() {
		if found, _ := problems.Find(l.Name); found.Number != l.Number || !hasHangul(l.Title(i18n.Korean)) {
			t.Errorf("%s needs a heading such as \"# BOJ 19236: Teen Shark (청소년 상어)\"", l.Number)
		}
		if !strings.Contains(l.Notebook(i18n.English), "\n## My solution\n") || !strings.Contains(l.Notebook(i18n.Korean), "\n## 내 풀이\n") {
			t.Errorf("%s lacks the last section, which new --solution replaces", l.Number)
		}
	}
}

func hasHangul(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
}

// tokens returns those of a notebook's cells, without comments.
func tokens(t *testing.T, file string) (all []string) {
	t.Helper()
	n, err := document.ReadFile(file, textfile.Encoding{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range n.Cells {
		if c.Kind != document.Code {
			continue
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(c.Source)), []byte(c.Source), nil, 0)
		for _, tok, text := s.Scan(); tok != token.EOF; _, tok, text = s.Scan() {
			all = append(all, tok.String()+" "+text)
		}
	}
	return all
}

func TestBothLanguagesHaveOneCode(t *testing.T) {
	files := []string{"blank/" + problems.BlankProblem, "blank/" + problems.BlankWriteUp}
	for _, l := range shipped() {
		files = append(files, l.Number)
	}
	for _, file := range files {
		english, korean := tokens(t, file+".md"), tokens(t, file+".ko.md")
		for i := range min(len(english), len(korean)) {
			translated := strings.HasPrefix(english[i], "STRING") && strings.HasPrefix(korean[i], "STRING") && hasHangul(korean[i])
			if english[i] != korean[i] && !translated {
				t.Fatalf("%s has %q where the Korean has %q, after %q", file, english[i], korean[i], english[max(0, i-8):i])
			}
		}
		if len(english) != len(korean) {
			t.Errorf("%s has %d tokens in English and %d in Korean", file, len(english), len(korean))
		}
	}
}

func readTestdata(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return textfile.UnixLines(string(data))
}

// Each problem has a right solution in testdata, and slips to make in it. They share no
// code with the notebook.
func TestSolutionsAreJudged(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and checks several solutions of each problem")
	}
	for _, l := range shipped() {
		t.Run(l.Number, func(t *testing.T) {
			t.Parallel()
			p, release, err := kernel.OpenProblem(t.Context(), l.Number, time.Minute, kernel.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer release()
			if len(p.Samples) == 0 || len(p.Edges) == 0 || p.Story == nil || p.TimeLimit == 0 || p.MemoryLimit == 0 {
				t.Errorf("it lacks samples, edge cases, a story or limits")
			}
			right := readTestdata(t, l.Number+".cpp")
			if r := check(t, p, right); r.Verdict != judge.AC {
				t.Fatalf("the right solution gets\n%v", r)
			}
			for _, slip := range strings.Split(strings.TrimSpace(readTestdata(t, l.Number+".txt")), "\n\n")[1:] {
				lines, wrong := strings.Split(slip, "\n"), right
				for edit := range slices.Chunk(lines[1:], 2) {
					if strings.Count(wrong, edit[0]) != 1 {
						t.Fatalf("%s: %q is not in the solution exactly once", lines[0], edit[0])
					}
					wrong = strings.Replace(wrong, edit[0], edit[1], 1)
				}
				const byHand = 120 // numbers
				r := check(t, p, wrong)
				if r.Verdict != judge.WA && r.Verdict != judge.RE || len(strings.Fields(r.Smallest.Input)) > byHand {
					t.Errorf("%s:\n%v", lines[0], r.Summary())
				}
				if r.Step == "" && strings.Contains(right, "stderr") && !strings.Contains(r.Finding, "Every frame") {
					t.Errorf("%s: its print gives no step:\n%v", lines[0], r.Summary())
				}
				t.Logf("%s, at step %q:\n%s", lines[0], r.Step, r.Smallest.Input)
			}
		})
	}
}

func check(t *testing.T, p judge.Problem, source string) *judge.Report {
	t.Helper()
	cpp, _ := solution.LanguageOf("main.cpp")
	program, err := solution.New(cpp, solution.Source{Name: "main.cpp", Line: 1, Text: source}, time.Minute)
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	report, err := program.Check(t.Context(), judge.Checker{Definition: &p})
	if err != nil {
		t.Fatal(err)
	}
	return report
}
