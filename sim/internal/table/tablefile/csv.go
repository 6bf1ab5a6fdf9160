package tablefile

// This file reads the header of a CSV file, and then its rows, on all cores.

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// A csvFile is a file whose layout is known.
type csvFile struct {
	Table
	options Options
	body    scanner  // about to read the first row
	header  []string // all empty if the file has none
	// widths are the numbers of cells that a row may have, if those past the last
	// name are empty: the header's, and the usual one. One more may be a split value.
	widths         []int
	headerLine     int
	repeatedHeader string // the header's text, if no row could be that, as above numbers
}

func parseCSV(ctx context.Context, content string, options Options) (Table, error) {
	f := &csvFile{options: options}
	if err := f.readHeader(content); err != nil {
		return Table{}, err
	}
	if err := f.readRows(ctx); err != nil {
		return Table{}, err
	}
	if err := f.readWords(); err != nil {
		return Table{}, err
	}
	for i, c := range slices.Backward(f.Columns) {
		// A column with no name counts only if it has values, as an index does.
		if f.header[i] == "" && !c.Holds(column.Number) && !c.Holds(column.Date) && !c.Holds(column.Text) {
			f.Names, f.Columns = slices.Delete(f.Names, i, i+1), slices.Delete(f.Columns, i, i+1)
		}
	}
	return f.Table, nil
}

func (f *csvFile) readHeader(content string) error {
	s := scanner{text: content, separator: f.options.Separator, noQuotes: f.options.Quotes != nil && !*f.options.Quotes}
	if m := separatorLine().FindStringSubmatch(content); m != nil {
		s.separator, s.end = cmp.Or(s.separator, m[1][0]), len(m[0])
	}
	for line := lineAt(content, s.end); line < f.options.HeaderLine && strings.Contains(content[s.end:], "\n"); line++ {
		s.end += 1 + strings.IndexByte(content[s.end:], '\n')
	}
	found, err := findSeparator(s)
	if err != nil {
		return err
	}
	at := 0
	switch line := f.options.HeaderLine; {
	case line > 0 && (len(found.records) == 0 || found.records[0].line != line):
		return errorAt(0, "line %d is empty or past the end, so it is not the header", line)
	case len(found.records) == 0:
		return errorAt(0, "the file has no header and no values")
	case line == 0 && !found.isQuotedHeader():
		if at, err = found.findHeader(); err != nil {
			return err
		}
	}
	header := found.records[at]
	if at > 0 {
		title := strings.Join(strings.Fields(content[s.end:header.offset]), " ")
		f.Notices = append(f.Notices, fmt.Sprintf("skipped the title %s; the header is line %d", quote(strings.TrimRight(title, " ,;|")), header.line))
	}
	s.separator, s.end = found.separator, header.offset
	if err := s.scan(); err != nil {
		return err
	}
	f.header, f.headerLine, f.widths = slices.Clone(s.cells), header.line, []int{len(s.cells), found.width}
	names, values := found.compare(at)
	if names > 0 {
		f.repeatedHeader = s.source()
	} else if values > 0 && f.options.HeaderLine == 0 && !found.isQuotedHeader() && count(f.header, isPeriod) < 2 {
		f.Notices = append(f.Notices, fmt.Sprintf("took the numbers on line %d for names of columns; if they are a row, load with sim.NoHeader()", header.line))
	}
	s.keepsSpaces = s.separator == ',' && !s.overquoted && !strings.Contains(s.source(), ", ") && !strings.Contains(s.source(), " ,")
	if f.options.HeaderLine == NoHeader {
		clear(f.header)
		s.end, f.repeatedHeader = s.start, ""
	}
	f.body = s
	f.body.cells = nil // so that each copy of the scanner makes its own
	f.nameColumns()
	return f.options.checkNames(f.Names)
}

// nameColumns gives each column a name of its own, as a join does.
func (f *csvFile) nameColumns() {
	taken, last := make(map[string]bool), make(map[string]int)
	for i, cell := range f.header {
		wanted := cmp.Or(unguard(cell), fmt.Sprint("column_", i+1))
		name := wanted
		for taken[name] || name != wanted && slices.Contains(f.header, name) {
			last[wanted] = max(last[wanted], 1) + 1
			name = fmt.Sprint(wanted, "_", last[wanted])
		}
		f.Names, taken[name] = append(f.Names, name), true
	}
}

// A chunk is the rows that start in a stretch of the file.
type chunk struct {
	from, to int
	columns  []csvColumn
	headers  int // how often the header was repeated
	err      error
}

