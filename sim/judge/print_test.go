package judge

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// A player returns a solution's answer, and its grid at the start and after each step.
type player func(input string) (answer int, grids []trace.Grid)

// wizard plays by other rules, and some rounds more or fewer.
func wizard(rules string, extraRounds int) player {
	return func(input string) (answer int, grids []trace.Grid) {
		parsed, _ := wizardshark.ParseRules(rules)
		start := wizardshark.MustParse(input).WithRules(parsed)
		run := start.Run(start.Rounds() + extraRounds)
		for round := range run.Len() + 1 {
			b := run.Board(round)
			grids = append(grids, trace.NewGrid(4, func(at sim.Pos) int { return int(b.Fish(at).Int64()) }))
			answer = int(b.Population().Int64())
		}
		return answer, grids
	}
}

// baby plays by other rules, and stops after some meals.
func baby(rules string, maxMeals int, shark int) player {
	return func(input string) (answer int, grids []trace.Grid) {
		parsed, _ := babyshark.ParseRules(rules)
		run := babyshark.MustParse(input).WithRules(parsed).Run()
		for meal := range min(run.Len(), maxMeals) + 1 {
			b := run.Board(meal)
			grid := trace.NewGrid(b.Size(), b.Fish)
			grid[b.Shark().Row-1][b.Shark().Col-1] = shark
			answer, grids = run.Meal(meal).Time, append(grids, grid)
		}
		return answer, grids
	}
}

// A style writes a run's grids to standard error.
type style func(grids []trace.Grid) string

func printAll(caption string, grids []trace.Grid) string {
	var b strings.Builder
	for i, grid := range grids {
		b.WriteString(strings.ReplaceAll(caption, "#", strconv.Itoa(i)))
		for _, row := range grid {
			fmt.Fprintln(&b, strings.Trim(fmt.Sprint(row), "[]"))
		}
	}
	return b.String()
}

func afterEachStep(grids []trace.Grid) string { return printAll("\n", grids[1:]) }

// changed prints, after each step, the grids that change makes of the state.
func changed(change func(trace.Grid) []trace.Grid) style {
	return func(grids []trace.Grid) string {
		var all []trace.Grid
		for _, g := range grids[1:] {
			all = append(all, change(g)...)
		}
		return printAll("\n", all)
	}
}

func mapped(g trace.Grid, f func(r, c int) int) trace.Grid {
	return trace.NewGrid(len(g), func(at sim.Pos) int { return f(at.Row-1, at.Col-1) })
}

func program(play player, write style) Program {
	return Program{Language: "python", Run: func(_ context.Context, input string, _ time.Duration) (Result, error) {
		answer, grids := play(input)
		return Result{Stdout: fmt.Sprintln(answer), Stderr: write(grids)}, nil
	}}
}

