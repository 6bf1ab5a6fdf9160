package library_test

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/types"
	"os"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

func mustImport(t testing.TB, lib *library.Library, path string) *types.Package {
	t.Helper()
	pkg, err := lib.Import(path)
	testenv.Must(t, err)
	return pkg
}

func TestTypesAndSymbolsAgree(t *testing.T) {
	lib := library.New()
	for _, path := range lib.Paths() {
		scope := mustImport(t, lib, path).Scope()
		for _, name := range scope.Names() {
			if obj := scope.Lookup(name); obj.Exported() && !linked(lib, obj) {
				t.Errorf("%v has no matching symbol", obj)
			}
		}
	}
}

// linked reports whether obj has the compiled form that it should.
func linked(lib *library.Library, obj types.Object) bool {
	value, isValue := lib.Value(obj.Pkg().Path(), obj.Name())
	_, isType := lib.Type(obj.Pkg().Path(), obj.Name())
	switch obj := obj.(type) {
	case *types.Func:
		if obj.Signature().TypeParams().Len() > 0 {
			return !isValue
		}
		return isValue && value.Type().NumIn() == obj.Signature().Params().Len()
	case *types.Var:
		return isValue && value.Kind() == reflect.Pointer
	case *types.TypeName:
		named, ok := obj.Type().(*types.Named)
		iface, _ := obj.Type().Underlying().(*types.Interface)
		return isType != (ok && named.TypeParams().Len() > 0 || iface != nil && !iface.IsMethodSet())
	}
	return !isValue && !isType
}

func TestSymbols(t *testing.T) {
	lib := library.New()
	if v, _ := lib.Value("strings", "ToUpper"); v.Interface().(func(string) string)("a") != "A" {
		t.Error("strings.ToUpper is another function")
	}
	if v, _ := lib.Value("os", "Args"); v.Interface() != &os.Args {
		t.Error("os.Args is another variable")
	}
	if typ, _ := lib.Type("time", "Duration"); typ != reflect.TypeFor[time.Duration]() {
		t.Errorf("time.Duration is %v", typ)
	}
	if _, ok := lib.Type("syscall", "RawConn"); !ok {
		t.Error("syscall.RawConn, a result of os.File.SyscallConn, is missing")
	}
	if _, ok := lib.Value("syscall", "Getpid"); ok {
		t.Error("syscall.Getpid is linked")
	}
}

func TestBareNames(t *testing.T) {
	lib := library.New()
	for name, want := range map[string]string{
		"rand":    "math/rand",
		"heap":    "container/heap",
		"json":    "encoding/json",
		"display": "github.com/sharkbook-go/sharkbook/kernel/display",
		"echarts": "github.com/go-echarts/go-echarts/v2/charts",
		"opts":    "github.com/go-echarts/go-echarts/v2/opts",
		"syscall": "",
		"v2":      "",
	} {
		if got, ok := lib.PathOf(name); got != want || ok != (want != "") {
			t.Errorf("PathOf(%q) = %q, %t; want %q", name, got, ok, want)
		}
	}
}

func TestUnavailablePackages(t *testing.T) {
	lib := library.New()
	mustImport(t, lib, "os") // mentions syscall
	for _, path := range []string{"syscall", "net/smtp", "unsafe", "math_rand", ""} {
		if _, err := lib.Import(path); err == nil || !strings.Contains(err.Error(), "not available") {
			t.Errorf("Import(%q): %v", path, err)
		}
	}
}

func TestConstantsAreTheHosts(t *testing.T) {
	lib := library.New()
	for _, c := range []struct {
		path, name string
		want       any
	}{
		{"runtime", "GOOS", runtime.GOOS},
		{"os", "O_CREATE", int64(os.O_CREATE)},
		{"os", "PathSeparator", int64(os.PathSeparator)},
		{"math", "MaxInt8", int64(127)},
	} {
		obj := mustImport(t, lib, c.path).Scope().Lookup(c.name).(*types.Const)
		if got := constant.Val(obj.Val()); got != c.want {
			t.Errorf("%s.%s = %v, want %v", c.path, c.name, got, c.want)
		}
	}
}

// Packages that are loaded one by one must share the types they both mention.
func TestConcurrentChecks(t *testing.T) {
	const source = `package p
		import ("bufio"; "io"; "maps"; "os"; "slices"; "time")
		var _ io.Reader = bufio.NewReader(os.Stdin)
		var _ []int = slices.Sorted(maps.Keys(map[int]bool{}))
		func _(f os.FileInfo) time.Time { return f.ModTime() }`
	lib := library.New()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			file, err := parser.ParseFile(lib.FileSet(), "p.go", source, 0)
			if err == nil {
				_, err = (&types.Config{Importer: lib}).Check("p", lib.FileSet(), []*ast.File{file}, nil)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func BenchmarkFirstImport(b *testing.B) {
	for b.Loop() {
		mustImport(b, library.New(), "fmt")
	}
}

func TestIsStandard(t *testing.T) {
	lib := library.New(library.Added{Path: "go/token", Imports: []string{"go/token"}, Standard: true}, library.Added{Path: "fish/net", Imports: []string{"fish/net"}})
	for path, want := range map[string]bool{"fmt": true, "go/token": true, "fish/net": false, "github.com/sharkbook-go/sharkbook/sim": false} {
		if got := lib.IsStandard(path); got != want {
			t.Errorf("IsStandard(%q) = %v", path, got)
		}
	}
}
