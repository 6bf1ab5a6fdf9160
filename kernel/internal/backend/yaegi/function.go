package yaegi

// yaegi does not zero named results, and lets them alias the caller's variables;
// it shares one loop variable among all turns. Here results have no names, and a
// variable that may outlive its turn of a loop is made anew in each.

import (
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// definition returns a function's signature and body.
func (f *file) definition(fn *flat.Func) string {
	fr := f.newFrame(fn)
	header := fr.header(fn.Type, fn.Params)
	fr.statements(fn.Body)
	return header + fr.body()
}

// header returns a signature, and names its parameters.
func (fr *frame) header(rep reflect.Type, params []*flat.Var) string {
	var in []string
	for i, p := range params {
		name := fr.name("p")
		if i == len(params)-1 && rep.IsVariadic() {
			in = append(in, name+" ..."+fr.spell(p.Rep.Elem()))
			slice := fr.local("p", p.Rep) // yaegi mistakes a variadic parameter for an element
			fr.emit("%s = %s", slice, name)
			name = slice
		} else {
			in = append(in, name+" "+fr.spell(p.Rep))
		}
		fr.names[p] = name
	}
	out := lists.Map(slices.Collect(rep.Outs()), fr.spell)
	code := "(" + strings.Join(in, ", ") + ") "
	if len(out) > 0 {
		code += "(" + strings.Join(out, ", ") + ") "
	}
	return code
}

// variable returns a variable. A temporary is declared at its first use.
func (fr *frame) variable(v *flat.Var) value {
	name := fr.once(v, func() string { return fr.frames[v.Owner].local(v.Name, v.Rep) })
	return value{code: name, rep: v.Rep, form: variable, nonNegative: v.NonNegative}
}

// repeats reports whether the statement being printed may run more than once in a call.
func (fr *frame) repeats() bool { return fr.loops > 0 || fr.fn.Gotos }

func (fr *frame) declare(s *flat.Declare) {
	if fr.repeats() && s.Var.Escapes() {
		fr.names[s.Var], fr.inLoops[s.Var] = fr.name(s.Var.Name), true
		fr.emit("var %s %s", fr.names[s.Var], fr.spell(s.Var.Rep))
	} else if v := fr.variable(s.Var); s.Zero && fr.repeats() {
		fr.set(v, fr.zero(v.rep).code)
	}
}

func (fr *frame) returnStmt(s *flat.Return) {
	results := lists.Map(s.Values, fr.expr)
	for i, v := range results {
		if len(results) > 1 || v.form >= unary { // yaegi computes some results in the place of others
			results[i] = fr.simple(v)
		}
	}
	fr.trace(nil)
	fr.emit("return %s", list(results))
}

// closure returns a function of the output that shares this one's variables.
func (fr *frame) closure(rep reflect.Type, definition string) value {
	if !fr.repeats() {
		return fr.compute(rep, "func%s", definition)
	}
	// When a closure returns, yaegi puts back what its literal's place held
	// before. In a loop that can be the place of the next, so each gets its own.
	return fr.compute(rep, "func() %[1]s {\nvar made %[1]s\nmade = func%[2]s\nreturn made\n}()", fr.spell(rep), definition)
}

// protect prints the part of a function that may defer calls as a closure. yaegi's
// own defer reads a call's arguments late, and hangs on a closure in a variable.
func (fr *frame) protect(s *flat.Protect) {
	inner, rep := fr.newFrame(fr.fn), reflect.TypeFor[func(*rt.Defers)]()
	inner.depth++
	header := inner.header(rep, []*flat.Var{s.Defers})
	inner.statements(s.Body)
	fr.frames[fr.fn] = fr
	fr.trace(nil)
	fr.emit("%s(%s)", fr.host("WithDefers"), fr.closure(rep, header+inner.body()))
}
