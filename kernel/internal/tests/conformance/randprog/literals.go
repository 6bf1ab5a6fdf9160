package randprog

import (
	"fmt"
	"strconv"
	"strings"
)

// constant returns an untyped constant that fits a scalar type.
func (g *generator) constant(t *typ) string {
	switch t.kind {
	case boolean:
		return g.word("true false")
	case text:
		return g.word(`"" "a" "b" "fish" "상어" "é\n" "a\xffb" "42" "Go!"`)
	case float:
		return g.word("0 1 2 0.5 0.1 -1.5 3.25 1e3 -7 1e-3 1e21")
	}
	most := uint64(1)<<t.bits - 1
	if t.kind == signed {
		most /= 2
	}
	switch n := g.IntN(10); {
	case n == 0:
		return strconv.FormatUint(most-g.Uint64N(2), 10)
	case n == 1:
		return fmt.Sprintf("%#x", g.Uint64N(most))
	case n == 2 && t.kind == signed:
		return "-" + strconv.FormatUint(pick(g, []uint64{1, 3, 100, most + 1}), 10)
	case n == 3:
		return g.word("'a' 'Z' 100 64")
	}
	return strconv.Itoa(g.IntN(10))
}

// literal builds a new value of type t.
func (g *generator) literal(t *typ, depth int) string {
	switch t.kind {
	case array, slice:
		return t.name + "{" + g.elements(t, depth) + "}"
	case dictionary:
		return g.mapLiteral(t, depth)
	case structure:
		return t.name + "{" + g.fieldValues(t, depth) + "}"
	case pointer:
		return g.pointerLiteral(t, depth)
	case callback:
		return g.callbackLiteral(t)
	case empty:
		return "any(" + g.expr(g.typeWhere((*typ).boxable), depth) + ")"
	case scorer:
		return "scorer(" + g.expr(g.typeWhere((*typ).implementsScorer), depth) + ")"
	}
	c := g.constant(t)
	if t.kind != signed && t.name == defaultType(c) || t == g.integer && defaultType(c) == "int" {
		return c
	}
	return t.name + "(" + c + ")"
}

func defaultType(constant string) string {
	switch {
	case constant[0] == '"':
		return "string"
	case constant[0] == '\'':
		return "rune"
	case constant == "true" || constant == "false":
		return "bool"
	case strings.Contains(constant, ".") || strings.Contains(constant, "1e") && !strings.HasPrefix(constant, "0x"):
		return "float64"
	}
	return "int"
}

// member is an element of a literal, with its type left out where Go allows.
func (g *generator) member(t *typ, depth int) string {
	if t.is(array, slice, structure) && g.oneIn(2) {
		return strings.TrimPrefix(g.literal(t, depth-1), t.name)
	}
	return g.value(t, depth-1)
}

func (g *generator) elements(t *typ, depth int) string {
	n := t.length
	if t.kind == slice {
		n = 1 + g.IntN(3)
	}
	if t.elem.plain() && g.oneIn(5) {
		return fmt.Sprintf("%d: %s", g.IntN(n), g.member(t.elem, depth))
	}
	return list(n, func(int) string { return g.member(t.elem, depth) })
}

func (g *generator) mapLiteral(t *typ, depth int) string {
	if g.oneIn(5) {
		return "make(" + t.name + ")"
	}
	keys := []string{g.constantKey(t.key)}
	if second := g.constantKey(t.key); t.key.scalar() && second != keys[0] {
		keys = append(keys, second)
	}
	return t.name + "{" + list(len(keys), func(i int) string { return keys[i] + ": " + g.member(t.elem, depth) }) + "}"
}

func (g *generator) fieldValues(t *typ, depth int) string {
	keyed := g.oneIn(2)
	var values []string
	for _, f := range t.fields {
		switch {
		case !keyed:
			values = append(values, g.value(f.typ, depth-1))
		case !f.typ.plain() || !g.oneIn(3):
			values = append(values, f.name+": "+g.value(f.typ, depth-1))
		}
	}
	return strings.Join(values, ", ")
}

func (g *generator) pointerLiteral(t *typ, depth int) string {
	if p, ok := g.placeWhere(func(p place) bool { return p.typ == t.elem && p.addressable }); ok && g.oneIn(2) {
		return "(&" + p.code() + ")"
	}
	switch {
	case t.elem.is(array, structure):
		return "(&" + g.literal(t.elem, depth) + ")"
	case t.elem.plain() && g.oneIn(2):
		return "new(" + t.elem.name + ")"
	}
	return "new(" + g.expr(t.elem, depth-1) + ")"
}

func (g *generator) callbackLiteral(t *typ) string {
	if t.key == g.integer && t.elem == g.integer && !g.leaf && g.oneIn(2) {
		if method := g.scoreMethod(); method != "" {
			return method
		}
	}
	defer g.enterFunction(true)()
	g.leaf = true
	param := g.define(t.key)
	return fmt.Sprintf("func(%s %s) %s { return %s }", param, t.key, t.elem, g.value(t.elem, 1))
}
