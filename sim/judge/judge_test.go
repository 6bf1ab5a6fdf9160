package judge

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
)

// Wrong programs that are written apart from the variants are tried in
// internal/solution. These tests are of the procedure.

func solveBaby(input string) string { return fmt.Sprint(babyshark.MustParse(input).Solve()) }

// A solver is a solution that prints only its answer.
type solver func(ctx context.Context, input string) (string, error)

func (s solver) program() Program {
	return Program{isFunction: true, Run: func(ctx context.Context, input string, _ time.Duration) (Result, error) {
		output, err := s(ctx, input)
		return Result{Stdout: output}, err
	}}
}

// failing is a right solver of Baby Shark, except on boards for which bad holds.
func failing(err error, bad func(babyshark.Board) bool) solver {
	return func(_ context.Context, input string) (string, error) {
		if bad(babyshark.MustParse(input)) {
			return "", err
		}
		return solveBaby(input), nil
	}
}

func mustRun(t *testing.T, c Checker, solve solver) *Report {
	t.Helper()
	r, err := c.Run(t.Context(), solve.program())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestOnlyTrailingSpaceIsIgnored(t *testing.T) {
	for format, want := range map[string]Verdict{"%s": AC, "%s \t\r\n\n": AC, " %s": WA, "%s\n0": WA, "0%s": WA} {
		r := Check("16236", func(input string) string { return fmt.Sprintf(format, solveBaby(input)) })
		if r.Verdict != want || r.Mistake.Name != "" {
			t.Errorf("%q gives %v", format, r)
		}
	}
}

func TestFailuresAreShrunk(t *testing.T) {
	for verdict, fish := range map[Verdict]int{WA: 1, RE: 1, TLE: 1} {
		r := mustRun(t, Checker{Problem: "16236"}, failing(&Failure{verdict, "why"},
			func(b babyshark.Board) bool { return b.Population() >= 1 && b.Size() >= 5 }))
		board := babyshark.MustParse(r.Smallest.Input)
		if r.Verdict != verdict || r.First.Name != "sample-4" || r.Detail != "why" || board.Size() != 5 || board.Population() > fish {
			t.Errorf("want %s on at most %d fish in 5×5, got %v", verdict, fish, r)
		}
	}
}

func TestWrongAnswerIsPreferredToNoAnswer(t *testing.T) {
	for _, slow := range []Verdict{TLE, Inconclusive} {
		large := failing(&Failure{Verdict: slow}, func(b babyshark.Board) bool { return b.Size() > 4 })
		if r := mustRun(t, Checker{Problem: "16236"}, large); r.Verdict != slow || r.First.Name != "sample-4" {
			t.Errorf("want %s, got %v", slow, r)
		}
		r := mustRun(t, Checker{Problem: "16236"}, func(ctx context.Context, input string) (string, error) {
			if strings.HasPrefix(input, "2\n") {
				return "-1", nil
			}
			return large(ctx, input)
		})
		if r.Verdict != WA || r.Smallest.Got != "-1" {
			t.Errorf("want WA, got %v", r)
		}
	}
}

func TestGivenCases(t *testing.T) {
	pasted := Case{Name: "mine", Input: "예제 입력 1\r\n2\r\n1, 1\r\n1, 9\r\n", Want: "3\r\n"}
	r := mustRun(t, Checker{Problem: "16236", Cases: []Case{pasted}}, failing(nil, func(babyshark.Board) bool { return false }))
	if want := (Case{"mine", "2\n1 1\n1 9\n", "3"}); r.Verdict != AC || r.Cases[0] != want {
		t.Errorf("got %v, first on %q", r, r.Cases[0])
	}

	for _, test := range []struct{ problem, input, want, message string }{
		{"16236", "2\n1 1\n1 9\n", "4", `case x wants "4", but the right answer is 3`},
		{"16236", "2\n1 1\n1 1\n", "", "case x: line"},
		{"16236", "21\n" + strings.Repeat(strings.Repeat("0 ", 21)+"\n", 20) + strings.Repeat("0 ", 20) + "9", "", "N must be from 2 to 20, not 21"},
		{"23290", "1 101\n4 4 1\n3 3\n", "", "S must be from 1 to 100, not 101"},
		{"23290", "5 28\n4 3 5\n1 3 5\n2 4 2\n2 1 6\n3 4 4\n4 2\n", "", "at most 1,000,000 fish"},
		{"shark", "", "", `unknown problem "shark"`},
	} {
		_, err := Checker{Problem: test.problem, Cases: []Case{{"x", test.input, test.want}}}.Run(t.Context(), Program{})
		if err == nil || !strings.Contains(err.Error(), test.message) {
			t.Errorf("got %v, want %q", err, test.message)
		}
	}
}

func TestErrorsEndTheCheck(t *testing.T) {
	broken := errors.New("broken")
	always := func(babyshark.Board) bool { return true }
	if _, err := (Checker{Problem: "16236"}).Run(t.Context(), failing(broken, always).program()); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}

	ctx, cancel := context.WithCancelCause(t.Context())
	runs := 0
	_, err := CheckContext(ctx, "16236", func(string) string {
		if runs++; runs == 3 {
			cancel(broken)
		}
		return "0"
	})
	if !errors.Is(err, broken) || runs != 3 {
		t.Errorf("got %v after %d runs", err, runs)
	}
}

