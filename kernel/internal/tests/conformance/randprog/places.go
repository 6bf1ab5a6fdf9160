package randprog

import (
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A place is a variable, or a part of what a variable holds or points to.
type place struct {
	typ         *typ
	code        production // writes it anew, with fresh indexes
	assignable  bool
	addressable bool
}

// places lists all that is in reach, to a few steps from each variable.
func (g *generator) places() []place {
	var all []place
	var add func(p place, steps int)
	add = func(p place, steps int) {
		all = append(all, p)
		if steps > 0 {
			for _, part := range g.parts(p) {
				add(part, steps-1)
			}
		}
	}
	for i, v := range g.variables {
		free := !v.readOnly && (!g.pure || i >= g.own)
		add(place{v.typ, func() string { return v.name }, free, free}, 3)
	}
	return all
}

func (g *generator) parts(p place) []place {
	t := p.typ
	part := func(t *typ, format string, free bool) place {
		return place{t, func() string { return fmt.Sprintf(format, p.code()) }, free, free}
	}
	var parts []place
	switch t.kind {
	case pointer:
		parts = append(parts, part(t.elem, "(*%s)", !g.pure))
		for _, f := range t.elem.fields {
			parts = append(parts, part(f.typ, "%s."+f.name, !g.pure))
		}
	case structure:
		for _, f := range t.fields {
			parts = append(parts, part(f.typ, "%s."+f.name, p.addressable))
			if f.embedded {
				for _, promoted := range f.typ.fields {
					parts = append(parts, part(promoted.typ, "%s."+promoted.name, p.addressable))
				}
			}
		}
	case array, slice:
		free := t.kind == array && p.addressable || t.kind == slice && !g.pure
		parts = append(parts, place{t.elem, func() string { return g.element(p.code(), t) }, free, free})
	case dictionary:
		if t.elem.plain() {
			code := func() string { return fmt.Sprintf("%s[%s]", p.code(), g.constantKey(t.key)) }
			parts = append(parts, place{t.elem, code, !g.pure, false})
		}
	}
	return parts
}

// element indexes an array or a slice, within its bounds.
func (g *generator) element(of string, t *typ) string {
	switch g.IntN(4) {
	case 0:
		return fmt.Sprintf("%s[len(%[1]s)-1]", of)
	case 1:
		return fmt.Sprintf("%s[uint(%s)%%uint(len(%[1]s))]", of, g.variableOf(g.typeWhere((*typ).integral)))
	}
	return fmt.Sprintf("%s[%d]", of, g.IntN(max(t.length, 1)))
}

// constantKey draws from so few keys that lookups often hit.
func (g *generator) constantKey(t *typ) string {
	switch {
	case t.integral():
		return g.word("0 1 2")
	case t.kind == text:
		return g.word(`"" "a" "상어"`)
	case t.kind == boolean:
		return g.word("true false")
	case g.oneIn(2):
		return "(" + t.name + "{})"
	case t.kind == array:
		return fmt.Sprintf("(%s{%s})", t, g.constantKey(t.elem))
	}
	f := pick(g, t.fields)
	return fmt.Sprintf("(%s{%s: %s})", t, f.name, g.constantKey(f.typ))
}

// variableOf names a variable of a scalar type.
func (g *generator) variableOf(t *typ) string {
	return g.variables[pick(g, lists.Where(len(g.variables), func(i int) bool { return g.variables[i].typ == t }))].name
}

// placeWhere returns a place that fits, favouring the latest variables.
func (g *generator) placeWhere(fits func(place) bool) (place, bool) {
	found := slices.DeleteFunc(g.places(), func(p place) bool { return !fits(p) })
	if len(found) == 0 {
		return place{}, false
	}
	return found[max(g.IntN(len(found)), g.IntN(len(found)))], true
}

// with writes code about a place that fits, if there is one.
func (g *generator) with(fits func(place) bool, write func(code string, t *typ) string) string {
	p, ok := g.placeWhere(fits)
	if !ok {
		return ""
	}
	return write(p.code(), p.typ)
}

func ofKind(kinds ...kind) func(place) bool {
	return func(p place) bool { return p.typ.is(kinds...) }
}

// read returns a place of the type, or "". For a scalar there is always one.
func (g *generator) read(t *typ) string {
	return g.with(func(p place) bool { return p.typ == t }, func(code string, _ *typ) string { return code })
}
