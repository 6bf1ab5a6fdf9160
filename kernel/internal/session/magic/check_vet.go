package magic

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// vetProgram gives the verdict CE to a program that the compiler would reject.
// A cell is more lenient: it may lack imports, and leave names unused.
func vetProgram(lang i18n.Lang, source solution.Source) error {
	lib := library.New()
	file, err := parser.ParseFile(lib.FileSet(), "", source.Located(), parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		var messages []string
		for _, e := range list {
			messages = append(messages, e.Error())
		}
		return compileError(messages)
	}
	if err != nil {
		return err
	}
	for _, spec := range file.Imports {
		path := strings.Trim(spec.Path.Value, "\"`")
		place := lib.FileSet().Position(spec.Pos())
		if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") {
			return compileError([]string{lang.Sprintf("%v: package %s is not in the standard library", place, path)})
		}
		if _, err := lib.Import(path); err != nil {
			return undecided(lang, lang.Sprintf("%v: the interpreter has no package %s", place, path))
		}
	}
	return compileError(typeErrors(lang, lib, lib.FileSet(), file))
}

func typeErrors(lang i18n.Lang, importer types.Importer, fset *token.FileSet, file *ast.File) (messages []string) {
	config := types.Config{Importer: importer, Error: func(err error) { messages = append(messages, err.Error()) }}
	pkg, _ := config.Check("main", fset, []*ast.File{file}, nil) // Error has them all
	if file.Name.Name != "main" || pkg.Scope().Lookup("main") == nil {
		messages = append(messages, lang.Sprintf("%s: a solution needs package main and func main", fset.Position(file.Package)))
	}
	return messages
}

// compileError returns the verdict CE with the first few messages, or nil if there are none.
func compileError(messages []string) error {
	const shown = 10
	if len(messages) == 0 {
		return nil
	}
	return &judge.Failure{Verdict: judge.CE, Detail: strings.Join(messages[:min(len(messages), shown)], "\n")}
}
