package cell

// A cell under %%compile is checked and declared as any other. Each of its declarations also gets
// a snippet of Go. Those in force make up one program, which the Go compiler builds into a worker.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// isCompiled reports whether a position is in a cell under %%compile.
func (s *Scope) isCompiled(pos token.Pos) bool {
	return slices.ContainsFunc(s.compiled, func(source *Source) bool { return source.contains(pos) })
}

// checkCompiled gives a compiled cell's declarations their snippets. It returns why a cell
// of either kind would cut across the compiled ones, if it would.
func (u *Unit) checkCompiled(parsed *syntax) Errors {
	if len(u.scope.compiled) == 0 {
		return nil
	}
	own := slices.Concat(u.pending, u.variables)
	for _, d := range own {
		if earlier := u.scope.decls[d.Name]; d.Source != u.Source && earlier != nil && d.broken == "" { // It is only checked again.
			d.snippet = earlier.snippet
		} else if d.Source == u.Source && u.Source.Compile {
			d.snippet = u.snippetOf(d)
		} else if d.Kind == Var && earlier != nil && d.Variable == earlier.Variable { // As by x := 2, it only gets a new value.
			d.snippet = earlier.snippet
		}
	}
	if u.Source.Compile {
		u.initSnippets = map[*Function]*snippet{}
		for _, init := range u.Inits {
			u.initSnippets[init] = u.quote("", init.Syntax)
		}
		if errs := u.usesOfUncompiled(parsed); errs != nil {
			return errs
		}
	}
	_, end := u.views()
	for _, d := range own {
		message := end.splitsType(d, u.Source)
		predeclared := types.Universe.Lookup(d.Name)
		if _, isFunc := predeclared.(*types.Builtin); predeclared != nil && !isFunc && d.snippet != nil { // The worker's own code uses it.
			message = "a compiled cell cannot hide Go's " + d.Name + ": choose another name"
		}
		if message != "" {
			return Errors{{Position: u.Source.Position(mentionIn(parsed.files, d.Name[strings.LastIndex(d.Name, ".")+1:])), Message: message}}
		}
	}
	return nil
}

func mentionIn(files []*ast.File, name string) token.Pos {
	for _, file := range files {
		if id, ok := mention(file, name).(*ast.Ident); ok {
			return id.Pos()
		}
	}
	return token.NoPos
}

// usesOfUncompiled returns an error for each name of an ordinary cell that the declarations use.
func (u *Unit) usesOfUncompiled(parsed *syntax) (errs Errors) {
	var nodes []ast.Node
	for _, decl := range parsed.declarations {
		nodes = append(nodes, decl)
	}
	for _, statement := range parsed.statements {
		if _, declares := statement.(*ast.DeclStmt); declares {
			nodes = append(nodes, statement)
		}
	}
	seen := map[*Decl]bool{}
	for _, node := range nodes {
		for n := range ast.Preorder(node) {
			id, _ := n.(*ast.Ident)
			d := u.Decl(u.Info.Uses[id])
			if d == nil || d.snippet != nil || seen[d] {
				continue
			}
			message := fmt.Sprintf("%s is from %s, which is not compiled: put %%%%compile above that too", d.Name, d.tracked.Cell)
			if seen[d] = true; d.Source.Compile {
				message = fmt.Sprintf("compiled code cannot name the type of %s, %s", d.Name, d.Type)
			}
			errs = append(errs, &Error{Position: u.Source.Position(id.Pos()), Message: message})
		}
	}
	return errs
}

// splitsType says why a declaration of a source would part a compiled type from its methods, or
// returns "". Native code calls those directly, so none can be left to the interpreter.
func (v view) splitsType(d *Decl, source *Source) string {
	if receiver := v.lookup(receiverName(d.Name)); isMethod(d.Name) && d.snippet == nil && receiver != nil && receiver.snippet != nil {
		if d.Source == source {
			return fmt.Sprintf("%s is compiled, so its methods must be: put %%%%compile above this cell", receiver.Name)
		}
		return fmt.Sprintf("%s has the method %s from %s, which cannot be compiled with it: move that into this cell", receiver.Name, d.Name, d.tracked.Cell)
	}
	if old := v.scope.decls[d.Name]; d.snippet != nil || old == nil || old.snippet == nil {
		return ""
	}
	for _, method := range v.scope.Decls() {
		if isMethod(method.Name) && method.snippet != nil && v.lookup(method.Name) == method && v.lookup(receiverName(method.Name)) == v.scope.decls[receiverName(method.Name)] &&
			v.scope.Names().Reach(method.tracked.Body, true)[d.Name] {
			return fmt.Sprintf("the compiled method %s uses %s: put %%%%compile above this cell, or take it from %s", method.Name, d.Name, method.tracked.Cell)
		}
	}
	return ""
}

