// Package totals finds the rows of a table that are totals of its other rows.
//
// A row is a total if its label says so or is empty, and in some column it equals the
// sum of all the other rows, of a run of rows next to it, or of the rows that share
// its other labels. Labels are looked at first, so most tables cost no arithmetic.
package totals

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// A Row is a total.
type Row struct {
	Index int
	Label string // that says so, or empty
	Kept  bool   // whether the user has asked to count it all the same
}

// Find returns the totals of a table, in rising order.
func Find(columns []*column.Column) []Row {
	f := finder{columns: columns}
	for i, c := range columns {
		if c.Holds(column.Number) && !isLabels(c) && (i > 0 || !numbersRows(c)) {
			f.amounts = append(f.amounts, c)
		}
	}
	if len(f.amounts) == 0 {
		return nil
	}
	named := named(columns)
	f.try(named)
	f.tryGroups(named)
	before := len(f.found)
	if f.try(unnamed(columns)); len(f.found) > before {
		f.try(named) // Subtotals with no label were in the way of a named total.
	}
	return f.found
}

// FindNamed is Find for the rows whose label says so, by the numbers in one column.
// To be quick, it looks only in a table that has such a label near one of its ends.
func FindNamed(columns []*column.Column, amount *column.Column) []Row {
	const endRows = 5
	isNamedNearAnEnd := func(c *column.Column) bool {
		for i := range min(endRows, c.Len()) {
			if IsLabel(c.Text(i)) || IsLabel(c.Text(c.Len()-1-i)) {
				return true
			}
		}
		return false
	}
	f := finder{columns: columns, amounts: []*column.Column{amount}}
	if slices.ContainsFunc(columns, isNamedNearAnEnd) && amount.Holds(column.Number) && !numbersRows(amount) {
		f.try(named(columns))
	}
	return f.found
}

// Merge returns the rows of some lists in rising order. Of a row's entries, it keeps the first.
func Merge(lists ...[]Row) []Row { return inOrder(slices.Concat(lists...)) }

func inOrder(rows []Row) []Row {
	if byIndex := func(a, b Row) int { return cmp.Compare(a.Index, b.Index) }; !slices.IsSortedFunc(rows, byIndex) {
		slices.SortStableFunc(rows, byIndex)
	}
	return slices.CompactFunc(rows, func(a, b Row) bool { return a.Index == b.Index })
}

// At returns the total with an index, in a list in rising order.
func At(rows []Row, index int) (_ Row, ok bool) {
	i, ok := slices.BinarySearchFunc(rows, index, func(r Row, index int) int { return cmp.Compare(r.Index, index) })
	if !ok {
		return Row{}, false
	}
	return rows[i], true
}

// numbersRows reports whether a column counts 1, 2, 3 or 0, 1, 2, in which 3 is no total.
func numbersRows(c *column.Column) bool {
	first, _ := c.Int(0)
	for row := range c.Len() {
		if n, ok := c.Int(row); !ok || n != first+row {
			return false
		}
	}
	return first == 0 || first == 1
}

type finder struct {
	columns []*column.Column
	amounts []*column.Column // those that may be summed
	found   []Row            // in rising order
}

func (f *finder) has(r Row) bool {
	_, ok := At(f.found, r.Index)
	return ok
}

// try looks for totals among some rows, which either all have a label or all have none.
func (f *finder) try(candidates []Row) {
	for _, c := range f.amounts {
		if !slices.ContainsFunc(candidates, func(r Row) bool { return !f.has(r) }) {
			return
		}
		// Among many candidates, the first show whether there are subtotals.
		const sample = 500
		likely := candidates
		if len(candidates) > sample {
			if subtotals, _ := f.subtotals(c, candidates[:sample], candidates[sample].Index); len(subtotals) == 0 {
				likely = largest(c, candidates)
			}
		}
		if len(likely) > 0 {
			subtotals, runs := f.subtotals(c, likely, c.Len())
			f.found = Merge(f.found, subtotals)
			f.tryWhole(c, slices.DeleteFunc(slices.Clone(likely), f.has), runs)
		}
	}
}

