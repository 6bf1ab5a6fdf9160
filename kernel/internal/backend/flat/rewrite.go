package flat

// What a back end needs to improve a function. Nothing here changes its argument.

import (
	"go/token"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// Operands returns the expressions and the variables that a statement mentions, but for
// those of a Protect's body. Some may be nil.
func Operands(s Stmt) []Expr { return s.operands() }

// Replace returns a copy of e in which each variable is what with returns for it. It does
// not look into function literals.
func Replace(e Expr, with func(*Var) Expr) Expr {
	in := func(e Expr) Expr { return Replace(e, with) }
	switch e := e.(type) {
	case *Var:
		return with(e)
	case *Deref:
		return &Deref{in(e.X), e.Check, e.Site}
	case *Field:
		return &Field{in(e.X), e.Field}
	case *Index:
		return &Index{in(e.X), in(e.I), e.Check, e.Site}
	case *Lookup:
		return &Lookup{in(e.Map), in(e.Key)}
	case *Len:
		return &Len{in(e.X), e.Cap}
	case *Unary:
		return &Unary{e.Op, in(e.X)}
	case *Binary:
		return &Binary{e.Op, in(e.X), in(e.Y), e.Site}
	case *Builtin:
		return &Builtin{e.Name, lists.Map(e.Args, in), e.Rep}
	case *Convert:
		return &Convert{in(e.X), e.Rep}
	case *ToInterface:
		return &ToInterface{in(e.X), e.Box, e.Rep, e.Site}
	case *Address:
		return &Address{in(e.X)}
	case *Slice:
		return &Slice{in(e.X), in(e.Low), in(e.High), in(e.Max), e.Rep, e.Site}
	case *Composite:
		return &Composite{e.Rep, e.Len, lists.Map(e.Parts, func(p Part) Part { return Part{p.Index, in(p.Value)} }), e.Transient}
	case *Make:
		return &Make{e.Rep, lists.Map(e.Sizes, in)}
	case *Append:
		return &Append{in(e.X), lists.Map(e.Elems, in), e.Spread}
	}
	return e
}

// Rewrite returns a copy of s in which each variable that it reads is what read returns for it, and each
// that it assigns as a whole is what write returns. A variable that it only changes stays. Rewrite returns
// nil for a statement whose operands it does not tell apart.
func Rewrite(s Stmt, read func(*Var) Expr, write func(*Var) *Var) Stmt {
	in := func(e Expr) Expr { return Replace(e, read) }
	place := func(e Expr) Expr {
		root := Root(e)
		return Replace(e, func(v *Var) Expr {
			if v == root {
				return v
			}
			return read(v)
		})
	}
	switch s := s.(type) {
	case *Assign:
		if v, ok := s.Dst.(*Var); ok {
			return &Assign{write(v), in(s.Src)}
		}
		return &Assign{place(s.Dst), in(s.Src)}
	case *Update:
		return &Update{place(s.Dst), s.Op, in(s.Y), s.Site}
	case *Copy:
		return &Copy{write(s.Count), in(s.To), in(s.From)}
	case *Assert:
		return &Assert{write(s.Value), write(s.OK), in(s.X), s.Type, s.Site}
	case *Jump:
		return &Jump{s.To, in(s.If), s.When}
	case *Check:
		return &Check{in(s.If), &Call{nil, s.Fail.Fn, lists.Map(s.Fail.Args, in), s.Fail.Site}}
	case *Call:
		return &Call{lists.Map(s.Results, write), in(s.Fn), lists.Map(s.Args, in), s.Site}
	case *Return:
		return &Return{lists.Map(s.Values, in)}
	case *MapLoad:
		return &MapLoad{write(s.Value), write(s.OK), in(s.Map), in(s.Key)}
	case *MapStore:
		return &MapStore{in(s.Map), in(s.Key), in(s.Value), s.Op, s.Site}
	case *MapDelete:
		return &MapDelete{in(s.Map), in(s.Key)}
	}
	return nil
}

// Effects returns the variables that a statement may read, once for each mention, those that it
// assigns as a whole, and those that it may change in any way.
func Effects(s Stmt) (reads, assigns, changes []*Var) {
	for e := range Walk(s.operands()...) {
		switch e := e.(type) {
		case *Var:
			reads = append(reads, e)
		case *Literal:
			reads = append(reads, e.Func.Free...)
		}
	}
	switch s := s.(type) {
	case *Assign:
		if v, ok := s.Dst.(*Var); ok {
			assigns = []*Var{v}
		} else if root := Root(s.Dst); root != nil {
			return reads, nil, []*Var{root}
		}
	case *Update:
		if root := Root(s.Dst); root != nil {
			return reads, nil, []*Var{root}
		}
	case *Copy:
		assigns = []*Var{s.Count}
	case *Assert:
		assigns = []*Var{s.Value, s.OK}
	case *Call:
		assigns = s.Results
	case *MapLoad:
		assigns = []*Var{s.Value, s.OK}
	case *Jump, *Check, *Return, *MapStore, *MapDelete:
	default:
		return reads, nil, reads
	}
	for _, v := range assigns {
		i := slices.Index(reads, v)
		reads = slices.Delete(reads, i, i+1)
	}
	return reads, assigns, assigns
}

// Sites returns the sites that a panic in s may be blamed on. Some may be nil.
func Sites(s Stmt) (sites []*rt.Site) {
	switch s := s.(type) {
	case *Update:
		if s.Op == token.QUO || s.Op == token.REM || IsShift(s.Op) {
			sites = append(sites, s.Site)
		}
	case *Assert:
		if s.Value.Rep.Kind() == reflect.Interface {
			sites = append(sites, s.Site)
		}
	case *Check:
		sites = append(sites, s.Fail.Site)
	case *Poll:
		sites = append(sites, s.Site)
	case *Call:
		sites = append(sites, s.Site)
	case *MapStore:
		sites = append(sites, s.Site)
	case *Select:
		sites = append(sites, s.Site)
	case *Defer:
		sites = append(sites, s.Call.Site)
	case *Go:
		sites = append(sites, s.Call.Site)
	}
	for e := range Walk(s.operands()...) {
		sites = append(sites, siteOf(e))
	}
	return sites
}

// siteOf returns the site of an operation that can panic, or the one that a constant is, or else nil.
func siteOf(e Expr) *rt.Site {
	switch e := e.(type) {
	case *Const:
		site, _ := reflect.TypeAssert[*rt.Site](e.Value)
		return site
	case *Deref:
		if e.Check {
			return e.Site
		}
	case *Index:
		if e.Check {
			return e.Site
		}
	case *Binary:
		if _, byConstant := e.Y.(*Const); !byConstant && IsInteger(e.Type()) && (e.Op == token.QUO || e.Op == token.REM || IsShift(e.Op)) {
			return e.Site
		}
	case *ToInterface:
		if e.X.Type().Kind() == reflect.Interface {
			return e.Site
		}
	case *Slice:
		return e.Site
	}
	return nil
}
