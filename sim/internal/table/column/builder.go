package column

import (
	"math/big"
	"slices"
	"strconv"
)

// A Builder makes a column a value at a time, in the smallest layout that holds
// them all. The zero Builder is ready to use.
type Builder struct {
	// Capacity is the number of rows to make room for.
	Capacity int
	// Unify gives all the numbers one type where that loses no digit, as suits
	// a file, in which 1 may stand for 1.0. Otherwise each value keeps its type.
	Unify bool

	column   Column
	index    wordIndex // of column.words
	lastCode int       // the index of the latest text
}

// Len returns the number of rows so far.
func (b *Builder) Len() int { return b.column.len }

// Append adds a value, which the column then owns.
func (b *Builder) Append(v any) {
	switch v := v.(type) {
	case nil:
		b.appendNil()
	case int:
		b.AppendInt(v)
	case float64:
		b.AppendFloat(v)
	case string:
		b.AppendText(v)
	case *big.Int:
		b.appendBig(v)
	case Time:
		b.appendTime(v)
	default:
		b.appendMixed(v)
	}
}

// AppendFrom adds the value in a row of another column, with its spelling.
func (b *Builder) AppendFrom(c *Column, row int) {
	b.Append(c.At(row))
	if spelling := c.Spelling(row); spelling != "" {
		b.Spell(spelling)
	}
}

// Spell sets the text of the number or the gap that was added last, to a copy of text.
func (b *Builder) Spell(text string) {
	if c := &b.column; text != Format(c.At(c.len-1)) {
		c.spellings.set(c.len-1, text)
	}
}

// AppendInt is Append for an int.
func (b *Builder) AppendInt(n int) {
	switch {
	case n == int(int8(n)) && b.AppendSmall(int8(n)):
	case b.settle(ints):
		b.appendPacked(n)
	case b.Unify && b.column.layout == floats && readsAsFloat(n):
		b.AppendFloat(float64(n))
	case b.Unify && (b.column.layout == smallBigs || b.column.layout == bigs):
		b.appendBig(big.NewInt(int64(n)))
	default:
		b.appendMixed(n)
	}
}

// AppendSmall is AppendInt for a column whose integers so far take one byte each.
// For any other it does nothing, and reports false. It is small enough to be inlined.
func (b *Builder) AppendSmall(n int8) bool {
	c := &b.column
	if c.layout != ints || c.ints.shift != 0 {
		return false
	}
	c.ints.bytes = append(c.ints.bytes, byte(n))
	c.len++
	return true
}

// AppendFloat is Append for a float64.
func (b *Builder) AppendFloat(f float64) {
	if b.Unify && b.column.layout == ints {
		b.intsToFloats()
	}
	if !b.settle(floats) {
		b.appendMixed(f)
		return
	}
	b.column.floats = append(b.column.floats, f)
	b.column.len++
}

// PadTo adds nils until the column has n rows.
func (b *Builder) PadTo(n int) {
	for b.column.len < n {
		b.appendNil()
	}
}

// UseExponents makes the column write floats from [ExactFloats] up as 2.5e+18, so
// that the zeros that would pad them are not taken for digits.
func (b *Builder) UseExponents() { b.column.exponents = true }

// Column returns the column. The builder must not be used afterwards.
func (b *Builder) Column() *Column {
	if b.Unify && b.column.layout == mixed {
		unify(b.column.values)
	}
	asDays(b.column.times)
	return new(b.column)
}

func (b *Builder) appendNil() {
	c := &b.column
	switch c.layout {
	case ints, smallBigs, texts, dates:
		c.ints.append(0)
	case bigs:
		c.bigs.append(new(big.Int))
	case floats:
		c.floats = append(c.floats, 0)
	case mixed:
		c.values = append(c.values, nil)
	}
	c.nils.add(c.len)
	c.len++
}

func (b *Builder) appendPacked(n int) {
	b.column.ints.append(n)
	b.column.len++
}

func (b *Builder) appendBig(n *big.Int) {
	c := &b.column
	if b.Unify && c.layout == ints {
		c.layout = smallBigs
	}
	if b.settle(smallBigs) {
		if small, fits := Integer(n).(int); fits {
			b.appendPacked(small)
			return
		}
		c.bigs.words = make([]big.Word, 0, 2*b.Capacity)
		c.bigs.ends.bytes = make([]byte, 0, b.Capacity)
		for row := range c.len {
			c.bigs.append(big.NewInt(int64(c.ints.at(row))))
		}
		c.layout, c.ints = bigs, packed{}
	}
	if c.layout != bigs {
		b.appendMixed(n)
		return
	}
	c.bigs.append(n)
	c.len++
}

func (b *Builder) appendTime(t Time) {
	if !b.settle(dates) {
		b.appendMixed(t)
		return
	}
	c := &b.column
	if n := len(c.times); n == 0 || c.times[n-1] != t {
		c.times = appendDoubling(c.times, t)
	}
	b.appendPacked(len(c.times) - 1)
}

// appendDoubling is append, but copies a long list less often.
func appendDoubling[T any](list []T, v T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, v)
}

func (b *Builder) appendMixed(v any) {
	c := &b.column
	if c.layout != mixed {
		values := make([]any, c.len, max(c.len, b.Capacity))
		for row := range values {
			values[row] = c.At(row)
		}
		*c = Column{len: c.len, layout: mixed, nils: c.nils, values: values, spellings: c.spellings, Doubt: c.Doubt, DecimalMark: c.DecimalMark, exponents: c.exponents}
	}
	c.values = append(c.values, v)
	c.len++
}

// settle gives the column a layout if it has only nils so far, and reports
// whether it has that layout now.
func (b *Builder) settle(want layout) bool {
	c := &b.column
	if c.layout != onlyNils {
		return c.layout == want
	}
	c.layout = want
	if want == floats {
		c.floats = make([]float64, c.len, max(c.len, b.Capacity))
	} else {
		c.ints.bytes = make([]byte, c.len, max(c.len, b.Capacity))
	}
	return true
}

// intsToFloats changes the layout from ints to floats, unless a digit would be lost.
func (b *Builder) intsToFloats() {
	c := &b.column
	converted := make([]float64, c.len, max(c.len, b.Capacity))
	for row := range converted {
		n := c.ints.at(row)
		if !readsAsFloat(n) {
			return
		}
		converted[row] = float64(n)
	}
	c.layout, c.floats, c.ints = floats, converted, packed{}
}

// readsAsFloat reports whether n as a float64 is written with the same digits.
func readsAsFloat(n int) bool {
	f := float64(n)
	return -ExactFloats < f && f < ExactFloats || Format(f) == strconv.Itoa(n)
}

// unify gives the integers among values one type: float64 if there are floats
// and no digit is lost, or else *big.Int if any is one.
func unify(values []any) {
	var hasFloat, hasBig bool
	for _, v := range values {
		switch v.(type) {
		case float64:
			hasFloat = true
		case *big.Int:
			hasBig = true
		}
	}
	for i, v := range values {
		n, isInt := v.(int)
		_, isBig := v.(*big.Int)
		switch {
		case hasFloat && (isInt || isBig):
			if f, ok := ToFloat(v); ok && Format(f) == Format(v) {
				values[i] = f
			}
		case hasBig && isInt:
			values[i] = big.NewInt(int64(n))
		}
	}
}
