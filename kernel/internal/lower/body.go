package lower

import (
	"fmt"
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
)

// cellBody writes run, the function that does what the cell says to do. yaegi
// initialises variables in the wrong order, so that is part of it.
func (u *unit) cellBody() {
	c := u.cell
	u.source, u.pos = c.Source, token.NoPos
	body := &ast.BlockStmt{List: c.Statements}
	u.usage.scan(c.Info, body)
	f := u.newFunction(newContext(c.Info, nil, c.Source, ""), nil)
	f.entry = true
	for _, v := range c.Globals {
		f.visitAt(v.Pos())
		f.declare(v)
	}
	f.enter(types.NewSignatureType(nil, nil, nil, nil, nil, false), body, func() {
		for _, init := range c.Info.InitOrder {
			f.inOwnFrame(init.Rhs, func() { f.initialise(init) })
		}
		// As in a file, init functions come after the variables at the top.
		variables := 0
		for variables < len(c.Statements) && isDeclaration(c.Statements[variables]) {
			variables++
		}
		f.findLabels(c.Statements)
		f.topLevel(c.Statements[:variables])
		f.callEntries(c.Inits...)
		f.topLevel(c.Statements[variables:])
		if c.Main != nil {
			f.callEntries(c.Main)
		}
	})
	fmt.Fprintf(&u.functions, "func run() %s\n\n", f.body())
}

func isDeclaration(s ast.Stmt) bool {
	_, ok := s.(*ast.DeclStmt)
	return ok
}

func (f *function) initialise(init *types.Initializer) {
	defer f.release(len(f.inUse))
	f.usage.scan(f.ctx.info, init.Rhs)
	for i, v := range f.operands([]ast.Expr{init.Rhs}) {
		if obj := init.Lhs[i]; obj.Name() != "_" {
			place, _ := f.declare(obj)
			f.store(place, v)
		}
	}
}

func (f *function) callEntries(entries ...*cell.Function) {
	for _, entry := range entries {
		r := f.declared(entry.Object, nil)
		f.require(r)
		f.trace(nil)
		f.emit("%s()", r.name)
	}
}

func (f *function) topLevel(statements []ast.Stmt) {
	for _, s := range statements {
		if s == ast.Stmt(f.cell.Result) {
			f.inOwnFrame(s, func() { f.result(f.cell.Result.X) })
			continue
		}
		f.inOwnFrame(s, func() { f.statement(s) })
		if decls := f.cell.Defines[s]; decls != nil {
			hook := f.hooks.Defined
			f.emit("%s()", f.export("defined", reflect.ValueOf(func() { hook(decls) })))
		}
	}
}

// inOwnFrame writes a top-level statement as a function of its own, unless it may
// jump out of that. A closure keeps alive the frames that it was made under, with
// all their temporaries, and so would keep the values of every other statement.
func (f *function) inOwnFrame(node ast.Node, write func()) {
	if f.jumps || contains(node, isReturnOrLabel) {
		write()
		return
	}
	defer f.release(len(f.inUse))
	statement := f.nested(reflect.TypeFor[func()](), func([]value) {
		f.entry = true
		write()
		f.leaveFrame()
	})
	f.trace(nil)
	f.emit("%s()", statement)
}

func isReturnOrLabel(n ast.Node) bool {
	switch n.(type) {
	case *ast.ReturnStmt, *ast.LabeledStmt:
		return true
	}
	return false
}

// result hands the value of the cell's final expression to the host.
func (f *function) result(e ast.Expr) {
	values := f.finalValues(e)
	err := f.zero(errorType, f.rep(errorType))
	if last := len(values) - 1; last >= 0 && types.Identical(values[last].typ, errorType) {
		if _, isCall := ast.Unparen(e).(*ast.CallExpr); isCall {
			values, err = values[:last], f.simple(values[last])
		}
	}
	if len(values) > 0 && f.onlyCounts(e) {
		values = nil
	}
	f.emit("%s(%s, %s)", f.export("result", reflect.ValueOf(f.hooks.Result)), f.pack(values, types.NewSlice(anyType), reflect.TypeFor[[]any]()), err)
}

func (f *function) finalValues(e ast.Expr) []value {
	recorded := f.ctx.info.Types[e]
	if recorded.IsNil() {
		return nil
	}
	if huge := hugeConstant(recorded); huge.IsValid() {
		return []value{{code: f.export("k", huge), typ: intType, rep: huge.Type(), form: constant}}
	}
	return f.operands([]ast.Expr{e})
}

// hugeConstant returns an untyped constant as a number of math/big, if its default
// type has no room for it.
func hugeConstant(c types.TypeAndValue) reflect.Value {
	if c.Value == nil {
		return reflect.Value{}
	}
	switch c.Type {
	case types.Typ[types.UntypedInt]:
		if huge, ok := exact.Val(c.Value).(*big.Int); ok {
			return reflect.ValueOf(huge)
		}
	case types.Typ[types.UntypedRune]:
		if huge, ok := new(big.Int).SetString(c.Value.ExactString(), 10); ok && huge.BitLen() >= 32 {
			return reflect.ValueOf(huge)
		}
	case types.Typ[types.UntypedFloat]:
		if near, _ := exact.Float64Val(c.Value); math.IsInf(near, 0) || near == 0 && exact.Sign(c.Value) != 0 {
			huge := new(big.Float).SetPrec(53)
			switch x := exact.Val(exact.ToFloat(c.Value)).(type) {
			case *big.Rat:
				return reflect.ValueOf(huge.SetRat(x))
			case *big.Float:
				return reflect.ValueOf(huge.Set(x))
			}
		}
	}
	return reflect.Value{}
}

// onlyCounts reports whether e calls a library to write or to scan, so that its
// result is a count that nobody wants to see.
func (f *function) onlyCounts(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := f.ctx.info.Uses[calleeName(call.Fun)].(*types.Func)
	if !ok || cell.IsOwn(fn) || fn.Signature().Results().Len() != 2 {
		return false
	}
	return slices.ContainsFunc([]string{"print", "scan", "write"}, func(verb string) bool {
		return strings.Contains(strings.ToLower(fn.Name()), verb)
	})
}
