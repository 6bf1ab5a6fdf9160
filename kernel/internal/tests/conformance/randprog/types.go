package randprog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

type kind int

const (
	boolean kind = iota
	signed
	unsigned
	float
	text
	array
	slice
	dictionary
	structure
	pointer
	callback
	empty  // any
	scorer // the interface of that name among the helpers
)

// A typ is a Go type. Two are identical only if they are the same pointer.
type typ struct {
	kind   kind
	name   string // as source spells it
	bits   int    // of a number
	length int    // of an array
	key    *typ   // of a map; a callback's parameter
	elem   *typ   // a callback's result
	fields []field

	underlying    *typ // of a defined type; else nil
	scores, bumps bool // whether it has the methods Score and Bump
	pointerScores bool // Score has a pointer receiver
}

type field struct {
	name     string
	typ      *typ
	embedded bool
}

func (t *typ) String() string { return t.name }

func (t *typ) is(kinds ...kind) bool { return slices.Contains(kinds, t.kind) }
func (t *typ) scalar() bool          { return t.kind <= text }
func (t *typ) integral() bool        { return t.is(signed, unsigned) }
func (t *typ) numeric() bool         { return t.is(signed, unsigned, float) }
func (t *typ) ordered() bool         { return t.is(signed, unsigned, float, text) }

// lacks reports whether t is made without any of the kinds.
func (t *typ) lacks(kinds ...kind) bool {
	return !slices.ContainsFunc(t.fields, func(f field) bool { return !f.typ.lacks(kinds...) }) &&
		!t.is(kinds...) && (t.key == nil || t.key.lacks(kinds...)) && (t.elem == nil || t.elem.lacks(kinds...))
}

// plain types have a usable zero value.
func (t *typ) plain() bool { return t.lacks(slice, dictionary, pointer, callback, empty, scorer) }

func (t *typ) comparable() bool {
	return t.kind == pointer || t.lacks(slice, dictionary, callback, empty, scorer)
}
func (t *typ) hashable() bool  { return t.plain() && t.lacks(float) }
func (t *typ) printable() bool { return t.lacks(pointer, callback, scorer) }

// boxable types can go in an interface without making a cycle.
func (t *typ) boxable() bool { return t.printable() && t.lacks(empty) }

func (t *typ) implementsScorer() bool {
	if t.kind == pointer {
		return t.elem.scores && t.lacks(scorer)
	}
	return t.scores && !t.pointerScores && t.lacks(scorer)
}

// size is roughly how many scalars a literal of the type spells out.
func (t *typ) size() int {
	total := 0
	for _, f := range t.fields {
		total += f.typ.size()
	}
	if t.elem != nil {
		total = 2 * t.elem.size()
	}
	return max(total, 1)
}

func (g *generator) anyType() *typ { return pick(g, g.types) }

// typeWhere returns one of the program's types that fits, or nil.
func (g *generator) typeWhere(fits func(*typ) bool) *typ {
	return lists.Find(shuffled(g, g.types), fits)
}

// intern adds a type to the program's, unless it is there already.
func (g *generator) intern(t *typ) *typ {
	if known := lists.Find(g.types, func(known *typ) bool { return known.name == t.name }); known != nil {
		return known
	}
	g.types = append(g.types, t)
	return t
}

// inventTypes chooses the few types that a program is written in, so that its
// variables often meet.
func (g *generator) inventTypes() {
	g.integer = g.intern(&typ{kind: signed, name: "int", bits: 32}) // constants must fit on any machine
	g.text = g.intern(&typ{kind: text, name: "string"})
	g.boolean = g.intern(&typ{kind: boolean, name: "bool"})
	for range 2 {
		g.intern(g.inventNumber())
	}
	first := g.defineType(g.typeWhere((*typ).scalar))
	first.scores, first.pointerScores = true, false // an interface needs a value that fits it
	for range 6 {
		t := g.inventComposite()
		switch {
		case t.kind == structure && !g.oneIn(6), t.kind < pointer && g.oneIn(4):
			t = g.defineType(t)
		default:
			t = g.intern(t)
		}
		if t.kind == structure && g.oneIn(2) {
			g.intern(pointerTo(t))
		}
	}
}

func (g *generator) inventNumber() *typ {
	bits := 8 << g.IntN(4)
	switch g.IntN(5) {
	case 0, 1:
		return &typ{kind: signed, name: fmt.Sprint("int", bits), bits: bits}
	case 2, 3:
		return &typ{kind: unsigned, name: fmt.Sprint("uint", bits), bits: bits}
	}
	bits = pick(g, []int{32, 64, 64})
	return &typ{kind: float, name: fmt.Sprint("float", bits), bits: bits}
}

func pointerTo(t *typ) *typ { return &typ{kind: pointer, name: "*" + t.name, elem: t} }

func (g *generator) smallType() *typ { return g.typeWhere(func(t *typ) bool { return t.size() <= 4 }) }

func (g *generator) inventComposite() *typ {
	elem := g.smallType()
	switch g.IntN(13) {
	case 0, 1:
		n := 1 + g.IntN(3)
		return &typ{kind: array, name: fmt.Sprintf("[%d]%s", n, elem), length: n, elem: elem}
	case 2, 3:
		return &typ{kind: slice, name: "[]" + elem.name, elem: elem}
	case 4, 5:
		key := g.typeWhere((*typ).hashable)
		return &typ{kind: dictionary, name: fmt.Sprintf("map[%s]%s", key, elem), key: key, elem: elem}
	case 6:
		return pointerTo(elem)
	case 7:
		param := g.smallType()
		return &typ{kind: callback, name: fmt.Sprintf("func(%s) %s", param, elem), key: param, elem: elem}
	case 8:
		return &typ{kind: empty, name: "any"}
	case 9:
		return &typ{kind: scorer, name: "scorer"}
	}
	return g.inventStruct()
}

func (g *generator) inventStruct() *typ {
	t := &typ{kind: structure}
	var lines []string
	if base := g.typeWhere(embeddable); base != nil && g.oneIn(2) {
		t.fields = append(t.fields, field{strings.TrimPrefix(base.name, "*"), base, true})
		lines = append(lines, base.name)
	}
	for range 1 + g.IntN(3) {
		f := field{name: g.name(g.word("f F")), typ: g.smallType()}
		t.fields = append(t.fields, f)
		lines = append(lines, f.name+" "+f.typ.name)
	}
	t.name = "struct{ " + strings.Join(lines, "; ") + " }"
	return t
}

func embeddable(t *typ) bool {
	if t.kind == pointer {
		t = t.elem
	}
	return t.underlying != nil && t.size() <= 6
}

// defineType declares a new type like t, and decides which methods it has.
func (g *generator) defineType(t *typ) *typ {
	defined := *t
	defined.name, defined.underlying = g.name(g.word("t T")), t
	defined.scores, defined.pointerScores, defined.bumps = !g.oneIn(3), g.oneIn(3), g.oneIn(2)
	g.declare("type %s %s", defined.name, t)
	return g.intern(&defined)
}
