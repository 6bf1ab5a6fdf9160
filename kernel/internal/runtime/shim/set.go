// Package shim stands between a cell and the native libraries, so that they
// treat the cell as they would a Go program.
//
// It wraps library functions in adapters, for three reasons:
//
//   - A function that inspects an any would see a dyn.Box, not the cell's value.
//   - A cell needs its own copy of process state: standard streams, os.Args,
//     flags, the default logger and os.Exit.
//   - The runtime must know of calls that block or start goroutines, to interrupt
//     them and to detect deadlocks.
//
// A call that no adapter can make right is rejected by [Refusal], before the cell runs.
package shim

import (
	"context"
	"flag"
	"fmt"
	"go/types"
	"io"
	"io/fs"
	"log"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// Streams are the standard streams of cells. Stdin should buffer, since
// fmt.Scan reads a byte at a time.
type Streams struct {
	Stdin func(ctx context.Context, p []byte) (int, error)
	// StdinFile, if set, returns the running cell's standard input if that is a
	// regular file, and otherwise nil. The file is then read in place of Stdin.
	StdinFile      func() InputFile
	Stdout, Stderr io.Writer
	// UsesFile, if set, is told of each file that a cell is about to use, by its absolute path.
	UsesFile func(path string, use FileUse)
}

// An InputFile is a standard input that was redirected from a regular file.
type InputFile interface {
	io.ReadSeeker
	io.ReaderAt
	Info() fs.FileInfo
}

// A Set holds the shims of one notebook.
type Set struct {
	r        *rt.Runtime
	lib      *library.Library
	host     Streams
	replace  map[string]any
	lang     i18n.Lang
	streams  sync.Map             // from the *os.File that stands for a stream to the *stream
	process  map[*os.File]*stream // the same for the process's own files: see AdoptProcessFiles
	decoders sync.Map             // from a weak pointer to a json.Decoder to its dynjson.Options
	readers  stdinReaders
	watched  watchedVariables

	// What cells see as variables of os, flag, log and slog.
	stdin, stdout, stderr *os.File
	args                  []string
	flags                 *flag.FlagSet
	usage                 func()
	logger                *log.Logger
	structured            atomic.Pointer[slog.Logger]
	logLevel              slog.LevelVar

	maxStack, gcPercent atomic.Int64 // as a cell last set them
}

// New returns a set of shims. replace maps "import/path.Func" to a function of
// the same type that cells call instead. For lang, see [In].
func New(r *rt.Runtime, lib *library.Library, streams Streams, replace map[string]any, lang i18n.Lang) *Set {
	s := &Set{r: r, lib: lib, host: streams, replace: replace, lang: lang}
	s.StartProgram()
	return s
}

// StartProgram gives a whole program fresh standard streams, arguments, flags
// and default logger.
func (s *Set) StartProgram() {
	s.stdin, s.stdout, s.stderr = s.open(stdinName), s.open(stdoutName), s.open(stderrName)
	s.args = []string{"sharkbook"}
	s.logger = log.New(s.file(s.stderr), "", log.LstdFlags)
	s.resetSlog()
	s.resetFlags()
	s.maxStack.Store(1_000_000_000)
	s.gcPercent.Store(100)
}

// Var returns a pointer to what a cell sees as a library's variable, given a
// pointer to the real one.
func (s *Set) Var(v *types.Var, compiled reflect.Value) reflect.Value {
	if pointer, ok := s.ownVariables()[v.Pkg().Path()+"."+v.Name()]; ok {
		return reflect.ValueOf(pointer)
	}
	s.Watch(v.Pkg().Path()+"."+v.Name(), compiled)
	return compiled
}

// ownVariables points to the library's variables of which cells have their own, by name.
func (s *Set) ownVariables() map[string]any {
	return map[string]any{
		"os.Stdin":         &s.stdin,
		"os.Stdout":        &s.stdout,
		"os.Stderr":        &s.stderr,
		"os.Args":          &s.args,
		"flag.CommandLine": &s.flags,
		"flag.Usage":       &s.usage,
	}
}

// HasOwn reports whether cells have their own copy of a package's variable.
func HasOwn(v *types.Var) bool { return new(Set).ownVariables()[v.Pkg().Path()+"."+v.Name()] != nil }

// Func returns what a cell calls for a native function, or for a concrete
// method with its receiver first. The result has the type of compiled.
func (s *Set) Func(fn *types.Func, compiled reflect.Value) reflect.Value {
	if fn.Pkg() == nil {
		return compiled
	}
	return s.reportingFiles(fn, s.adapt(fn, compiled))
}

func (s *Set) adapt(fn *types.Func, compiled reflect.Value) reflect.Value {
	path := fn.Pkg().Path()
	if replacement, ok := s.replace[fn.FullName()]; ok {
		compiled = reflect.ValueOf(replacement)
	}
	if adapter, ok := s.adapters(path)[fn.FullName()]; ok {
		return reflect.ValueOf(adapter).Convert(compiled.Type())
	}
	switch {
	case inModule(path):
		return s.inLanguage(fn, s.adaptModuleFunc(fn, compiled))
	case isECharts(path):
		return mapArguments(compiled, echartsArgument)
	case path == "flag":
		return s.onCommandLine(fn, compiled)
	case path == "reflect":
		return mapArguments(compiled, dyn.Compiled)
	case path == "log/slog":
		return compiled
	case path == "net/http", path == "net/http/httptest":
		return s.adaptHTTPFunc(fn, compiled)
	case waitsOnNetwork(fn):
		return s.interruptibleMethod(fn.Name(), compiled)
	case checksOptionalMethods(fn):
		compiled = mapArguments(compiled, s.reader)
		return mapArguments(compiled, s.writer)
	}
	return s.adaptUnknown(fn, compiled)
}

// Boxed reports whether values of a compiled type must be boxed all the same, so
// that calls through interfaces reach the methods that [Set.Func] gives.
func Boxed(t types.Type) bool {
	pointer, ok := types.Unalias(t).(*types.Pointer)
	if !ok {
		return false
	}
	named, ok := types.Unalias(pointer.Elem()).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	name := named.Obj().Pkg().Path() + "." + named.Obj().Name()
	return slices.Contains([]string{"os.File", "log.Logger", "flag.FlagSet", "encoding/json.Decoder"}, name)
}

// An adapterTable maps the full name of a function or method to its adapter.
type adapterTable map[string]any

// adapters returns the adapters written for one package. It only makes
// closures, so a nil Set can list them.
func (s *Set) adapters(path string) adapterTable {
	switch path {
	case "bufio":
		return s.bufioAdapters()
	case "context", "io", "sync", "sync/atomic", "time":
		return s.concurrencyAdapters()
	case "encoding/binary":
		return binaryAdapters()
	case "encoding/json":
		return s.jsonAdapters()
	case "encoding/xml":
		return xmlAdapters()
	case "errors":
		return adapterTable{"errors.Is": errorsIs, "errors.As": errorsAs}
	case "flag":
		return s.flagAdapters()
	case "fmt":
		return s.fmtAdapters()
	case "log":
		return s.logAdapters()
	case "log/slog":
		return s.slogAdapters()
	case "net/http":
		return s.httpAdapters()
	case "os/exec":
		return s.execAdapters()
	case "os", "io/ioutil", "runtime/debug":
		return s.processAdapters()
	case "reflect":
		return reflectAdapters()
	case "sort":
		return sortAdapters()
	case "text/template", "html/template":
		return templateAdapters()
	}
	return nil
}

// mapArguments returns fn with its arguments of type T, variadic ones too,
// passed through convert.
func mapArguments[T any](fn reflect.Value, convert func(T) T) reflect.Value {
	t, of := fn.Type(), reflect.TypeFor[T]()
	single := lists.Where(t.NumIn(), func(i int) bool { return t.In(i) == of })
	variadic := t.IsVariadic() && t.In(t.NumIn()-1).Elem() == of
	if single == nil && !variadic {
		return fn
	}
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		for _, i := range single {
			x, _ := reflect.TypeAssert[T](args[i])
			args[i] = reflect.ValueOf(new(convert(x))).Elem()
		}
		if variadic {
			given, _ := reflect.TypeAssert[[]T](args[len(args)-1])
			args[len(args)-1] = reflect.ValueOf(lists.Map(given, convert))
		}
		return dyn.Apply(fn, args)
	})
}

// unsupported is the value to panic with where a cell cannot be given Go's
// behaviour, and that could not be told before it ran.
func unsupported(format string, args ...any) dyn.Error {
	return dyn.Error("not supported: " + fmt.Sprintf(format, args...))
}
