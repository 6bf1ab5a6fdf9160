package retype

import "reflect"

// plain holds the results of Plain, under the lock of named.
var plain = map[reflect.Type]reflect.Type{}

// Plain returns a type that stands for t, a struct that reflect has made. If its values have no pointers, and are
// equal just where their bytes are, maps hash those at once, as they do for a compiled type. With t, they would go field by field.
func Plain(t reflect.Type) reflect.Type {
	if !Supported() {
		return t
	}
	var filled uintptr
	for field := range t.Fields() {
		if !isPlain(field.Type) {
			return t
		}
		filled += field.Type.Size()
	}
	if isPlain(t) || filled != t.Size() || headerOf(t).pointerBytes != 0 {
		return t
	}
	named.Lock()
	defer named.Unlock()
	if plain[t] == nil {
		plain[t] = copyOf(t)
		headerOf(plain[t]).flags[0] |= isPlainMemory
	}
	return plain[t]
}

func isPlain(t reflect.Type) bool { return headerOf(t).flags[0]&isPlainMemory != 0 }
