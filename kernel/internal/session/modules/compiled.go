package modules

// The cells under %%compile become a part of the worker's package main, so that their types print
// as any cell's do. This file rewrites them to be stopped and traced as cells are.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

// The names that the program gains.
const (
	nativeName      = cell.GeneratedPrefix + "native"
	rtName          = cell.GeneratedPrefix + "rt"
	processFileName = cell.GeneratedPrefix + "processFile"
	pollText        = "if " + nativeName + ".Raised.Load() { " + nativeName + ".Poll() };"
)

// A compiledProgram is [Request.Compiled], checked.
type compiledProgram struct {
	rewriter
	library *library.Library
	syntax  *ast.File
	pkg     *types.Package
	// shims are the library's functions and variables that it reaches by way of variables of its own.
	shims    []types.Object
	recovers bool
}

// addCompiled puts the compiled cells in the overlay, with the table by which the worker finds them.
func (b *builder) addCompiled(tables []symbolTable) error {
	lib := library.New(lists.Map(tables, func(t symbolTable) library.Added {
		return library.Added{Path: t.Path, Imports: []string{t.Path}, Export: string(t.Export)}
	})...)
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", b.Request.Compiled, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	unused := map[token.Pos]bool{}
	config := types.Config{Importer: lib, Error: func(err error) {
		if e, ok := err.(types.Error); ok && strings.Contains(e.Msg, "declared and not used") { //nolint:errorlint // It is never wrapped.
			unused[e.Pos] = true
		}
	}}
	p := &compiledProgram{rewriter: rewriter{file: fset.File(file.Pos()), source: []byte(b.Request.Compiled), info: cell.NewInfo()}, library: lib, syntax: file}
	p.pkg, _ = config.Check("main", fset, []*ast.File{file}, p.info) // The compiler reports what is wrong.
	p.readsStdin = true
	recursive := p.recursiveFuncs()
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && unused[id.Pos()] {
			p.use(id, stack)
		}
		p.instrument(n, recursive)
		p.mapFile(n, stack)
		p.instrumentChannel(n, stack)
		p.visit(n)
		p.useShim(n, stack)
		return true
	})
	p.insert(file.Name.End(), "; import "+rtName+` "`+ourModule+`/kernel/internal/runtime/rt"`)
	p.insert(file.FileEnd, "\nvar _ = "+hookName+".Typed\nvar _ "+rtName+".Native\n")
	dir := filepath.Join(b.sourceDir, mainPackage)
	if err := b.addFile(filepath.Join(dir, "cells.go"), p.apply(file)); err != nil {
		return err
	}
	return b.addFile(filepath.Join(dir, "table.go"), p.table(b.Request.Compiled))
}

// use adds a use of a local variable that has none, which is no error in a cell.
func (p *compiledProgram) use(id *ast.Ident, stack []ast.Node) {
	at := len(stack) - 1
	for ; at > 0; at-- {
		if _, isStatement := stack[at].(ast.Stmt); isStatement {
			break
		}
	}
	statement, text := stack[at], ";_ = "+id.Name+";"
	holder := stack[at-1]
	switch statement.(type) {
	case *ast.LabeledStmt:
		p.insert(statement.Pos(), "if false { goto "+id.Name+" };")
		return
	case *ast.RangeStmt:
		holder = statement
	}
	var clauses []ast.Stmt
	switch holder := holder.(type) {
	case *ast.RangeStmt:
		p.insert(holder.Body.Lbrace+1, text)
	case *ast.ForStmt:
		p.insert(holder.Body.Lbrace+1, text)
	case *ast.IfStmt:
		p.insert(holder.Body.Lbrace+1, text)
	case *ast.SwitchStmt:
		clauses = holder.Body.List
	case *ast.TypeSwitchStmt:
		clauses = holder.Body.List
	case *ast.CommClause:
		p.insert(max(holder.Colon+1, statement.End()), text)
	default:
		p.insert(statement.End(), text)
	}
	for _, clause := range clauses {
		p.insert(clause.(*ast.CaseClause).Colon+1, text)
	}
}

// instrument has a node poll if it may run for ever, and start goroutines and recover as a cell would.
func (p *compiledProgram) instrument(n ast.Node, recursive map[string]bool) {
	switch n := n.(type) {
	case *ast.ForStmt:
		p.insert(n.Body.Lbrace+1, pollText)
	case *ast.RangeStmt:
		if !p.isShortLoop(n) {
			p.insert(n.Body.Lbrace+1, pollText)
		}
	case *ast.BranchStmt:
		if n.Tok == token.GOTO {
			p.insert(n.Pos(), pollText)
		}
	case *ast.FuncDecl:
		if recursive[n.Name.Name] || p.callsVariable(n.Body) {
			p.insert(n.Body.Lbrace+1, pollText)
		}
	case *ast.FuncLit:
		if p.callsVariable(n.Body) {
			p.insert(n.Body.Lbrace+1, pollText)
		}
	case *ast.GoStmt:
		const evaluated = cell.GeneratedPrefix + "evaluated"
		p.replace(n.Go, n.Go+token.Pos(len("go")), nativeName+".Go(func("+evaluated+" func()) { defer ")
		p.insert(n.End(), "; "+evaluated+"() })")
	case *ast.DeferStmt:
		_, isLiteral := ast.Unparen(n.Call.Fun).(*ast.FuncLit)
		_, isDeclared := p.info.Uses[cell.CalleeName(n.Call.Fun)].(*types.Func)
		if !isLiteral && !isDeclared && !p.info.Types[n.Call.Fun].IsBuiltin() {
			p.wrapInRuntime(n.Call.Fun, "NativeDeferred")
		}
	case *ast.CallExpr:
		p.recovers = p.recovers || cell.MayBeRecover(n)
	}
}

