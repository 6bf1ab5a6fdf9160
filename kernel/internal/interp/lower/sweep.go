package lower

// A sweep's Run and Board take a row's number. Given the row's column board, they would return another
// row's run wherever the two differ. The library sees only an int, so the slip is caught here.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// checkRowNumber goes before a call whose arguments have been evaluated.
func (f *function) checkRowNumber(e *ast.CallExpr, c callee, args []value) {
	if c.library != nil && len(e.Args) > 0 && shim.TakesRowNumber(c.library) && f.isBoardColumn(e.Args[len(e.Args)-1]) {
		args[0] = f.simple(args[0])
		check := callOf(&flat.Const{Value: reflect.ValueOf(shim.CheckBoardsAreRows), Name: "checkBoardsAreRows"}, args[:1])
		check.Site = f.here()
		f.emit(check)
	}
}

// isBoardColumn reports whether e is row.Int("board"), or a variable of this cell that is given nothing else.
func (f *function) isBoardColumn(e ast.Expr) bool {
	info := f.ctx.info
	isColumn := func(e ast.Expr) bool {
		call, ok := ast.Unparen(e).(*ast.CallExpr)
		if !ok || len(call.Args) != 1 {
			return false
		}
		fn, _ := info.Uses[cell.CalleeName(call.Fun)].(*types.Func)
		return fn != nil && shim.ReadsBoardColumn(fn, info.Types[call.Args[0]].Value)
	}
	id, isName := ast.Unparen(e).(*ast.Ident)
	if !isName {
		return isColumn(e)
	}
	isIt := func(e ast.Expr) bool { other, ok := e.(*ast.Ident); return ok && info.ObjectOf(other) == info.Uses[id] }
	declared, changed := false, false
	for _, file := range f.cell.Files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.AssignStmt:
				for i, target := range n.Lhs {
					if isIt(target) {
						fits := len(n.Lhs) == len(n.Rhs) && isColumn(n.Rhs[i])
						declared, changed = declared || fits && n.Tok == token.DEFINE, changed || !fits
					}
				}
			case *ast.IncDecStmt:
				changed = changed || isIt(n.X)
			case *ast.UnaryExpr:
				changed = changed || n.Op == token.AND && isIt(n.X)
			case *ast.RangeStmt:
				changed = changed || isIt(n.Key) || isIt(n.Value)
			}
		}
	}
	return declared && !changed
}
