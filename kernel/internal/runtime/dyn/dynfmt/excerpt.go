package dynfmt

// This file prints a value for showing, which must end soon whatever the value is.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

const (
	// MaxShown is the length of the longest text that a page shows of a value, in bytes.
	MaxShown = 100 << 10
	// maxExcerpt is the length to which a longer one is shortened.
	maxExcerpt = 16 << 10
	// bytesPerItem is how much of a string an excerpt keeps, for each item that it keeps of a list.
	bytesPerItem = 20
	// maxRepeated is the most text that is spent on printing shared parts again, whatever
	// the limit. Sharing can make a value's text exponentially larger than the value.
	maxRepeated = 64 << 20
	// longString is the length from which a string counts as a part that may be shared.
	longString = 1 << 10

	cycleMark = "<cycle>"
)

// bounds limit what a printer prints, and record what it left out.
type bounds struct {
	length, depth int
	// edge is how many items are kept at each end of a list or a map; 0 keeps all.
	edge int
	// skipMethods prints nothing for a value that prints itself.
	skipMethods bool
	lang        i18n.Lang // of the words for what is left out

	open      map[dyn.Reference]bool // for each value met, whether the printer is inside it
	mapEnds   map[dyn.Reference][]entry
	repeated  int  // how much text has gone to values met before
	repeating bool // the printer is inside such a value
	tooDeep   bool
	tooLong   bool // then the printer has stopped
	cyclic    bool
}

// Excerpt returns what %v prints of v, with a mark where v contains itself. A text
// that would be longer than the limit keeps only the ends of its lists, maps and
// strings, and says so in the language.
func Excerpt(v dyn.View, limit int, lang i18n.Lang) string {
	if !v.Value.IsValid() {
		return "<nil>"
	}
	b := bounds{length: limit, depth: min(limit/100, maxNesting/2)}
	text := b.print(v)
	if !b.tooLong && !b.tooDeep {
		return text
	}
	for _, try := range []struct{ edge, depth int }{{100, 20}, {10, 10}, {3, 6}, {1, 4}} {
		b = bounds{length: maxExcerpt, edge: try.edge, depth: try.depth, lang: lang}
		if text = b.print(v); !b.tooLong {
			break
		}
	}
	if b.tooLong { // such as a struct of thousands of fields
		text = strings.ToValidUTF8(text[:maxExcerpt], "") + "…"
	}
	return text + " " + lang.Text("(shortened)")
}

// CellsFit reports whether the fields or elements of a list's rows can go in a table
// or a grid, which would copy each and print it with fmt: they are not too many,
// and none is huge or contains itself.
func CellsFit(rows dyn.View) bool {
	const maxCells = 10_000_000
	budget := 32 << 20
	fits := func(cell dyn.View) bool {
		if cell.Kind() == reflect.Interface {
			cell = cell.Elem()
		}
		switch kind := cell.Kind(); {
		case kind == reflect.String:
			budget -= cell.Value.Len() / 16 // which is far quicker than printing
			return cell.Value.Len() <= MaxShown && budget > 0
		case !isComposite(kind) && kind != reflect.Pointer:
			return true
		}
		b := bounds{length: MaxShown, depth: 1000, skipMethods: true}
		budget -= len(b.print(cell))
		return !b.tooLong && !b.tooDeep && !b.cyclic && budget > 0
	}
	for i := range rows.Value.Len() {
		row := rows.Index(i)
		count, cell := row.Value.Len, row.Index
		if row.Kind() == reflect.Pointer {
			row = row.Elem()
		}
		if row.Kind() == reflect.Struct {
			count, cell = row.Value.NumField, row.Field
		} else if !row.Value.IsValid() {
			continue
		}
		if max(1, count()) > maxCells/rows.Value.Len() {
			return false
		}
		for j := range count() {
			if !fits(cell(j)) {
				return false
			}
		}
	}
	return true
}

func (b *bounds) print(v dyn.View) string {
	b.open, b.mapEnds = map[dyn.Reference]bool{}, map[dyn.Reference][]entry{}
	p := printer{options: "%", verb: 'v', bounds: b}
	p.value(v, exposed, true)
	b.tooLong = b.tooLong || len(p.out) > b.length
	return string(p.out)
}

