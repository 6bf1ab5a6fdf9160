package replay

// An error names cells and their lines, and those change with any edit above. This file moves
// the places in an error that is given again. A run whose outputs name one must be run again.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
)

// A failure is the error of a run, if it had one, and how the run depends on where cells are.
type failure struct {
	err error
	// layout is where the cells above were, and the run's own.
	layout []placedRun
	// namesCells and namesLines say that it names those in a way that cannot be moved.
	namesCells, namesLines bool
}

var cellTitle = text.LazyRegexp(`\bcell \d`)

// placePattern matches a place in one of some cells: its name, what comes next, and its line.
func placePattern(layout []placedRun) *regexp.Regexp {
	names := record.Set{}
	for _, placed := range layout {
		names[regexp.QuoteMeta(placed.Name)] = true
	}
	return regexp.MustCompile(`(` + strings.Join(names.Sorted(), "|") + `)(:|, line )(\d+)`)
}

// setFailure is given a run's error, and the cells down to its own.
func (r *run) setFailure(err error, layout []placedRun) {
	r.err = err
	var said, shown []string
	for _, o := range r.outputs {
		switch o := o.(type) {
		case display.Stream:
			if shown = append(shown, o.Text); o.Stderr {
				said = append(said, o.Text)
			}
		case display.Data:
			shown = append(shown, string(o.Forms[display.MIMEText]))
		}
	}
	// Any name starts as that of the first cell or of this one does, up to its number.
	mayHavePlace := func(s string) bool {
		return cellTitle().MatchString(s) || strings.Contains(s, layout[len(layout)-1].Name)
	}
	if slices.ContainsFunc(shown, mayHavePlace) {
		r.namesLines = slices.ContainsFunc(shown, placePattern(layout).MatchString)
	}
	if err != nil {
		said = append(said, placePattern(layout).ReplaceAllString(err.Error(), ""))
	}
	if r.namesCells = slices.ContainsFunc(said, cellTitle().MatchString); err != nil || r.namesCells || r.namesLines {
		r.layout = slices.Clone(layout)
	}
}

// failureIn reports whether the run's error can be told as it would be in another layout, and returns that.
func (r *run) failureIn(layout []placedRun) (ok bool, err error) {
	same := func(a, b placedRun) bool {
		return a.Name == b.Name && a.run == b.run && (a.Line == b.Line || !r.namesLines)
	}
	if (r.namesCells || r.namesLines) && !slices.EqualFunc(r.layout, layout, same) {
		return false, nil
	}
	old, inCell := errors.AsType[*supervisor.Error](r.err)
	if !inCell {
		return true, r.err
	}
	pattern, ok := placePattern(r.layout), true
	move := func(line string) string {
		return pattern.ReplaceAllStringFunc(line, func(place string) string {
			match := pattern.FindStringSubmatch(place)
			number, _ := strconv.Atoi(match[3])
			var from placedRun // Inline expressions share a name.
			for _, placed := range r.layout {
				if placed.Name == match[1] && placed.Line <= number {
					from = placed
				}
			}
			to := slices.IndexFunc(layout, func(placed placedRun) bool { return placed.run == from.run })
			if to < 0 {
				ok = false
				return place
			}
			return fmt.Sprint(layout[to].Name, match[2], number-from.Line+layout[to].Line)
		})
	}
	moved := *old
	moved.Message, moved.Traceback = move(old.Message), slices.Clone(old.Traceback)
	for i, line := range moved.Traceback {
		moved.Traceback[i] = move(line)
	}
	return ok, &moved
}
