package randprog

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

const maxNesting = 3

// notBare matches a call of a function that is not built in, or a literal of one.
var notBare = regexp.MustCompile(`\b(cut|tame|func)\(|\b(fmt|math|slices|strconv|strings)\.`)

func (g *generator) statements(n int) string {
	var code strings.Builder
	for n > 0 {
		before := g.scope
		if statement := g.statement(); g.bare && notBare.MatchString(statement) {
			g.scope = before
		} else {
			code.WriteString(statement + "\n")
			n--
		}
	}
	return code.String()
}

func (g *generator) statement() string {
	if g.bare {
		forms := []production{g.declaration, g.declaration, g.assignment, g.update, g.tuple, g.builtin, g.jump}
		if g.nesting < maxNesting-1 {
			forms = append(forms, g.ifElse, g.valueSwitch)
		}
		return g.try(forms...)
	}
	forms := []production{
		g.declaration, g.assignment, g.assignment, g.update, g.tuple, g.builtin,
		g.printing, g.printing, g.callStatement, g.callStatement, g.bump, g.jump,
	}
	if g.nesting < maxNesting {
		forms = append(forms, g.ifElse, g.commaOK, g.forLoop, g.rangeLoop, g.valueSwitch, g.typeSwitch, g.closure, g.literalCall)
	}
	if g.nesting < maxNesting-1 {
		forms = append(forms, g.idiom, g.idiom, g.idiom)
	}
	return g.try(forms...)
}

// block writes a few statements in a scope of their own, without the braces.
func (g *generator) block() string {
	defer g.enter()()
	return g.statements(1 + g.IntN(2))
}

func (g *generator) declaration() string {
	t := g.anyType()
	switch {
	case t.plain() && g.oneIn(5):
		return fmt.Sprintf("var %s %s\n_ = %[1]s", g.define(t), t)
	case g.oneIn(4):
		value := g.value(t, 2)
		return fmt.Sprintf("var %s %s = %s\n_ = %[1]s", g.define(t), t, value)
	}
	value := g.expr(t, 2)
	return fmt.Sprintf("%s := %s\n_ = %[1]s", g.define(t), value)
}

func assignable(p place) bool { return p.assignable }

func (g *generator) assignment() string {
	return g.with(assignable, func(code string, t *typ) string { return code + " = " + g.value(t, 2) })
}

func (g *generator) update() string {
	return g.with(func(p place) bool { return p.assignable && p.typ.ordered() }, func(code string, t *typ) string {
		switch n := g.IntN(6); {
		case t.kind == text:
			return code + " += " + g.constant(t)
		case n == 0:
			return code + g.word("++ --")
		case t.kind == float:
			return fmt.Sprintf("%s %s %s", code, g.word("+= -="), g.value(t, 1))
		case n == 1:
			return fmt.Sprintf("%s %s %s", code, g.word("/= %="), g.divisor(t, 1))
		case n == 2:
			return fmt.Sprintf("%s %s %s", code, g.word("<<= >>="), g.shiftCount(1))
		}
		return fmt.Sprintf("%s %s %s", code, g.word("+= += -= *= |= &= ^= &^="), g.value(t, 1))
	})
}

// tuple writes a swap, or an assignment to several places.
func (g *generator) tuple() string {
	return g.with(assignable, func(a string, t *typ) string {
		if g.oneIn(2) {
			alike := func(p place) bool { return p.assignable && p.typ == t }
			return g.with(alike, func(b string, _ *typ) string { return fmt.Sprintf("%s, %s = %[2]s, %[1]s", a, b) })
		}
		return g.with(assignable, func(b string, u *typ) string {
			return fmt.Sprintf("%s, %s = %s, %s", a, b, g.value(t, 1), g.value(u, 1))
		})
	})
}