// largest returns the candidates that are large enough to be a total of the whole table.
func largest(c *column.Column, candidates []Row) []Row {
	const leastShare = 0.2 // of the column's sum, which a few totals may share with the data
	var all sum
	for row := range c.Len() {
		all.add(c, row)
	}
	var large []Row
	for _, r := range candidates {
		if value, _ := c.Float(r.Index); math.Abs(value) >= leastShare*math.Abs(all.total) {
			large = append(large, r)
		}
	}
	return large
}

// subtotals returns the candidates that are the sum of rows next to them, looking at
// the rows before end. It also returns the sums of the runs of rows into which the
// candidates and the totals found so far cut those.
func (f *finder) subtotals(c *column.Column, candidates []Row, end int) (_ []Row, runs []sum) {
	stops := slices.DeleteFunc(Merge(f.found, candidates), func(r Row) bool { return r.Index >= end })
	runs = make([]sum, len(stops)+1) // run i ends at stop i
	for row, next := 0, 0; row < end; row++ {
		if next < len(stops) && stops[next].Index == row {
			next++
		} else {
			runs[next].add(c, row)
		}
	}
	var v vote
	for i, r := range stops {
		if (r.Label == "") == (candidates[0].Label == "") && !isGap(c, r.Index) && !r.isMean() {
			v.add(r, max(r.termsBeside(c, runs, i, -1), r.termsBeside(c, runs, i+1, +1)))
		}
	}
	return v.totals(), runs
}

// termsBeside returns how many numbers r is the sum of, in the runs from one onward in
// a direction, or 0 if it is none. A total of subtotals takes several runs.
func (r Row) termsBeside(c *column.Column, runs []sum, from, step int) int {
	const mostRuns = 64
	value, _ := c.Float(r.Index)
	var s sum
	for i := from; 0 <= i && i < len(runs) && (i-from)*step < mostRuns && math.Abs(s.total) <= 2*math.Abs(value); i += step {
		if s = s.plus(runs[i]); r.equals(c, s) {
			return s.terms
		}
	}
	return 0
}

// tryWhole looks for totals of the whole table. The runs hold all its rows but
// the candidates and the totals found so far.
func (f *finder) tryWhole(c *column.Column, candidates []Row, runs []sum) {
	var plain sum
	for _, run := range runs {
		plain = plain.plus(run)
	}
	all := plain
	for _, r := range candidates {
		all.add(c, r.Index)
	}
	var ofPlain, ofAll []Row
	for _, r := range candidates {
		var own sum
		own.add(c, r.Index)
		switch {
		case r.isMean(): // "Average" is also a grade, so it must stand at the foot.
			const footRows = 3
			if r.Index >= c.Len()-min(footRows, len(candidates)+len(f.found)) && plain.count > 1 && r.equals(c, plain.mean()) {
				ofPlain = append(ofPlain, r)
			}
		case r.equals(c, all.minus(own)):
			ofAll = append(ofAll, r)
		case r.equals(c, plain):
			ofPlain = append(ofPlain, r)
		}
	}
	// A total that counts the other candidates shows that they are data. If two
	// rows are each the sum of the rest, the rest is no more than the other one.
	if len(ofAll) == 1 {
		ofPlain = ofAll
	} else {
		ofPlain = append(ofPlain, slices.DeleteFunc(ofAll, func(r Row) bool { return !r.equals(c, plain) })...)
	}
	f.found = Merge(f.found, ofPlain)
}

// tryGroups looks for totals that stand apart from their rows, as when all the years
// of "Total" come before those of "Men" and of "Women". Such rows are equal in the
// other columns left of the amount. Grouping is slow, so it takes only a bare word
// for a label, and the first few columns of numbers for the amount.
func (f *finder) tryGroups(named []Row) {
	const mostAmounts = 3
	for _, labels := range f.columns {
		if !labels.Holds(column.Text) || !slices.ContainsFunc(named, func(r Row) bool { return labels.Text(r.Index) == r.Label }) {
			continue
		}
		rows := labels.RowsWithText(sumWords.is)
		isFound := func(row int) bool { return f.has(Row{Index: row}) }
		for _, c := range f.amounts[:min(len(f.amounts), mostAmounts)] {
			if len(rows) < 2 || len(rows) == c.Len() || !slices.ContainsFunc(rows, func(row int) bool { return !isFound(row) }) {
				break
			}
			keys := slices.Clone(f.columns[:slices.Index(f.columns, c)])
			if keys = slices.DeleteFunc(keys, func(key *column.Column) bool { return key == labels }); len(keys) > 0 {
				f.found = Merge(f.found, totalsOfGroups(column.Group(c.Len(), keys), rows, labels, c))
			}
		}
	}
}

