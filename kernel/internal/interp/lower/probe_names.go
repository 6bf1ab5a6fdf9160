package lower

// This file finds what the names of a %%watch stand for.

import (
	"fmt"
	"go/ast"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/probe"
)

// CheckWatch returns an error if the cell, and the functions that it can reach, lack a name.
func CheckWatch(checked *cell.Unit, spec probe.Spec) error {
	const where = "in this cell, the cells above, or the functions that it calls"
	variables := slices.Collect(variablesOf(checked.Info))
	typesOf := func(name string) (found []types.Type) {
		for _, obj := range variables {
			if _, t := resolve(obj, name); t != nil {
				found = append(found, t)
			}
		}
		return found
	}
	for _, name := range spec.Names {
		if typesOf(name) == nil {
			return fmt.Errorf("there is no variable %s %s", name, where)
		}
	}
	for _, c := range spec.Cursors {
		for _, index := range c.Indexes {
			if !slices.ContainsFunc(typesOf(index), func(t types.Type) bool { return isIndex(t) || len(c.Indexes) == 1 && isPosition(t) }) {
				return fmt.Errorf("%s cannot be a cursor on %s: give two whole numbers, as in %[2]s[r][c], or one position", index, c.On)
			}
		}
	}
	if spec.At == "" {
		return nil
	}
	return checkTarget(checked, spec.At, typesOf(spec.At) != nil)
}

// checkTarget returns an error if the calls of the function of --at cannot be seen.
func checkTarget(checked *cell.Unit, at string, isVariable bool) error {
	functions := slices.Collect(maps.Values(literalNames(checked.Info, checked.Syntax())))
	for _, fn := range checked.Bodies() {
		name := fn.Object.Name()
		if receiver := fn.Object.Signature().Recv(); receiver != nil {
			name = types.Unalias(pointee(receiver.Type())).(*types.Named).Obj().Name() + "." + name
		}
		if isTarget(at, name) && checked.NativeID(fn) != "" && slices.Contains(checked.Reached(), fn) {
			return fmt.Errorf("%s is under %%%%compile, so its calls cannot be seen", name)
		}
		functions = append(functions, name)
	}
	switch {
	case slices.ContainsFunc(functions, func(name string) bool { return isTarget(at, name) }):
		return nil
	case isVariable:
		return fmt.Errorf("%s is a variable, whose calls cannot be seen: declare it as func %[1]s, or assign its literal in this cell", at)
	}
	return fmt.Errorf("this cell calls no function %s that a cell has declared", at)
}

func isIndex(t types.Type) bool { return is(t, types.IsInteger) }

// isPosition reports whether a type may start with a row and a column.
func isPosition(t types.Type) bool {
	t = pointee(t)
	return isType[*types.Struct](t) || isType[*types.Array](t) || isSlice(t) || types.IsInterface(t)
}

// isTarget reports whether --at means a function, such as "move" or "Tank.move".
func isTarget(at, name string) bool {
	return at != "" && (name == at || strings.HasSuffix(name, "."+at))
}

// variablesOf yields the variables that checked code declares.
func variablesOf(info *types.Info) iter.Seq[*types.Var] {
	return func(yield func(*types.Var) bool) {
		objects := slices.AppendSeq(slices.Collect(maps.Values(info.Defs)), maps.Values(info.Implicits))
		for _, obj := range objects {
			if v, ok := obj.(*types.Var); ok && !v.IsField() && !yield(v) {
				return
			}
		}
	}
}

// pathIn returns the indexes of the fields by which a name such as "game.sea" is reached from
// a variable, which may be nil, or false if it is not.
func pathIn(obj *types.Var, name string) (path []int, ok bool) {
	path, t := resolve(obj, name)
	return path, t != nil
}

func resolve(obj *types.Var, name string) (path []int, t types.Type) {
	words := strings.Split(name, ".")
	if obj == nil || obj.Name() != words[0] || obj.IsField() || !cell.IsOwn(obj) || name == "_" {
		return nil, nil
	}
	t = obj.Type()
	for _, word := range words[1:] {
		selected, index, _ := types.LookupFieldOrMethod(t, true, obj.Pkg(), word)
		field, ok := selected.(*types.Var)
		if !ok {
			return nil, nil
		}
		path, t = append(path, index...), field.Type()
	}
	return path, t
}

// literalNames returns the name of the variable that each function literal is assigned to, if it is.
func literalNames(info *types.Info, roots []ast.Node) map[*ast.FuncLit]string {
	names := map[*ast.FuncLit]string{}
	pair := func(left, right []ast.Expr) {
		for i, e := range right {
			literal, isLiteral := e.(*ast.FuncLit)
			if name, ok := left[i].(*ast.Ident); ok && isLiteral && info.ObjectOf(name) != nil {
				names[literal] = name.Name
			}
		}
	}
	for _, root := range roots {
		for n := range ast.Preorder(root) {
			switch n := n.(type) {
			case *ast.AssignStmt:
				pair(n.Lhs, n.Rhs)
			case *ast.ValueSpec:
				pair(lists.Map(n.Names, func(name *ast.Ident) ast.Expr { return name }), n.Values)
			}
		}
	}
	return names
}
