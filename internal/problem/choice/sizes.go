package choice

// This file makes an input shorter. It lowers a number that says how many there are of
// something, and tries the ways to choose which of them go.

import (
	"iter"
	"slices"
)

// header is how many of an input's first numbers may be sizes, though they do not say so.
const header = 4

func (s *shrinker) shrinkSizes() {
	for i := 0; i < len(s.numbers) && !s.spent(); i++ {
		n := s.numbers[i]
		beforeBlock := n.index+1 < len(*n.branch) && (*n.branch)[n.index+1].Kind == Block
		if n.Kind != Size && !beforeBlock && (n.index >= header || n.branch != &s.best) {
			continue
		}
		for by := n.distance(); by > 0 && i < len(s.numbers) && !s.spent(); {
			if by = min(by, s.numbers[i].distance()); by > 0 && !s.shrinkSize(i, by) {
				by /= 2
			}
		}
	}
}

// shrinkSize reports whether the input still fails with number i lowered by so much.
func (s *shrinker) shrinkSize(i int, by uint64) bool {
	n := s.numbers[i]
	values := map[int]int{i: n.at(n.distance() - by)}
	first := s.generate(values, atEnd)
	var rows, cols change
	compareShapes(s.best, first.tape, &rows, &cols)
	if len(first.numbers) >= len(s.numbers) && rows.dropped+cols.dropped == 0 {
		return n.Kind == Size && s.accept(first)
	}
	if s.accept(first) {
		return true
	}
	for cut := range cuts(rows, cols) {
		if !s.spent() && s.accept(s.generate(values, cut)) {
			return true
		}
	}
	if rows.dropped+cols.dropped > 0 || i >= len(first.numbers) {
		return false
	}
	return s.dropFromLoop(i, int(by), len(*n.branch)-len(*first.numbers[i].branch))
}

// A change is how many rows, or columns, there were, and how many of them a smaller size drops.
type change struct{ count, dropped int }

func (c *change) note(before, after int) {
	if c.dropped == 0 && after < before {
		*c = change{before, before - after}
	}
}

// compareShapes finds the first change of rows, and of columns, between two tapes.
func compareShapes(before, after Tape, rows, cols *change) {
	for i := range min(len(before), len(after)) {
		switch a, b := before[i], after[i]; {
		case a.Kind != b.Kind:
			return
		case a.Kind == Row:
			rows.note(a.High, b.High)
		case a.Kind == Col:
			cols.note(a.High, b.High)
		case a.Kind == Block:
			rows.note(a.Rows, b.Rows)
			cols.note(a.Cols, b.Cols)
			for j := range min(len(a.Items), len(b.Items)) {
				compareShapes(a.Items[j], b.Items[j], rows, cols)
			}
		}
	}
}

// cuts yields the places at which to drop rows and columns, but for the very end.
func cuts(rows, cols change) iter.Seq[Cut] {
	most := 32
	if rows.dropped > 0 && cols.dropped > 0 {
		most = 2
		if rows.dropped == 1 && rows.count <= 5 {
			most = rows.count
		}
	}
	return func(yield func(Cut) bool) {
		for _, row := range rows.places(most) {
			for _, col := range cols.places(most) {
				if last := row == rows.count-rows.dropped && col == cols.count-cols.dropped; !last && !yield(Cut{row, col}) {
					return
				}
			}
		}
	}
}

// places returns the last index from which to drop, and at most so many others, evenly spread.
func (c change) places(most int) (places []int) {
	last := c.count - c.dropped
	for i := 0; i < last; i += max(c.dropped, (last+most-1)/most) {
		places = append(places, i)
	}
	return append(places, last)
}

// dropFromLoop is the rest of shrinkSize for a generator that draws its items in plain loops,
// so that they are no block. lost is how many choices the smaller size saves.
func (s *shrinker) dropFromLoop(i, by, lost int) bool {
	n := s.numbers[i]
	for _, l := range guessLoops(*n.branch, n.index, by, lost) {
		for cut := range cuts(l.rows, l.cols) {
			if s.spent() {
				return false
			}
			whole := *n.branch
			*n.branch = l.without(whole, cut)
			(*n.branch)[n.index].Value -= by
			c := s.generate(nil, atEnd)
			if *n.branch = whole; s.accept(c) {
				return true
			}
		}
	}
	return false
}

// A loop is a stretch of a tape that is taken for a grid, with width choices for each item.
type loop struct {
	start, width int
	rows, cols   change
}

// guessLoops returns the shapes that explain why lowering the size at an index loses so many
// choices: a square, the columns of a grid, or a list, which the rows of a grid are too.
func guessLoops(tape Tape, index, by, lost int) (loops []loop) {
	size := change{tape[index].Value, by}
	if lost <= 0 || size.count < by || size.count > len(tape) {
		return nil
	}
	shapes := []loop{{rows: size, cols: size}}
	for i, other := range tape[:min(header, len(tape))] {
		if i != index && other.Value > 1 && other.Value <= lost {
			shapes = append(shapes, loop{rows: change{count: other.Value}, cols: size})
		}
	}
	for _, l := range append(shapes, loop{rows: size, cols: change{count: 1}}) {
		items := l.rows.count * l.cols.count
		dropped := items - (l.rows.count-l.rows.dropped)*(l.cols.count-l.cols.dropped)
		if l.width = lost / dropped; lost%dropped == 0 {
			if l.start = periodicStart(tape, index+1, l.width, items*l.width); l.start >= 0 {
				loops = append(loops, l)
			}
		}
	}
	return loops
}

// periodicStart returns the first index at which a stretch of the given length starts, whose
// ranges repeat with a period. It returns -1 if there is none.
func periodicStart(tape Tape, start, period, length int) int {
	for i := start; start+length <= len(tape); i++ {
		if i == start+length {
			return start
		}
		if i-period >= start && (tape[i].Low != tape[i-period].Low || tape[i].High != tape[i-period].High) {
			start = i - period + 1
		}
	}
	return -1
}

// without returns a copy of the tape that lacks the loop's items at a cut.
func (l loop) without(tape Tape, cut Cut) Tape {
	kept := slices.Clone(tape[:l.start])
	for row := range l.rows.count - l.rows.dropped {
		for col := range l.cols.count - l.cols.dropped {
			r := oldIndex(row, l.rows.count-l.rows.dropped, l.rows.count, cut.Row)
			c := oldIndex(col, l.cols.count-l.cols.dropped, l.cols.count, cut.Col)
			kept = append(kept, tape[l.start+(r*l.cols.count+c)*l.width:][:l.width]...)
		}
	}
	return append(kept, tape[l.start+l.rows.count*l.cols.count*l.width:]...)
}
