package retype

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"
)

func TestLayoutCheck(t *testing.T) {
	if !Supported() {
		t.Error("this Go release describes types in a new way")
	}
	moved := func(t reflect.Type) *typeHeader {
		header := *headerOf(t)
		header.size, header.pointerBytes = header.pointerBytes, header.size
		return &header
	}
	if described(moved) {
		t.Error("a header with its fields in another order passed")
	}
}

func TestNamed(t *testing.T) {
	name := "main." + strings.Repeat("Long", 40)
	for _, x := range []any{
		7, "fin", 2.5, []byte{1}, [2]string{"a", "b"}, map[string][]int{"a": {1}}, new(7), make(chan int),
		strings.ToUpper, struct{}{}, struct{ A, b *int }{}, time.March,
	} {
		underlying := reflect.TypeOf(x)
		typ := Named(name, underlying)
		v := reflect.ValueOf(x).Convert(typ)
		list := reflect.Append(reflect.Zero(reflect.SliceOf(typ)), v, v)
		runtime.GC()
		if got := fmt.Sprintf("%T %T", list.Interface(), reflect.New(typ).Interface()); got != "[]"+name+" *"+name || "main."+typ.Name() != name {
			t.Errorf("%T is named %s", x, got)
		}
		if typ == underlying || typ == Named(name, underlying) || typ.Kind() != underlying.Kind() || typ.NumMethod() != 0 {
			t.Errorf("%T did not become a type of its own", x)
		}
		if got := list.Index(1).Convert(underlying).Interface(); fmt.Sprint(got) != fmt.Sprint(x) {
			t.Errorf("%v came back as %v", x, got)
		}
	}
	n := 7
	if _, isInt := reflect.NewAt(Named("main.Dir", reflect.TypeOf(n)), unsafe.Pointer(&n)).Elem().Interface().(int); isInt {
		t.Error("a main.Dir is an int")
	}
}
