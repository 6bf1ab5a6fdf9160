package runner

// This file has what a live report needs of a Live, on its author's machine and in a browser.

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
)

var errNotRun = errors.New("the notebook has not run")

// Inspect calls f between updates, with the session and the pass of the last one. cells holds,
// for each cell of the pass, the index of the notebook's cell that it is or is in.
func (l *Live) Inspect(f func(session *kernel.Session, pass *kernel.Pass, cells []int) error) error {
	l.turn.Lock()
	defer l.turn.Unlock()
	if l.session == nil || l.session.pass == nil {
		return errNotRun
	}
	l.mu.Lock()
	steps := l.latest.steps
	l.mu.Unlock()
	var cells []int
	for _, s := range steps {
		if s.refusal == nil {
			cells = append(cells, s.cell)
		}
	}
	return f(l.session.Session, l.session.pass, cells)
}

// Complete is [kernel.Pass.Complete]. It waits for the update under way.
func (l *Live) Complete(ctx context.Context, source string, offset int) (completion kernel.Completion, err error) {
	err = l.Inspect(func(_ *kernel.Session, pass *kernel.Pass, _ []int) error {
		completion, err = pass.Complete(ctx, source, offset)
		return err
	})
	return completion, err
}

// Rerun has the next update run a cell, even if nothing that it uses has changed.
func (l *Live) Rerun(c *document.Cell) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rerun = append(l.rerun, c.Code())
}

// A Fault is a line of code that an error names.
type Fault struct {
	// Cell is the index of the notebook's cell, and Line counts its lines from 0.
	Cell    int    `json:"cell"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Faults returns the lines that the errors among a notebook's outputs name.
func (o Options) Faults(n *document.Notebook) (faults []Fault) {
	var failures []document.Failure
	for _, c := range n.Cells {
		for _, output := range c.Outputs {
			if f, ok := output.(document.Failure); ok && !c.HasTag(document.TagRemoveOutput) {
				failures = append(failures, f)
			}
		}
	}
	if failures == nil {
		return nil
	}
	for _, s := range slices.DeleteFunc(o.stepsOf(n), func(s step) bool { return s.code.Silent }) {
		place := regexp.MustCompile(regexp.QuoteMeta(s.code.Name) + `(?::|, line )(\d+)(?::\d+)?(?:: (.*))?`)
		for _, f := range failures {
			for _, m := range place.FindAllStringSubmatch(strings.Join(f.Traceback, "\n"), -1) {
				line, _ := strconv.Atoi(m[1])
				if m[2] == "" {
					m[2], _, _ = strings.Cut(f.Message, "\n")
				}
				faults = append(faults, Fault{s.cell, line - max(s.code.Line, 1), m[2]})
			}
		}
	}
	return faults
}
