package sim

// This file holds the options of LoadTable.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/tablefile"
)

// A LoadOption tells [LoadTable] what a file does not show. Of two that say the same
// thing, the later counts. A JSON file heeds only AsText, AsDates and Encoding.
type LoadOption struct {
	call string // as it is written in Go, without "sim."
	set  func(*loading) error
}

// Header says on which line the names of the columns are, counted from 1. The lines
// above it are skipped.
func Header(line int) LoadOption {
	return LoadOption{fmt.Sprintf("Header(%d)", line), func(l *loading) error {
		l.HeaderLine = line
		return require(line >= 1, "lines count from 1; for a file with no header, give sim.NoHeader()")
	}}
}

// NoHeader says that every line is a row. The columns are column_1, column_2 and so on.
func NoHeader() LoadOption {
	return LoadOption{"NoHeader()", func(l *loading) error {
		l.HeaderLine = tablefile.NoHeader
		return nil
	}}
}

// ShortRows says that a row may leave out its last values, which are then gaps.
func ShortRows() LoadOption {
	return LoadOption{"ShortRows()", func(l *loading) error {
		l.ShortRows = true
		return nil
	}}
}

// Separator says what stands between the values of a row, such as ';' or '\t'.
func Separator(separator rune) LoadOption {
	return LoadOption{fmt.Sprintf("Separator(%q)", separator), func(l *loading) error {
		l.Separator = byte(separator)
		return require(0 < separator && separator <= unicode.MaxASCII && !strings.ContainsRune("\"\r\n", separator),
			"a separator is an ASCII character other than a quote or the end of a line")
	}}
}

// Quotes says whether a quote at the start of a value encloses it, as is usual, or
// is part of it.
func Quotes(enclose bool) LoadOption {
	return LoadOption{fmt.Sprintf("Quotes(%t)", enclose), func(l *loading) error {
		l.Quotes = &enclose
		return nil
	}}
}

// DecimalMark says whether fractions follow a '.' or a ','. The other groups thousands.
func DecimalMark(mark rune) LoadOption {
	return LoadOption{fmt.Sprintf("DecimalMark(%q)", mark), func(l *loading) error {
		l.DecimalMark = byte(mark)
		return require(mark == '.' || mark == ',', "the mark is '.' or ','")
	}}
}

// AsText keeps the named columns as text, whatever they look like.
func AsText(columns ...string) LoadOption {
	return LoadOption{"AsText(" + lists.Join(columns, ", ", strconv.Quote) + ")", func(l *loading) error {
		for _, name := range columns {
			l.Text = append(l.Text, name)
			delete(l.Dates, name)
		}
		return require(len(columns) > 0, "name one or more columns")
	}}
}

// AsDates reads the named columns as dates whose day, month and year come in the given
// order: "dmy" for 31/01/2024, "mdy" for 1/31/24, or "ymd" for 24.01.31. Any order
// also reads 20240131, the month 2024.01 and the year 2024.
//
// A short year is from 1969 to 2068.
func AsDates(order string, columns ...string) LoadOption {
	return LoadOption{"AsDates(" + lists.Join(slices.Concat([]string{order}, columns), ", ", strconv.Quote) + ")", func(l *loading) error {
		if l.Dates == nil {
			l.Dates = make(map[string]column.DateOrder)
		}
		parsed, known := tablefile.DateOrders[order]
		for _, name := range columns {
			l.Dates[name] = parsed
		}
		return require(known && len(columns) > 0, `give "ymd", "dmy" or "mdy", and then one or more columns`)
	}}
}

// Encoding names the encoding of a file that is not UTF-8, such as "cp949".
func Encoding(name string) LoadOption {
	return LoadOption{fmt.Sprintf("Encoding(%q)", name), func(l *loading) (err error) {
		l.encoding, err = textfile.ParseEncoding(name)
		return err
	}}
}

func require(ok bool, message string) error {
	if !ok {
		return errors.New(message)
	}
	return nil
}