// compiledDecls returns the declarations that can be native code: those whose snippets pass a
// test, and that use only one another.
func (v view) compiledDecls(usable func(*snippet) bool) map[string]*Decl {
	all, methods := map[string]*Decl{}, map[string][]string{}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(v.scope.decls)), slices.Collect(maps.Keys(v.pending))) {
		d := v.lookup(name)
		if d != nil && isMethod(name) {
			methods[receiverName(name)] = append(methods[receiverName(name)], name)
		}
		if d != nil && d.snippet != nil && usable(d.snippet) {
			all[name] = d
		}
	}
	isOut := func(name string) bool { return all[name] == nil }
	isIn := func(name string) bool { return all[name] != nil }
	for before := 0; len(all) != before; {
		before = len(all)
		maps.DeleteFunc(all, func(name string, d *Decl) bool {
			return !v.metBy(all, d.tracked.Header) || d.Kind == Func && !v.metBy(all, d.tracked.Body) ||
				slices.ContainsFunc(methods[name], isOut) || slices.ContainsFunc(slices.Concat(d.headerBuiltins, d.bodyBuiltins), isIn)
		})
	}
	return all
}

// metBy reports whether some needs are met, and by some declarations alone.
func (v view) metBy(decls map[string]*Decl, needs Needs) bool {
	for need := range needs {
		if need.Uses() && need.Aspect != depend.Dispatched && decls[need.Name] == nil {
			return false
		}
	}
	return v.names().Check(needs, nil) == nil
}

// NeedsProgram reports whether the cell can run only in a worker with [Unit.CompiledProgram]. Beside one under
// %%compile, that is one that takes a method from a compiled type, since native code would still find it.
func (u *Unit) NeedsProgram() bool {
	_, end := u.views()
	return u.Source.Compile || lists.Any(maps.Keys(u.removed), func(name string) bool {
		old := u.scope.decls[name]
		return isMethod(name) && old != nil && old.snippet != nil && end.lookup(receiverName(name)) == u.scope.decls[receiverName(name)]
	})
}

// CompiledProgram returns the Go file of all that is under %%compile, once the cell has
// run. It is package main, with no function main, and its variables have no initializers.
// A line directive gives each declaration its ID as the name of its file.
func (u *Unit) CompiledProgram() string {
	_, end := u.views()
	decls := end.compiledDecls(func(*snippet) bool { return true })
	var snippets []*snippet
	for _, d := range slices.SortedFunc(maps.Values(decls), byName) {
		snippets = append(snippets, d.snippet)
	}
	for _, init := range u.Inits {
		if s := u.initSnippets[init]; end.metBy(decls, u.needs(init.Syntax)) && !slices.ContainsFunc(snippets, func(other *snippet) bool { return other.id == s.id }) {
			snippets = append(snippets, s)
		}
	}
	imports, body := Imported{}, ""
	for _, s := range snippets {
		maps.Copy(imports, s.imports)
		body += lineDirective(s.id) + s.text + "\n"
	}
	return "package main\n" + imports.String() + body
}

func lineDirective(id string) string { return "\n//line " + id + ":1:1\n" }

// NativeIDs returns the IDs of the declarations for which a worker's program is right, once the cell has run.
func (u *Unit) NativeIDs(program string) map[string]bool {
	_, end := u.views()
	ids := map[string]bool{}
	for _, d := range end.compiledDecls(func(s *snippet) bool { return strings.Contains(program, lineDirective(s.id)) }) {
		ids[d.snippet.id] = true
	}
	return ids
}

// NativeID returns the ID of a function under %%compile, or "".
func (u *Unit) NativeID(f *Function) string {
	if d := u.Decl(f.Object); d != nil && d.snippet != nil {
		return d.snippet.id
	} else if s := u.initSnippets[f]; s != nil {
		return s.id
	}
	return ""
}

// CompiledKeys returns the keys for the types of a program from [Unit.CompiledProgram].
func CompiledKeys() *Keys { return &Keys{isCompiled: func(token.Pos) bool { return true }} }

// VariableKey names a variable in such a program. With another type it is another variable.
func (k *Keys) VariableKey(name string, t types.Type) string { return name + " " + k.Of(t) }
