package shim

import (
	"flag"
	"fmt"
	"go/types"
	"io"
	"os"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
)

func (s *Set) flagAdapters() adapterTable {
	return adapterTable{
		"flag.Parse":                    func() { _ = s.parseFlags(s.flags, s.args[1:]) },
		"flag.PrintDefaults":            func() { s.printDefaults(s.flags) },
		"flag.NewFlagSet":               s.newFlagSet,
		"(*flag.FlagSet).Parse":         s.parseFlags,
		"(*flag.FlagSet).PrintDefaults": s.printDefaults,
		"(*flag.FlagSet).Output":        func(f *flag.FlagSet) io.Writer { return s.redirect(f).Output() },
	}
}

func (s *Set) resetFlags() {
	s.flags = s.newFlagSet(s.args[0], flag.ExitOnError)
	s.flags.Usage = func() { s.usage() }
	s.usage = func() {
		fmt.Fprintf(s.redirect(s.flags).Output(), "Usage of %s:\n", s.args[0])
		s.printDefaults(s.flags)
	}
}

func (s *Set) newFlagSet(name string, handling flag.ErrorHandling) *flag.FlagSet {
	f := flag.NewFlagSet(name, handling)
	f.Usage = func() { s.printUsage(f) }
	return s.redirect(f)
}

// redirect makes a flag set's default output the cell's os.Stderr.
func (s *Set) redirect(f *flag.FlagSet) *flag.FlagSet {
	if f.Output() == io.Writer(os.Stderr) {
		f.SetOutput(currentStderr{s})
	}
	return f
}

type currentStderr struct{ set *Set }

func (c currentStderr) Write(p []byte) (int, error) { return c.set.file(c.set.stderr).Write(p) }

// parseFlags is FlagSet.Parse, but for ending the cell and not the process.
func (s *Set) parseFlags(f *flag.FlagSet, args []string) error {
	if f.Usage == nil {
		f.Usage = func() { s.printUsage(f) }
		defer func() { f.Usage = nil }()
	}
	if s.redirect(f).ErrorHandling() != flag.ExitOnError {
		return f.Parse(args)
	}
	f.Init(f.Name(), flag.ContinueOnError)
	defer f.Init(f.Name(), flag.ExitOnError)
	if err := f.Parse(args); errorsIs(err, flag.ErrHelp) {
		s.r.Exit(0)
	} else if err != nil {
		s.r.Exit(2)
	}
	return nil
}

// onCommandLine turns a function of package flag into the method of the same
// name of the cell's flag.CommandLine.
func (s *Set) onCommandLine(fn *types.Func, compiled reflect.Value) reflect.Value {
	method, ok := reflect.TypeFor[*flag.FlagSet]().MethodByName(fn.Name())
	if !ok || fn.Signature().Recv() != nil {
		return compiled
	}
	return reflect.MakeFunc(compiled.Type(), func(args []reflect.Value) []reflect.Value {
		return dyn.Apply(reflect.ValueOf(s.flags).Method(method.Index), args)
	})
}

// printUsage is what a flag set does on an error if it has no Usage of its own.
func (s *Set) printUsage(f *flag.FlagSet) {
	if f.Name() == "" {
		fmt.Fprintln(s.redirect(f).Output(), "Usage:")
	} else {
		fmt.Fprintf(s.redirect(f).Output(), "Usage of %s:\n", f.Name())
	}
	s.printDefaults(f)
}

// printDefaults is FlagSet.PrintDefaults. Package flag leaves out a default that
// reads as the zero value of the flag's type does, and it cannot make the zero
// value of a cell's type. So it prints a copy of the set, in which that is decided.
func (s *Set) printDefaults(f *flag.FlagSet) {
	var printed flag.FlagSet
	var failures string
	printed.SetOutput(s.redirect(f).Output())
	f.VisitAll(func(original *flag.Flag) {
		printed.Var(hiddenDefault{}, original.Name, original.Usage)
		entry := printed.Lookup(original.Name)
		b, boxed := original.Value.(dyn.Box)
		if !boxed {
			*entry = *original
			return
		}
		entry.Value = hiddenDefault{isBool: b.IsBoolFlag()}
		if text, err := zeroText(b.Type, original.Name); err != nil {
			failures += err.Error() + "\n"
		} else if text != original.DefValue {
			entry.Value, entry.DefValue = shownDefault{hiddenDefault{isBool: b.IsBoolFlag()}}, original.DefValue
		}
	})
	printed.PrintDefaults()
	if failures != "" {
		fmt.Fprint(printed.Output(), "\n", failures)
	}
}

// zeroText returns what String gives for the zero value of a flag's type, or for
// a pointer to one.
func zeroText(t *dyn.Type, flagName string) (text string, err error) {
	zero, name := reflect.Zero(t.Rep), t.Name
	if t.Rep.Kind() == reflect.Pointer {
		zero, name = reflect.New(t.Rep.Elem()), t.Elem.Name
	}
	if failure := dynfmt.Attempt(func() { text = dyn.Box{Type: t, Value: zero.Interface()}.String() }); failure != nil {
		return "", dynfmt.Errorf("panic calling String method on zero %s for flag %s: %v", name, flagName, failure)
	}
	return text, nil
}

// A hiddenDefault stands for a cell's flag.Value. Its zero value reads as an
// empty default does, so package flag leaves that out.
type hiddenDefault struct{ isBool bool }

func (hiddenDefault) String() string     { return "" }
func (hiddenDefault) Set(string) error   { return nil }
func (h hiddenDefault) IsBoolFlag() bool { return h.isBool }

// A shownDefault is a hiddenDefault whose zero value reads as no default does.
type shownDefault struct{ hiddenDefault }

func (shownDefault) String() string { return "\x00" }
