package judging

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Show emits a report. The right run of a failing input becomes a replay, whose
// text form is the report's steps.
func Show(report *judge.Report, options display.Options, emit func(display.Output)) error {
	if report.Steps == "" || options.TextOnly {
		emit(display.Stream{Text: report.String() + "\n"})
		return nil
	}
	emit(display.Stream{Text: report.Summary() + "\n"})
	run, err := rightRun(report)
	if err != nil {
		return err
	}
	bundle, err := charts.Replay(run).Title("The right run").Display(options)
	if err != nil {
		return err
	}
	bundle.Forms[display.MIMEText] = []byte(report.Steps)
	emit(display.Data{Bundle: bundle})
	return nil
}

// rightRun plays the smallest failing input of a report.
func rightRun(report *judge.Report) (problem.Run, error) {
	p, _ := catalog.Find(report.Problem) // a report names a known problem
	boards, err := p.Simulation.NewReader(strings.NewReader(report.Smallest.Input), "")
	if err != nil {
		return nil, err
	}
	board, err := boards.ReadSole()
	if err != nil {
		return nil, err
	}
	return board.Play(), nil
}
