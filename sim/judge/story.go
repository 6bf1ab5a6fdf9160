package judge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Step is the state of a run at its start, or after one of its steps.
type Step struct {
	// Grid is what a right solution prints. All steps have one of the same shape, or none does.
	Grid [][]int
	// Caption says what happened.
	Caption string
	// Picture is what the replay draws. If it has no tiles, that is Grid.
	Picture sim.Frame
}

// Steps are a run from its start. They are a [sim.Story], which charts.Replay plays.
type Steps []Step

// maxStoryCells bounds the cells of all the steps of a story.
const maxStoryCells = 300_000

// Steps plays the problem's Story on an input. It returns nil if there is none, or if
// the steps have more than 300,000 cells between them.
func (p Problem) Steps(input string) (steps Steps) {
	if p.Story == nil {
		return nil
	}
	cells := 0
	defer func() {
		if cells > maxStoryCells {
			cellvalue.EndPanic(recover(), nil)
			steps = nil
		}
	}()
	p.Story(input, func(step Step) {
		var inGrid, inPicture int
		step.Grid, inGrid = cloneRows(step.Grid)
		step.Picture.Tiles, inPicture = cloneRows(step.Picture.Tiles)
		if cells += max(inGrid, inPicture, 10); cells > maxStoryCells {
			panic("the story is too long") // the only way to stop it
		}
		steps = append(steps, step)
		if step.Grid == nil && steps[0].Grid == nil {
			return
		}
		sameShape := slices.EqualFunc(step.Grid, steps[0].Grid, func(row, _ []int) bool { return len(row) == len(steps[0].Grid[0]) })
		if !sameShape || inGrid == 0 {
			panic(validate.Errorf("the Grid of step %d is not a rectangle, of the same shape in every step", len(steps)-1))
		}
	})
	return steps
}

// cloneRows returns a copy of a grid, which a story may go on to change, and counts its cells.
func cloneRows[T any](grid [][]T) (clone [][]T, cells int) {
	for _, row := range grid {
		clone, cells = append(clone, slices.Clone(row)), cells+len(row)
	}
	return clone, cells
}

// Len returns the number of steps, counting the start.
func (s Steps) Len() int { return len(s) }

// FrameAt returns the picture of a step, with its caption.
func (s Steps) FrameAt(n int) sim.Frame {
	f := s[n].Picture
	if f.Tiles == nil {
		f = frameOf(i18n.English, s[n].Grid, nil, strconv.Itoa) // it has no words
	}
	if s[n].Caption != "" {
		f.Caption = s[n].Caption
	}
	return f
}

// stepName returns the format of the number of a step.
func (p Problem) stepName() i18n.Message {
	if p.StepName == "" {
		return "step %d"
	}
	return i18n.Message(strings.ReplaceAll(p.StepName, "%", "%%") + " %d")
}

// tell returns the steps in words, with their grids if those are few enough to follow.
func (s Steps) tell(lang i18n.Lang, stepName i18n.Message) string {
	const fewRows, fewSteps = 80, 30
	var lines []string
	for n, step := range s[:min(len(s), fewSteps)] {
		lines = append(lines, s.describe(lang, stepName, n))
		if step.Grid != nil && len(s)*len(step.Grid) <= fewRows {
			lines = append(lines, gridLines(lang, frameOf(lang, step.Grid, nil, strconv.Itoa))...)
		}
	}
	if len(s) > fewSteps {
		lines = append(lines, "…")
	}
	return strings.Join(lines, "\n")
}

func (s Steps) describe(lang i18n.Lang, stepName i18n.Message, n int) string {
	name := lang.Sprintf(stepName, n)
	switch {
	case n >= len(s):
		return lang.Text("the run has ended")
	case n == 0:
		name = lang.Text("the start")
	}
	return strings.TrimSuffix(name+": "+s[n].Caption, ": ")
}

// storySpec tells the comparison of prints about a problem's Story.
func (c *checkRun) storySpec() *trace.Spec {
	p := c.problem
	spec := &trace.Spec{
		StepName: p.stepName(), Expected: i18n.Phrasef("After each step, print the grid to standard error."),
		GridName: "grid", RowsName: "rows", ColsName: "cols",
		States: func(input string) (states []trace.State) {
			for n, step := range c.story(input) {
				if step.Grid != nil {
					state := trace.State{Grid: step.Grid, Answer: n} // Any step may change the answer.
					state.Picture = func(i18n.Lang) sim.Frame { return step.Picture }
					states = append(states, state)
				}
			}
			return states
		},
		Describe: func(lang i18n.Lang, input string, step int) string {
			return c.story(input).describe(lang, p.stepName(), step)
		},
	}
	if p.Print != "" {
		spec.Expected = i18n.Verbatim(p.Print)
	}
	return spec
}

// story returns the steps of an input, or nil.
func (c *checkRun) story(text string) Steps {
	steps, ok := c.stories[text]
	if !ok && c.err == nil {
		c.err = c.problem.call("the story", &input{name: "an input", text: text}, func() { steps = c.problem.Steps(text) })
		c.stories[text] = steps
	}
	return steps
}
