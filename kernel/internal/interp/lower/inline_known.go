package lower

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// knownFuncs knows the variables, of a function and its literals, that are assigned in one place only,
// and there a literal, a declared function or another such variable. Wherever one is read,
// what its literal captures is still the same variable as when that was made.
type knownFuncs struct {
	// definitions has nil for any other variable of a function's type.
	definitions map[*flat.Var]*definition
	// makes gives the variable that a statement is only there to define.
	makes map[flat.Stmt]*flat.Var

	// reached holds the root, and the literals that are used for anything. uses counts those uses.
	reached []*flat.Func
	uses    map[*flat.Func]int
	read    map[*flat.Var]bool
}

type definition struct {
	value flat.Expr
	// report is what reportCaptures has written for the literal.
	report []flat.Stmt
}

func findKnownFuncs(root *flat.Func) *knownFuncs {
	k := &knownFuncs{
		definitions: map[*flat.Var]*definition{}, makes: map[flat.Stmt]*flat.Var{}, uses: map[*flat.Func]int{}, read: map[*flat.Var]bool{},
	}
	for _, fn := range flat.Functions(root) {
		for _, p := range fn.Params {
			k.definitions[p] = nil
		}
		k.define(fn.Body)
	}
	k.reach(root)
	return k
}

func (k *knownFuncs) define(body []flat.Stmt) {
	for i, s := range body {
		switch s := s.(type) {
		case *flat.Protect:
			k.define(s.Body)
		case *flat.Declare:
			if k.makes[s] = s.Var; s.Zero {
				k.definitions[s.Var] = nil
			}
		case *flat.Assign:
			v, ok := s.Dst.(*flat.Var)
			if !ok || v.Rep.Kind() != reflect.Func {
				continue
			}
			_, again := k.definitions[v]
			k.definitions[v] = nil
			switch s.Src.(type) {
			case *flat.Literal, *flat.Routine, *flat.Var:
				if !again && !v.Addressed && s.Src.Type() == v.Rep {
					k.definitions[v], k.makes[s] = &definition{value: s.Src}, v
				}
			}
			if _, isLiteral := s.Src.(*flat.Literal); isLiteral && k.definitions[v] != nil {
				k.definitions[v].report = reportAtEnd(body[:i])
				for _, part := range k.definitions[v].report {
					k.makes[part] = v
				}
			}
		default:
			_, _, changes := flat.Effects(s)
			for _, v := range changes {
				k.definitions[v] = nil
			}
		}
	}
}

// valueOf returns the literal or the routine that e is sure to be, or nil.
func (k *knownFuncs) valueOf(e flat.Expr) flat.Expr {
	switch e := e.(type) {
	case *flat.Literal, *flat.Routine:
		return e
	case *flat.Var:
		if d := k.definitions[e]; d != nil {
			return k.valueOf(d.value)
		}
	}
	return nil
}

// defines reports whether s does no more than define a known variable.
func (k *knownFuncs) defines(s flat.Stmt) bool { return k.definitions[k.makes[s]] != nil }

func (k *knownFuncs) reach(fn *flat.Func) {
	k.reached = append(k.reached, fn)
	for s := range flat.Statements(fn.Body) {
		if !k.defines(s) {
			k.use(flat.Operands(s)...)
		}
	}
}

func (k *knownFuncs) use(exprs ...flat.Expr) {
	for e := range flat.Walk(exprs...) {
		switch e := e.(type) {
		case *flat.Literal:
			if k.uses[e.Func]++; k.uses[e.Func] == 1 {
				k.reach(e.Func)
			}
		case *flat.Var:
			d := k.definitions[e]
			if d == nil {
				continue
			}
			first := !k.read[e]
			k.read[e] = true
			k.use(d.value)
			for i := 0; first && i < len(d.report); i++ {
				k.use(flat.Operands(d.report[i])...)
			}
		}
	}
}

// withoutUnused drops the making of the functions that nothing uses.
func (k *knownFuncs) withoutUnused(body []flat.Stmt) []flat.Stmt {
	return slices.DeleteFunc(body, func(s flat.Stmt) bool {
		if protect, ok := s.(*flat.Protect); ok {
			protect.Body = k.withoutUnused(protect.Body)
		}
		return k.defines(s) && !k.read[k.makes[s]]
	})
}