func TestReportDisarmsOutput(t *testing.T) {
	for _, solve := range []func(string) string{
		func(string) string { return "\x1b[2J" + strings.Repeat("상어", 1000) },
		func(string) string { panic("\x1b[2J") },
	} {
		if text := Check("23290", solve).String(); strings.Contains(text, "\x1b") || len(text) > 1000 {
			t.Errorf("got %q", text)
		}
	}
}

func TestEveryVariantFailsWhateverTheSeed(t *testing.T) {
	for _, name := range []string{"16236", "23290"} {
		p, fixed := builtInSource(t, name)
		for i, v := range p.variants() {
			if !slices.ContainsFunc(fixed, func(in input) bool { return getsWrong(v, in) }) {
				t.Errorf("variant %d, %s, passes the samples and edge cases", i, v.Name)
			}
		}
	}
}

func TestVariantsAreToldApart(t *testing.T) {
	testenv.NeedSlow(t)
	for _, name := range []string{"16236", "23290"} {
		p, _ := builtInSource(t, name)
		variants := p.variants()
		for i, v := range variants {
			if i >= 3 && variants[i-3].Name == v.Name && i%16 != 0 {
				continue // a few of the many orders of directions will do
			}
			r := mustRun(t, Checker{Problem: name, Seed: i, Random: 1}, func(_ context.Context, input string) (string, error) {
				switch answer := v.Answer(input); answer {
				case variant.Crash:
					return "", &Failure{Verdict: RE}
				case variant.Unknown, variant.Hang:
					return "", &Failure{Verdict: TLE}
				default:
					return fmt.Sprint(answer), nil
				}
			})
			if r.Mistake.Name != string(v.Name) || r.Mistake.When == "" {
				t.Errorf("variant %d, %s:\n%v", i, v.Name, r.Summary())
			}
		}
	}
}

func TestAHangIsShrunk(t *testing.T) {
	r := mustRun(t, Checker{Problem: "16236"}, func(_ context.Context, input string) (string, error) {
		board := babyshark.MustParse(input)
		if board.Size() > 3 && board.Population() > 0 {
			return "", &Failure{Verdict: TLE}
		}
		return fmt.Sprint(board.Solve()), nil
	})
	if r.Verdict != TLE {
		t.Fatalf("got %v", r)
	}
	if small := babyshark.MustParse(r.Smallest.Input); small.Size() != 4 || small.Population() != 1 {
		t.Errorf("got\n%v", r)
	}
}

func TestAFunctionRunsOnOneInputAtATime(t *testing.T) {
	var running sync.Mutex
	r := Check("16236", func(input string) string {
		if !running.TryLock() {
			return "two at once"
		}
		defer running.Unlock()
		runtime.Gosched()
		return fmt.Sprint(babyshark.MustParse(input).Solve())
	})
	if r.Verdict != AC {
		t.Error(r)
	}
}
