package magic

// This file finds a problem by its name or its notebook, and runs as little of that as makes it.

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/internal/textfile"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
	"github.com/sharkbook-go/sharkbook/notebooks/problems"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// A ProblemOpener opens problems, in workers of their own.
type ProblemOpener struct {
	// Workers says how to start those. A notebook is found from its Dir.
	Workers supervisor.Options
	// Patience is the time after which a problem's code is taken to hang.
	Patience time.Duration
	// Follow, if not nil, is told of each file that is about to be read.
	Follow func(path string)
}

// Open returns the problem with a number or a name, or else that of the notebook in the named
// file. Its functions work until ctx is done or release is called.
func (o ProblemOpener) Open(ctx context.Context, name string) (p judge.Problem, release func(), err error) {
	var n *document.Notebook
	switch listed, ok := problems.Find(name); {
	case listed.BuiltIn:
		p, err = judge.BuiltIn(listed.Number)
		return p, func() {}, err
	case ok:
		name = listed.Number + ".md"
		n, err = document.Parse(name, []byte(listed.Notebook(o.Workers.Lang)))
	default:
		path := o.path(name)
		if n, err = document.ReadFile(path, textfile.Encoding{}); err == nil && n.Language() != "go" {
			err = fmt.Errorf("%s is a %s notebook; only Go can define a problem", name, n.Language())
		}
		o.Workers.Dir = filepath.Dir(path)
	}
	if err != nil {
		return p, nil, err
	}
	o.Workers.MemoryLimit = solution.AmpleMemory
	return o.load(ctx, name, o.goCells(n, filepath.Base(name)))
}

// path returns the path of a file that is about to be read.
func (o ProblemOpener) path(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(o.Workers.Dir, name)
	}
	if absolute, err := filepath.Abs(name); err == nil && o.Follow != nil {
		o.Follow(absolute)
	}
	return name
}

// goCells returns the Go of a notebook, and of the files that it includes.
func (o ProblemOpener) goCells(n *document.Notebook, file string) (cells []program.Cell) {
	number := 0
	for _, c := range n.Cells {
		if c.Kind != document.Code {
			continue
		}
		if number++; c.HasTag(document.TagSkip) || c.HasTag(document.TagRaises) {
			continue
		}
		source := c.Code()
		start, isGo := GoStart(source)
		for line := range strings.Lines(source[:start]) {
			switch words := splitWords(line); {
			case len(words) == 2 && words[0] == includeMagic:
				if text, err := textfile.Read(o.path(words[1]), textfile.Encoding{}); err == nil { // or else its names are undefined
					cells = append(cells, program.Cell{Name: words[1], Line: 1, Source: text})
				}
			case len(words) > 0 && words[0] == "%%check":
				isGo = false
			}
		}
		if isGo {
			line := max(c.Line, 1) + strings.Count(source[:start], "\n")
			cells = append(cells, program.Cell{Name: fmt.Sprintf("cell %d, %s", number, file), Line: line, Source: onlyGo(source[start:])})
		}
	}
	return cells
}

// onlyGo returns a source with its shell lines emptied, and without the body of gonb's main.
func onlyGo(source string) string {
	at := foreignLine(source)
	if at == len(source) {
		return source
	}
	line, rest, _ := strings.Cut(source[at:], "\n")
	if _, isMain := asFunction(rest); isMain && isMainMarker(strings.TrimSpace(line)) {
		return source[:at]
	}
	emptied := "\n"
	for ; strings.HasSuffix(line, `\`); emptied += "\n" {
		line, rest, _ = strings.Cut(rest, "\n")
	}
	return source[:at] + emptied + onlyGo(rest)
}

// load makes a notebook's problem in one worker, and then in more in the background.
func (o ProblemOpener) load(ctx context.Context, name string, cells []program.Cell) (p judge.Problem, release func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	var remote *remoteProblem
	released := make(chan struct{})
	release = sync.OnceFunc(func() {
		if cancel(); remote != nil {
			remote.close()
		}
		close(released)
		workers.Wait()
	})
	defer func() {
		if err != nil {
			release()
		}
	}()
	first, err := supervisor.New(o.Workers)
	if err != nil {
		return p, release, err
	}
	workers.Go(func() { <-released; first.Close() })
	slice, err := sliceProblem(ctx, first, name, cells)
	if err == nil {
		err = o.run(ctx, first, slice.Cells)
	}
	if err != nil {
		return p, release, err
	}
	remote = newRemoteProblem(ctx, slice.Variables[0], o.Patience, first)
	if p, err = remote.problem(); err != nil {
		return p, release, err
	}
	// The second worker starts with the first random input, so solve has only one.
	if generate := p.Generate; generate != nil {
		startMore := sync.OnceFunc(func() {
			for range min(runtime.GOMAXPROCS(0), maxWorkers) - 1 {
				workers.Go(func() {
					if other, err := supervisor.New(o.Workers); err == nil {
						defer other.Close()
						if o.run(ctx, other, slice.Cells) == nil {
							remote.idle <- other
						}
						<-released
					}
				})
			}
		})
		p.Generate = func(r *judge.Rand) string {
			startMore()
			return generate(r)
		}
	}
	return p, release, nil
}

// sliceProblem returns the cells that make a notebook's one problem.
func sliceProblem(ctx context.Context, sup *supervisor.Supervisor, name string, cells []program.Cell) (program.Slice, error) {
	ask := func() (program.Slice, error) {
		return supervisor.Ask[program.Slice](ctx, sup, worker.SliceProblem{Cells: cells}, supervisor.Discard{}.Emit)
	}
	slice, err := ask()
	if err == nil && slice.Failure != "" { // It may import a package that has to be built.
		if err = sup.Prepare(ctx, sourcesOf(cells), supervisor.Discard{}, func(string) {}); err == nil {
			slice, err = ask()
		}
	}
	switch {
	case err != nil:
	case slice.Failure != "":
		err = errors.New(slice.Failure)
	case len(slice.Variables) == 0:
		err = fmt.Errorf("%s has no variable of type %s; to see one, run: sharkbook new --problem", name, worker.ProblemType)
	case len(slice.Variables) > 1:
		err = fmt.Errorf("%s has several problems: %s. Keep one, or name it in a cell, as in %%check %s FILE",
			name, strings.Join(slice.Variables, ", "), slice.Variables[0])
	}
	return slice, err
}

func sourcesOf(cells []program.Cell) (sources []string) {
	for _, c := range cells {
		sources = append(sources, c.Source)
	}
	return sources
}

func (o ProblemOpener) run(ctx context.Context, sup *supervisor.Supervisor, cells []program.Cell) error {
	if err := sup.Prepare(ctx, sourcesOf(cells), supervisor.Discard{}, func(string) {}); err != nil {
		return err
	}
	ctx, stopClock := withPatience(ctx, o.Patience)
	defer stopClock()
	for _, c := range cells {
		if err := sup.Run(ctx, supervisor.Cell{Name: c.Name, Line: c.Line, Source: c.Source}, supervisor.Discard{}); err != nil {
			return err
		}
	}
	return nil
}
