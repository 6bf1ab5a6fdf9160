package carry

// A function value points to a struct that has the address of the code, and then what the
// function has captured. The compiler describes that struct as it does any type, but the only
// link from the code to the description is in the instructions that make the closure: they load
// the description's address, call the allocator, and load the code's. This file reads those.
// Where a trial shows that it cannot, a function that has captured something is refused.

import (
	"encoding/binary"
	"iter"
	"net/url"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

// A text is this program's machine code.
type text struct {
	start, end uintptr
	// entries holds where each function starts, or 0 if several have the name.
	entries map[string]uintptr
}

var programText = sync.OnceValue(func() *text {
	t := &text{end: reflect.ValueOf(runtime.GC).Pointer(), entries: map[string]uintptr{}}
	for step := uintptr(1 << 16); step > 0; step /= 2 {
		for runtime.FuncForPC(t.end+step) != nil {
			t.end += step
		}
	}
	for t.start = t.end + 1; runtime.FuncForPC(t.start-1) != nil; {
		t.start = runtime.FuncForPC(t.start - 1).Entry()
		name := nameAt(t.start)
		if _, taken := t.entries[name]; taken {
			t.entries[name] = 0
		} else {
			t.entries[name] = t.start
		}
	}
	return t
})

// nameAt returns the name of the function that starts at entry, whose first instructions may
// be those of one that was inlined in it. For such a one, FuncForPC makes a new Func each time.
func nameAt(entry uintptr) string {
	for pc := entry; ; pc++ {
		switch f := runtime.FuncForPC(pc); {
		case f == nil || f.Entry() != entry:
			return ""
		case f == runtime.FuncForPC(pc):
			return f.Name()
		}
	}
}

// packageOf returns the import path in a function's name.
func packageOf(name string) string {
	slash := strings.LastIndex(name, "/") + 1
	last, _, _ := strings.Cut(name[slash:], ".")
	last, _ = url.PathUnescape(last)
	return name[:slash] + last
}

// declarationOf returns the start of a function's name, up to the declared function that it
// is in, or the type of that method: "main.T" for "main.(*T).M.func1".
func declarationOf(name string) string {
	path := packageOf(name)
	rest := strings.TrimLeft(strings.TrimPrefix(name, path), ".(*")
	return path + "." + rest[:strings.IndexAny(rest+".", ".)[")]
}

// isStatic reports whether p points into the program's own image, and not into its heap.
func isStatic(p unsafe.Pointer) bool {
	const largestImage = 1 << 31
	return wordSize == 8 && uintptr(p)-reflect.ValueOf(runtime.GC).Pointer() < largestImage
}

// plainFuncs holds, by entry, the function values with no captures that this package has made.
var plainFuncs sync.Map

// nativeCodeOf returns the code of a compiled function value, or nil.
func nativeCodeOf(closure unsafe.Pointer) *Code {
	entry := *(*uintptr)(closure)
	name := nameAt(entry)
	if _, plain := plainFuncs.Load(entry); !plain && !isStatic(closure) && closureTypes()[entry] == nil {
		return nil
	}
	return findNativeCode(name)
}

// findNativeCode returns the code of the compiled function of that name, or nil.
func findNativeCode(name string) *Code {
	entry := programText().entries[name]
	t := closureTypes()[entry]
	// Generic code is shared by many types. It knows a captured value only by its shape, and has
	// the types in a dictionary, which is an array of addresses.
	if entry == 0 || t != nil && (strings.Contains(t.String(), "go.shape") || strings.Contains(t.String(), "]uintptr")) {
		return nil
	}
	if t == nil {
		return &Code{Name: name, New: func(bool) (value, captured unsafe.Pointer) {
			made, _ := plainFuncs.LoadOrStore(entry, &entry)
			return reflect.ValueOf(made).UnsafePointer(), nil
		}}
	}
	return &Code{Name: name, Captures: slices.Collect(t.Fields())[1:], New: func(bool) (value, captured unsafe.Pointer) {
		p := reflect.New(t).UnsafePointer()
		*(*uintptr)(p) = entry
		return p, p
	}}
}

// closureTypes holds the struct of each function's closures, by its entry.
var closureTypes = sync.OnceValue(func() map[uintptr]reflect.Type {
	// farthest is how many bytes may lie between the two loads.
	const farthest = 48
	text, types := programText(), map[uintptr]reflect.Type{}
	var last reflect.Type
	var lastAt uintptr
	for at, address := range addressLoads(runtime.GOARCH, text.bytes(), text.start) {
		if t := retype.At(address, "struct { F uintptr; "); t != nil {
			last, lastAt = t, at
			continue
		}
		if last != nil && at-lastAt <= farthest && text.start <= address && address < text.end {
			if other, seen := types[address]; seen && other != last {
				last = nil
			}
			types[address] = last
		}
		last = nil
	}
	trial := types[reflect.ValueOf(trialClosure("", nil)).Pointer()]
	if trial == nil || trial.NumField() != 3 || trial.Field(1).Type != reflect.TypeFor[string]() || trial.Field(2).Type != reflect.TypeFor[*int]() {
		return nil
	}
	return types
})

//go:noinline
func trialClosure(s string, p *int) func() int { return func() int { return len(s) + *p } }

//go:nocheckptr
func (t *text) bytes() []byte {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return nil
	}
	known := reflect.ValueOf(runtime.GC).UnsafePointer()
	return bytesAt(unsafe.Add(known, int(t.start-uintptr(known))), t.end-t.start)
}

// addressLoads yields the place of each instruction that loads an address, with that address.
// The code is at start.
func addressLoads(arch string, code []byte, start uintptr) iter.Seq2[uintptr, uintptr] {
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(code[i:]) }
	return func(yield func(at, address uintptr) bool) {
		for i := 0; i+8 <= len(code); i++ {
			at := start + uintptr(i)
			var address uintptr
			switch {
			case arch == "amd64" && code[i+1] == 0x8d && code[i]&^4 == 0x48 && code[i+2]&0xc7 == 5: // LEAQ offset(IP), R
				address = at + 7 + uintptr(int32(word(i+3)))
			case arch == "arm64" && i%4 == 0 && word(i)&0x9f000000 == 0x90000000 && word(i+4)&0xffc00000 == 0x91000000: // ADRP and ADD
				pages := int32(word(i)>>5<<13|word(i)>>29&3<<11) >> 11
				address = at&^0xfff + uintptr(pages)<<12 + uintptr(word(i+4)>>10&0xfff)
			default:
				continue
			}
			if !yield(at, address) {
				return
			}
		}
	}
}
