package lower

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// cellBody lowers the function that does what the cell says to do: it initialises
// a program's variables, and runs the statements and main.
func (u *unit) cellBody() {
	c := u.cell
	u.source, u.pos = c.Source, token.NoPos
	body := &ast.BlockStmt{List: c.Statements}
	u.usage.scan(c.Info, body)
	u.findReadOnly(c.Info, body)
	f := u.newFunction(newContext(c.Info, nil, c.Source, ""), nil, flat.NewFunc(reflect.TypeFor[func()]()))
	f.guard.ofStatements = true
	u.program.Body = u.addStatements(f.fn).Func
	for _, v := range c.Globals {
		f.visitAt(v.Pos())
		f.declare(v, false)
	}
	f.probeCell()
	f.enter(types.NewSignatureType(nil, nil, nil, nil, nil, false), body, func() {
		for _, init := range c.Info.InitOrder {
			f.separately(init.Rhs, func() { f.initialise(init) })
		}
		// As in a file, init functions come after the variables at the top.
		variables := 0
		for variables < len(c.Statements) && isNode[*ast.DeclStmt](c.Statements[variables]) {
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
}

// addStatements adds a function that runs some of the cell's statements.
func (u *unit) addStatements(fn *flat.Func) *flat.Routine {
	fn.Once, fn.Slots = true, []*flat.Slot{flat.NewSlot(fn.Type)}
	u.program.Funcs = append(u.program.Funcs, fn)
	return &flat.Routine{Slot: fn.Slots[0], Func: fn}
}

func (f *function) initialise(init *types.Initializer) {
	defer f.release(len(f.inUse))
	f.usage.scan(f.ctx.info, init.Rhs)
	for i, v := range f.operands([]ast.Expr{init.Rhs}) {
		if obj := init.Lhs[i]; obj.Name() != "_" {
			f.store(f.declare(obj, false), v)
		} else {
			f.discard(v)
		}
	}
	f.probeAssigned(init.Rhs.Pos(), len(init.Lhs))
}

func (f *function) callEntries(entries ...*cell.Function) {
	for _, entry := range entries {
		r := f.declared(entry.Object, nil)
		f.emit(&flat.Call{Fn: &flat.Routine{Slot: f.slot(r), Func: r.fn}})
	}
}

func (f *function) topLevel(statements []ast.Stmt) {
	for _, s := range statements {
		if s == ast.Stmt(f.cell.Result) {
			f.separately(s, func() { f.result(f.cell.Result.X) })
			f.reportChanges(s)
			continue
		}
		f.separately(s, func() { f.statement(s) })
		if decls := f.cell.Defines[s]; decls != nil {
			hook := f.hooks.Defined
			f.callHook("defined", func() { hook(decls) })
		}
	}
}

// separately lowers a top-level statement that has a loop or a function literal as
// a function of its own, unless it is tied to the others by a jump or a defer. A
// back end can then take over just that statement, and a literal in it keeps no
// other statement's temporaries alive.
func (f *function) separately(node ast.Node, write func()) {
	if f.fn.Gotos || !contains(node, isLoopOrLiteral) || contains(node, isReturnOrDefer) {
		write()
		return
	}
	f.visit(node)
	statement := f.nested(reflect.TypeFor[func()](), func([]value) {
		if s, ok := node.(ast.Stmt); ok {
			f.findLabels([]ast.Stmt{s})
		}
		write()
		f.leaveFrame()
	})
	f.emit(&flat.Call{Fn: f.addStatements(statement)})
}

func isLoopOrLiteral(n ast.Node) bool {
	return isNode[*ast.ForStmt](n) || isNode[*ast.RangeStmt](n) || isNode[*ast.FuncLit](n)
}

func isReturnOrDefer(n ast.Node) bool { return isNode[*ast.ReturnStmt](n) || isNode[*ast.DeferStmt](n) }

// result hands the value of the cell's final expression to the host.
func (f *function) result(e ast.Expr) {
	values := f.finalValues(e)
	err := zero(errorType, f.rep(errorType))
	if last := len(values) - 1; last >= 0 && types.Identical(values[last].typ, errorType) {
		if _, isCall := ast.Unparen(e).(*ast.CallExpr); isCall {
			values, err = values[:last], f.simple(values[last])
		}
	}
	if len(values) > 0 && f.onlyCounts(e) {
		values = nil
	}
	shown := f.pack(values, types.NewSlice(anyType), reflect.TypeFor[[]any]())
	f.emit(&flat.Call{Fn: &flat.Const{Value: reflect.ValueOf(f.hooks.Result), Name: "result"}, Args: []flat.Expr{shown.expr, err.expr}})
}

func (f *function) finalValues(e ast.Expr) []value {
	recorded := f.ctx.info.Types[e]
	if recorded.IsNil() {
		return nil
	}
	if huge := hugeConstant(recorded); huge.IsValid() {
		return []value{compiledValue("k", huge).as(intType)}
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
	fn, ok := f.ctx.info.Uses[cell.CalleeName(call.Fun)].(*types.Func)
	if !ok || cell.IsOwn(fn) || fn.Signature().Results().Len() != 2 {
		return false
	}
	return slices.ContainsFunc([]string{"print", "scan", "write"}, func(verb string) bool {
		return strings.Contains(strings.ToLower(fn.Name()), verb)
	})
}
