// Package tablefile reads tables from CSV and JSON: those that we write, exactly,
// and those that people and spreadsheets save. What has two readings is refused
// with its line, never guessed. docs/tables.md lists the forms.
//
// CSV is read in three steps. findLayout looks at the first lines for the
// separator and the header. A csvColumn then takes each cell: straight as a number
// where that is plain, and else as a word. Last, each column of words is read as
// a whole, since only all of it can tell whether 1,234 is a thousand.
package tablefile

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
)

const (
	maxColumns = 10_000
	// pollEvery is the number of rows between two looks at the context.
	pollEvery = 1024
)

// A Table is the content of a file. Its columns have one length.
type Table struct {
	Names   []string
	Columns []*column.Column
}

// An Error is a fault in a file's content.
type Error struct {
	Line    int // from 1, or 0 if the fault is in no one line
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorAt(line int, format string, args ...any) error {
	return &Error{line, fmt.Sprintf(format, args...)}
}

var jsonStart = regexp.MustCompile(`^\s*(\[\s*(\{\s*["}]|\]\s*$)|\{\s*")`)

// Parse reads a table from the text of the named file, whose lines end in LF.
// It fails with an [*Error], or with the cause of ctx.
func Parse(ctx context.Context, name, text string) (Table, error) {
	text = withoutFence(text)
	if strings.TrimSpace(text) == "" {
		return Table{}, errorAt(0, "the file is empty")
	}
	if strings.EqualFold(filepath.Ext(name), ".json") || jsonStart.MatchString(text) {
		return parseJSON(ctx, text)
	}
	return parseCSV(ctx, text)
}

// withoutFence empties the lines of a code fence that was copied with a table.
func withoutFence(text string) string {
	const fence = "```"
	body, closed := strings.CutSuffix(strings.TrimRight(text, " \n"), "\n"+fence)
	if end := strings.IndexByte(body, '\n'); closed && end >= 0 && strings.HasPrefix(body, fence) {
		return body[end:]
	}
	return text
}

// quote shows a cell in a message, cut short if it is long.
func quote(cell string) string {
	const maxLength = 40
	if start := fmt.Sprintf("%.*s", maxLength, cell); start != cell {
		cell = start + "…"
	}
	return fmt.Sprintf("%q", cell)
}
