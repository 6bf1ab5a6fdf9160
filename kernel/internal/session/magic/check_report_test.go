package magic

import (
	"context"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

func TestAPrintIsReplayedBesideTheRightRun(t *testing.T) {
	frame := func(text string) sim.Frame { return sim.Frame{Tiles: [][]sim.Tile{{{Text: text}}}} }
	report := &judge.Report{Problem: "23290", Verdict: judge.WA, Steps: "the steps", Panes: []judge.Panes{
		{Caption: "round 1", Got: frame("7001"), Want: frame("7002"), FirstWrong: true},
		{Caption: "round 2", Want: frame("7003")},
	}}
	var forms map[string][]byte
	err := showReport(report, i18n.English, display.Options{}, func(o display.Output) {
		if data, ok := o.(display.Data); ok {
			forms = data.Forms
		}
	})
	if err != nil || string(forms[display.MIMEText]) != report.Steps {
		t.Fatalf("got the text %q, and %v", forms[display.MIMEText], err)
	}
	for _, want := range []string{"7001", "7002", "7003", "round 1: the first wrong step", "yours: no frame"} {
		if !strings.Contains(string(forms[display.MIMEHTML]), want) {
			t.Errorf("the replay lacks %q", want)
		}
	}
}

// lateGrower solves Baby Shark with a shark that needs three meals at every size, and prints no 9.
func lateGrower(_ context.Context, input string, _ time.Duration) (judge.Result, error) {
	run := babyshark.MustParse(input).WithRules(babyshark.Rules{}.WithMealsToGrow(3)).Run()
	var printed strings.Builder
	for meal := 1; meal <= run.Len(); meal++ {
		b := run.Board(meal)
		printed.WriteString(judge.Format(trace.NewGrid(b.Size(), b.Fish)...) + "\n")
	}
	return judge.Result{Stdout: strconv.Itoa(run.Answer()), Stderr: printed.String()}, nil
}

func TestAPageShowsOneStepOnBoardsThatAgree(t *testing.T) {
	report, err := judge.Checker{Problem: "16236"}.Run(t.Context(), judge.Program{Run: lateGrower})
	if err != nil {
		t.Fatal(err)
	}
	for _, panes := range report.Panes[:2] {
		if panes.FirstWrong || panes.GotBoard.Tiles == nil || !reflect.DeepEqual(panes.GotBoard, panes.WantBoard) || !reflect.DeepEqual(panes.Got, panes.Want) {
			t.Errorf("%s is right, but its panes differ", panes.Caption)
		}
	}
	page := summaryHTML(report)
	verdict, input, step := strings.Index(page, "WA:"), strings.Index(page, report.Smallest.Input[:4]), strings.Index(page, "First wrong step, by the print: meal 3")
	if verdict < 0 || verdict > input || input > step || strings.Contains(page, "meal 2") {
		t.Errorf("got\n%s", page)
	}
}

func TestAPageKeepsASolutionsWordsAsText(t *testing.T) {
	report := &judge.Report{Verdict: judge.RE, Detail: "<script>", Smallest: judge.Trial{Case: judge.Case{Input: "<script>", Want: "<script>"}, Got: "<script>"}}
	report.First.Name = "<script>"
	if page := summaryHTML(report); strings.Contains(page, "<script>") {
		t.Errorf("got\n%s", page)
	}
}
