package judge

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
)

// faultyIf checks a solution that is wrong wherever bad holds, of a problem whose answer is always 0.
func faultyIf(generate func(*Rand) string, bad func(numbers []int) bool) *Report {
	p := Problem{Generate: generate, Solve: func(string) string { return "0" }}
	return p.Check(func(input string) string {
		return map[bool]string{false: "0", true: "1"}[bad(numbersOf(input))]
	})
}

// hasCorner reports whether a grid has a 7 with an 8 beside it and a 9 below it.
func hasCorner(cells []int, cols int) bool {
	for i := range len(cells) - cols {
		if cells[i] == 7 && i%cols < cols-1 && cells[i+1] == 8 && cells[i+cols] == 9 {
			return true
		}
	}
	return false
}

func plainGrid(r *Rand, rows, cols int) (text string) {
	for range rows {
		for range cols {
			text += fmt.Sprint(r.Int(0, 9), " ")
		}
		text += "\n"
	}
	return text
}

func TestInputsShrinkToTheSmallest(t *testing.T) {
	square := func(n []int) bool { return hasCorner(n[1:], n[0]) }
	oblong := func(n []int) bool { return hasCorner(n[2:], n[1]) }
	digit := func(r *Rand) func(_, _ int) int { return func(_, _ int) int { return r.Int(0, 9) } }
	tests := []struct {
		name     string
		generate func(*Rand) string
		bad      func([]int) bool
		want     string
	}{
		{"a tie in a plain loop", func(r *Rand) string {
			heights := make([]int, r.Int(1, 200))
			for i := range heights {
				heights[i] = r.Int(0, 1000)
			}
			return Format([]int{len(heights)}, heights)
		}, func(n []int) bool {
			for i := 2; i < len(n); i++ {
				if n[i] == n[i-1] && n[i] > 500 {
					return true
				}
			}
			return false
		}, "2 501 501"},
		{"a square grid", func(r *Rand) string {
			n := r.Size(1, 50)
			return fmt.Sprintln(n) + Format(r.Grid(n, n, digit(r))...)
		}, square, "2 7 8 9 0"},
		{"a square grid in plain loops", func(r *Rand) string {
			n := r.Int(1, 30)
			return fmt.Sprintln(n) + plainGrid(r, n, n)
		}, square, "2 7 8 9 0"},
		{"a grid in plain loops", func(r *Rand) string {
			rows, cols := r.Int(1, 30), r.Int(1, 30)
			return fmt.Sprintln(rows, cols) + plainGrid(r, rows, cols)
		}, oblong, "2 2 7 8 9 0"},
		{"a grid of odd side", func(r *Rand) string {
			n := 2*r.Size(1, 30) + 1
			return fmt.Sprintln(n) + Format(r.Grid(n, n, digit(r))...)
		}, func(n []int) bool { return slices.Contains(n[1:], 9) && n[len(n)-1] == 8 }, ""},
		{"things on cells", func(r *Rand) string {
			n := r.Size(4, 50)
			m := r.Size(0, n*n)
			cells, sizes := r.Cells(m, n, n), r.Distinct(m, 1, 10000)
			return fmt.Sprintln(n, m) + r.Lines(m, func(i int) string { return fmt.Sprint(cells[i].Row, cells[i].Col, sizes[i]) })
		}, func(n []int) bool {
			inLastRow := 0
			for thing := range slices.Chunk(n[2:], 3) {
				if thing[0] == n[0] && thing[2] > 5000 {
					inLastRow++
				}
			}
			return inLastRow >= 2
		}, "4 2 4 1 5001 4 2 5002"},
		{"a generator that draws again", func(r *Rand) string {
			a, b := r.Int(-1000, 1000), r.Int(-1000, 1000)
			for a == b {
				b = r.Int(-1000, 1000)
			}
			return fmt.Sprint(a, b)
		}, func(n []int) bool { return n[0] == n[1] || n[1] < -40 }, "0 -41"},
		{"every int", func(r *Rand) string { return fmt.Sprint(r.Int(math.MinInt, math.MaxInt)) },
			func(n []int) bool { return n[0] > math.MaxInt32 }, "2147483648"},
	}
	for _, test := range tests {
		r := faultyIf(test.generate, test.bad)
		got := strings.Join(strings.Fields(r.Smallest.Input), " ")
		if r.Verdict != WA || got != test.want && (test.want != "" || strings.Count(got, "0") != 7 || len(got) != 19) {
			t.Errorf("%s: %s on %q, want %q", test.name, r.Verdict, got, test.want)
		}
	}
}

func TestASampleShrinksIfItsNumbersAreTheChoices(t *testing.T) {
	p := Problem{
		Generate: func(r *Rand) string { n := r.Size(1, 9); return Format([]int{n}, r.Ints(n, 0, 1e9)) },
		Solve:    func(string) string { return "0" },
		Samples:  []Case{{Input: "4\n5 6 123456 7"}},
	}
	r := p.Check(func(input string) string { return strconv.Itoa(strings.Count(input, " 123456 ")) })
	if r.First.Name != "sample-1" || r.Smallest.Input != "3\n0 123456 0\n" {
		t.Error(r)
	}
}