// readRows gives each core a stretch of lines. If one began inside a quoted value,
// the stretch before it runs over, and it is read again from there.
func (f *csvFile) readRows(ctx context.Context) error {
	const minChunk = 64 << 10
	content, from := f.body.text, f.body.end
	size := max(minChunk, (len(content)-from)/runtime.GOMAXPROCS(0))
	if len(f.header) == 1 { // Whether an empty line is a gap depends on those after it.
		size = len(content)
	}
	var chunks []*chunk
	for to := from; len(chunks) == 0 || to < len(content); from = to {
		rest, _, _ := strings.Cut(content[min(from+size, len(content)):], "\n")
		to = min(from+size+len(rest)+1, len(content))
		chunks = append(chunks, &chunk{from: from, to: to})
	}
	parallel.Each(len(chunks), len(content), func(i int) { chunks[i].err = f.readChunk(ctx, chunks[i]) })
	headers := 0
	for i, c := range chunks {
		if i > 0 && c.from != chunks[i-1].to {
			*c = chunk{from: chunks[i-1].to, to: max(c.to, chunks[i-1].to)}
			c.err = f.readChunk(ctx, c)
		}
		if headers += c.headers; c.err != nil {
			return c.err
		}
	}
	if headers > 0 {
		f.Notices = append(f.Notices, "skipped "+text.Count(headers, "repeat")+" of the header")
	}
	f.Columns = make([]*column.Column, len(f.Names))
	parallel.Each(len(f.Columns), len(content), func(i int) {
		hasWords := slices.ContainsFunc(chunks, func(c *chunk) bool { return c.columns[i].hasWords })
		var parts []*column.Builder
		for _, c := range chunks {
			if parts = append(parts, &c.columns[i].Builder); hasWords {
				c.columns[i].ToText()
			}
		}
		f.Columns[i] = column.Merge(parts)
	})
	return nil
}

// readChunk fills in the chunk's columns, and moves its end to that of its last row.
func (f *csvFile) readChunk(ctx context.Context, c *chunk) error {
	s, span := f.body, f.body.text[c.from:c.to]
	if c.from == s.end { // The first chunk makes room for the others, which are merged into it.
		span = s.text[c.from:]
	}
	capacity := min(strings.Count(span, "\n"), len(span)/len(f.Names)) + 1
	for _, name := range f.Names {
		c.columns = append(c.columns, csvColumn{column.Builder{Capacity: capacity, Unify: true}, f.options.names(name) || f.options.DecimalMark == ','})
	}
	s.end = c.from
	for row, emptyLines := 0, 0; s.end < c.to; row++ {
		if row%pollEvery == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := s.scan(); err != nil {
			return err
		}
		if s.isEmpty() {
			emptyLines++
			continue
		}
		if strings.TrimPrefix(s.source(), "\ufeff") == f.repeatedHeader {
			c.headers++ // as where the shards of a sweep were joined
			continue
		}
		if len(s.cells) != len(c.columns) || s.multiline {
			if err := f.checkShape(&s, row); err != nil {
				return err
			}
		}
		if len(f.header) == 1 { // A gap in the only column is an empty line.
			c.columns[0].PadTo(c.columns[0].Len() + emptyLines)
		}
		emptyLines = 0
		for i, cell := range s.cells[:len(c.columns)] {
			if to := &c.columns[i]; len(cell) != 1 || cell[0]-'0' > 9 || !to.AppendSmall(int8(cell[0]-'0')) {
				to.append(cell)
			}
		}
	}
	c.to = s.end
	return nil
}

// checkShape refuses a row that does not fit the header. It allows one that differs
// only by empty cells past the last name, and pads a short one.
func (f *csvFile) checkShape(s *scanner, row int) error {
	if s.multiline && f.options.Quotes == nil && s.mayBeRows() {
		return s.fail("a quote opens here and closes on line %d, so these lines may be one row or several", lineAt(s.text, s.end-1)).
			or("each is a row", "Quotes(false)").or("they are one", "Quotes(true)")
	}
	n, want := len(s.cells), len(f.header)
	switch {
	case n == want, n > want && slices.Contains(f.widths, n) && !slices.ContainsFunc(s.cells[want:], isFilled):
		return nil
	case n < want && row > column.MaxCells/want:
		return s.fail("more than the limit of %d values", column.MaxCells)
	case n < want && (f.options.ShortRows || f.options.HeaderLine != NoHeader && !slices.ContainsFunc(f.header[n:], isFilled)):
		s.cells = append(s.cells, make([]string, want-n)...)
		return nil
	}
	shapes := fmt.Sprintf("%s, but the table has %s on line %d", text.Count(n, "value"), text.Count(want, "column"), f.headerLine)
	if n < want {
		return s.fail("%s; a gap needs its separator too", shapes).or("the missing values are the last ones", "ShortRows()")
	}
	err := s.fail("%s; a value that holds %q needs quotes around it", shapes, s.separator)
	if unused := strings.IndexFunc(";\t|", func(r rune) bool { return !strings.ContainsRune(s.text, r) }); want == 1 && unused >= 0 {
		err = err.or("each line is one value", "Separator(%q)", ";\t|"[unused])
	}
	if f.options.HeaderLine == 0 && n == f.widths[1] {
		err = err.or("this line is the header", "Header(%d)", err.Line)
	}
	return err
}

// lineOf returns the first line on which a column has the given cell.
func (f *csvFile) lineOf(c int, cell string) int {
	s := f.body
	for s.end < len(s.text) && s.scan() == nil && (c >= len(s.cells) || s.cells[c] != cell) {
		continue
	}
	return lineAt(s.text, s.start)
}

// A csvColumn collects cells: as numbers while each is a plain number or empty, and
// from the first that is not, as words.
type csvColumn struct {
	column.Builder
	hasWords bool
}

func (c *csvColumn) append(cell string) {
	if cell == "" {
		c.Append(nil)
	} else if c.hasWords || !c.AppendNumber(cell) {
		c.hasWords = true
		c.ToText()
		c.AppendText(cell)
	}
}
