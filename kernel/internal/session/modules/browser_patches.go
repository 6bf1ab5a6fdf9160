package modules

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
)

// A patch mends a fault, or a waste, that Go's own source has in WebAssembly. A release that lacks the line is left as it is.
type patch struct{ file, faulty, mended string }

var patches = []patch{
	// A hash has 32 bits, but that of a nil interface is the map's seed, which has 64, and a large map then looks far past its tables.
	{"internal/runtime/maps/map.go", "return hash >> (m.globalShift & 63)", "return hash >> (m.globalShift & 63) & uintptr(m.dirLen-1)"},
	// The addresses of code start at 256 MB, and are those of data too once the heap is that large. So the
	// garbage collector ends the program if it finds one in a pointer, and takes it for that of a freed object.
	{"reflect/type.go", "tfn := t.textOff(p.Tfn)", "tfn := uintptr(t.textOff(p.Tfn))"},
	{"reflect/value.go", "ifn := textOffFor(v.typ(), m.Ifn)", "ifn := uintptr(textOffFor(v.typ(), m.Ifn))"},
	{"runtime/iface.go", "methods[k] = ifn", "*(*uintptr)(unsafe.Pointer(&methods[k])) = uintptr(ifn)"},
	directLookup,
}

// directLookup finds a function by its number, which is part of its address. Go's own way needs a table
// of 320 bytes for each function, a fifth of the whole kernel.
var directLookup = patch{
	"runtime/symtab.go", "x = uintptr(pcOff)<<16 + datap.text - datap.minpc",
	"return funcInfo{(*_func)(unsafe.Pointer(&datap.pclntable[datap.ftab[pcOff-datap.ftab[0].entryoff].funcoff])), datap}",
}

// patchGo puts the patched files in the overlay.
func (b *builder) patchGo() error {
	root := b.settings["GOROOT"]
	if cache := b.settings["GOMODCACHE"]; cache != "" && strings.HasPrefix(root, cache) {
		// No overlay may change a toolchain that the go command has downloaded, by that name.
		link := filepath.Join(b.scratch, "goroot")
		if os.Symlink(root, link) != nil {
			return nil //nolint:nilerr // as on Windows, where such a cell then ends the kernel, and the page says so
		}
		root, b.goEnv = link, append(b.goEnv, "GOROOT="+link)
	}
	for _, p := range patches {
		name := filepath.Join(root, "src", p.file)
		source, _ := os.ReadFile(name) // A later Go may have no such file, and no such fault.
		if !bytes.Contains(source, []byte(p.faulty)) {
			continue
		}
		if err := b.addFile(name, bytes.Replace(source, []byte(p.faulty), []byte(p.mended), 1)); err != nil {
			return err
		}
		b.shrinking.DropBuckets = b.shrinking.DropBuckets || p == directLookup
	}
	return nil
}