func TestSizesReachBothEndsAndAreMostlySmall(t *testing.T) {
	counts := map[int]int{}
	small := 0
	for number := range defaultRandom {
		n := NewRand(3, number).Size(2, 1000)
		if counts[n]++; n < 50 {
			small++
		}
	}
	if counts[2] < 10 || counts[1000] < 4 || small < 170 || len(counts) < 20 {
		t.Errorf("got %v", counts)
	}
}

func TestAFaultOfTheProblemIsNoVerdict(t *testing.T) {
	number := func(r *Rand) string { return fmt.Sprint(r.Int(1, 9)) }
	echo := func(input string) string { return input }
	for want, p := range map[string]Problem{
		"the reference failed on random-0-0, so there is no verdict:\n  panic: oh\nInput:\n  ": {Generate: number, Solve: func(string) string { panic("oh") }},
		"the generator failed on random-0-0, so there is no verdict:\n  Rand.Int: there is no number from 2 to 1": {
			Generate: func(r *Rand) string { return fmt.Sprint(r.Int(2, 1)) }, Solve: echo,
		},
		"Rand.Distinct: the count must be from 0 to 3, not 4": {Generate: func(r *Rand) string { return Format(r.Distinct(4, 1, 3)) }, Solve: echo},
		"the reference and case sample-1 disagree":            {Solve: echo, Samples: []Case{{Input: "1", Want: "2"}}},
		"refuses the input sample-1, so there is no verdict:\n  line 2: N must be from 1 to 5, not 6": {
			Solve: func(input string) string { return fmt.Sprint(NewReader(input).Ints("N", 2, 1, 5)) }, Samples: []Case{{Input: "1\n6"}},
		},
		"the test of answers failed":    {Samples: []Case{{Input: "1", Want: "2"}}, Accept: func(_, _, _ string) bool { panic("oh") }},
		"the same input for every seed": {Generate: func(*Rand) string { return "1" }, Solve: echo},
		"same input, but different":     {Samples: []Case{{Input: "1", Want: "1"}, {Input: "1", Want: "2"}}},
		"needs Solve":                   {Generate: number},
		"no input to try":               {Solve: echo},
		"write it with a unit":          {Generate: number, Solve: echo, TimeLimit: 2},
		"of the same shape in every step": {Samples: []Case{{Input: "1", Want: "2"}}, Story: func(_ string, show func(Step)) {
			show(Step{Grid: [][]int{{1, 2}}})
			show(Step{Grid: [][]int{{1}}})
		}},
	} {
		if r, err := p.CheckContext(t.Context(), echo); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v and %v, want %q", r, err, want)
		}
	}
}

func TestAnswers(t *testing.T) {
	long := strings.Repeat("7 ", 100)
	for _, test := range []struct {
		want, got string
		tolerance float64
		report    string
	}{
		{"1 2\n3", "1 2 \r\n3\r\n\n", 0, "AC"},
		{"1\n2\n3", "1\n5\n3", 0, "The answer differs at line 2:\n      | yours | right\n    1 | 1     | 1\n  > 2 | 5     | 2\n"},
		{"1\n2", "1", 0, "> 2 | (none) | 2"},
		{"1\n2", "1\n2\n3", 0, "> 3 | 3     | (none)"},
		{strings.Repeat("100\n", 500) + "1", strings.Repeat("100\n", 500) + "2", 0, "> 501 | 2     | 1"},
		{long + "8 9", long + "0 9", 0, "line 1, word 101:\n      | yours     | right\n  > 1 | … 7 7 0 9 | … 7 7 8 9"},
		{"1 2", "1 3", 0, "Want: 1 2\nGot:  1 3"},
		{"0.5", "0.50", 0, "WA"},
		{"0.3 x\n2e9", "0.31 x\n2000000500", 0.01, "AC"},
		{"0.3\n1", "0.3\n1.02", 0.01, "at line 2"},
		{"0.3", "NaN", 0.01, "WA"},
		{"0.3", "0.3 0.3", 0.01, "WA"},
	} {
		p := Problem{Samples: []Case{{Input: "1", Want: test.want}}, Tolerance: test.tolerance}
		if r := p.Check(func(string) string { return test.got }).String(); !strings.Contains(r, test.report) {
			t.Errorf("want %q in\n%s", test.report, r)
		}
	}
}

func TestSeveralAnswers(t *testing.T) {
	divisor := Problem{
		Generate: func(r *Rand) string { return fmt.Sprint(r.Int(1, 1000)) },
		Solve:    func(string) string { return "1" },
		Accept:   func(input, _, got string) bool { return numbersOf(input)[0]%numbersOf(got)[0] == 0 },
	}
	if r := divisor.Check(func(input string) string { return input }); r.Verdict != AC {
		t.Error(r)
	}
	r := divisor.Check(func(input string) string { return fmt.Sprint(max(1, numbersOf(input)[0]/2)) })
	if r.Smallest.Input != "5\n" || !strings.Contains(r.String(), "accepts several answers") {
		t.Error(r)
	}
}

