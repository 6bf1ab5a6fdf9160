// Package tablefile reads tables from CSV and JSON: those that we write, exactly,
// and those that people and spreadsheets save. What has two readings is refused
// with its line, never guessed. The comment of sim.LoadTable lists the forms.
//
// CSV is read in three steps. The first lines give the separator and the header.
// Then each core takes a stretch of rows, and stores each cell as a number where
// that is plain, and else as a word. Last, each column of words is read as a whole,
// since only all of it can tell whether 1,234 is a thousand.
package tablefile

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

const (
	maxColumns = 10_000
	// pollEvery is the number of rows between two looks at the context.
	pollEvery = 1024
	// NoHeader is the HeaderLine of a file that has none.
	NoHeader = -1
)

// DateOrders are the orders of year, month and day that a user can name.
var DateOrders = map[string]column.DateOrder{"ymd": column.YearFirst, "dmy": column.DayFirst, "mdy": column.MonthFirst}

// Options are what the user says about a file. A zero field says nothing.
type Options struct {
	HeaderLine             int
	Separator, DecimalMark byte
	ShortRows              bool
	Quotes                 *bool
	Text                   []string // the columns to keep as text
	Dates                  map[string]column.DateOrder
}

// names reports whether the user has said what a column holds.
func (o Options) names(column string) bool {
	_, isDates := o.Dates[column]
	return isDates || slices.Contains(o.Text, column)
}

func (o Options) checkNames(names []string) error {
	for _, name := range slices.Concat(o.Text, slices.Sorted(maps.Keys(o.Dates))) {
		if !slices.Contains(names, name) {
			return errorAt(0, "no column %q: the columns are %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

// A Table is the content of a file. Its columns have one length.
type Table struct {
	Names   []string
	Columns []*column.Column
	Notices []string // of the lines that were skipped
}

// An Error is a fault in a file's content, or a second way to read it.
type Error struct {
	Line    int // from 1, or 0 if the fault is in no one line
	Message string
	Choices []Choice
}

// A Choice is a reading of a file, and the option of sim.LoadTable that asks for it.
type Choice struct{ If, Option string }

func (e *Error) Error() string { return e.Message }

// or adds a choice.
func (e *Error) or(condition, option string, args ...any) *Error {
	e.Choices = append(e.Choices, Choice{condition, fmt.Sprintf(option, args...)})
	return e
}

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

var jsonStart = text.LazyRegexp(`^\s*(\[\s*(\{\s*["}]|\]\s*$)|\{\s*")`)

// Parse reads a table from the text of the named file, whose lines end in LF.
// It fails with an [*Error], or with the cause of ctx.
func Parse(ctx context.Context, name, text string, options Options) (Table, error) {
	text = withoutFence(text)
	if strings.TrimSpace(text) == "" {
		return Table{}, errorAt(0, "the file is empty")
	}
	if strings.EqualFold(filepath.Ext(name), ".json") || jsonStart().MatchString(text) {
		return parseJSON(ctx, text, options)
	}
	return parseCSV(ctx, text, options)
}

// withoutFence empties the lines of a code fence that was copied with a table.
func withoutFence(text string) string {
	body, closed := strings.CutSuffix(strings.TrimRight(text, " \n"), "\n```")
	if end := strings.IndexByte(body, '\n'); closed && end >= 0 && strings.HasPrefix(body, "```") {
		return body[end:]
	}
	return text
}

var longCell = text.LazyRegexp(`(?s)^(.{40}).+`)

// quote shows a cell in a message, cut short if it is long.
func quote(cell string) string { return fmt.Sprintf("%q", longCell().ReplaceAllString(cell, "$1…")) }
