package yaegi

// yaegi can call a function of its own file by name, which is twice as quick as
// through a slot. It then misplaces variadic arguments, and takes -0 for 0.

import (
	"go/token"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// nameOf returns the name by which fn can be called, or "". The call must still
// check its float arguments for zeros.
func (fr *frame) nameOf(fn flat.Expr) string {
	routine, ok := fn.(*flat.Routine)
	if !ok || routine.Func == nil || fn.Type().IsVariadic() {
		return ""
	}
	if fr.fn.Once && fr.loops == 0 {
		return "" // A closure that the callee makes would keep the caller's temporaries alive.
	}
	if lists.Any(fn.Type().Ins(), func(in reflect.Type) bool { return holdsFloat(in) && !flat.IsFloat(in) }) {
		return ""
	}
	return fr.names[routine.Func]
}

func holdsFloat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128:
		return true
	case reflect.Array:
		return holdsFloat(t.Elem())
	case reflect.Struct:
		return lists.Any(t.Fields(), func(f reflect.StructField) bool { return holdsFloat(f.Type) })
	}
	return false
}

func (fr *frame) call(s *flat.Call) {
	name, fn, args := fr.nameOf(s.Fn), fr.expr(s.Fn), lists.Map(s.Args, fr.expr)
	var floats []value
	for i, v := range args {
		if name != "" && flat.IsFloat(v.rep) && v.form != constant {
			args[i] = fr.simple(v)
			floats = append(floats, args[i])
		} else if v.form < unary {
			args[i] = fr.economical(v)
		}
	}
	results := lists.Map(s.Results, fr.variable)
	if s.Site != nil && s.Site.Recursive {
		fr.trace(nil) // To note it would take a deferred call, which costs more than the call itself.
	} else {
		fr.trace(s.Site)
	}
	if origin := fr.noteOrigin(panicSite(s)); origin != "" {
		fr.emit("%s", strings.TrimSuffix(origin, "; "))
	}
	throughSlot, end := fr.newLabel(), fr.newLabel()
	if name != "" {
		for _, v := range floats {
			fr.jump(fr.operate(v, token.EQL, fr.zeroOf(v)).code, throughSlot)
		}
		if fr.emitCall(results, name, fn.rep, args); floats == nil {
			return
		}
		fr.jump("", end)
	}
	fr.place(throughSlot)
	fr.emitCall(results, fn.operand(postfix), fn.rep, args)
	fr.place(end)
}

func (fr *frame) emitCall(results []value, fn string, rep reflect.Type, args []value) {
	code := fn + "(" + list(args)
	if rep.IsVariadic() {
		code += "..."
	}
	switch code += ")"; {
	case len(results) == 0:
		fr.emit("%s", code)
	case len(results) > 1:
		fr.emit("%s = %s", list(results), code)
	case rep.Out(0).Kind() == reflect.Func:
		fr.set(results[0], "("+code+")") // or yaegi puts the result in the variable's place
	default:
		fr.set(results[0], code)
	}
}

// later hands a call to the function of support for defer or go. A panic in one of
// yaegi's own goroutines would kill the process.
func (fr *frame) later(host string, call *flat.Call, first ...value) {
	args := append(append([]value{fr.site(call.Site)}, first...), fr.simple(fr.expr(call.Fn)))
	args = append(args, lists.Map(call.Args, func(arg flat.Expr) value { return fr.byPointer(fr.expr(arg)) })...)
	fr.emit("%s(%s)", fr.host(host), list(args))
}