// bounded is [printer.structure] within the bounds.
func (p *printer) bounded(v dyn.View, r reach, top bool) {
	kind := v.Kind()
	switch {
	case isComposite(kind) && p.nesting > p.depth:
		p.tooDeep = true
		p.write("…")
		return
	case kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer || kind == reflect.String && v.Value.Len() >= longString:
		ref := dyn.ReferenceOf(v.Value)
		open, met := p.open[ref]
		if open {
			p.cyclic = true
			p.write(cycleMark)
			return
		}
		if met && !p.repeating {
			defer p.startRepeat()()
		}
		p.open[ref] = true
		defer func() { p.open[ref] = false }()
	}
	if kind == reflect.String {
		p.text(v.Value.String())
	} else {
		p.structure(v, r, top)
	}
}

// startRepeat holds the printer to what is left of maxRepeated, until end is called.
func (p *printer) startRepeat() (end func()) {
	length, start := p.length, len(p.out)
	p.repeating, p.length = true, min(length, start+maxRepeated-p.repeated)
	return func() {
		p.repeating, p.length = false, length
		p.repeated += len(p.out) - start
	}
}

// boundedByMethod is [printer.byMethod] within the bounds.
func (p *printer) boundedByMethod(v dyn.View) bool {
	if p.skipMethods {
		return PrintsItself(v.Interface())
	}
	own := printer{options: "%", verb: 'v'}
	found := own.byMethod(v)
	p.text(string(own.out))
	return found
}

// PrintsItself reports whether %v would call a method of x.
func PrintsItself(x any) bool {
	return dyn.Implements[fmt.Stringer](x) || dyn.Implements[error](x) || dyn.Implements[fmt.Formatter](x)
}

// text prints a string within the bounds.
func (p *printer) text(s string) {
	if keep := p.edge * bytesPerItem; keep > 0 && len(s) > 3*keep {
		start, end := strings.ToValidUTF8(s[:keep], ""), strings.ToValidUTF8(s[len(s)-keep:], "")
		s = start + " …" + p.lang.Sprintf("%d more bytes", len(s)-len(start)-len(end)) + "… " + end
	}
	p.write(s[:min(len(s), p.length+1)])
}

// boundedItems prints the n items of a list or a map within the bounds.
func (p *printer) boundedItems(n int, item func(i int)) {
	for i := 0; i < n && !p.tooLong; i++ {
		if i > 0 {
			p.write(" ")
		}
		if i == p.edge && p.shortens(n) {
			p.write("…", p.lang.Sprintf("%d more", n-2*p.edge), "… ")
			i = n - p.edge
		}
		item(i)
	}
}

func (b *bounds) shortens(items int) bool { return b.edge > 0 && items > 2*b.edge+1 }

// entryAt returns a function that gives those of a map's sorted entries that the
// bounds let it print. It does not sort the rest.
func (b *bounds) entryAt(m dyn.View) func(i int) entry {
	n, ref := m.Value.Len(), dyn.ReferenceOf(m.Value)
	if b.edge == 0 && n > b.length {
		b.tooLong = true
		return nil
	}
	ends, known := b.mapEnds[ref]
	if !known {
		compact := func() {
			if sortEntries(ends); b.shortens(len(ends)) {
				ends = slices.Delete(ends, b.edge, len(ends)-b.edge)
			}
		}
		sorted := false // whether ends starts with the least and the greatest so far
		for key, elem := range m.Entries() {
			if sorted && compareKeys(key, ends[b.edge-1].key) > 0 && compareKeys(key, ends[b.edge].key) < 0 {
				continue
			}
			if ends = append(ends, entry{key, elem}); b.shortens(len(ends) / 2) {
				compact()
				sorted = true
			}
		}
		compact()
		b.mapEnds[ref] = ends
	}
	return func(i int) entry {
		if i >= b.edge {
			i -= n - len(ends)
		}
		return ends[i]
	}
}
