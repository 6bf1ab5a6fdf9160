package shim_test

import (
	"bytes"
	"context"
	"go/types"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dyntest"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

const module = "github.com/sharkbook-go/sharkbook/"

// A notebook plays the evaluator's part, for native code that stands for cells.
type notebook struct {
	*shim.Set
	dyntest.Types
	t              *testing.T
	r              *rt.Runtime
	lib            *library.Library
	stdin          func(context.Context, []byte) (int, error)
	stdout, stderr bytes.Buffer
}

func newNotebook(t *testing.T, input string, replace map[string]any) *notebook {
	n := &notebook{t: t, Types: dyntest.Types{}, r: rt.New(func(*rt.Failure) {}), lib: library.New()}
	source := strings.NewReader(input)
	n.stdin = func(_ context.Context, p []byte) (int, error) { return source.Read(p) }
	stdin := func(ctx context.Context, p []byte) (int, error) { return n.stdin(ctx, p) }
	n.Set = shim.New(n.r, n.lib, shim.Streams{Stdin: stdin, Stdout: &n.stdout, Stderr: &n.stderr}, replace, "")
	t.Cleanup(n.r.Close)
	return n
}

// object finds a member of a package, or a method written as Type.Method.
func (n *notebook) object(path, name string) types.Object {
	pkg, err := n.lib.Import(path)
	if err != nil {
		panic(err)
	}
	name, method, isMethod := strings.Cut(name, ".")
	found := pkg.Scope().Lookup(name)
	if isMethod {
		found, _, _ = types.LookupFieldOrMethod(found.Type(), true, pkg, method)
	}
	return found
}

// as returns what a cell calls in place of compiled.
func as[F any](n *notebook, path, name string, compiled F) F {
	return n.Func(n.object(path, name).(*types.Func), reflect.ValueOf(compiled)).Interface().(F)
}

func variable[T any](n *notebook, path, name string, compiled *T) *T {
	return n.Var(n.object(path, name).(*types.Var), reflect.ValueOf(compiled)).Interface().(*T)
}

// boxFile returns f as a cell's interface holds it.
func boxFile(f *os.File) dyn.Box {
	return dyn.Box{Type: &dyn.Type{Name: "*os.File", Rep: reflect.TypeOf(f)}, Value: f}
}

func (n *notebook) try(body func()) *rt.Failure { return n.r.Run(n.t.Context(), rt.Mode{}, body) }

func (n *notebook) run(body func()) {
	n.t.Helper()
	if failure := n.try(body); failure != nil {
		n.t.Fatalf("the cell failed: %+v", *failure)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// panicText returns the text of f's panic.
func panicText(f func()) (text string) {
	defer func() { text = string(dynfmt.Append(nil, recover())) }()
	f()
	return ""
}