// wrapInRuntime makes e the first argument of one of package rt's functions for native code.
func (p *compiledProgram) wrapInRuntime(e ast.Expr, function string) {
	p.wrapIn(e, rtName+"."+function, ", &"+nativeName)
}

// instrumentChannel has a node that may wait on a channel end if its cell is stopped.
func (p *compiledProgram) instrumentChannel(n ast.Node, stack []ast.Node) {
	switch n := n.(type) {
	case *ast.SelectStmt:
		if !slices.ContainsFunc(n.Body.List, func(s ast.Stmt) bool { return s.(*ast.CommClause).Comm == nil }) {
			p.insert(n.Body.Lbrace+1, "case <-"+nativeName+".Stopped(): "+nativeName+".End(); select {};")
		}
	case *ast.RangeStmt:
		if _, ok := p.info.TypeOf(n.X).Underlying().(*types.Chan); ok {
			p.wrapInRuntime(n.X, "NativeRange")
		}
	case *ast.SendStmt:
		if !isSelectCase(n, stack) {
			p.wrapInRuntime(n.Chan, "NativeSender")
			p.replace(n.Chan.End(), n.Value.Pos(), "")
			p.wrapIn(n.Value, "", "")
		}
	case *ast.UnaryExpr:
		if n.Op == token.ARROW && !isSelectCase(n, stack) {
			function := "NativeReceive"
			if _, hasOK := p.info.TypeOf(n).(*types.Tuple); hasOK {
				function = "NativeReceiveOK"
			}
			p.replace(n.OpPos, n.X.Pos(), "")
			p.wrapInRuntime(n.X, function)
		}
	}
}

// isSelectCase reports whether a send or a receive is the one that a case of a select statement waits for.
func isSelectCase(n ast.Node, stack []ast.Node) bool {
	for _, outer := range slices.Backward(stack) {
		switch outer := outer.(type) {
		case *ast.ParenExpr, *ast.ExprStmt, *ast.AssignStmt:
			n = outer
		case *ast.CommClause:
			return outer.Comm == n
		default:
			return false
		}
	}
	return false
}

// isShortLoop reports whether a loop only goes through something that is in memory, and calls nothing.
func (p *compiledProgram) isShortLoop(loop *ast.RangeStmt) bool {
	switch t := p.info.TypeOf(loop.X); t.Underlying().(type) {
	case *types.Slice, *types.Array, *types.Map:
	default:
		return false
	}
	for n := range ast.Preorder(loop.Body) {
		switch n := n.(type) {
		case *ast.RangeStmt:
			return false
		case *ast.CallExpr:
			if callee := p.info.Types[n.Fun]; !callee.IsType() && !callee.IsBuiltin() {
				return false
			}
		}
	}
	return true
}

// callsVariable reports whether a body calls a function in a variable other than a parameter, which may lead back to it.
func (p *compiledProgram) callsVariable(body *ast.BlockStmt) bool {
	for n := range ast.Preorder(body) {
		if call, ok := n.(*ast.CallExpr); ok {
			if v, ok := p.info.Uses[cell.CalleeName(call.Fun)].(*types.Var); ok && v.Kind() != types.ParamVar {
				return true
			}
		}
	}
	return false
}

// recursiveFuncs returns the names of the functions and methods that may lead to one of their own name.
func (p *compiledProgram) recursiveFuncs() map[string]bool {
	callees := map[string][]string{}
	for _, decl := range p.syntax.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			for n := range ast.Preorder(fn.Body) {
				id, _ := n.(*ast.Ident)
				if callee, ok := p.info.Uses[id].(*types.Func); ok && callee.Pkg() == p.pkg {
					callees[fn.Name.Name] = append(callees[fn.Name.Name], callee.Name())
				}
			}
		}
	}
	recursive := map[string]bool{}
	for name := range callees {
		recursive[name] = reachable(name, callees)[name]
	}
	return recursive
}

// reachable returns the names to which one or more edges lead from a name.
func reachable(from string, edges map[string][]string) map[string]bool {
	seen := map[string]bool{}
	for pending := slices.Clone(edges[from]); len(pending) > 0; pending = pending[1:] {
		if !seen[pending[0]] {
			seen[pending[0]], pending = true, append(pending, edges[pending[0]]...)
		}
	}
	return seen
}
