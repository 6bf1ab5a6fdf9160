package dynfmt

// This file prints a value as a debugger does: in a few words, with no address, and without
// running any of a cell's code.

import (
	"container/list"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// A Brief prints values in about Width letters.
type Brief struct {
	Width int
	// Names says whether fields have their names.
	Names bool
	// MayRead reports whether a map can be read, which is fatal while a goroutine writes to it.
	MayRead func(m reflect.Value) bool
}

// Sprint returns the text of a value. A slice, an array or a map that is cut short is followed by its length.
func (b Brief) Sprint(v dyn.View) string {
	p := briefPrinter{Brief: b}
	p.value(v, 0)
	if v = Content(v); p.cut && (v.Kind() == reflect.Slice || v.Kind() == reflect.Array || v.Kind() == reflect.Map || v.Kind() == reflect.String) {
		p.out = fmt.Appendf(p.out, " (len %d)", v.Value.Len())
	}
	return string(p.out)
}

// Content returns what an interface holds or a pointer points to, if that is not nil.
func Content(v dyn.View) dyn.View {
	if v.Kind() == reflect.Interface && !v.Value.IsNil() {
		v = v.Elem()
	}
	if v.Kind() == reflect.Pointer && !v.Value.IsNil() {
		v = v.Elem()
	}
	return v
}

// SortedEntries yields the entries of a map, in the order in which fmt prints them.
func SortedEntries(m dyn.View) func(yield func(key, elem dyn.View) bool) {
	return func(yield func(key, elem dyn.View) bool) {
		for _, e := range sortedEntries(m) {
			if !yield(e.key, e.elem) {
				return
			}
		}
	}
}

// Linked returns the length of a list.List and its first elements, or false for any other value.
func Linked(v dyn.View, most int) (elements []any, length int, ok bool) {
	if v.Value.Type() != reflect.TypeFor[list.List]() || !v.Value.CanAddr() || !v.Value.CanInterface() {
		return nil, 0, false
	}
	l, _ := reflect.TypeAssert[*list.List](v.Value.Addr())
	for e := l.Front(); e != nil && len(elements) < most; e = e.Next() {
		elements = append(elements, e.Value)
	}
	return elements, l.Len(), true
}

type briefPrinter struct {
	Brief
	out []byte
	cut bool
}

// The deepest value that is printed, and the largest map whose entries are sorted for that.
const briefDepth, briefEntries = 6, 1000

func (p *briefPrinter) write(text string) { p.out = append(p.out, text...) }

func (p *briefPrinter) room() int { return p.Width - utf8.RuneCount(p.out) }

func (p *briefPrinter) leaveOut() {
	p.write("…")
	p.cut = true
}

func (p *briefPrinter) value(v dyn.View, depth int) {
	x := v.Value
	switch kind := v.Kind(); {
	case !x.IsValid(), (kind == reflect.Interface || kind == reflect.Pointer || kind == reflect.Func || kind == reflect.Chan) && x.IsNil():
		p.write("nil")
	case depth > briefDepth:
		p.leaveOut()
	case kind == reflect.Interface:
		p.value(v.Elem(), depth)
	case p.byLibrary(v, depth):
	case kind == reflect.Pointer:
		p.write("&")
		p.value(v.Elem(), depth+1)
	case kind == reflect.Struct:
		p.fields(v, depth)
	case kind == reflect.Map:
		p.entries(v, depth)
	case kind == reflect.Slice || kind == reflect.Array:
		p.list("[", x.Len(), "]", func(i int) { p.value(v.Index(i), depth+1) })
	case kind == reflect.Chan:
		p.out = fmt.Appendf(p.out, "chan (len %d)", x.Len())
	case kind == reflect.Func || kind == reflect.UnsafePointer:
		p.write(kind.String())
	case kind == reflect.String:
		p.text(x.String(), strconv.Quote)
	case v.Type != nil && v.Type.Name == "rune" && x.Int() >= ' ' && utf8.ValidRune(rune(x.Int())):
		p.write(strconv.QuoteRune(rune(x.Int())))
	case x.CanInt():
		p.out = strconv.AppendInt(p.out, x.Int(), 10)
	case x.CanFloat():
		p.write(number.Full(number.Widen(x.Float(), x.Type().Bits())))
	default:
		p.out = fmt.Append(p.out, x)
	}
}

// text prints as much of a string as there is room for.
func (p *briefPrinter) text(s string, spell func(string) string) {
	const leastShown = 8
	room := max(p.room(), leastShown)
	for i := range s {
		if room--; room < 0 {
			s, p.cut = s[:i]+"…", true
			break
		}
	}
	p.write(spell(s))
}

func (p *briefPrinter) list(open string, n int, end string, item func(i int)) {
	p.write(open)
	for i := range n {
		if i > 0 {
			p.write(" ")
		}
		if p.room() <= 0 {
			p.leaveOut()
			break
		}
		item(i)
	}
	p.write(end)
}

func (p *briefPrinter) fields(v dyn.View, depth int) {
	p.list("{", v.Value.NumField(), "}", func(i int) {
		if p.Names {
			p.write(v.Declared(i).Name + ":")
		}
		p.value(v.Field(i), depth+1)
	})
}

func (p *briefPrinter) entries(m dyn.View, depth int) {
	if m.Value.Len() > 0 && (m.Value.Len() > briefEntries || !p.MayRead(m.Value)) {
		p.write("map[…]")
		p.cut = true
		return
	}
	entries := sortedEntries(m)
	p.list("map[", len(entries), "]", func(i int) {
		p.value(entries[i].key, depth+1)
		p.write(":")
		p.value(entries[i].elem, depth+1)
	})
}

// printsSafely lists the types whose String or Error method takes no lock and calls no cell's code.
var printsSafely = []string{
	"time.Time", "time.Duration", "time.Month", "time.Weekday", "*big.Int", "*big.Rat", "*big.Float", "*strings.Builder",
	"*errors.errorString", "*fmt.wrapError", "sim.Pos", "sim.Direction",
}

// byLibrary prints a value of a library's type whose fields would say little, and reports whether it was one.
func (p *briefPrinter) byLibrary(v dyn.View, depth int) bool {
	t := v.Value.Type()
	if t.PkgPath() == "" && t.NumMethod() == 0 {
		return false
	}
	x := v.Value
	if x.CanAddr() && t.Kind() == reflect.Struct && t.NumMethod() == 0 {
		x = x.Addr()
	}
	if elements, length, ok := Linked(v, p.Width); ok {
		p.list("[", min(length, len(elements)), "]", func(i int) { p.value(dyn.ViewOf(elements[i]), depth+1) })
	} else if x.CanInterface() && slices.Contains(printsSafely, x.Type().String()) {
		p.text(fmt.Sprint(x.Interface()), func(s string) string { return strings.Join(strings.Fields(s), " ") })
	} else if t.Kind() == reflect.Struct && t.NumField() > 0 && !t.Field(0).IsExported() {
		p.write(t.String() + "{…}")
	} else {
		return false
	}
	return true
}
