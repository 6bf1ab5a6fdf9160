package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// Headers put expressions in parentheses, which a composite literal needs there.

func (g *generator) ifElse() string {
	if t := g.anyType(); g.oneIn(4) {
		defer g.enter()()
		value := g.expr(t, 1)
		name := g.define(t)
		return fmt.Sprintf("if %s := (%s); %s {\n_ = %[1]s\n%[4]s}", name, value, g.condition(1), g.statements(2))
	}
	code := fmt.Sprintf("if %s {\n%s}", g.condition(2), g.block())
	if g.oneIn(3) {
		code += fmt.Sprintf(" else if %s {\n%s}", g.condition(1), g.block())
	}
	if g.oneIn(2) {
		code += " else {\n" + g.block() + "}"
	}
	return code
}

// commaOK looks in a map or an interface.
func (g *generator) commaOK() string {
	return g.with(ofKind(dictionary, empty, scorer), func(code string, t *typ) string {
		found := t.elem
		if t.kind == dictionary {
			code += "[" + g.constantKey(t.key) + "]"
		} else {
			found = g.dynamicType(t)
			code += ".(" + found.name + ")"
		}
		if found.plain() {
			return fmt.Sprintf("%s, %s := %s\nfmt.Println(%[1]s, %[2]s)", g.define(found), g.define(g.boolean), code)
		}
		defer g.enter()()
		name := g.define(found)
		return fmt.Sprintf("if %s, ok := %s; ok {\n%s\n%s}", name, code, g.show(name, found), g.statements(1))
	})
}

func (g *generator) dynamicType(of *typ) *typ {
	if of.kind == scorer {
		return g.typeWhere((*typ).implementsScorer)
	}
	return g.typeWhere((*typ).boxable)
}

// loop writes a loop whose header, which may define variables, comes with the
// statements that open the body.
func (g *generator) loop(header production) string {
	defer g.enter()()
	head := header()
	if head == "" {
		return ""
	}
	l := new(loop)
	g.leaf = g.leaf || len(g.loops) > 0 || g.own > 0 // the calls would multiply
	g.loops = append(g.loops, l)
	code := head + "\n" + g.statements(1+g.IntN(3)) + "}"
	if l.label != "" {
		return l.label + ":\n" + code
	}
	return code
}

func (g *generator) forLoop() string {
	return g.loop(func() string {
		t := g.typeWhere((*typ).integral)
		i, n := g.defineReadOnly(t), 1+g.IntN(3)
		switch g.IntN(5) {
		case 0:
			return fmt.Sprintf("for %s := range %s {\n_ = %[1]s", i, convert(t, g.integer, fmt.Sprint(n)))
		case 1:
			return fmt.Sprintf("for %s := %s(%d); %[1]s > 0; %[1]s-- {", i, t, n)
		case 2:
			return fmt.Sprintf("for %s, %s := %s(0), 1; %[1]s < 5; %[1]s, %[2]s = %[1]s+2, %[2]s*3 {", i, g.define(g.integer), t)
		case 3:
			return fmt.Sprintf("for %s := %s(0); ; %[1]s++ {\nif %[1]s == %[3]d {\nbreak\n}", i, t, n)
		}
		return fmt.Sprintf("for %s := %s; %[1]s < %[3]d; %[1]s++ {", i, convert(t, g.integer, "0"), n)
	})
}

func (g *generator) rangeLoop() string {
	return g.loop(func() string {
		return g.with(ofKind(array, slice, text, dictionary), func(code string, t *typ) string {
			switch {
			case t.kind == text:
				return fmt.Sprintf("for %s, r := range cut(string(%s)) {\nfmt.Println(%[1]s, r)", g.define(g.integer), code)
			case t.kind == dictionary && t.key.ordered():
				return fmt.Sprintf("for _, %s := range first(slices.Sorted(maps.Keys(%s))) {\n_ = %[1]s", g.define(t.key), code)
			case t.kind == dictionary:
				return ""
			case t.kind == slice && g.oneIn(3):
				code = "slices." + g.word("All Backward") + "(" + code + ")"
			case g.oneIn(4):
				return fmt.Sprintf("for %s := range %s {\n_ = %[1]s", g.define(g.integer), code)
			}
			return fmt.Sprintf("for %s, %s := range %s {\n_, _ = %[1]s, %[2]s", g.define(g.integer), g.define(t.elem), code)
		})
	})
}

func (g *generator) jump() string {
	var jump string
	switch {
	case len(g.results) > 0 && g.oneIn(2):
		jump = g.returnValues()
	case len(g.loops) == 0:
		return ""
	case g.oneIn(2):
		jump = g.word("break continue")
	default:
		l := pick(g, g.loops)
		if l.label == "" {
			l.label = g.name("loop")
		}
		jump = g.word("break continue") + " " + l.label
	}
	return fmt.Sprintf("if %s {\n%s\n}", g.condition(1), jump)
}

func (g *generator) valueSwitch() string {
	head, label := "switch {\n", func() string { return g.condition(1) }
	if g.oneIn(2) {
		t := g.typeWhere((*typ).comparable)
		head, label = "switch ("+g.expr(t, 1)+") {\n", func() string { return g.operand(t, 1) }
	} else if g.oneIn(2) {
		next := -1
		head, label = "switch "+g.operand(g.integer, 1)+" & 3 {\n", func() string { next++; return fmt.Sprint(next) }
	}
	clauses := make([]string, 2+g.IntN(2))
	fallback := g.IntN(len(clauses) + 1)
	for i := range clauses {
		clauses[i] = "default:\n"
		if i != fallback {
			clauses[i] = "case " + list(1+g.IntN(2), func(int) string { return label() }) + ":\n"
		}
		clauses[i] += g.block()
		if i < len(clauses)-1 && g.oneIn(5) {
			clauses[i] += "fallthrough\n"
		}
	}
	return head + strings.Join(clauses, "") + "}"
}

func (g *generator) typeSwitch() string {
	return g.with(ofKind(empty, scorer), func(subject string, t *typ) string {
		name := g.name("v")
		clause := func(head string, t *typ) string {
			defer g.enter()()
			g.variables = append(g.variables, variable{name: name, typ: t})
			return head + ":\n" + g.show(name, t) + "\n" + g.statements(1)
		}
		code := fmt.Sprintf("switch %s := %s.(type) {\n", name, subject)
		var seen []*typ
		for range 3 {
			if dynamic := g.dynamicType(t); !slices.Contains(seen, dynamic) {
				seen = append(seen, dynamic)
				code += clause("case "+dynamic.name, dynamic)
			}
		}
		return code + clause("case nil, fmt.Stringer, error", t) + clause("default", t) + "}"
	})
}
