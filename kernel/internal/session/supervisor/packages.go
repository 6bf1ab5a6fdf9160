package supervisor

// A package that is not built in needs another worker, and so does an edit to one.
// The session moves there: see move.go.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/modules"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// Require chooses the version of a module for the workers to come. The version
// "none" takes the choice back.
func (s *Supervisor) Require(module, version string) {
	s.wanted.Versions = maps.Clone(s.wanted.Versions) // The running worker has the old map.
	if s.wanted.Versions[module] = version; version == "none" {
		delete(s.wanted.Versions, module)
	}
}

// Prepare gets a worker with the packages that the Go sources import, leaving out
// those that fail. It returns an error only if it is interrupted or shut down.
func (s *Supervisor) Prepare(ctx context.Context, sources []string, events Events, status func(string)) error {
	var paths []string
	for _, source := range sources {
		paths = append(paths, s.toBuild(cell.Imports(&cell.Source{Line: 1, Text: source}))...)
	}
	s.built.FollowInputs(events.Follow)
	s.recheck = s.built != nil && s.built.UsesCgo
	for request := s.wanted.With(paths); !s.hasAll(request); {
		_, err := s.upgrade(ctx, request, events, status)
		failure, ok := errors.AsType[*modules.Error](err)
		switch {
		case s.closed.Err() != nil:
			return ErrClosed
		case ctx.Err() != nil:
			return Interrupted(ctx, "building the imported packages")
		case err == nil || request.Imports == nil:
			return nil
		case ok && slices.Contains(request.Imports, failure.Import):
			request.Imports = slices.DeleteFunc(request.Imports, func(path string) bool { return path == failure.Import })
		default:
			request.Imports = nil
		}
	}
	return nil
}

// hasAll reports whether the worker has the packages of a request, as they are now.
func (s *Supervisor) hasAll(request modules.Request) bool {
	return s.built.Has(request.Imports) && !s.built.Outdated(request.Versions) && !s.recheck
}

// toBuild returns the paths that need a built worker.
func (s *Supervisor) toBuild(imports []cell.ImportSpec) (paths []string) {
	for _, i := range imports {
		if s.options.Source != nil && modules.CanAdd(i.Path) {
			paths = append(paths, i.Path)
		}
	}
	return paths
}

// providePackages sees to it that the worker has what a cell imports, as it is now.
func (s *Supervisor) providePackages(ctx context.Context, c *Cell, imports []cell.ImportSpec, events Events) error {
	paths := s.toBuild(imports)
	request := s.wanted.With(paths)
	if s.hasAll(request) {
		return nil
	}
	status := func(line string) { events.Emit(display.Stream{Stderr: true, Text: line + "\n"}) }
	switch notice, err := s.upgrade(ctx, request, events, status); {
	case err == nil:
		if notice != "" {
			status(notice)
		}
		return nil
	case s.closed.Err() != nil:
		return ErrClosed
	case ctx.Err() != nil:
		return Interrupted(ctx, c.Name)
	case len(paths) == 0: // The cell may not need them.
		events.Warn("the imported packages are not up to date: " + err.Error())
		c.oldPackages = true
		return nil
	default:
		return importFailure(err, imports, paths[0])
	}
}

// importFailure places an error at the import that caused it, or else at that of fallback.
func importFailure(err error, imports []cell.ImportSpec, fallback string) error {
	at := slices.IndexFunc(imports, func(i cell.ImportSpec) bool { return i.Path == fallback })
	if failure, ok := errors.AsType[*modules.Error](err); ok {
		at = max(at, slices.IndexFunc(imports, func(i cell.ImportSpec) bool { return i.Path == failure.Import }))
	}
	lines := strings.Split((&cell.Error{Position: imports[at].Position, Message: err.Error()}).Error(), "\n")
	return &Error{Kind: KindPackage, Message: lines[0], Traceback: lines[1:]}
}

// upgrade builds a worker, moves the session there, and returns a notice of what is left
// behind, or "". If it fails, the old worker stays.
func (s *Supervisor) upgrade(ctx context.Context, request modules.Request, events Events, status func(string)) (notice string, err error) {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.closed, cancel)()
	next := &Supervisor{options: s.options, closed: s.closed}
	defer next.dropWorker()
	if len(request.Imports) > 0 || request.Compiled != "" {
		hooks := modules.Hooks{Status: status, Follow: events.Follow}
		next.built, err = modules.Build(work, s.options.Source, request, hooks)
		if errors.Is(err, modules.ErrCompiledCells) && request.Compiled == s.wanted.Compiled { // They no longer fit a package.
			request.Compiled = ""
			next.built, err = modules.Build(work, s.options.Source, request, hooks)
		}
		if err != nil {
			return "", err
		}
		for _, note := range next.built.Notes {
			status(note)
		}
	}
	if _, err := Ask[[]eval.Name](ctx, next, worker.Names{}, events.Emit); err != nil {
		return "", fmt.Errorf("cannot initialise %s: %w", strings.Join(request.Imports, ", "), err)
	}
	if s.used {
		if notice, err = s.moveTo(ctx, next, events.Emit); err != nil {
			return "", fmt.Errorf("cannot move the session to a new worker, so it stays as it was: %w", err)
		}
	}
	s.endWorker()
	s.worker, s.built, s.wanted, s.recheck, next.worker = next.worker, next.built, request, false, nil
	s.incomplete = s.incomplete || notice != ""
	return notice, nil
}

// BuildForBrowser builds the kernel of a live report: see kernel.Session.BuildForBrowser.
func (s *Supervisor) BuildForBrowser(ctx context.Context, main string, sources, texts []string, files [][]byte, status func(string)) (*modules.BuiltWorker, error) {
	request := modules.Request{Dir: s.options.Dir, Versions: s.wanted.Versions}
	for _, source := range sources {
		request = request.With(s.toBuild(cell.Imports(&cell.Source{Line: 1, Text: source})))
	}
	request.Browser = modules.Browser{Main: main, Without: modules.Unused(slices.Concat(sources, texts), files)}
	return modules.Build(ctx, s.options.Source, request, modules.Hooks{Status: status, Follow: func(string) {}})
}
