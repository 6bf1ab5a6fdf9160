// Package dynfmt is package fmt's printing for values that may hold boxes (see
// package dyn). It parses formats and walks a cell's types, and leaves every
// number, string and address to fmt.
package dynfmt

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// Append is fmt.Append for operands that may hold boxes.
func Append(out []byte, args ...any) []byte {
	if !slices.ContainsFunc(args, dyn.HoldsBox) {
		return fmt.Append(out, args...)
	}
	isString := func(x any) bool { return dyn.ViewOf(x).Kind() == reflect.String }
	for i, arg := range args {
		if i > 0 && !isString(arg) && !isString(args[i-1]) {
			out = append(out, ' ')
		}
		out = appendOperand(out, "%", 'v', arg)
	}
	return out
}

// Appendln is fmt.Appendln for operands that may hold boxes.
func Appendln(out []byte, args ...any) []byte {
	if !slices.ContainsFunc(args, dyn.HoldsBox) {
		return fmt.Appendln(out, args...)
	}
	for _, arg := range args {
		out = append(appendOperand(out, "%", 'v', arg), ' ')
	}
	out[len(out)-1] = '\n'
	return out
}

// Appendf is fmt.Appendf for operands that may hold boxes.
func Appendf(out []byte, format string, args ...any) []byte {
	if !slices.ContainsFunc(args, dyn.HoldsBox) {
		return fmt.Appendf(out, format, args...)
	}
	f := formatting{out: out, rest: format, args: args}
	f.run()
	return f.out
}

// Errorf is fmt.Errorf for operands that may hold boxes.
func Errorf(format string, args ...any) error {
	if !slices.ContainsFunc(args, dyn.HoldsBox) {
		return fmt.Errorf(format, args...)
	}
	// Only fmt can make its wrapping errors. It gets a format in which all is
	// done but the errors to wrap.
	var residue strings.Builder
	var wrapped []any
	f := formatting{rest: format, args: args}
	flush := func() {
		residue.WriteString(strings.ReplaceAll(string(f.out), "%", "%%"))
		f.out = f.out[:0]
	}
	f.wrap = func(options string, index int) {
		flush()
		fmt.Fprintf(&residue, "%s[%d]w", options, index+1)
		wrapped = args
	}
	f.run()
	flush()
	return fmt.Errorf(residue.String(), wrapped...)
}

// A formatting is one pass over a format string.
type formatting struct {
	out  []byte
	rest string // of the format
	args []any
	next int // the index of the operand to use next
	// wrap, if set, takes over each %w whose operand is an error.
	wrap func(options string, index int)

	indexed  bool // the format has an explicit index somewhere
	badIndex bool // the directive in hand has a wrong one
}

// largestNumber bounds widths, precisions and indexes.
const largestNumber = 1_000_000

func (f *formatting) run() {
	for f.rest != "" {
		text, rest, found := strings.Cut(f.rest, "%")
		f.write(text)
		if f.rest = rest; found {
			f.directive()
		}
	}
	if f.indexed || f.next == len(f.args) {
		return
	}
	separator := "%!(EXTRA "
	for _, arg := range f.args[f.next:] {
		if f.write(separator); arg != nil {
			f.write(dyn.TypeName(arg) + "=")
		}
		f.out, separator = appendOperand(f.out, "%", 'v', arg), ", "
	}
	f.write(")")
}

func (f *formatting) write(text string) { f.out = append(f.out, text...) }

// directive formats what follows a percent sign.
func (f *formatting) directive() {
	f.badIndex = false
	options := f.options()
	verb, size := utf8.DecodeRuneInString(f.rest)
	f.rest = f.rest[size:]
	switch {
	case size == 0:
		f.write("%!(NOVERB)")
	case verb == '%':
		f.write("%")
	case f.badIndex:
		f.write("%!" + string(verb) + "(BADINDEX)")
	case f.next == len(f.args):
		f.write("%!" + string(verb) + "(MISSING)")
	case verb == 'w' && f.wrap != nil && dyn.Implements[error](f.args[f.next]):
		f.wrap(options, f.next)
		f.next++
	default:
		f.out = appendOperand(f.out, options, verb, f.args[f.next])
		f.next++
	}
}

// options reads up to the verb. It returns the flags, width and precision, with
// stars filled in and indexes left out.
func (f *formatting) options() string {
	unflagged := strings.TrimLeft(f.rest, "#0+- ")
	options := "%" + f.rest[:len(f.rest)-len(unflagged)]
	f.rest = unflagged

	pending := f.index() // An index must be followed by a star or the verb.
	width, given := 0, false
	if f.accept("*") {
		if width, given = f.star(); !given {
			f.write("%!(BADWIDTH)")
		}
		pending = false
	} else if width, given = f.number(); given && pending {
		f.badIndex = true
	}
	if width < 0 {
		options, width = strings.ReplaceAll(options, "0", "")+"-", -width
	}
	if width > 0 {
		options += strconv.Itoa(width)
	}

	if len(f.rest) > 1 && f.accept(".") {
		f.badIndex = f.badIndex || pending
		pending = f.index()
		if !f.accept("*") {
			precision, _ := f.number()
			options += "." + strconv.Itoa(precision)
		} else if precision, given := f.star(); given && precision >= 0 {
			options, pending = options+"."+strconv.Itoa(precision), false
		} else {
			f.write("%!(BADPREC)")
			pending = false
		}
	}
	if !pending {
		f.index()
	}
	return options
}

func (f *formatting) accept(prefix string) (found bool) {
	f.rest, found = strings.CutPrefix(f.rest, prefix)
	return found
}

// number reads digits. An absurd number swallows the rest of the format.
func (f *formatting) number() (n int, found bool) {
	for ; f.rest != "" && '0' <= f.rest[0] && f.rest[0] <= '9'; f.rest = f.rest[1:] {
		if n > largestNumber {
			f.rest = ""
			return 0, false
		}
		n, found = 10*n+int(f.rest[0]-'0'), true
	}
	return n, found
}

// index reads an explicit operand index, and reports whether there was a
// well-formed one.
func (f *formatting) index() bool {
	if !f.accept("[") {
		return false
	}
	f.indexed = true
	digits, rest, closed := strings.Cut(f.rest, "]")
	if !closed || len(f.rest) < 2 {
		f.badIndex = true
		return false
	}
	f.rest = digits
	n, wellFormed := f.number()
	wellFormed = wellFormed && f.rest == ""
	f.rest = rest
	if wellFormed && 1 <= n && n <= len(f.args) {
		f.next = n - 1
	} else {
		f.badIndex = true
	}
	return wellFormed
}

// star takes a width or a precision from the operands.
func (f *formatting) star() (n int, ok bool) {
	if f.next == len(f.args) {
		return 0, false
	}
	v := dyn.ViewOf(f.args[f.next]).Value
	f.next++
	switch {
	case v.CanInt() && -largestNumber <= v.Int() && v.Int() <= largestNumber:
		return int(v.Int()), true
	case v.CanUint() && v.Uint() <= largestNumber:
		return int(v.Uint()), true
	}
	return 0, false
}