// spread adds each cell's left neighbour to it, for some rounds. A slip skips round slipAt.
func spread(slipAt int) player {
	return func(input string) (sum int, grids []trace.Grid) {
		in := NewReader(input)
		rows, cols, rounds := in.Int("R", 1, 20), in.Int("C", 2, 20), in.Int("K", 1, 20)
		grids = append(grids, in.Grid("a cell", rows, cols, 0, 9))
		for round := 1; round <= rounds; round++ {
			grid, _ := cloneRows(grids[round-1])
			for _, row := range grid {
				for c := cols - 1; c > 0 && round != slipAt; c-- {
					row[c] += row[c-1]
				}
			}
			grids = append(grids, grid)
		}
		for _, cell := range slices.Concat(grids[rounds]...) {
			sum += cell
		}
		return sum, grids
	}
}

func spreading() Problem {
	return Problem{
		Generate: func(r *Rand) string {
			rows, cols := r.Size(2, 20), r.Size(2, 20)
			return fmt.Sprintln(rows, cols, r.Size(1, 20)) + Format(r.Grid(rows, cols, func(_, _ int) int { return r.Int(0, 9) })...)
		},
		Solve:      func(input string) string { sum, _ := spread(0)(input); return fmt.Sprint(sum) },
		Concurrent: true,
	}
}

func withStart(grids []trace.Grid) string { return printAll("round #\n", grids) }

func checkSpreading(t *testing.T, p Problem, solution Program) *Report {
	t.Helper()
	r, err := Checker{Definition: &p, Random: 60}.Run(t.Context(), solution)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAStoryGivesTheFirstWrongStep(t *testing.T) {
	p := spreading()
	p.StepName, p.Print = "wave", "Print the pond."
	p.Story = func(input string, show func(Step)) {
		_, grids := spread(0)(input)
		for _, grid := range grids {
			show(Step{Grid: grid, Caption: "it spreads"})
		}
	}
	for _, write := range []style{afterEachStep, withStart} {
		r := checkSpreading(t, p, program(spread(3), write))
		if r.Step != "3" || len(r.Story) != 4 || r.Panes == nil || !strings.Contains(r.Finding, "wave 3: it spreads") {
			t.Error(r)
		}
	}
	others := changed(func(g trace.Grid) []trace.Grid { return []trace.Grid{mapped(g, func(r, _ int) int { return 77 + r })} })
	for _, write := range []style{others, func([]trace.Grid) string { return "" }} {
		if r := checkSpreading(t, p, program(spread(3), write)); r.Step != "" || !strings.Contains(r.Finding, "Print the pond.") {
			t.Error(r)
		}
	}
}

func TestAStepWithNoCaptionIsNotDescribed(t *testing.T) {
	p := spreading()
	p.Story = func(input string, show func(Step)) {
		_, grids := spread(0)(input)
		for _, grid := range grids {
			show(Step{Grid: grid})
		}
	}
	if r := checkSpreading(t, p, program(spread(3), afterEachStep)); r.Step != "3" || strings.Contains(r.Finding, "What should happen") {
		t.Error(r)
	}
}

func TestAnEndlessStoryIsLeftOut(t *testing.T) {
	p := Problem{Story: func(_ string, show func(Step)) {
		for {
			show(Step{})
		}
	}}
	if steps := p.Steps(""); steps != nil {
		t.Errorf("got %d steps", len(steps))
	}
}

func TestTwoPrintsAreComparedGridByGrid(t *testing.T) {
	letters := func(grids []trace.Grid) string {
		return strings.NewReplacer("0", ".", "1", "#").Replace(afterEachStep(grids))
	}
	twice := changed(func(g trace.Grid) []trace.Grid { return []trace.Grid{g, g, g} })
	for name, test := range map[string]struct {
		reference, solution style
		step                string
	}{
		"alike":                        {afterEachStep, afterEachStep, "3"},
		"only the solution's start":    {afterEachStep, withStart, "3"},
		"only the reference's start":   {withStart, afterEachStep, "4"},
		"characters":                   {letters, letters, "3"},
		"not the same grids":           {afterEachStep, twice, ""},
		"the reference prints no grid": {func([]trace.Grid) string { return "done\n" }, afterEachStep, ""},
	} {
		p := spreading()
		p.Trace = func(input string) string { _, grids := spread(0)(input); return test.reference(grids) }
		if r := checkSpreading(t, p, program(spread(3), test.solution)); r.Verdict != WA || r.Step != test.step {
			t.Errorf("%s: want step %q, got\n%v", name, test.step, r)
		}
	}
}
