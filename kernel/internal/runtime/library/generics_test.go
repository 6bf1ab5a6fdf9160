package library_test

import (
	"go/ast"
	"go/parser"
	"go/types"
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

// Each source must check against the library itself, and define every generic
// function of its package with an identical signature.
func TestGenericSourcesAreComplete(t *testing.T) {
	lib := library.New()
	for _, path := range []string{"cmp", "errors", "iter", "maps", "math/rand/v2", "slices", "sort", "strings", "sync"} {
		source, _ := lib.GenericSource(path)
		file, err := parser.ParseFile(lib.FileSet(), path, source, 0)
		testenv.Must(t, err)
		ours, err := (&types.Config{Importer: lib}).Check("ours", lib.FileSet(), []*ast.File{file}, nil)
		testenv.Must(t, err)
		scope := mustImport(t, lib, path).Scope()
		for _, name := range scope.Names() {
			f, ok := scope.Lookup(name).(*types.Func)
			if !ok || !f.Exported() || f.Signature().TypeParams().Len() == 0 {
				continue
			}
			if twin := ours.Scope().Lookup(name); twin == nil || !sameSignature(twin.Type(), f.Type()) {
				t.Errorf("%v is defined as %v", f, twin)
			}
		}
	}
	if _, ok := lib.GenericSource("fmt"); ok {
		t.Error("fmt has a generic source")
	}
}

// sameSignature compares two generic functions' types, if need be as they are
// for int, since an unexported constraint has no identical twin.
func sameSignature(a, b types.Type) bool {
	if types.Identical(a, b) {
		return true
	}
	if b.(*types.Signature).TypeParams().Len() != 1 {
		return false
	}
	args := []types.Type{types.Typ[types.Int]}
	a, errA := types.Instantiate(nil, a, args, true)
	b, errB := types.Instantiate(nil, b, args, true)
	return errA == nil && errB == nil && types.Identical(a, b)
}
