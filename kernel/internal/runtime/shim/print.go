package shim

import (
	"fmt"
	"io"
	"log"
	"reflect"
	"strconv"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
)

func sprint(args ...any) string                 { return string(dynfmt.Append(nil, args...)) }
func sprintln(args ...any) string               { return string(dynfmt.Appendln(nil, args...)) }
func sprintf(format string, args ...any) string { return string(dynfmt.Appendf(nil, format, args...)) }

func (s *Set) fmtAdapters() adapterTable {
	t := adapterTable{
		"fmt.Append":   dynfmt.Append,
		"fmt.Appendln": dynfmt.Appendln,
		"fmt.Appendf":  dynfmt.Appendf,
		"fmt.Errorf":   dynfmt.Errorf,
		"fmt.Sprint":   sprint,
		"fmt.Sprintln": sprintln,
		"fmt.Sprintf":  sprintf,

		"fmt.Print":   func(a ...any) (int, error) { return s.file(s.stdout).Write(dynfmt.Append(nil, a...)) },
		"fmt.Println": func(a ...any) (int, error) { return s.file(s.stdout).Write(dynfmt.Appendln(nil, a...)) },
		"fmt.Printf": func(format string, a ...any) (int, error) {
			return s.file(s.stdout).Write(dynfmt.Appendf(nil, format, a...))
		},

		"fmt.Fprint":   func(w io.Writer, a ...any) (int, error) { return s.write(w, dynfmt.Append(nil, a...)) },
		"fmt.Fprintln": func(w io.Writer, a ...any) (int, error) { return s.write(w, dynfmt.Appendln(nil, a...)) },
		"fmt.Fprintf": func(w io.Writer, format string, a ...any) (int, error) {
			return s.write(w, dynfmt.Appendf(nil, format, a...))
		},
	}
	s.addScanning(t)
	return t
}

func (s *Set) write(w io.Writer, text []byte) (int, error) {
	if f, ok := s.asFile(w); ok {
		return f.Write(text)
	}
	return w.Write(text)
}

func (s *Set) logAdapters() adapterTable {
	t := adapterTable{
		"log.New": func(w io.Writer, prefix string, flags int) *log.Logger {
			return log.New(w, prefix, logFlags(flags))
		},
		"(*log.Logger).SetFlags": func(l *log.Logger, flags int) { l.SetFlags(logFlags(flags)) },

		"log.Default":   func() *log.Logger { return s.logger },
		"log.Flags":     func() int { return s.logger.Flags() },
		"log.SetFlags":  func(flags int) { s.logger.SetFlags(logFlags(flags)) },
		"log.Prefix":    func() string { return s.logger.Prefix() },
		"log.SetPrefix": func(prefix string) { s.logger.SetPrefix(prefix) },
		"log.Writer":    func() io.Writer { return s.logger.Writer() },
		"log.SetOutput": func(w io.Writer) { s.logger.SetOutput(w) },
		"log.Output":    func(depth int, text string) error { return s.logger.Output(depth, text) },
	}
	for name, then := range map[string]func(text string){
		"Print": func(string) {},
		"Fatal": func(string) { s.r.Exit(1) },
		"Panic": func(text string) { s.r.Panic(nil, text) },
	} {
		emit := func(l *log.Logger, text string) {
			_ = l.Output(0, text)
			then(text)
		}
		function, method := "log."+name, "(*log.Logger)."+name
		t[function] = func(a ...any) { emit(s.logger, sprint(a...)) }
		t[function+"ln"] = func(a ...any) { emit(s.logger, sprintln(a...)) }
		t[function+"f"] = func(format string, a ...any) { emit(s.logger, sprintf(format, a...)) }
		t[method] = func(l *log.Logger, a ...any) { emit(l, sprint(a...)) }
		t[method+"ln"] = func(l *log.Logger, a ...any) { emit(l, sprintln(a...)) }
		t[method+"f"] = func(l *log.Logger, format string, a ...any) { emit(l, sprintf(format, a...)) }
	}
	return t
}

// logFlags turns away the flags that would print the interpreter's own source
// positions.
func logFlags(flags int) int {
	if flags&(log.Lshortfile|log.Llongfile) != 0 {
		panic(unsupported("log.Lshortfile and log.Llongfile; leave the flag out"))
	}
	return flags
}

// Print is the built-in print, or println if newline is set.
func (s *Set) Print(newline bool, args []any) {
	var text []byte
	for i, arg := range args {
		if newline && i > 0 {
			text = append(text, ' ')
		}
		text = appendBuiltin(text, dyn.ViewOf(arg).Value)
	}
	if newline {
		text = append(text, '\n')
	}
	s.r.Check()
	_, _ = s.host.Stderr.Write(text)
}

func appendBuiltin(text []byte, v reflect.Value) []byte {
	switch {
	case !v.IsValid():
		return append(text, "(0x0,0x0)"...)
	case v.CanInt():
		return strconv.AppendInt(text, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(text, v.Uint(), 10)
	case v.CanFloat():
		return strconv.AppendFloat(text, v.Float(), 'g', -1, v.Type().Bits())
	case v.CanComplex():
		return append(text, strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())...)
	}
	switch v.Kind() {
	case reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	case reflect.String:
		return append(text, v.String()...)
	case reflect.Slice:
		return fmt.Appendf(text, "[%d/%d]%#x", v.Len(), v.Cap(), v.Pointer())
	case reflect.Array, reflect.Struct:
		panic(unsupported("print of an interface that holds a %s; use fmt.Print", v.Kind()))
	}
	return fmt.Appendf(text, "%#x", v.Pointer())
}
