package modules

// A session that moves to another worker takes along what its cells have changed in a local
// package, unless that has been edited. This file gives a worker the means.

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// isForeign reports whether a package is neither Go's nor in every worker.
func (b *builder) isForeign(p *listedPackage) bool {
	return p.Module != nil && p.Module.Path != ourModule && b.own[p.ImportPath] == nil
}

// recordDigests fills in BuiltWorker.Digests.
func (b *builder) recordDigests(packages packageSet) {
	b.Digests = map[string]string{}
	if b.Request.Compiled != "" {
		b.Digests = compiledDigests(b.Request.Compiled)
	}
	for path, p := range packages {
		if !b.isForeign(p) {
			continue
		}
		hash := sha256.New()
		for _, used := range append(slices.Sorted(slices.Values(p.Deps)), path) {
			if p := packages[used]; p != nil && b.isForeign(p) {
				fmt.Fprintln(hash, used, p.version(), p.GoFiles, p.CgoFiles)
				for _, input := range b.Inputs {
					if input.Dir == p.Dir && input.Name != "go.mod" {
						fmt.Fprintln(hash, input.Digest)
					}
				}
			}
		}
		b.Digests[path] = short(hash.Sum(nil))
	}
}

// compiledDigests returns a digest for the program of the cells under %%compile, and for each
// of its names. That of a name changes only with what it may use, so its closures outlive other edits.
func compiledDigests(program string) map[string]string {
	digests := map[string]string{dyn.CompiledPackage: record.Digest(program)}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", program, parser.SkipObjectResolution)
	if err != nil {
		return digests // The build reports it.
	}
	ids, mentions := map[string]string{}, map[string][]string{}
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			continue
		}
		var names []string
		for n := range ast.Preorder(decl) {
			if id, ok := n.(*ast.Ident); ok {
				names = append(names, id.Name)
			}
		}
		name := names[0]
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil { // A method counts as a part of its type.
			name = names[len(fn.Recv.List[0].Names)]
		}
		ids[name] += fset.Position(decl.Pos()).Filename
		mentions[name] = append(mentions[name], names...)
	}
	for name := range ids {
		var text strings.Builder
		for _, used := range slices.Sorted(maps.Keys(reachable(name, mentions))) {
			text.WriteString(ids[used])
		}
		digests[dyn.CompiledPackage+"."+name] = record.Digest(text.String())
	}
	return digests
}

// Edited returns the path of each package that was added to w, with whether next has other
// code for it, or for a package that it uses. Either may be nil.
func (w *BuiltWorker) Edited(next *BuiltWorker) map[string]bool {
	if w == nil {
		return nil
	}
	edited := map[string]bool{}
	for path, digest := range w.Digests {
		edited[path] = next == nil || next.Digests[path] != digest
	}
	return edited
}

// declareVariables adds to each local package a file that tells the worker of its variables.
func (b *builder) declareVariables(packages packageSet) error {
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		p := packages[path]
		if !b.isForeign(p) || !p.isLocal() {
			continue
		}
		var entries []byte
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			for _, variable := range variablesOf(file) {
				entries = fmt.Appendf(entries, "%q: &%s,\n", path+"."+variable, variable)
			}
		}
		if entries == nil {
			continue
		}
		const form = "package %s\nimport sharkbookʹhook %q\nfunc init() { sharkbookʹhook.Declare(sharkbookʹhook.Pointers{\n%s}) }\n"
		if err := b.addFile(filepath.Join(p.Dir, "sharkbook_variables.go"), fmt.Appendf(nil, form, p.Name, ourModule+"/"+hookPackage, entries)); err != nil {
			return err
		}
	}
	return nil
}

func variablesOf(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			for _, name := range spec.(*ast.ValueSpec).Names {
				if name.Name != "_" {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}