// builtin changes a slice or a map.
func (g *generator) builtin() string {
	if g.pure {
		return ""
	}
	return g.with(func(p place) bool { return p.assignable && p.typ.is(slice, dictionary) }, func(code string, t *typ) string {
		n := g.IntN(6)
		switch {
		case t.kind == dictionary && n == 0:
			return fmt.Sprintf("delete(%s, %s)", code, g.constantKey(t.key))
		case n == 1 && (t.kind == dictionary || t.elem.plain()):
			return "clear(" + code + ")"
		case t.kind == dictionary:
			return fmt.Sprintf("%s[%s] = %s", code, g.value(t.key, 1), g.value(t.elem, 1))
		case n == 0:
			return fmt.Sprintf("copy(%s[1:], %s)", code, g.expr(t, 1))
		case n == 2:
			return fmt.Sprintf("if len(%s) > 1 {\n%[1]s = append(%[1]s[:0], %[1]s[1:]...)\n}", code)
		}
		values := list(1+g.IntN(2), func(int) string { return g.value(t.elem, 1) })
		return fmt.Sprintf("if len(%s) < 5 {\n%[1]s = append(%[1]s, %s)\n}", code, values)
	})
}

// literalCall runs statements in a function literal: now, deferred, or on
// another goroutine.
func (g *generator) literalCall() string {
	t := g.anyType()
	argument := g.value(t, 1)
	defer g.enterFunction(g.pure)()
	head := fmt.Sprintf("func(%s %s) {\n", g.define(t), t)
	body := g.statements(1 + g.IntN(2))
	switch g.IntN(4) {
	case 0:
		return fmt.Sprintf("%s%s}(%s)", head, body, argument)
	case 1:
		return fmt.Sprintf("{\ndone := make(chan bool)\ngo %sdefer close(done)\n%s}(%s)\n<-done\n}", head, body, argument)
	}
	return fmt.Sprintf("defer %s%s}(%s)", head, body, argument)
}

func (g *generator) printing() string {
	if t := g.anyType(); g.oneIn(2) && t.printable() {
		return g.show(g.expr(t, 3), t)
	}
	return g.with(func(place) bool { return true }, g.show)
}

// show prints what can be printed of a value. Unless its type is printable,
// code is evaluated more than once.
func (g *generator) show(code string, t *typ) string {
	switch {
	case t.printable():
		return g.print(code, t)
	case t.kind == pointer && t.elem.kind == structure && t.elem.printable() && g.oneIn(2):
		return fmt.Sprintf("fmt.Printf(\"%s\\n\", %s)", g.word("%v %+v"), code)
	case t.kind == pointer:
		return g.show("(*"+code+")", t.elem)
	case t.kind == structure:
		return lists.Join(t.fields, "\n", func(f field) string { return g.show(code+"."+f.name, f.typ) })
	case t.is(array, slice):
		return g.show(code+"[0]", t.elem)
	case t.kind == dictionary:
		return "fmt.Println(len(" + code + "))"
	case t.kind == scorer && !g.leaf:
		return fmt.Sprintf("fmt.Printf(\"%%T %%d\\n\", %s, %[1]s.Score(1))", code)
	}
	return fmt.Sprintf("fmt.Printf(\"%%T\\n\", %s)", code)
}

func (g *generator) print(code string, t *typ) string {
	verbs := "%v %v %+v %+v %#v %T %6v %-6v|"
	switch t.kind {
	case signed, unsigned:
		verbs += " %d %5d %-5d| %03d %+d %x %#X %o %b %c %q %U %s"
	case float:
		verbs += " %f %.2f %8.3f %e %g %.0f %d"
	case text:
		verbs += " %s %q %5s %-5s| %.2s %x %d"
	case boolean:
		verbs += " %t %d"
	default:
		verbs += " %d %s %x"
	}
	switch g.IntN(6) {
	case 0, 1:
		return "fmt.Println(" + code + ")"
	case 2:
		return fmt.Sprintf("fmt.Print(%s, %s, \"\\n\")", code, g.expr(g.typeWhere((*typ).scalar), 0))
	}
	return fmt.Sprintf("fmt.Printf(\"%s\\n\", %s)", g.word(verbs), code)
}
