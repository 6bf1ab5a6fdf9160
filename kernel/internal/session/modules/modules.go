// Package modules builds a worker that has other packages compiled into it: any
// module, a local folder, or a standard package that is not built in.
//
// The go command builds it from our own source, which package main embeds
// and passes down, and which is unpacked into the user's cache. Each build has a
// go.mod and generated files of its own, passed with -modfile and -overlay, so the
// unpacked source never changes and Go's build cache serves all builds. Nothing is
// written to the user's folders.
//
// The user's packages are built as go build would build them in the user's folder.
// A worker is cached by its request, by the go command's version and settings, and by
// the content of the user's files. A cached one can be found without the go command.
package modules

import (
	"cmp"
	"context"
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

// ourModule is the path of this module.
const ourModule = "github.com/sharkbook-go/sharkbook"

var builtIn = sync.OnceValue(func() *library.Library { return library.New() })

// CanAdd reports whether an import is one for [Build]. The worker refuses any other
// that it lacks.
func CanAdd(path string) bool {
	const gonb = "github.com/janpfeifer/gonb/" // Its packages do nothing outside that kernel.
	return !builtIn().IsBuiltIn(path) &&
		path != "" && path != "unsafe" && path != "C" && !strings.HasPrefix(path, gonb)
}

// A Request says what a worker must have.
type Request struct {
	// Dir is the notebook's folder, or "" for the current one. Local imports start
	// there, and so does the search for a go.mod.
	Dir string
	// Imports are as cells write them, sorted.
	Imports []string
	// Versions holds the version that %require chose, by module.
	Versions map[string]string
	// Compiled, if not "", is the program of the cells under %%compile.
	Compiled string
	// Browser, if not zero, asks for the kernel of a live report in place of a worker process.
	Browser Browser
}

// With returns the request with more imports, and without the local packages whose
// folders are gone.
func (r Request) With(imports []string) Request {
	kept := slices.DeleteFunc(slices.Clone(r.Imports), func(path string) bool {
		return build.IsLocalImport(path) && !exists(filepath.Join(r.Dir, path))
	})
	r.Imports = slices.Compact(slices.Sorted(slices.Values(append(kept, imports...))))
	return r
}

// names says what is being built, for a message.
func (r Request) names() string { return cmp.Or(strings.Join(r.Imports, ", "), "the compiled cells") }

// A BuiltWorker is a binary in the cache, whose main calls worker.Serve.
type BuiltWorker struct {
	Binary  string
	Request Request
	// Versions holds the version of each module that was added.
	Versions map[string]string
	// Digests holds one for each package of those and of the user's. It changes with the code
	// of the package, and of those that it uses. See too [compiledDigests].
	Digests map[string]string
	// Notes tell the user of each version that is not one that they chose.
	Notes []string
	// Inputs are the user's files that it was built from.
	Inputs []Input
	// Surroundings and Settings describe the rest of what decided the build: see
	// [Request.surroundings] and [settings].
	Surroundings, Settings string
	// UsesCgo says that a local package has C in it, which may include or link any
	// file. Only the go command can tell whether such a worker is up to date.
	UsesCgo bool
	// Loader is for a [Browser]: the script of the Go release that built it, which runs it.
	Loader string
}

// Exists reports whether the binary is still in the cache.
func (w *BuiltWorker) Exists() bool { return exists(w.Binary) }

// Has reports whether cells can use the imports. A nil BuiltWorker has none.
func (w *BuiltWorker) Has(imports []string) bool {
	return !slices.ContainsFunc(imports, func(path string) bool { return w == nil || !slices.Contains(w.Request.Imports, path) })
}

// Outdated reports whether anything that the worker was built from has changed since, given
// the versions that are wanted now.
func (w *BuiltWorker) Outdated(versions map[string]string) bool {
	if w == nil {
		return false
	}
	for module, want := range versions {
		if have := w.Versions[module]; have != "" && have != want && w.Request.Versions[module] != want {
			return true
		}
	}
	return w.Request.surroundings() != w.Surroundings ||
		slices.ContainsFunc(w.Inputs, func(input Input) bool { return input.digest() != input.Digest })
}

// Hooks are called on the goroutine that calls [Build].
type Hooks struct {
	// Status is given lines that tell how the build is going.
	Status func(line string)
	// Follow is given the path of each input, even if the build fails. Its last
	// element may be a pattern.
	Follow func(path string)
}

// An Error says why a worker cannot be built.
type Error struct {
	// Import is the one at fault, or "" if that is not known.
	Import string
	// Reason is one line. Details are the go command's own words.
	Reason, Details string
	// NeedsGo says that there is no go command.
	NeedsGo bool
}

// ErrCompiledCells is in the error of a build that got as far as [Request.Compiled], and failed.
var ErrCompiledCells = errors.New("%%compile has failed")

func (e *Error) Error() string {
	text := e.Reason
	for line := range strings.Lines(strings.TrimSpace(e.Details)) {
		text += "\n    " + strings.TrimRight(line, "\r\n")
	}
	return text
}

// Build returns a worker for the request, from the cache or else from this module's
// source. What the user can mend is an [*Error].
func Build(ctx context.Context, source fs.FS, request Request, hooks Hooks) (_ *BuiltWorker, err error) {
	if runtime.GOOS == "js" { // The linker then leaves out the rest.
		return nil, errors.ErrUnsupported
	}
	if request.Dir, err = filepath.Abs(request.Dir); err != nil {
		return nil, err
	}
	c, err := openCache(source)
	if err != nil {
		return nil, err
	}
	if len(request.Imports) == 0 { // Then no folder of the user's has a say.
		request.Dir, request.Versions = c.dir, nil
	}
	settings, err := readSettings(ctx, request.home())
	if err != nil {
		return nil, err
	}
	key := c.key(request)
	w := c.lookup(key, request, settings)
	if w == nil {
		b := &builder{cache: c, Hooks: hooks, settings: settings}
		b.BuiltWorker = BuiltWorker{Request: request, Surroundings: request.surroundings(), Settings: settings.String()}
		// If a file has changed meanwhile, the binary may have either version of it.
		if err = b.build(ctx, key); err == nil && !b.Outdated(nil) {
			err = c.store(key, &b.BuiltWorker)
		}
		return &b.BuiltWorker, err
	}
	w.FollowInputs(hooks.Follow)
	return w, nil
}

// FollowInputs does what [Hooks.Follow] would in a build of the worker, which may be nil.
func (w *BuiltWorker) FollowInputs(follow func(path string)) {
	if w == nil {
		return
	}
	for _, input := range w.Inputs {
		input.follow(follow)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
