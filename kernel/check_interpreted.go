package kernel

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/library"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// An interpreted solution gets more time for each input, and fewer inputs.
const (
	interpretedSlack  = 10
	interpretedRandom = 40
)

// An interpreted is a solution that runs as a cell.
type interpreted struct {
	session *Session
	source  solution.Source
	limit   time.Duration
	vet     func() error
}

func newInterpreted(session *Session, source solution.Source, limit time.Duration) interpreted {
	vet := sync.OnceValue(func() error { return vetProgram(source) })
	return interpreted{session, source, max(limit, limit*interpretedSlack), vet}
}

// solve is a [judge.Solver].
func (p interpreted) solve(ctx context.Context, input string) (string, error) {
	if err := p.vet(); err != nil {
		return "", err
	}
	run, ctx := solution.NewRun(ctx, p.limit, undecided(fmt.Sprintf(
		"still running after %v in the interpreter, which is 50 to 200 times slower than compiled Go", p.limit)))
	defer run.Close()
	cell := Cell{Name: p.source.Name, Line: p.source.Line, Source: p.source.Text, Stdin: strings.NewReader(input)}
	err := p.session.Execute(ctx, cell, func(o display.Output) {
		if s, ok := o.(display.Stream); ok && s.Stderr {
			_, _ = io.WriteString(run.Stderr, s.Text) // a run's writers never fail
		} else if ok {
			_, _ = io.WriteString(run.Stdout, s.Text)
		}
	})
	if failure, ok := errors.AsType[*Error](err); ok {
		switch failure.Kind {
		case eval.KindCompile, eval.KindUnsupported, kindLimit, kindDied:
			// The program is valid Go, so these are the interpreter's limits.
			err = undecided(failure.Error())
		default:
			err = run.Crashed(failure.Error())
		}
	}
	return run.Result(err)
}

func undecided(why string) *judge.Failure {
	return &judge.Failure{Verdict: judge.Inconclusive, Detail: why + "\nPut the go command on PATH to get a verdict."}
}

// vetProgram gives the verdict CE to a program that the compiler would reject.
// A cell is more lenient: it may lack imports, and leave names unused.
func vetProgram(source solution.Source) error {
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
			return compileError([]string{fmt.Sprintf("%v: package %s is not in the standard library", place, path)})
		}
		if _, err := lib.Import(path); err != nil {
			return undecided(fmt.Sprintf("%v: the interpreter has no package %s", place, path))
		}
	}
	return compileError(typeErrors(lib, lib.FileSet(), file))
}

func typeErrors(importer types.Importer, fset *token.FileSet, file *ast.File) (messages []string) {
	config := types.Config{Importer: importer, Error: func(err error) { messages = append(messages, err.Error()) }}
	pkg, _ := config.Check("main", fset, []*ast.File{file}, nil) // Error has them all
	if file.Name.Name != "main" || pkg.Scope().Lookup("main") == nil {
		messages = append(messages, fmt.Sprintf("%v: a solution needs package main and func main", fset.Position(file.Package)))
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
