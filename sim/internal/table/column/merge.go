package column

// This file serves the readers of files, which collect a column in several parts, and
// as text until they know its type.

import (
	"slices"
	"strings"
)

// AppendText is Append for a string. It keeps a copy, so s may be part of a large text.
func (b *Builder) AppendText(s string) {
	if !b.settle(texts) {
		b.appendMixed(strings.Clone(s))
		return
	}
	if words := b.column.words; len(words) == 0 || words[b.lastCode] != s {
		b.lastCode = b.index.add(&b.column.words, s)
	}
	b.appendPacked(b.lastCode)
}

// ToText turns the values so far into their text.
func (b *Builder) ToText() {
	if b.column.layout == texts {
		return
	}
	c := b.column
	*b = Builder{Capacity: b.Capacity, Unify: b.Unify}
	for row := range c.len {
		if c.nils.has(row) {
			b.appendNil()
		} else {
			b.AppendText(c.Text(row))
		}
	}
}

// AsText returns a column with the text of each value.
func (c *Column) AsText() *Column {
	b := Builder{column: *c}
	b.ToText()
	return b.Column()
}

// Words returns the distinct values of a column of text that a Builder made, in the
// order in which they first appear. It returns nil for any other column.
func (c *Column) Words() []string { return c.words }

// MapWords returns a column of text with what change makes of each word.
func (c *Column) MapWords(change func(word string) string) *Column {
	if !slices.ContainsFunc(c.words, func(word string) bool { return change(word) != word }) {
		return c
	}
	var b Builder
	for _, word := range c.words {
		b.AppendText(change(word))
	}
	b.column.DecimalMark = c.DecimalMark
	return c.Recode(b.Column())
}

// Recode returns the column with each of its Words replaced by that row of values.
func (c *Column) Recode(values *Column) *Column {
	rows := slices.Repeat([]int{-1}, c.len)
	for row := range rows {
		if !c.nils.has(row) {
			rows[row] = c.ints.at(row)
		}
	}
	return values.Take(rows)
}

// Merge returns the rows of all the parts, one part after another, and empties them.
func Merge(parts []*Builder) *Column {
	b, rows := parts[0], 0
	for _, part := range parts {
		rows += part.Len()
	}
	b.Capacity = rows
	for _, part := range parts[1:] {
		b.appendColumn(&part.column)
		*part = Builder{}
	}
	c := b.Column()
	*b = Builder{}
	return c
}

// appendColumn is AppendFrom for every row, and faster where the layouts agree.
func (b *Builder) appendColumn(from *Column) {
	c := &b.column
	if from.layout != c.layout || c.layout != ints && c.layout != floats && c.layout != texts {
		for row := range from.len {
			b.AppendFrom(from, row)
		}
		return
	}
	switch room := max(b.Capacity-c.len, 0); c.layout {
	case floats:
		c.floats = append(slices.Grow(c.floats, room), from.floats...)
	case ints:
		c.ints.appendAll(from.ints, room)
	default:
		c.words = slices.Grow(c.words, len(from.words))
		codes, same := make([]int, len(from.words)), true
		for i, word := range from.words {
			codes[i] = b.index.add(&c.words, word)
			same = same && codes[i] == i
		}
		if same {
			c.ints.appendAll(from.ints, room)
			break
		}
		for row := range from.len {
			c.ints.append(codes[from.ints.at(row)])
		}
	}
	for _, row := range from.Nils() {
		c.nils.add(c.len + row)
	}
	for row := range from.spellings.codes.len() {
		if spelling := from.Spelling(row); spelling != "" {
			c.spellings.set(c.len+row, spelling)
		}
	}
	c.len += from.len
}
