package dynfmt

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// A printer formats one operand as fmt would if it knew the cell's types. It
// walks the structure and finds the methods; fmt still formats every number,
// string and address.
type printer struct {
	out []byte
	// options is the directive without its verb, such as "%+08.3".
	options string
	verb    rune
	// complaining is set within the report of a bad verb, which shows the value
	// plainly and calls no method.
	complaining bool
	// panicking is set while the value of a method's panic is printed.
	panicking bool
	nesting   int // how many values enclose the one in hand
	*bounds       // nil prints all, as fmt does
}

// maxNesting stops the printing of a value that contains itself, which in a compiled
// program overflows the stack.
const maxNesting = 50_000

// A reach says whether fmt could call the methods of a value, given the fields
// that lead to it.
type reach int

const (
	exposed  reach = iota
	embedded       // an unexported embedded field, whose exported fields are exposed again
	hidden
)

// inside returns the reach of an element.
func (r reach) inside() reach {
	if r == exposed {
		return exposed
	}
	return hidden
}

func (r reach) field(f dyn.Field) reach {
	switch {
	case r == hidden || !f.Exported && !f.Embedded:
		return hidden
	case !f.Exported:
		return embedded
	}
	return exposed
}

// FormatBox is a [dyn.Type]'s Format.
func FormatBox(b dyn.Box, state fmt.State, verb rune) {
	options := strings.TrimSuffix(fmt.FormatString(state, 'v'), "v")
	_, _ = state.Write(appendOperand(nil, options, verb, b))
}

// appendOperand appends x, formatted by one directive.
func appendOperand(out []byte, options string, verb rune, x any) []byte {
	p := printer{out: out, options: options, verb: verb}
	p.operand(x)
	return p.out
}

func (p *printer) operand(x any) {
	isLetter := 'a' <= p.verb && p.verb <= 'z' || 'A' <= p.verb && p.verb <= 'Z'
	v := dyn.ViewOf(x)
	switch {
	case isLetter && !dyn.HoldsBox(x):
		p.delegate(p.verb, x)
	case x == nil:
		p.write("%!", string(p.verb), "(<nil>)")
	case p.verb == 'T':
		p.delegate('s', v.TypeName())
	case p.verb == 'p':
		p.address(v)
	default:
		p.value(v, exposed, true)
	}
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
	if p.bounds != nil && len(p.out) > p.length {
		p.tooLong = true
	}
}

func (p *printer) delegate(verb rune, x any) {
	p.out = fmt.Appendf(p.out, p.options+string(verb), x)
}

// flagged reports whether the verb is %v with a flag that changes its meaning.
func (p *printer) flagged(flag byte) bool {
	return (p.verb == 'v' || p.verb == 'w') && strings.IndexByte(p.options, flag) >= 0
}

func (p *printer) goSyntax() bool { return p.flagged('#') }

func (p *printer) value(v dyn.View, r reach, top bool) {
	if p.bounds != nil && p.tooLong {
		return
	}
	if v.Kind() == reflect.Interface {
		p.content(v, r)
		return
	}
	if r == exposed && !p.complaining && p.byMethod(v) {
		return
	}
	if p.nesting++; p.nesting > maxNesting {
		panic(dyn.Error("fmt cannot print a value that contains itself; display.Show can"))
	}
	if p.bounds != nil {
		p.bounded(v, r, top)
	} else {
		p.structure(v, r, top)
	}
	p.nesting--
}

// structure prints a value that does not print itself.
func (p *printer) structure(v dyn.View, r reach, top bool) {
	switch v.Kind() {
	case reflect.Struct:
		p.fields(v, r)
	case reflect.Map:
		p.entries(v, r.inside())
	case reflect.Array, reflect.Slice:
		p.elements(v, r.inside())
	case reflect.Pointer:
		if top && isComposite(v.Value.Elem().Kind()) {
			p.write("&")
			p.value(v.Elem(), r, false)
		} else {
			p.address(v)
		}
	case reflect.Chan, reflect.Func, reflect.UnsafePointer:
		p.address(v)
	default:
		p.basic(v)
	}
}

