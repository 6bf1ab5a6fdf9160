package problems_test

import (
	"flag"
	"go/scanner"
	"go/token"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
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

var rare = flag.Bool("rare", false, "also try the slips that the solutions mark as rare")

var slipMark = regexp.MustCompile(`\b(SLIP|RARE)\("([^"]+)"\)`)

// slipsOf returns the slips that a solution can make, and whether each is well known: see testdata/slips.h.
func slipsOf(source string) map[string]bool {
	slips := map[string]bool{}
	for _, match := range slipMark.FindAllStringSubmatch(source, -1) {
		if match[1] == "SLIP" || *rare {
			slips[match[2]] = match[1] == "SLIP"
		}
	}
	return slips
}

func open(t *testing.T, number string) judge.Problem {
	t.Helper()
	p, release, err := kernel.OpenProblem(t.Context(), number, time.Minute, kernel.Options{})
	testenv.Must(t, err)
	t.Cleanup(release)
	return p
}

func TestSolutionsAreJudged(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and checks a solution of each problem")
	}
	testenv.Tool(t, "g++")
	for _, l := range shipped() {
		t.Run(l.Number, func(t *testing.T) {
			if l.Number != "19236" {
				testenv.NeedSlow(t)
			}
			t.Parallel()
			p := open(t, l.Number)
			if len(p.Samples) == 0 || len(p.Edges) == 0 || p.Story == nil || p.TimeLimit == 0 || p.MemoryLimit == 0 {
				t.Errorf("it lacks samples, edge cases, a story or limits")
			}
			p.Solve = remembered(p.Solve)
			source, binary := "testdata/"+l.Number+".cpp", filepath.Join(t.TempDir(), "solution.exe")
			if output, err := exec.Command("g++", "-std=c++17", "-O1", "-w", "-o", binary, source).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			check := func(inputs int, args ...string) *judge.Report {
				report, err := solution.NewCommand(append([]string{binary}, args...), time.Minute).Check(t.Context(), judge.Checker{Definition: &p, Random: inputs})
				testenv.Must(t, err)
				return report
			}
			inputs := 50 // which include one of the largest
			if *rare {
				inputs = 200
			}
			if r := check(inputs); r.Verdict != judge.AC {
				t.Fatalf("the right solution gets\n%v", r)
			}
			for slip, wellKnown := range slipsOf(testenv.ReadFile(t, source)) {
				const byHand = 60 // numbers
				r := check(inputs, slip)
				numbers := len(strings.Fields(r.Smallest.Input))
				t.Logf("%s: first on %s; %d numbers; step %q", slip, r.First.Name, numbers, r.Step)
				switch {
				case r.Verdict != judge.WA && r.Verdict != judge.RE:
					t.Errorf("%s: %s", slip, r.Summary())
				case wellKnown && numbers > byHand:
					t.Errorf("%s: the input is too large to follow:\n%s", slip, r.Summary())
				case wellKnown && r.Verdict == judge.WA && r.Step == "" && !strings.Contains(r.Finding, "Every frame"):
					t.Errorf("%s: its print gives no step:\n%s", slip, r.Summary())
				}
			}
		})
	}
}

// remembered returns a reference that solves each input once, for all the checks of a test.
func remembered(solve func(string) string) func(string) string {
	var answers sync.Map
	return func(input string) string {
		answer, _ := answers.LoadOrStore(input, sync.OnceValue(func() string { return solve(input) }))
		return answer.(func() string)()
	}
}

// The total is the same in a mirrored room, so only the seats tell that the last rule is kept.
func TestStudentsTakeTheFirstOfEqualSeats(t *testing.T) {
	p := open(t, "21608")
	steps := p.Steps(p.Samples[0].Input)
	if got := judge.Format(steps[len(steps)-1].Grid...); got != "9 3 2\n8 4 7\n5 6 1\n" {
		t.Errorf("sample 1 ends with\n%s", got)
	}
}

func TestGeneratorsReachTinyAndLargestInputs(t *testing.T) {
	testenv.NeedSlow(t)
	for number, want := range map[string][2]string{
		"17143": {"2 2 ", "100 100 10000\n"}, "19237": {"2 2 ", "20 "}, "20056": {"4 ", "50 2500 1000\n"},
		"20057": {"3\n", "499\n"}, "20058": {"2 1\n", "6 1000\n"}, "21608": {"3\n", "20\n"},
		"21609": {"1 ", "20 "}, "21610": {"2 1\n", "50 100\n"}, "21611": {"3 1\n", "49 100\n"},
	} {
		t.Run(number, func(t *testing.T) {
			t.Parallel()
			p, missing := open(t, number), want[:]
			for i := 0; i < 200 && len(missing) > 0; i++ {
				input := p.Generate(judge.NewRand(0, i))
				missing = slices.DeleteFunc(missing, func(start string) bool { return strings.HasPrefix(input, start) })
			}
			if len(missing) > 0 {
				t.Errorf("no input starts with %q", missing)
			}
		})
	}
}

func TestFourMarblesAlikeAreRefused(t *testing.T) {
	p := open(t, "21611")
	_, err := judge.Checker{Definition: &p, Cases: []judge.Case{{Input: "3 1\n0 0 0\n1 0 0\n1 1 1\n1 1"}}}.Run(t.Context(), judge.Program{})
	testenv.Fails(t, err, "no four marbles in a row")
}
