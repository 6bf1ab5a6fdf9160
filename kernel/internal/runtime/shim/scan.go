package shim

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

func (s *Set) addScanning(t adapterTable) {
	for name, scan := range map[string]func(io.Reader, ...any) (int, error){"can": fmt.Fscan, "canln": fmt.Fscanln} {
		t["fmt.S"+name] = func(a ...any) (int, error) { return scan(s.file(s.stdin), scanTargets(a)...) }
		t["fmt.Fs"+name] = func(r io.Reader, a ...any) (int, error) { return scan(s.scanReader(r), scanTargets(a)...) }
	}
	t["fmt.Scanf"] = func(format string, a ...any) (int, error) {
		return fmt.Fscanf(s.file(s.stdin), format, scanTargets(a)...)
	}
	t["fmt.Fscanf"] = func(r io.Reader, format string, a ...any) (int, error) {
		return fmt.Fscanf(s.scanReader(r), format, scanTargets(a)...)
	}
	t["fmt.Sscan"] = func(text string, a ...any) (int, error) { return fmt.Sscan(text, scanTargets(a)...) }
	t["fmt.Sscanln"] = func(text string, a ...any) (int, error) { return fmt.Sscanln(text, scanTargets(a)...) }
	t["fmt.Sscanf"] = func(text, format string, a ...any) (int, error) { return fmt.Sscanf(text, format, scanTargets(a)...) }
}

// scanReader returns a reader that can put back a rune only if r itself can.
func (s *Set) scanReader(r io.Reader) io.Reader {
	if dyn.Implements[io.RuneScanner](r) {
		return r
	}
	return s.reader(r)
}

// scanTargets returns what fmt should scan into.
func scanTargets(args []any) []any {
	if !slices.ContainsFunc(args, isBox) {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if isBox(arg) && !dyn.Implements[fmt.Scanner](arg) {
			args[i] = scanTarget(dyn.ViewOf(arg))
		}
	}
	return args
}

func isBox(x any) bool {
	_, ok := x.(dyn.Box)
	return ok
}

func scanTarget(v dyn.View) any {
	if v.Kind() != reflect.Pointer {
		return unscannable("type not a pointer: " + v.TypeName())
	}
	elem := v.Value.Type().Elem()
	if isBasic(elem.Kind()) || elem.Kind() == reflect.Slice && elem.Elem().Kind() == reflect.Uint8 {
		return v.Value.Interface()
	}
	return unscannable("can't scan type: " + v.TypeName())
}

func isBasic(k reflect.Kind) bool {
	return reflect.Bool <= k && k <= reflect.Complex128 || k == reflect.String
}

// An unscannable is a scan target that fails with its text as the error.
type unscannable string

func (u unscannable) Scan(fmt.ScanState, rune) error { return errors.New(string(u)) }
