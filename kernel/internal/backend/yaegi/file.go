package yaegi

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A file is the Go source that one interpreter gets, with the symbols that it uses.
type file struct {
	*Backend
	globals, functions, links strings.Builder
	symbols                   map[string]reflect.Value

	serial int
	// names holds the names of symbols, functions and variables, by what they stand for.
	names map[any]string
	// frames holds the frame in which each function's temporaries are declared.
	frames map[*flat.Func]*frame
}

func newFile(b *Backend) *file {
	return &file{
		Backend: b, symbols: map[string]reflect.Value{}, names: map[any]string{},
		frames: map[*flat.Func]*frame{},
	}
}

func (f *file) source() string {
	return fmt.Sprintf("package cell\n\nimport . %q\n\n%s\n%sfunc init() {\n%s}\n", hostPath, &f.globals, &f.functions, &f.links)
}

// name returns a name that nothing else in the file has.
func (f *file) name(hint string) string {
	f.serial++
	return fmt.Sprintf("%s_%d", hint, f.serial)
}

// once returns the name of what id stands for, which create makes at first.
func (f *file) once(id any, create func() string) string {
	name, ok := f.names[id]
	if !ok {
		name = create()
		f.names[id] = name
	}
	return name
}

// export makes a compiled value a symbol. It must not be a nil pointer, which
// yaegi takes for a type.
func (f *file) export(hint string, v reflect.Value) string {
	name := f.name(hint)
	f.symbols[name] = v
	return name
}

// host returns the name of a function in support.
func (f *file) host(name string) string {
	f.symbols[name] = f.support[name]
	return name
}

// spell returns the name of a representation.
func (f *file) spell(rep reflect.Type) string {
	if rep.PkgPath() == "" && rep.Name() != "" && rep.Kind() != reflect.Interface {
		return rep.Name()
	}
	if rep.Kind() == reflect.Pointer && rep.Elem().Kind() == reflect.Array && rep.Name() == "" {
		return "*" + f.spell(rep.Elem()) // yaegi cannot index a compiled pointer type
	}
	return f.once(rep, func() string { return f.export("T", reflect.Zero(reflect.PointerTo(rep))) })
}

// global declares a variable of the file.
func (f *file) global(hint string, rep reflect.Type) string {
	name := f.name(hint)
	fmt.Fprintf(&f.globals, "var %s %s\n", name, f.spell(rep))
	return name
}

// link adds a statement that runs once the file has compiled.
func (f *file) link(format string, args ...any) { fmt.Fprintf(&f.links, "\t"+format+"\n", args...) }

// flag returns the variable that is true while a guard is raised. It must be the
// interpreter's own: yaegi reads a compiled variable only once.
func (f *file) flag(g *rt.Guard) string {
	return f.once(g, func() string {
		flag := f.global("stop", flat.Bool)
		f.link("%s(%s, &%s)", f.host("Watch"), f.literal(g), flag)
		return flag
	})
}

// site returns a site, which may be nil, as an argument.
func (f *file) site(site *rt.Site) value {
	if site == nil {
		return f.zero(reflect.TypeFor[*rt.Site]())
	}
	return f.literal(site)
}
