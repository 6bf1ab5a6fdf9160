package sim

// This file holds the methods that show a table and write it.

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/wholefile"
	"github.com/sharkbook-go/sharkbook/sim/internal/table"
)

// String returns the table as aligned text, shortened in the middle if long.
func (t *Table) String() string { return t.data().String() }

// HTML returns the table as an HTML element, shortened in the middle if long. A
// table that leaves out rows or digits has a link to download it whole, and a
// number's digits show when it is pointed at.
//
// It shows up to 30 rows, or else the first and last 10. A computed fraction of more than
// 12 digits is rounded to six, or to two decimals if that is more. The link is left out
// past 8 MiB.
func (t *Table) HTML() string { return t.data().HTML() }

// WriteCSV writes the whole table as CSV, under a line of column names. Numbers keep
// every digit and their spelling. What a spreadsheet would take for a formula gains a
// leading apostrophe. A date that does not explain itself, such as 01/02/2024, is
// written as 2024-02-01.
//
// The apostrophe goes before text that starts with =, +, - or @, and LoadTable drops it.
// Names that could be taken for values get quotes. Nil is an empty cell, and NaN and the
// infinities are NaN, +Inf and -Inf. A year loads back as a number.
func (t *Table) WriteCSV(w io.Writer) error { return t.data().WriteCSV(w) }

// WriteJSON writes the whole table as a JSON array with an object for each
// row. Integers are numbers with every digit. NaN and infinities, which JSON
// lacks, are null.
//
// Dates are strings, and so is a number whose spelling JSON lacks, such as $5.
func (t *Table) WriteJSON(w io.Writer) error { return t.data().WriteJSON(w) }

// Save writes the whole table to a file whose name ends in .csv or .json. The
// file is written whole or not at all. A CSV file that is not plain ASCII
// starts with a byte order mark, without which Excel garbles it.
func (t *Table) Save(path string) error {
	var buffer bytes.Buffer
	var content []byte
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		_ = t.WriteJSON(&buffer) // A Buffer takes everything.
		content = buffer.Bytes()
	case ".csv":
		_ = t.WriteCSV(&buffer)
		content = table.WithByteOrderMark(buffer.Bytes())
	default:
		return errorf("cannot save a table as %q: the name must end in .csv or .json", path)
	}
	if err := wholefile.Save(path, content); err != nil {
		return errorf("cannot save %s: %v", path, errors.Unwrap(err))
	}
	return nil
}