// totalsOfGroups returns the candidates that are the sum of the rest of their group.
func totalsOfGroups(groups [][]int, candidates []int, labels, c *column.Column) []Row {
	var v vote
	for _, group := range groups {
		var rest sum
		var named []Row
		for _, row := range group {
			if _, isCandidate := slices.BinarySearch(candidates, row); !isCandidate {
				rest.add(c, row)
			} else if !isGap(c, row) {
				named = append(named, Row{Index: row, Label: labels.Text(row)})
			}
		}
		for _, r := range named {
			if r.equals(c, rest) {
				v.add(r, rest.terms)
			} else {
				v.add(r, 0)
			}
		}
	}
	return v.totals()
}

// A vote tells subtotals from rows that equal a few others by chance, as some in
// any long table do: subtotals are most of the rows that are labelled like them.
type vote struct {
	sums   []Row // that equal two or more numbers
	copies []Row // that equal one, which proves nothing either way
	others []Row
}

// add counts a row that is the sum of so many numbers.
func (v *vote) add(r Row, terms int) {
	switch terms {
	case 0:
		v.others = append(v.others, r)
	case 1:
		v.copies = append(v.copies, r)
	default:
		v.sums = append(v.sums, r)
	}
}

func (v *vote) totals() []Row {
	if len(v.sums) == 0 || len(v.sums) < len(v.others) || v.sums[0].Label == "" && len(v.sums) <= max(1, len(v.others)) {
		return nil
	}
	// A label that several subtotals have means the same where the numbers are off.
	uses := make(map[string]int)
	for _, r := range v.sums {
		uses[r.Label]++
	}
	return slices.Concat(v.sums, v.copies, slices.DeleteFunc(v.others, func(r Row) bool { return r.Label == "" || uses[r.Label] < 2 }))
}

func (r Row) isMean() bool { return r.Label != "" && meanWords.in(r.Label) && !sumWords.in(r.Label) }

// equals reports whether the row's number is a sum, allowing for rounding. An empty
// label says less than a word does, so it needs a closer match, of two or more numbers.
func (r Row) equals(c *column.Column, s sum) bool {
	value, ok := c.Float(r.Index)
	if !ok || s.terms == 0 || math.IsInf(value, 0) {
		return false
	}
	// Within the share always, and within the share ifRounded if rounding explains it.
	always, ifRounded := 0.01, 0.1
	if r.Label == "" && (s.terms < 2 || value == 0) {
		return false
	}
	if r.Label == "" || r.isMean() {
		always, ifRounded = 0, 0.01
	}
	const noise = 1e-12
	switch off := math.Abs(value - s.total); {
	case off <= always*math.Abs(value)+noise*s.size:
		return !math.IsInf(s.size, 0)
	case off <= ifRounded*math.Abs(value):
		_, fraction, _ := strings.Cut(column.Format(value), ".")
		return off <= float64(s.terms+1)/2*math.Pow10(-len(fraction))
	}
	return false
}

// A sum is of some numbers in a column.
type sum struct {
	total, size  float64 // size is the sum of their absolute values
	count, terms int     // terms leaves out the zeros
}

func (s *sum) add(c *column.Column, row int) {
	f, _ := c.Float(row)
	if math.IsNaN(f) {
		return
	}
	if s.count++; f != 0 {
		s.total, s.size, s.terms = s.total+f, s.size+math.Abs(f), s.terms+1
	}
}

func (s sum) plus(t sum) sum {
	return sum{s.total + t.total, s.size + t.size, s.count + t.count, s.terms + t.terms}
}

func (s sum) minus(t sum) sum { return s.plus(sum{-t.total, 0, -t.count, -t.terms}) }

// mean returns a sum of one number, the mean.
func (s sum) mean() sum {
	return sum{s.total / float64(s.count), s.size / float64(s.count), 1, min(s.terms, 1)}
}
