package assist

import (
	"go/ast"
	"go/types"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// IsShellLine reports whether the name that ends source, on a line of its own, is a shell
// command after a "!". It is Go if it is a boolean, or a selector of anything that is declared.
func IsShellLine(scope *cell.Scope, source string) bool {
	p := newProbe(scope, source)
	defer p.release()
	if p.Result == nil {
		return true
	}
	if _, isSelector := p.Result.X.(*ast.SelectorExpr); isSelector {
		for n := range ast.Preorder(p.Result.X) {
			if root, ok := n.(*ast.Ident); ok {
				return p.Info.Uses[root] == nil
			}
		}
	}
	t := p.Info.TypeOf(p.Result.X)
	for star, ok := t.(*types.Pointer); ok; star, ok = t.(*types.Pointer) { // as in !*done
		t = star.Elem()
	}
	if t == nil {
		return true
	}
	basic, ok := t.Underlying().(*types.Basic)
	return !ok || basic.Info()&types.IsBoolean == 0
}
