package randprog

import "fmt"

// value returns an expression that can be assigned to type t. It may be an
// untyped constant, or need converting to an interface.
func (g *generator) value(t *typ, depth int) string {
	switch {
	case t.scalar() && g.oneIn(3):
		return g.constant(t)
	case t.kind == empty && g.oneIn(2):
		return g.expr(g.typeWhere((*typ).boxable), depth)
	case t.kind == scorer && g.oneIn(2):
		return g.expr(g.typeWhere((*typ).implementsScorer), depth)
	}
	return g.expr(t, depth)
}

// expr returns an expression of exactly type t.
func (g *generator) expr(t *typ, depth int) string {
	if g.oneIn(4) {
		return g.literal(t, depth)
	}
	return g.operand(t, depth)
}

// operand is like expr, but never constant, so no operation on it can overflow
// at compile time.
func (g *generator) operand(t *typ, depth int) string {
	if depth > 0 && !g.oneIn(4) {
		form := func() string { return g.operation(t, depth-1) }
		code := g.try(form, form, form, func() string { return g.call(t, depth-1) })
		if code != "" {
			return code
		}
	}
	if code := g.read(t); code != "" {
		return code
	}
	return g.literal(t, depth)
}

func (g *generator) operation(t *typ, depth int) string {
	switch t.kind {
	case signed, unsigned:
		return g.integerOperation(t, depth)
	case float:
		return g.floatOperation(t, depth)
	case boolean:
		return convert(t, g.boolean, g.condition(depth))
	case text:
		return convert(t, g.text, g.textOperation(depth))
	case slice:
		return g.sliceOperation(t, depth)
	}
	return ""
}

func convert(to, from *typ, code string) string {
	if to == from || code == "" {
		return code
	}
	return to.name + "(" + code + ")"
}

func (g *generator) binary(t *typ, operators string, depth int) string {
	a, b := g.operand(t, depth), g.value(t, depth)
	if g.oneIn(3) {
		a, b = b, a
	}
	return fmt.Sprintf("(%s %s %s)", a, g.word(operators), b)
}

func (g *generator) extreme(t *typ, depth int) string {
	return fmt.Sprintf("%s(%s, %s)", g.word("min max"), g.operand(t, depth), g.value(t, depth))
}

func (g *generator) divisor(t *typ, depth int) string {
	if g.oneIn(2) {
		return g.word("1 2 3 7 10")
	}
	return "(" + g.operand(t, depth) + " | 1)"
}

func (g *generator) shiftCount(depth int) string {
	if g.oneIn(2) {
		return g.word("0 1 3 7")
	}
	return "(" + g.operand(g.typeWhere((*typ).integral), depth) + " & " + g.word("7 71") + ")"
}

func (g *generator) integerOperation(t *typ, depth int) string {
	arithmetic := func() string { return g.binary(t, "+ + - - * * & | ^ &^", depth) }
	return g.try(arithmetic, arithmetic, arithmetic,
		func() string { return g.extreme(t, depth) },
		func() string {
			return fmt.Sprintf("(%s %s %s)", g.operand(t, depth), g.word("/ %"), g.divisor(t, depth))
		},
		func() string {
			return fmt.Sprintf("(%s %s %s)", g.operand(t, depth), g.word("<< >>"), g.shiftCount(depth))
		},
		func() string { return fmt.Sprintf("%s(1 << (%s & 7))", t, g.operand(g.integer, depth)) },
		func() string { return fmt.Sprintf("(%s%s)", g.word("- ^ +"), g.operand(t, depth)) },
		func() string {
			from := g.typeWhere((*typ).numeric)
			if from.kind == float {
				return fmt.Sprintf("%s(tame(%s))", t, g.operand(from, depth))
			}
			return fmt.Sprintf("%s(%s)", t, g.operand(from, depth))
		},
		func() string {
			return g.with(ofKind(slice, dictionary, text), func(code string, _ *typ) string {
				return convert(t, g.integer, "len("+code+")")
			})
		},
		func() string { return fmt.Sprintf("%s((%s + \"x\")[0])", t, g.operand(g.text, depth)) },
	)
}

func (g *generator) floatOperation(t *typ, depth int) string {
	return g.try(
		func() string { return g.binary(t, "+ -", depth) },
		// The conversion keeps a processor from fusing the product with a sum.
		func() string { return t.name + g.binary(t, "*", depth) },
		func() string { return fmt.Sprintf("%s(%s / %s)", t, g.value(t, depth), g.operand(t, depth)) },
		func() string { return g.extreme(t, depth) },
		func() string { return "(-" + g.operand(t, depth) + ")" },
		func() string { return fmt.Sprintf("%s(%s)", t, g.operand(g.typeWhere((*typ).numeric), depth)) },
		func() string {
			return fmt.Sprintf("%s(math.%s(float64(%s)))", t, g.word("Abs Floor Sqrt Round"), g.operand(t, depth))
		},
	)
}