func isComposite(k reflect.Kind) bool {
	return k == reflect.Array || k == reflect.Slice || k == reflect.Struct || k == reflect.Map
}

func (p *printer) content(v dyn.View, r reach) {
	switch {
	case !v.Value.IsNil():
		p.value(v.Elem(), r.inside(), false)
	case p.goSyntax():
		p.write(v.TypeName(), "(nil)")
	default:
		p.write("<nil>")
	}
}

// list prints the n items of v: in Go's syntax, or else between open and end.
func (p *printer) list(v dyn.View, n int, open, end string, item func(i int)) {
	separator := " "
	if p.goSyntax() {
		if k := v.Kind(); (k == reflect.Slice || k == reflect.Map) && v.Value.IsNil() {
			p.write(v.TypeName(), "(nil)")
			return
		}
		open, separator, end = v.TypeName()+"{", ", ", "}"
	}
	p.write(open)
	if p.bounds != nil && v.Kind() != reflect.Struct {
		p.boundedItems(n, item)
	} else {
		for i := range n {
			if i > 0 {
				p.write(separator)
			}
			item(i)
		}
	}
	p.write(end)
}

func (p *printer) fields(v dyn.View, r reach) {
	named := p.flagged('+') || p.goSyntax()
	p.list(v, v.Value.NumField(), "{", "}", func(i int) {
		declared := v.Declared(i)
		if named {
			p.write(declared.Name, ":")
		}
		p.value(v.Field(i), r.field(declared), false)
	})
}

func (p *printer) entries(v dyn.View, r reach) {
	var at func(i int) entry
	if p.bounds != nil {
		at = p.entryAt(v)
	} else {
		entries := sortedEntries(v)
		at = func(i int) entry { return entries[i] }
	}
	p.list(v, v.Value.Len(), "map[", "]", func(i int) {
		p.value(at(i).key, r, false)
		p.write(":")
		p.value(at(i).elem, r, false)
	})
}

func (p *printer) elements(v dyn.View, r reach) {
	if v.Value.Type().Elem().Kind() == reflect.Uint8 && !p.complaining && strings.ContainsRune("sqxX", p.verb) {
		p.delegate(p.verb, lists.Of(v.Value.Len(), func(i int) byte { return byte(v.Value.Index(i).Uint()) }))
		return
	}
	p.list(v, v.Value.Len(), "[", "]", func(i int) { p.value(v.Index(i), r, false) })
}

func (p *printer) basic(v dyn.View) {
	const integerVerbs, floatVerbs = "vdboOxXcqU", "vbgGxXfFeE"
	switch x := v.Value; {
	case x.CanInt() && p.options == "%" && (p.verb == 'v' || p.verb == 'd'):
		p.out = strconv.AppendInt(p.out, x.Int(), 10)
	case x.CanInt():
		p.leaf(v, integerVerbs, x.Int())
	case x.CanUint():
		p.leaf(v, integerVerbs, x.Uint())
	case x.CanFloat() && p.bounds != nil: // An excerpt is for a reader, who has no use for 1.26e+08.
		p.write(number.Full(number.Widen(x.Float(), x.Type().Bits())))
	case x.Kind() == reflect.Float32:
		p.leaf(v, floatVerbs, float32(x.Float()))
	case x.Kind() == reflect.Float64:
		p.leaf(v, floatVerbs, x.Float())
	case x.Kind() == reflect.Complex64:
		p.leaf(v, floatVerbs, complex64(x.Complex()))
	case x.Kind() == reflect.Complex128:
		p.leaf(v, floatVerbs, x.Complex())
	case x.Kind() == reflect.Bool:
		p.leaf(v, "vt", x.Bool())
	default:
		p.leaf(v, "vsqxX", x.String())
	}
}

