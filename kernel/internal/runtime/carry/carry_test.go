package carry_test

// Package eval tests this one with all that cells can make. Here is what only native code can.

import (
	"bytes"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/carry"
)

// copyOf returns a copy of a value, or else the reason why it is left behind.
func copyOf[T any](t *testing.T, value T) (copied T, whyNot string) {
	program := func(variable *T) *carry.Program {
		return &carry.Program{Roots: []carry.Root{{Name: "x", Pointer: reflect.ValueOf(variable)}}}
	}
	var memory bytes.Buffer
	left, err := carry.Save(&memory, program(&value), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if lacking, err := carry.Load(&memory, program(&copied), nil); lacking != nil || err != nil {
		t.Fatal(lacking, err)
	}
	return copied, left["x"]
}

//go:noinline
func counter(step int) (up, read func() int) {
	n := 0
	return func() int { n += step; return n }, func() int { return n }
}

func TestNativeClosuresKeepWhatTheyShare(t *testing.T) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("closures are left behind on this processor")
	}
	up, read := counter(2)
	up()
	copied, whyNot := copyOf(t, [2]func() int{up, read})
	if whyNot != "" {
		t.Fatal(whyNot)
	}
	if copied[0](); copied[1]() != 4 || read() != 2 {
		t.Errorf("the copy counts %d, and the original %d", copied[1](), read())
	}
}

//go:noinline
func zeroOf[T any]() func() any { return func() any { return *new(T) } }

//go:noinline
func constant[T any](x T) func() T { return func() T { return x } }

func TestGenericClosuresAreLeftBehind(t *testing.T) {
	for name, closure := range map[string]any{"a dictionary": zeroOf[int](), "a shape": constant(new(string))} {
		if _, whyNot := copyOf(t, closure); !strings.Contains(whyNot, "cannot be copied") {
			t.Errorf("with %s, the reason is %q", name, whyNot)
		}
	}
}
