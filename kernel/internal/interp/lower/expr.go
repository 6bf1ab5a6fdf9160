package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// expr returns the value of an expression whose calls have been hoisted.
func (f *function) expr(e ast.Expr) value { return f.values(e)[0] }

// values is expr for an expression that may have any number of values.
func (f *function) values(e ast.Expr) []value {
	if values, ok := f.ctx.evaluated[e]; ok {
		delete(f.ctx.evaluated, e)
		return values
	}
	f.visit(e)
	recorded := f.ctx.info.Types[e]
	if recorded.Value != nil {
		return []value{f.constant(f.typeOf(e), recorded.Value)}
	}
	_, commaOK := recorded.Type.(*types.Tuple)
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.values(e.X)
	case *ast.CallExpr:
		return f.call(e)
	case *ast.TypeAssertExpr:
		return f.assertion(e, commaOK)
	case *ast.IndexExpr:
		if commaOK {
			return f.lookup(e)
		}
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return f.receiveExpr(e, commaOK)
		}
	}
	return []value{f.single(e)}
}

func (f *function) single(e ast.Expr) value {
	if name := cell.CalleeName(e); name != nil && f.isNamedFunc(e) {
		return f.named(name).kept(f).as(f.typeOf(e))
	}
	switch e := e.(type) {
	case *ast.Ident:
		return f.identifier(e)
	case *ast.SelectorExpr:
		return f.selector(e)
	case *ast.IndexExpr:
		return f.index(e)
	case *ast.SliceExpr:
		return f.slice(e)
	case *ast.StarExpr:
		p := f.expr(e.X)
		f.visit(e)
		return f.indirect(p)
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return f.binary(e)
	case *ast.CompositeLit:
		return f.composite(e)
	case *ast.FuncLit:
		return f.literal(e)
	}
	panic(fmt.Sprintf("unknown expression %T", e))
}

func (f *function) identifier(name *ast.Ident) value {
	switch obj := f.ctx.info.ObjectOf(name).(type) {
	case *types.Nil:
		return value{typ: obj.Type(), stability: constant}
	case *types.Const:
		return f.constant(f.typeOf(name), obj.Val())
	case *types.Var:
		if v, ok := f.ctx.vars[obj]; ok {
			return v
		}
		if d := f.cell.Decl(obj); d != nil {
			return f.variable(d, obj.Type())
		}
		return f.libraryVariable(obj)
	}
	panic("unknown name " + name.Name)
}

// is reports whether t is a basic type with one of the properties.
func is(t types.Type, properties types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&properties != 0
}