// condition returns a bool that is not constant.
func (g *generator) condition(depth int) string {
	order := func() string { return g.binary(g.typeWhere((*typ).ordered), "< <= > >= == !=", depth) }
	return g.try(order, order,
		func() string { return g.binary(g.typeWhere((*typ).comparable), "== !=", depth) },
		func() string { return g.binary(g.boolean, "&& ||", depth) },
		func() string { return "(!" + g.operand(g.boolean, depth) + ")" },
		func() string {
			return g.with(ofKind(slice, dictionary, pointer, callback, empty, scorer), func(code string, _ *typ) string {
				return fmt.Sprintf("(%s %s nil)", code, g.word("== !="))
			})
		},
		func() string {
			return g.with(ofKind(empty), func(code string, _ *typ) string {
				return fmt.Sprintf("(%s == %s)", code, g.expr(g.typeWhere((*typ).plain), depth))
			})
		},
	)
}

func (g *generator) textOperation(depth int) string {
	s := func() string { return g.operand(g.text, depth) }
	return g.try(
		func() string { return "cut" + g.binary(g.text, "+", depth) },
		func() string { return g.extreme(g.text, depth) },
		func() string { return "(" + s() + ` + "xy")[` + g.word("1: :2 1:2 :") + "]" },
		func() string { return "cut(fmt.Sprint(" + g.expr(g.typeWhere((*typ).printable), depth) + "))" },
		func() string { return "strconv.Itoa(" + g.value(g.integer, depth) + ")" },
		func() string { return "string(rune(" + g.operand(g.typeWhere((*typ).integral), depth) + "))" },
		func() string { return "string([]" + g.word("byte rune") + "(" + s() + "))" },
		func() string { return "strings." + g.word("ToUpper TrimSpace") + "(" + s() + ")" },
		func() string {
			return "string(" + g.operand(g.typeWhere(func(t *typ) bool { return t.kind == text }), depth) + ")"
		},
	)
}

func (g *generator) sliceOperation(t *typ, depth int) string {
	s := g.read(t)
	if s == "" {
		return ""
	}
	return g.try(
		func() string { return fmt.Sprintf("%s[len(%[1]s)/2:]", s) },
		func() string { return fmt.Sprintf("%s[:(len(%[1]s)+1)/2]", s) },
		func() string { return fmt.Sprintf("append(%s[:1:1], %s)", s, g.value(t.elem, depth)) },
		func() string { return fmt.Sprintf("append(%s(nil), %s...)", t, s) },
		func() string { return "slices.Clone(" + s + ")" },
		func() string {
			whole := func(p place) bool { return p.typ.kind == array && p.typ.elem == t.elem && p.addressable }
			return g.with(whole, func(code string, _ *typ) string { return t.name + "(" + code + "[:])" })
		},
	)
}

// call returns a call, with a result of type t, that assigns nothing.
func (g *generator) call(t *typ, depth int) string {
	if g.leaf {
		return ""
	}
	return g.try(
		func() string { return fmt.Sprintf("trace(%d, %s)", g.IntN(100), g.expr(t, depth)) },
		func() string {
			f := g.functionWhere(func(f *function) bool { return f.pure && len(f.results) == 1 && f.results[0] == t })
			return g.callOf(f, depth)
		},
		func() string {
			gives := func(p place) bool { return p.typ.kind == callback && p.typ.elem == t }
			return g.with(gives, func(code string, f *typ) string { return code + "(" + g.value(f.key, depth) + ")" })
		},
		func() string {
			if !t.numeric() {
				return ""
			}
			return convert(t, g.integer, g.scoreMethod()+"("+g.value(g.integer, depth)+")")
		},
	)
}

// scoreMethod selects the method Score of some value, promoted or not.
func (g *generator) scoreMethod() string {
	return g.with(func(p place) bool {
		t := p.typ
		if t.kind == structure && !t.scores && t.fields[0].embedded {
			t = t.fields[0].typ
		}
		return t.kind == scorer || t.kind == pointer && t.elem.scores || t.scores && (!t.pointerScores || p.addressable)
	}, func(code string, _ *typ) string { return code + ".Score" })
}
