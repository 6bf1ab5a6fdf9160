package randprog

import (
	"fmt"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A function is a declared function, or a closure whose variable never changes.
type function struct {
	name            string
	instance        string // the type argument of a generic one, in brackets
	params, results []*typ
	variadic, pure  bool
}

func (g *generator) enterFunction(pure bool) (leave func()) {
	leave = g.enter()
	g.own, g.pure, g.results, g.loops = len(g.variables), pure, nil, nil
	return leave
}

func (g *generator) declareFunction() {
	leave := g.enter()
	g.nesting = 0
	g.bare = g.oneIn(3)
	g.leaf = g.bare
	var f *function
	var code string
	if g.oneIn(4) {
		f, code = g.inventGeneric()
	} else {
		f, code = g.inventFunction(g.oneIn(2))
	}
	leave()
	g.declare("func %s%s", f.name, code)
	g.functions = append(g.functions, f)
}

// inventGeneric returns a function with a type parameter that stands for one of
// the program's scalar types.
func (g *generator) inventGeneric() (*function, string) {
	argument := g.typeWhere((*typ).ordered)
	core := argument
	for core.underlying != nil {
		core = core.underlying
	}
	parameter := &typ{kind: core.kind, name: "E", bits: min(core.bits, 16)} // a constant converted to it must fit an int
	g.types = append(g.types, parameter)
	f, code := g.inventFunction(g.oneIn(2), parameter)
	g.types = g.types[:len(g.types)-1]
	for _, list := range [][]*typ{f.params, f.results} {
		for i, t := range list {
			if t == parameter {
				list[i] = argument
			}
		}
	}
	f.instance = "[" + argument.name + "]"
	return f, "[E ~" + core.name + "]" + code
}

func (g *generator) closure() string {
	f, code := g.inventFunction(g.pure || g.oneIn(3))
	g.functions = append(g.functions, f)
	return fmt.Sprintf("%s := func%s\n_ = %[1]s", f.name, code)
}

// inventFunction returns a function and its code, from the parameters on. Those
// start with the given ones.
func (g *generator) inventFunction(pure bool, given ...*typ) (*function, string) {
	defer g.enterFunction(pure)()
	f := &function{name: g.name("fn"), pure: pure, params: given, variadic: !g.bare && g.oneIn(5)}
	f.params = append(f.params, lists.Of(g.IntN(4), func(int) *typ { return g.anyType() })...)
	params := lists.Map(f.params, func(t *typ) string { return g.define(t) + " " + t.name })
	prologue := ""
	if f.variadic {
		params = append(params, "rest ...int")
		prologue = "fmt.Println(rest, rest == nil)\n"
	}
	f.results = lists.Of(pick(g, []int{0, 1, 1, 1, 2, 3}), func(int) *typ { return g.anyType() })
	results, initial := g.resultList(f.results)
	g.results = f.results
	body := prologue + initial + g.statements(1+g.IntN(3))
	if initial != "" && g.oneIn(2) {
		body += "return"
	} else {
		body += g.returnValues()
	}
	return f, fmt.Sprintf("(%s) (%s) {\n%s\n}", strings.Join(params, ", "), results, body)
}

// resultList writes a function's results. If it names them, initial is the
// code that gives them usable values and maybe changes them on the way out.
func (g *generator) resultList(results []*typ) (code, initial string) {
	if len(results) == 0 || g.oneIn(2) {
		return list(len(results), func(i int) string { return results[i].name }), ""
	}
	code = list(len(results), func(i int) string {
		t, value := results[i], ""
		if !t.plain() {
			value = g.value(t, 1)
		}
		name := g.define(t)
		if value != "" {
			initial += name + " = " + value + "\n"
		}
		if !g.bare && g.oneIn(3) {
			initial += fmt.Sprintf("defer func() { %s = %s }()\n", name, g.value(t, 1))
		}
		return name + " " + t.name
	})
	return code, initial + "\n"
}

func (g *generator) returnValues() string {
	return "return " + list(len(g.results), func(i int) string { return g.value(g.results[i], 2) })
}

func (g *generator) functionWhere(fits func(*function) bool) *function {
	if g.leaf {
		return nil
	}
	return lists.Find(shuffled(g, g.functions), fits)
}

// callOf returns "" for nil.
func (g *generator) callOf(f *function, depth int) string {
	if f == nil {
		return ""
	}
	args := lists.Map(f.params, func(t *typ) string { return g.value(t, depth) })
	if f.variadic {
		args = append(args, lists.Of(g.IntN(3), func(int) string { return g.value(g.integer, depth) })...)
	}
	return f.name + f.instance + "(" + strings.Join(args, ", ") + ")"
}

func (g *generator) callStatement() string {
	return g.statementCalling(g.functionWhere(func(f *function) bool { return f.pure || !g.pure }))
}

func (g *generator) statementCalling(f *function) string {
	call := g.callOf(f, 1)
	switch {
	case f == nil || len(f.results) == 0:
		return call
	case g.oneIn(6):
		return "defer " + call
	case g.oneIn(2):
		// Only whole variables: Go leaves open whether an index is read before the call.
		return list(len(f.results), func(i int) string { return g.wholeVariable(f.results[i]) }) + " = " + call
	}
	code := list(len(f.results), func(i int) string { return g.define(f.results[i]) }) + " := " + call
	for _, v := range g.variables[len(g.variables)-len(f.results):] {
		code += "\n" + g.show(v.name, v.typ)
	}
	return code
}

// wholeVariable names a variable of the type that can be assigned, or the blank.
func (g *generator) wholeVariable(t *typ) string {
	name := "_"
	for i, v := range g.variables {
		if v.typ == t && !v.readOnly && (!g.pure || i >= g.own) && (name == "_" || g.oneIn(2)) {
			name = v.name
		}
	}
	return name
}

func (g *generator) declareMethods() {
	for _, t := range g.types {
		if t.underlying == nil {
			continue
		}
		if t.scores {
			g.declareMethod(t, t.pointerScores, "Score", true)
		}
		if t.bumps {
			g.declareMethod(t, !g.oneIn(4), "Bump", false)
		}
		if g.oneIn(2) {
			g.declareDescription(t)
		}
	}
}

// declareMethod writes Score, which is pure, or Bump, which is not.
func (g *generator) declareMethod(t *typ, byPointer bool, name string, pure bool) {
	defer g.enterFunction(pure)()
	g.leaf = true
	if byPointer {
		t = pointerTo(t)
	}
	receiver, param, result := g.defineReadOnly(t), g.define(g.integer), ""
	if !byPointer {
		g.variables[g.own].readOnly = false
	}
	if pure {
		g.results, result = []*typ{g.integer}, "int"
	}
	g.declare("func (%s %s) %s(%s int) %s {\n%s\n%s\n}", receiver, t, name, param, result, g.assignment(), g.returnValues())
}

// declareDescription writes a method that fmt looks for.
func (g *generator) declareDescription(t *typ) {
	method, star, shown := g.word("String String String Error GoString"), pick(g, []string{"", "", "*"}), `"?"`
	if base := t.underlying; base.boxable() && (base.kind != structure || !base.fields[0].embedded) {
		shown = fmt.Sprintf("(%s)(%sx)", base, star)
	}
	g.declare("func (x %s%s) %s() string { return fmt.Sprintf(\"<%%v>\", %s) }", star, t, method, shown)
}

func (g *generator) bump() string {
	if g.pure || g.leaf {
		return ""
	}
	return g.with(func(p place) bool {
		t := p.typ
		if t.kind == structure && !t.bumps && t.fields[0].embedded {
			t = t.fields[0].typ
		}
		return t.bumps && p.addressable || t.kind == pointer && t.elem.bumps
	}, func(code string, _ *typ) string {
		switch n := g.value(g.integer, 1); g.IntN(5) {
		case 0:
			return fmt.Sprintf("defer %s.Bump(%s)", code, n)
		case 1:
			return fmt.Sprintf("{\nbound := %s.Bump\n%s\nbound(%s)\n}", code, g.assignment(), n)
		default:
			return fmt.Sprintf("%s.Bump(%s)", code, n)
		}
	})
}
