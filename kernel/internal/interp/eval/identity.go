package eval

// A stored function moves to another worker by an ID, which that gives to the same code.

import (
	"fmt"
	"hash/crc32"
	"maps"
	"reflect"
	"slices"
	"unsafe"
	"weak"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// identify gives IDs to the functions of a journal's step, and remembers the native ones that
// they use as values. An ID stays the same if a part of the text that is not in the function is
// dropped, or else comes to mean nothing.
func (b *backends) identify(unit *flat.Unit, step int, text string) {
	titles := make([]string, len(unit.Funcs))
	for i, fn := range unit.Funcs {
		if titles[i] = fn.Name; fn == unit.Body {
			titles[i] = fmt.Sprint("statements ", crc32.ChecksumIEEE([]byte(text)))
		} else if fn.Site != nil {
			titles[i] = fmt.Sprint(fn.Name, ":", fn.Site.Line)
		}
	}
	var values []*flat.Const
	for i, id := range numbered(step, titles) {
		unit.Funcs[i].ID, values = id, appendFuncValues(values, unit.Funcs[i])
	}
	for i, f := range unit.Forwarders {
		to := slices.IndexFunc(unit.Funcs, func(fn *flat.Func) bool { return slices.Contains(fn.Slots, f.To) })
		unit.Forwarders[i].ID = "value of " + unit.Funcs[to].ID
	}
	titles = titles[:0]
	for _, k := range values {
		titles = append(titles, "native "+k.Name)
	}
	for i, id := range numbered(step, titles) {
		b.goFuncs.native[id] = values[i].Value
	}
}

// numbered tells equal titles apart, by their order and their count.
func numbered(step int, titles []string) (ids []string) {
	total, seen := map[string]int{}, map[string]int{}
	for _, title := range titles {
		total[title]++
	}
	for _, title := range titles {
		seen[title]++
		ids = append(ids, fmt.Sprintf("%d %s %d of %d", step, title, seen[title], total[title]))
	}
	return ids
}

// appendFuncValues appends the native functions that fn does more with than call.
func appendFuncValues(values []*flat.Const, fn *flat.Func) []*flat.Const {
	for s := range flat.Statements(fn.Body) {
		for e := range flat.Walk(flat.Operands(s)...) {
			switch e := e.(type) {
			case *flat.Literal:
				values = appendFuncValues(values, e.Func)
			case *flat.Const:
				if call, ok := s.(*flat.Call); e.Type().Kind() == reflect.Func && !e.Value.IsNil() && (!ok || call.Fn != flat.Expr(e)) {
					values = append(values, e)
				}
			}
		}
	}
	return values
}

// goFuncs holds, by ID, the function values that cells can store and that are not the closure
// compiler's: the library's, and those that cells declare for yaegi.
type goFuncs struct {
	native      map[string]reflect.Value
	interpreted map[string]goFunc
	// kept keeps all the interpreted alive while it is not nil.
	kept []reflect.Value
}

type goFunc struct {
	typ     reflect.Type
	closure weak.Pointer[byte]
}

func newGoFuncs() goFuncs {
	return goFuncs{native: map[string]reflect.Value{}, interpreted: map[string]goFunc{}}
}

// add adds an interpreted function.
func (g *goFuncs) add(id string, fn reflect.Value) {
	if g.interpreted[id] = (goFunc{fn.Type(), weak.Make((*byte)(vm.CodeOf(fn)))}); g.kept != nil {
		g.kept = append(g.kept, fn)
	}
}

// live returns those that have not been freed.
func (g *goFuncs) live() map[string]reflect.Value {
	live := maps.Clone(g.native)
	for id, fn := range g.interpreted {
		if closure := fn.closure.Value(); closure != nil {
			live[id] = reflect.NewAt(fn.typ, unsafe.Pointer(&closure)).Elem()
		}
	}
	return live
}

// keepFunctions keeps all that is linked, which another machine's values may need, until stop is called.
func (b *backends) keepFunctions() (stop func()) {
	b.goFuncs.kept = []reflect.Value{}
	stopCompiler := func() {}
	if b.compiler != nil {
		stopCompiler = b.compiler.KeepFunctions()
	}
	return func() {
		b.goFuncs.kept = nil
		stopCompiler()
	}
}
