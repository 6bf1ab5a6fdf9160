package lower

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// definitions holds the values of the variables that are assigned in one place only. Each read of such a
// variable comes after that place, with no new declaration between them of anything that the value names.
type definitions map[*flat.Var]flat.Expr

// isFollowed reports whether definitions are found for the variables of a type.
func isFollowed(t reflect.Type) bool {
	return t.Kind() == reflect.Func || t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer
}

func definitionsIn(root *flat.Func) definitions {
	defs := definitions{}
	define := func(v *flat.Var, e flat.Expr) {
		if _, again := defs[v]; again || v.Addressed || e != nil && e.Type() != v.Rep {
			e = nil
		}
		if isFollowed(v.Rep) {
			defs[v] = e
		}
	}
	for _, fn := range flat.Functions(root) {
		for _, p := range fn.Params {
			define(p, nil)
		}
		for s := range flat.Statements(fn.Body) {
			if d, ok := s.(*flat.Declare); ok && !d.Zero {
				continue
			}
			_, _, changes := flat.Effects(s)
			for _, v := range changes {
				define(v, sourceOf(s))
			}
		}
	}
	return defs
}

// sourceOf returns the value that a statement assigns to a whole variable, or nil.
func sourceOf(s flat.Stmt) flat.Expr {
	if a, ok := s.(*flat.Assign); ok && definedBy(s) != nil {
		return a.Src
	}
	return nil
}

// definedBy returns the variable that a statement declares, or assigns as a whole, or else nil.
func definedBy(s flat.Stmt) (v *flat.Var) {
	switch s := s.(type) {
	case *flat.Declare:
		v = s.Var
	case *flat.Assign:
		v, _ = s.Dst.(*flat.Var)
	}
	return v
}

// funcOf returns the literal or the routine that e is sure to be, or nil.
func (defs definitions) funcOf(e flat.Expr) flat.Expr {
	switch e := e.(type) {
	case *flat.Literal, *flat.Routine:
		return e
	case *flat.Var:
		return defs.funcOf(defs[e])
	}
	return nil
}

// knownFuncs says how a function, with its literals, uses the functions that its variables are sure to hold.
type knownFuncs struct {
	definitions
	// reached holds the root, and the literals that are used for anything. uses counts those uses.
	reached []*flat.Func
	uses    map[*flat.Func]int
	read    map[*flat.Var]bool
}

func findKnownFuncs(root *flat.Func) *knownFuncs {
	k := &knownFuncs{definitions: definitionsIn(root), uses: map[*flat.Func]int{}, read: map[*flat.Var]bool{}}
	k.reach(root)
	return k
}

func (k *knownFuncs) reach(fn *flat.Func) {
	k.reached = append(k.reached, fn)
	for s := range flat.Statements(fn.Body) {
		if k.funcOf(definedBy(s)) == nil {
			for e := range flat.Walk(flat.Operands(s)...) {
				k.use(e)
			}
		}
	}
}

func (k *knownFuncs) use(e flat.Expr) {
	switch e := e.(type) {
	case *flat.Literal:
		if k.uses[e.Func]++; k.uses[e.Func] == 1 {
			k.reach(e.Func)
		}
	case *flat.Var:
		if k.funcOf(e) != nil {
			k.read[e] = true
			k.use(k.definitions[e])
		}
	}
}

// isUnused reports whether a statement only makes a function that nothing uses.
func (k *knownFuncs) isUnused(s flat.Stmt) bool {
	v := definedBy(s)
	return k.funcOf(v) != nil && !k.read[v]
}

// rewrite replaces a function's body, and that of its Protect, with what edit makes of it.
func rewrite(fn *flat.Func, edit func([]flat.Stmt) []flat.Stmt) {
	for _, s := range fn.Body {
		if protect, ok := s.(*flat.Protect); ok {
			protect.Body = edit(protect.Body)
		}
	}
	fn.Body = edit(fn.Body)
}

func (k *knownFuncs) withoutUnused(body []flat.Stmt) []flat.Stmt {
	return slices.DeleteFunc(body, k.isUnused)
}