func (p *printer) address(v dyn.View) {
	switch v.Kind() {
	case reflect.Chan, reflect.Func, reflect.Map, reflect.Pointer, reflect.Slice, reflect.UnsafePointer:
	default:
		p.badVerb(v)
		return
	}
	if !p.goSyntax() || p.verb == 'w' && !p.complaining {
		p.leaf(v, "vpbodxX", v.Value.UnsafePointer())
		return
	}
	text := fmt.Sprintf(p.options+"v", v.Value.UnsafePointer())
	p.write(strings.Replace(text, "unsafe.Pointer", v.TypeName(), 1))
}

// leaf prints v, for which x stands and which takes the given verbs.
func (p *printer) leaf(v dyn.View, verbs string, x any) {
	switch {
	case p.complaining:
		// Flags mean something else in a complaint. Have fmt make one too.
		verb := "z"
		if p.verb == 'w' {
			verb = "w"
		}
		_, text, _ := strings.Cut(fmt.Sprintf(p.options+verb, x), "=")
		p.write(strings.TrimSuffix(text, ")"))
	case strings.ContainsRune(verbs, p.verb):
		p.delegate(p.verb, x)
	default:
		p.badVerb(v)
	}
}

func (p *printer) badVerb(v dyn.View) {
	p.write("%!", string(p.verb), "(", v.TypeName(), "=")
	p.complaining = true
	p.value(v, hidden, true)
	p.complaining = false
	p.write(")")
}

// byMethod prints v by its Format, GoString, Error or String method, if it has
// one that suits the verb.
func (p *printer) byMethod(v dyn.View) bool {
	if p.verb == 'w' { // Errorf deals with the operands that it can wrap.
		p.badVerb(v)
		return true
	}
	if !v.HasMethods() || !v.Value.CanInterface() {
		return false
	}
	if p.bounds != nil {
		return p.boundedByMethod(v)
	}
	switch x := v.Interface(); {
	case dyn.Implements[fmt.Formatter](x):
		p.byFormat(v, x)
	case p.goSyntax():
		return dyn.Implements[fmt.GoStringer](x) && p.byText(v, x, "GoString", 's')
	case !strings.ContainsRune("vsqxX", p.verb):
		return false
	case dyn.Implements[error](x):
		return p.byText(v, x, "Error", p.verb)
	default:
		return dyn.Implements[fmt.Stringer](x) && p.byText(v, x, "String", p.verb)
	}
	return true
}

func (p *printer) byText(v dyn.View, x any, method string, verb rune) bool {
	var text string
	if failure := Attempt(func() { text = dyn.Call(x, method, nil)[0].String() }); failure != nil {
		p.panicked(v, method, failure)
	} else {
		p.delegate(verb, text)
	}
	return true
}

// A FormatFunc is a function that serves as a fmt.Formatter.
type FormatFunc func(fmt.State, rune)

// Format calls f.
func (f FormatFunc) Format(state fmt.State, verb rune) { f(state, verb) }

func (p *printer) byFormat(v dyn.View, x any) {
	var failure any
	verb := p.verb
	p.delegate('v', FormatFunc(func(state fmt.State, _ rune) {
		failure = Attempt(func() { dyn.Call(x, "Format", []reflect.Value{dyn.Argument(state), dyn.Argument(verb)}) })
	}))
	if failure != nil {
		p.panicked(v, "Format", failure)
	}
}

// Attempt returns the value that f panics with, or nil. Package rt looks for it
// on the stack, by name.
func Attempt(f func()) (failure any) {
	defer func() {
		failure = recover()
		cellvalue.EndPanic(failure, nil)
	}()
	f()
	return nil
}

func (p *printer) panicked(v dyn.View, method string, failure any) {
	if v.Kind() == reflect.Pointer && v.Value.IsNil() {
		p.write("<nil>")
		return
	}
	if p.panicking {
		panic(failure)
	}
	p.write("%!", string(p.verb), "(PANIC=", method, " method: ")
	inner := printer{out: p.out, options: "%", verb: 'v', panicking: true}
	inner.operand(failure)
	p.out = inner.out
	p.write(")")
}
