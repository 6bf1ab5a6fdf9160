package shim

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
)

func (s *Set) addScanning(t table) {
	for name, scan := range map[string]func(io.Reader, ...any) (int, error){"can": fmt.Fscan, "canln": fmt.Fscanln} {
		t["fmt.S"+name] = func(a ...any) (int, error) { return scan(s.file(s.stdin), targets(a)...) }
		t["fmt.Fs"+name] = func(r io.Reader, a ...any) (int, error) { return scan(s.source(r), targets(a)...) }
	}
	t["fmt.Scanf"] = func(format string, a ...any) (int, error) {
		return fmt.Fscanf(s.file(s.stdin), format, targets(a)...)
	}
	t["fmt.Fscanf"] = func(r io.Reader, format string, a ...any) (int, error) {
		return fmt.Fscanf(s.source(r), format, targets(a)...)
	}
	t["fmt.Sscan"] = func(text string, a ...any) (int, error) { return fmt.Sscan(text, targets(a)...) }
	t["fmt.Sscanln"] = func(text string, a ...any) (int, error) { return fmt.Sscanln(text, targets(a)...) }
	t["fmt.Sscanf"] = func(text, format string, a ...any) (int, error) { return fmt.Sscanf(text, format, targets(a)...) }
}

// source returns a reader that can put back a rune only if r itself can.
func (s *Set) source(r io.Reader) io.Reader {
	if dyn.Implements[io.RuneScanner](r) {
		return r
	}
	return s.reader(r)
}

// targets returns what fmt should scan into.
func targets(args []any) []any {
	if !slices.ContainsFunc(args, isBox) {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if isBox(arg) && !dyn.Implements[fmt.Scanner](arg) {
			args[i] = target(dyn.ViewOf(arg))
		}
	}
	return args
}

func isBox(x any) bool {
	_, ok := x.(dyn.Box)
	return ok
}

func target(v dyn.View) any {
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

// An unscannable fails with its text when its turn comes.
type unscannable string

func (u unscannable) Scan(fmt.ScanState, rune) error { return errors.New(string(u)) }
