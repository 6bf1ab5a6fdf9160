package judge

// This file compares an output with the right one, and shows where they differ.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
)

// tidy removes the white space at the end of an output, and of each of its lines.
func tidy(output string) string {
	lines := strings.Split(trim(output), "\n")
	for i, line := range lines {
		lines[i] = trim(line)
	}
	return strings.Join(lines, "\n")
}

// accepts reports whether a tidied output is right for an input.
func (s *source) accepts(in input, got string) (right bool, err error) {
	right = in.solved && (got == in.answer || s.Tolerance > 0 && firstWrongLine(in.answer, got, s.Tolerance) == 0)
	if s.Accept != nil && (!right || in.answer == "") {
		err = s.call("the test of answers", &in, func() { right = s.Accept(in.text, in.answer, got) })
	}
	return right, err
}

// firstWrongLine returns the number of the first line at which two outputs differ, or 0.
func firstWrongLine(want, got string, tolerance float64) int {
	wantLines, gotLines := strings.Split(want, "\n"), strings.Split(got, "\n")
	for i := range max(len(wantLines), len(gotLines)) {
		if i >= min(len(wantLines), len(gotLines)) ||
			wantLines[i] != gotLines[i] && (tolerance == 0 || firstWrongWord(wantLines[i], gotLines[i], tolerance) >= 0) {
			return i + 1
		}
	}
	return 0
}

// firstWrongWord returns the index of the first word in which two lines differ, or -1.
func firstWrongWord(want, got string, tolerance float64) int {
	wantWords, gotWords := strings.Fields(want), strings.Fields(got)
	for i := range max(len(wantWords), len(gotWords)) {
		if i >= min(len(wantWords), len(gotWords)) || wantWords[i] != gotWords[i] && !isNear(wantWords[i], gotWords[i], tolerance) {
			return i
		}
	}
	return -1
}

func isNear(want, got string, tolerance float64) bool {
	w, wantErr := strconv.ParseFloat(want, 64)
	g, gotErr := strconv.ParseFloat(got, 64)
	const rounding = 1 + 1e-9 // so that 0.31 is within 0.01 of 0.3
	return tolerance > 0 && wantErr == nil && gotErr == nil && !math.IsInf(w, 0) && math.Abs(g-w) <= rounding*tolerance*max(1, math.Abs(w))
}

// A Difference is the part of a long answer at which an output is wrong.
type Difference struct {
	// Line is the first that is wrong, from 1. It is 0 if the problem accepts several answers.
	Line int
	// Word is the first wrong word of that line, from 1, if the lines are cut to show it. Otherwise it is 0.
	Word int
	// Want and Got hold the lines around it, of which the first has the number First.
	First     int
	Want, Got []string
}

// lineWidth is the most that a report shows of a line of a long answer.
const lineWidth = 60

// difference returns where a wrong output differs, or nil if the answer is short enough to show whole.
func (s *source) difference(want, got string) *Difference {
	const around = 4
	if !strings.Contains(want, "\n") && len(want) <= lineWidth {
		return nil
	}
	d := &Difference{}
	if s.Accept == nil {
		d.Line = firstWrongLine(want, got, s.Tolerance)
	}
	d.First = max(1, d.Line-around)
	window := func(output string) []string {
		lines := slices.Collect(strings.Lines(output))
		return slices.Clone(lines[min(d.First-1, len(lines)):min(d.First+2*around, len(lines))])
	}
	d.Want, d.Got = window(want), window(got)
	skip := 0
	if i := d.Line - d.First; i >= 0 && i < min(len(d.Want), len(d.Got)) && len(d.Want[i]) > lineWidth {
		d.Word = firstWrongWord(d.Want[i], d.Got[i], s.Tolerance) + 1
		skip = max(0, d.Word-3)
	}
	for _, lines := range [][]string{d.Want, d.Got} {
		for i, line := range lines {
			if words := strings.Fields(line); skip > 0 {
				line = "… " + strings.Join(words[min(skip, len(words)):], " ")
			}
			lines[i] = strings.Clone(clip(trim(line), lineWidth))
		}
	}
	return d
}

// in shows the two answers side by side.
func (d *Difference) in(lang i18n.Lang) Paragraph {
	heading := lang.Sprintf("The answer differs at line %d:", d.Line)
	if d.Line == 0 {
		heading = lang.Text("One right answer, and the solution's:")
	} else if d.Word > 0 {
		heading = lang.Sprintf("The answer differs at line %d, word %d:", d.Line, d.Word)
	}
	rows := [][]string{{"", lang.Text("yours"), lang.Text("right")}}
	for i := range max(len(d.Want), len(d.Got)) {
		row := []string{strconv.Itoa(d.First + i)}
		if d.First+i == d.Line {
			row[0] = "> " + row[0]
		}
		for _, lines := range [][]string{d.Got, d.Want} {
			if i < len(lines) {
				row = append(row, text.Printable(lines[i]))
			} else {
				row = append(row, lang.Text("(none)"))
			}
		}
		rows = append(rows, row)
	}
	return Paragraph{Text: heading, Code: text.Grid(rows, " | ", func(column int) bool { return column == 0 })}
}
