package supervisor

// A package that is not built in needs another worker, and a new worker has no
// variables. So the worker is replaced only while nothing is declared. Otherwise
// the user is asked to confirm with %reset, after which the next cell replaces it.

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
	for len(paths) > 0 {
		err := s.upgrade(ctx, s.wanted.With(paths), events, status)
		failure, ok := errors.AsType[*modules.Error](err)
		switch {
		case s.closed.Err() != nil:
			return ErrClosed
		case ctx.Err() != nil:
			return Interrupted(ctx, "building the imported packages")
		case !ok || !slices.Contains(paths, failure.Import):
			return nil
		}
		paths = slices.DeleteFunc(paths, func(path string) bool { return path == failure.Import })
	}
	return nil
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
func (s *Supervisor) providePackages(ctx context.Context, c Cell, imports []cell.ImportSpec, events Events) error {
	paths := s.toBuild(imports)
	if len(paths) == 0 && len(s.wanted.Imports) == 0 {
		return nil
	}
	request, needed := s.wanted.With(paths), paths
	if !s.used {
		needed = request.Imports
	}
	outdated := s.built.Outdated(request.Versions)
	switch {
	case s.built.Has(needed) && outdated == "" && (s.used || !s.recheck):
		return nil
	case len(needed) == 0:
		events.Warn(outdated + ", and cells still use the old code; %reset brings in the new")
		return nil
	}
	status := func(line string) { events.Emit(display.Stream{Stderr: true, Text: line + "\n"}) }
	switch err := s.upgrade(ctx, request, events, status); {
	case err == nil:
		return nil
	case s.closed.Err() != nil:
		return ErrClosed
	case ctx.Err() != nil:
		return Interrupted(ctx, c.Name)
	case len(paths) == 0: // The cell may not need them.
		events.Warn("the imported packages are not up to date: " + err.Error())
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

// upgrade builds a worker and makes it the current one. If it fails, the old one stays.
func (s *Supervisor) upgrade(ctx context.Context, request modules.Request, events Events, status func(string)) error {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.closed, cancel)()
	built, err := modules.Build(work, s.options.Source, request, modules.Hooks{Status: status, Follow: events.Follow})
	if err != nil {
		return err
	}
	for _, note := range built.Notes {
		status(note)
	}

	next := &Supervisor{options: s.options, closed: s.closed, built: built}
	defer next.dropWorker()
	if _, err := Ask[[]eval.Name](ctx, next, worker.Names{}, events.Emit); err != nil {
		return fmt.Errorf("cannot initialise %s: %w", strings.Join(request.Imports, ", "), err)
	}
	s.wanted = request
	declared, err := Ask[[]eval.Name](ctx, s, worker.Names{}, events.Emit)
	if err != nil {
		return err
	}
	if len(declared) > 0 {
		return fmt.Errorf("this import needs a new worker, which would lose what cells have declared: %s\n"+
			"The worker is built. Run %%reset to start it, and then run the cells again", summary(declared))
	}

	imports := s.imports
	s.dropWorker()
	s.worker, s.built, s.imports, s.recheck, next.worker = next.worker, built, imports, false, nil
	for _, declaration := range imports {
		_ = s.run(ctx, Cell{Source: declaration, Silent: true}, events) // It fails if the package is gone.
	}
	return nil
}

// summary lists the first few names.
func summary(declared []eval.Name) string {
	const shown = 5
	var names []string
	for _, d := range declared[:min(shown, len(declared))] {
		names = append(names, d.Name)
	}
	if len(declared) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(declared)-shown))
	}
	return strings.Join(names, ", ")
}
