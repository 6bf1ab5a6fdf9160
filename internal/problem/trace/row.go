package trace

// This file splits the lines of a print into cells.

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A printedRow is a line, and its cells if it can be a row of a grid.
type printedRow struct {
	text  string
	cells []int
	form  rowForm
}

// A rowForm is the way in which a row is written. The rows of a grid share one.
type rowForm int

const (
	spaced   rowForm = iota
	packed           // nothing stands between the cells
	numbered         // spaced, after the row's index
)

var (
	// decoration matches a terminal's colours, and the time that Go's package log puts before a line.
	decoration = text.LazyRegexp(`\x1b\[[0-9;]*[A-Za-z]|(?m:^\d{4}/\d\d/\d\d \d\d:\d\d:\d\d )`)
	// wrappedList matches a row that Node has spread over several lines.
	wrappedList = text.LazyRegexp(`(?m)^ *\[\n(?:[^][\n]*,\n)+[^][\n]*\n *\]`)
	// rowIndex matches the start of "2: 0 1 1" and of "dp[2] = 0 1 1".
	rowIndex = text.LazyRegexp(`^(?:\d+:|\w+\[\d+\] ?[:=]) `)
	// group matches a list or a tuple that holds no other.
	group = text.LazyRegexp(`\[[^][(){}]*\]|\([^][(){}]*\)|\{[^][(){}]*\}`)
)

// rows yields each line of a print.
func (s *Symbols) rows(stderr string) iter.Seq[printedRow] {
	if strings.ContainsAny(stderr, "\x1b/") {
		stderr = decoration().ReplaceAllString(stderr, "")
	}
	if strings.Contains(stderr, ",\n") {
		stderr = wrappedList().ReplaceAllStringFunc(stderr, func(list string) string { return strings.Join(strings.Fields(list), " ") })
	}
	return func(yield func(printedRow) bool) {
		var run []string // neighbouring lines of one length, which may be a maze
		endRun := func() bool {
			rows := s.readRun(run)
			run = run[:0]
			return !slices.ContainsFunc(rows, func(row printedRow) bool { return !yield(row) })
		}
		for line := range strings.Lines(stderr) {
			line = strings.TrimRight(line, "\r\n")
			continues := len(run) > 0 && mayBeMaze(run[0]) && mayBeMaze(line) && utf8.RuneCountInString(line) == utf8.RuneCountInString(run[0])
			if !continues && !endRun() {
				return
			}
			run = append(run, line)
		}
		endRun()
	}
}

const walls = "#█"

func mayBeMaze(line string) bool {
	letters := 0
	for _, r := range line {
		if letters++; !unicode.IsLetter(r) {
			letters = 0
		} else if letters > 2 { // a word
			return false
		}
	}
	return strings.ContainsAny(line, walls) || !strings.ContainsAny(line, "0123456789-=")
}

// readRun reads lines of one length. If they have walls, and only differ in width since spaces
// seem to part their cells, each character is a cell.
func (s *Symbols) readRun(lines []string) []printedRow {
	rows := lists.Map(lines, func(line string) printedRow { return s.read(strings.TrimSpace(line)) })
	if slices.ContainsFunc(lines, func(line string) bool { return strings.ContainsAny(line, walls) }) &&
		slices.ContainsFunc(rows, func(row printedRow) bool { return row.cells == nil || len(row.cells) != len(rows[0].cells) }) && len(rows) > 1 {
		for i, line := range lines {
			rows[i].cells, rows[i].form = lists.Map(strings.Split(line, ""), s.number), packed
		}
	}
	return rows
}

func (s *Symbols) read(line string) printedRow {
	row := printedRow{text: line}
	if strings.ContainsAny(line, ":=") {
		if index := rowIndex().FindString(line); index != "" {
			line, row.form = line[len(index):], numbered
		}
	}
	fields := strings.FieldsFunc(line, separates)
	switch groups := groupsIn(line); {
	case groups != nil:
		fields = groups
	case row.form == spaced && len(fields) > 0 && isPacked(line):
		fields, row.form = strings.Split(line, ""), packed
	case slices.ContainsFunc(fields, isWord):
		return row
	}
	for _, field := range fields {
		row.cells = append(row.cells, s.number(unquoted(field)))
	}
	return row
}

func isPacked(line string) bool {
	isNegative := line[0] == '-' && isNumeric(line)
	isRuled := strings.Contains(line, "|") && strings.Trim(line, "|-0123456789") == "" && strings.ContainsAny(line, "0123456789")
	return !strings.ContainsFunc(line, unicode.IsSpace) && !strings.ContainsAny(line, ",[") && !isNegative && !isRuled
}

// groupsIn returns the lists or tuples of a line that has several and nothing else, or nil.
func groupsIn(line string) []string {
	if strings.Count(line, "[")+strings.Count(line, "(")+strings.Count(line, "{") < 2 || strings.TrimFunc(group().ReplaceAllString(line, ""), separates) != "" {
		return nil
	}
	groups := group().FindAllString(line, -1)
	if len(groups) < 2 {
		return nil
	}
	return lists.Map(groups, func(g string) string {
		return g[:1] + strings.Join(strings.FieldsFunc(g, separates), " ") + g[len(g)-1:]
	})
}

// isWord reports whether a field is no cell. A short code, such as "S1" or "--", is one.
func isWord(field string) bool {
	const longestCode = 3
	length := utf8.RuneCountInString(unquoted(field))
	if length <= 1 || isNumeric(field) || slices.Contains([]string{"true", "false", "none"}, strings.ToLower(field)) {
		return false
	}
	return length > longestCode || strings.ContainsFunc(field, func(r rune) bool { return r == ':' || r == '=' || unicode.IsLetter(r) && !unicode.IsUpper(r) })
}

// unquoted returns a character without the quotes that Python prints around it.
func unquoted(field string) string {
	if len(field) > 2 && field[0] == '\'' && field[len(field)-1] == '\'' {
		return field[1 : len(field)-1]
	}
	return field
}
