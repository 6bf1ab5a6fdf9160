// Package table does the work behind sim.Table, which is only its API. It makes
// columns of Go values, converts, combines and summarizes them, shows them, and
// writes them. It knows no problem.
//
// Beneath it, package column stores the values, tablefile reads files, and totals
// finds the rows that are totals of others.
package table

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// Data is the content of a table.
type Data struct {
	Len     int
	Names   []string
	Columns []*column.Column
	Lang    i18n.Lang // of the notes that are shown with it
}