func checkProgram(t *testing.T, problem string, p Program) *Report {
	t.Helper()
	r, err := Checker{Problem: problem, Random: 20}.Run(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// firstDifference returns the first step that two players make differently, or "".
func firstDifference(input string, right, wrong player) string {
	_, want := right(input)
	_, got := wrong(input)
	for step := range max(len(want), len(got)) {
		if step >= min(len(want), len(got)) || !reflect.DeepEqual(want[step], got[step]) {
			return strconv.Itoa(step)
		}
	}
	return ""
}

type slip struct {
	name, problem string
	right, wrong  player
}

var slips = []slip{
	{"long smell", "23290", wizard("", 0), wizard("smell=4", 0)},
	{"two steps", "23290", wizard("", 0), wizard("steps=2", 0)},
	{"a round short", "23290", wizard("", 0), wizard("", -1)},
	{"a round over", "23290", wizard("", 0), wizard("", +1)},
	{"large shark", "16236", baby("", 400, 9), baby("start=3", 400, 9)},
	{"slow growth", "16236", baby("", 400, 0), baby("meals=4", 400, 0)},
	{"three meals", "16236", baby("", 400, 0), baby("", 3, 0)},
}

func TestPrintGivesTheFirstWrongStep(t *testing.T) {
	styles := map[string]style{
		"after each step":   afterEachStep,
		"with the start":    func(g []trace.Grid) string { return printAll("step #\n", g) },
		"numbered, as list": func(g []trace.Grid) string { return strings.ReplaceAll(printAll("#\n", g[1:]), " ", ", ") },
		"two numbers above": func(g []trace.Grid) string { return printAll("# 7\n", g[1:]) },
		"three above":       func(g []trace.Grid) string { return printAll("\n# 7 7\n", g) },
		"unparted, CRLF":    func(g []trace.Grid) string { return strings.ReplaceAll(printAll("", g), "\n", " \r\n") },
	}
	for _, slip := range slips {
		for name, write := range styles {
			r := checkProgram(t, slip.problem, program(slip.wrong, write))
			want := firstDifference(r.Smallest.Input, slip.right, slip.wrong)
			if r.Step != want || want == "" || !strings.Contains(r.Finding, "by the print") ||
				!slices.ContainsFunc(r.Panes, func(p Panes) bool { return p.FirstWrong }) {
				t.Errorf("%s, %s: want step %q, got %q in\n%s", slip.name, name, want, r.Step, r.Summary())
			}
		}
	}
}

func TestOtherPrintsBlameNoStep(t *testing.T) {
	one := func(f func(g trace.Grid, r, c int) int) style {
		return changed(func(g trace.Grid) []trace.Grid {
			return []trace.Grid{mapped(g, func(r, c int) int { return f(g, r, c) })}
		})
	}
	styles := map[string]style{
		"distances":  one(func(_ trace.Grid, r, c int) int { return r + c }),
		"zeros":      one(func(trace.Grid, int, int) int { return 0 }),
		"transposed": one(func(g trace.Grid, r, c int) int { return g[c][r] }),
		"twice":      changed(func(g trace.Grid) []trace.Grid { return []trace.Grid{g, g} }),
		"two grids":  changed(func(g trace.Grid) []trace.Grid { return []trace.Grid{g, mapped(g, func(r, _ int) int { return r })} }),
		"padded": changed(func(g trace.Grid) []trace.Grid {
			return []trace.Grid{trace.NewGrid(len(g)+1, func(sim.Pos) int { return 0 })}
		}),
		"no spaces": func(g []trace.Grid) string { return strings.ReplaceAll(afterEachStep(g), " ", "") },
	}
	for _, slip := range slips {
		for name, write := range styles {
			r := checkProgram(t, slip.problem, program(slip.wrong, write))
			if r.Verdict != WA || r.Panes != nil || strings.Contains(r.Finding, "by the print") || !strings.Contains(r.Finding, "file=sys.stderr") {
				t.Errorf("%s, %s:\n%s", slip.name, name, r.Summary())
			}
		}
	}
}

// Such a print cannot always show the step, but must never blame another.
func TestUnevenPrintsBlameNoOtherStep(t *testing.T) {
	// repeated prints the grid of each step as many times as count says.
	repeated := func(count func(step int) int) style {
		return func(grids []trace.Grid) (text string) {
			for step, g := range grids[1:] {
				text += printAll("\n", slices.Repeat([]trace.Grid{g}, count(step+1)))
			}
			return text
		}
	}
	styles := map[string]style{
		"before each step":  func(g []trace.Grid) string { return printAll("\n", g[:len(g)-1]) },
		"odd steps":         repeated(func(step int) int { return step % 2 }),
		"even steps thrice": repeated(func(step int) int { return 3 - 2*(step%2) }),
		"two numbers below": func(g []trace.Grid) string { return strings.TrimPrefix(printAll("7 7\n", g[1:])+"7 7\n", "7 7\n") },
		"a list of cells":   func(g []trace.Grid) string { return printAll("\n1 2\n2 1\n\n", g[1:]) },
	}
	// The last slip makes every step rightly, and only counts wrongly.
	miscount := slip{"a second over", "16236", baby("", 400, 9), func(input string) (int, []trace.Grid) {
		seconds, grids := baby("", 400, 9)(input)
		return seconds + len(grids)/5, grids
	}}
	for _, slip := range append(slices.Clone(slips), miscount) {
		for name, write := range styles {
			r := checkProgram(t, slip.problem, program(slip.wrong, write))
			if want := firstDifference(r.Smallest.Input, slip.right, slip.wrong); r.Panes != nil && r.Step != "" && r.Step != want {
				t.Errorf("%s, %s: want step %q or none, got\n%s", slip.name, name, want, r.Summary())
			}
		}
	}
}

func TestGridOnStandardOutputIsToldSo(t *testing.T) {
	r := checkProgram(t, "16236", Program{Run: func(_ context.Context, input string, _ time.Duration) (Result, error) {
		answer, grids := baby("", 400, 9)(input)
		return Result{Stdout: afterEachStep(grids) + fmt.Sprintln(answer)}, nil
	}})
	if text := r.Summary(); r.Step != "" || !strings.Contains(text, "a grid to standard output") || strings.Contains(text, "no known mistake") {
		t.Errorf("got\n%s", text)
	}
}

func TestAHangShowsTheGridThatItRepeats(t *testing.T) {
	r := checkProgram(t, "16236", Program{Run: func(_ context.Context, input string, _ time.Duration) (Result, error) {
		answer, grids := baby("", 400, 9)(input)
		if answer == 0 {
			return Result{Stdout: "0"}, nil
		}
		return Result{Stderr: strings.Repeat(printAll("\n", grids[:1]), 600)}, &Failure{Verdict: TLE}
	}})
	_, board, _ := strings.Cut(r.Smallest.Input, "\n")
	want := "It prints this grid over and over: " + board + " No run that prints a grid comes to an answer, so the print points to no step."
	if r.Step != "" || !slices.Equal(strings.Fields(r.Finding), strings.Fields(want)) {
		t.Errorf("got\n%s", r.Summary())
	}
}

func TestNamedMistakeGivesTheStep(t *testing.T) {
	p, _ := builtInSource(t, "16236")
	for name, want := range map[string]string{"breaks ties in the wrong order": "1", "grows one meal early": "2", "loses the time": ""} {
		v := p.variants()[slices.IndexFunc(p.variants(), func(v variant.Variant) bool { return string(v.Name) == name })]
		if r := Check("16236", func(input string) string { return strconv.Itoa(v.Answer(input)) }); r.Mistake.Name != name || r.Step != want {
			t.Errorf("want %s at step %q, got\n%s", name, want, r.Summary())
		}
	}
}

func TestPrintBeforeEachRoundIsNotBlamedOnRound1(t *testing.T) {
	right, wrong := wizard("", 0), wizard("smell=4", 0)
	r := checkProgram(t, "23290", program(wrong, func(g []trace.Grid) string { return printAll("\n", g[:len(g)-1]) }))
	if want := firstDifference(r.Smallest.Input, right, wrong); r.Step != want {
		t.Errorf("want step %s, got\n%s", want, r.Summary())
	}
}

func TestRightFramesAndAWrongAnswer(t *testing.T) {
	for want, answer := range map[string]func(int) int{
		"Mistake: loses the time.":              func(int) int { return 0 },
		"does not show the way":                 func(n int) int { return n * 3 },
		"Every frame that it prints is right, ": func(n int) int { return n * 2 },
	} {
		r := checkProgram(t, "16236", program(func(input string) (int, []trace.Grid) {
			n, grids := baby("", 400, 9)(input)
			return answer(n), grids
		}, afterEachStep))
		if r.Step != "" || !strings.Contains(r.Summary(), want) {
			t.Errorf("want %q and no step, got\n%s", want, r.Summary())
		}
	}
}

func TestAnswersAloneGiveTheStepWhereTheyCan(t *testing.T) {
	silent := func([]trace.Grid) string { return "" }
	r := checkProgram(t, "23290", program(wizard("smell=4", 0), silent))
	if rounds := wizardshark.MustParse(r.Smallest.Input).Rounds(); r.Step != strconv.Itoa(rounds) || rounds < 2 {
		t.Errorf("got\n%s", r.Summary())
	}
	r = Check("16236", func(input string) string { return fmt.Sprint(2 * babyshark.MustParse(input).Solve()) })
	if r.Step != "1" {
		t.Errorf("got\n%s", r.Summary())
	}
	r = checkProgram(t, "16236", program(baby("", 3, 0), silent))
	if r.Step != "" || !strings.Contains(r.Finding, "print(*row, file=sys.stderr)") {
		t.Errorf("got\n%s", r.Summary())
	}
}

func TestConstantOutputIsToldJustThat(t *testing.T) {
	for _, problem := range []string{"16236", "23290"} {
		for output, want := range map[string]string{"0": "always prints 0,", "9": "always prints 9,", "": "prints nothing"} {
			r := Check(problem, func(string) string { return output })
			if r.Mistake != (Mistake{}) || r.Step != "" || !strings.HasSuffix(r.Summary(), "\n\n"+r.Finding) || !strings.Contains(r.Finding, want) {
				t.Errorf("%s, %q:\n%s", problem, output, r.Summary())
			}
		}
	}
}

func TestParallelGivesTheSameReport(t *testing.T) {
	for _, slip := range slips {
		p := program(slip.wrong, afterEachStep)
		serial := checkProgram(t, slip.problem, p)
		p.Parallel = true
		if parallel := checkProgram(t, slip.problem, p); !reflect.DeepEqual(serial, parallel) {
			t.Errorf("%s: got\n%v\nwant\n%v", slip.name, parallel, serial)
		}
	}
}
