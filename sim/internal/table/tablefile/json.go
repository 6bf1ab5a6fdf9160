package tablefile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// A jsonReader reads an array of objects, or objects one after another, a token
// at a time. That keeps the order of their keys, and every digit of their numbers.
type jsonReader struct {
	text    string
	decoder *json.Decoder
	rows    int
	names   []string
	columns map[string]*column.Builder
}

func parseJSON(ctx context.Context, text string, options Options) (Table, error) {
	text = nanAsNull(text)
	r := &jsonReader{text: text, decoder: json.NewDecoder(strings.NewReader(text)), columns: make(map[string]*column.Builder)}
	r.decoder.UseNumber()
	if err := r.readAll(ctx); err != nil {
		return Table{}, err
	}
	t := Table{Names: r.names}
	for _, name := range r.names {
		r.columns[name].PadTo(r.rows)
		c, err := r.retype(name, options)
		if err != nil {
			return Table{}, err
		}
		t.Columns = append(t.Columns, c)
	}
	return t, options.checkNames(t.Names)
}

// retype returns a column, with the strings read that stand for what JSON lacks:
// dates, and numbers that are written as $5 or 1,395 is.
func (r *jsonReader) retype(name string, options Options) (*column.Column, error) {
	c := r.columns[name].Column()
	if !c.Holds(column.Text) && !options.names(name) {
		return c, nil
	}
	w := words{c.AsText(), name, true, func(word string) int { return lineAt(r.text, max(0, strings.Index(r.text, word))) }}
	if order, ok := options.Dates[name]; ok {
		return w.asDatesInOrder(order)
	} else if options.names(name) {
		return w.Column, nil
	}
	needsString := func(word string) bool { return strings.ContainsAny(word, "0123456789") && !IsBareJSON(word) }
	if read := readNumbers(w.Column, true); read.point != nil && slices.ContainsFunc(w.Words(), needsString) {
		return w.as(read.point, true, w.spelling), nil
	}
	return cmp.Or(w.asDates(), c), nil
}

var stringOrNaN = text.LazyRegexp(`"(?:[^"\\]|\\.)*"|NaN`)

// nanAsNull rewrites the bare NaN that Python writes for a gap, which JSON lacks.
func nanAsNull(text string) string {
	if !strings.Contains(text, "NaN") {
		return text
	}
	return stringOrNaN().ReplaceAllStringFunc(text, func(match string) string {
		if match == "NaN" {
			return "null"
		}
		return match
	})
}

// IsBareJSON reports whether JSON can hold a number's text as it is, without quotes.
func IsBareJSON(text string) bool { return json.Valid([]byte(text)) && text == strings.TrimSpace(text) }

func (r *jsonReader) readAll(ctx context.Context) error {
	inArray := strings.HasPrefix(strings.TrimSpace(r.text), "[")
	if inArray {
		_, _ = r.token() // the bracket
	}
	for ; r.decoder.More(); r.rows++ {
		if r.rows%pollEvery == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := r.readRow(); err != nil {
			return err
		}
	}
	if inArray {
		if _, err := r.token(); err != nil {
			return err
		}
	}
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return r.fail("text after the end of the table")
	}
	return nil
}

func (r *jsonReader) readRow() error {
	if open, err := r.token(); open != json.Delim('{') {
		return cmp.Or(err, r.fail(`expected an object for each row, as in [{"size": 4, "time": 60}]`))
	}
	for r.decoder.More() {
		key, err := r.token()
		if err != nil {
			return err
		}
		name, _ := key.(string) // The decoder allows no other key.
		if err := r.readValue(name); err != nil {
			return err
		}
	}
	if len(r.names) > maxColumns || len(r.names) > column.MaxCells/(r.rows+1) {
		return r.fail("more than the limit of %d columns or of %d values", maxColumns, column.MaxCells)
	}
	_, err := r.token()
	return err
}

func (r *jsonReader) readValue(name string) error {
	b := r.columns[name]
	if b == nil {
		b = &column.Builder{Unify: true}
		r.names, r.columns[name] = append(r.names, name), b
	}
	if b.Len() > r.rows {
		return r.fail("the row has the key %s twice", quote(name))
	}
	b.PadTo(r.rows)
	token, err := r.token()
	switch token := token.(type) {
	case json.Delim:
		return r.fail(`%s holds a list or an object; a table is an array of rows with plain values, as in [{"size": 4, "time": 60}]`, quote(name))
	case json.Number:
		if !b.AppendNumber(token.String()) {
			return r.fail("%s is past the limit of %d digits", quote(token.String()), column.MaxDigits)
		}
	default:
		b.Append(token) // a string, a bool or nil
	}
	return err
}

func (r *jsonReader) token() (json.Token, error) {
	token, err := r.decoder.Token()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, r.fail("the JSON is cut short")
	} else if err != nil {
		return nil, r.fail("not valid JSON: %v", err)
	}
	return token, nil
}

// fail returns an error on the line that the decoder has reached.
func (r *jsonReader) fail(format string, args ...any) error {
	return errorAt(lineAt(r.text, int(r.decoder.InputOffset())), format, args...)
}
