package vm

// A Transfer copies several values from one block of memory to another: arguments
// to a callee's frame, results to a caller's, or captured variables to a closure.
type Transfer struct {
	words, pointers []offsets
	others          []block
}

type offsets struct{ to, from uintptr }

type block struct {
	offsets
	layout *Layout
}

// Add has the transfer copy one more value.
func (t *Transfer) Add(to, from Slot, l *Layout) {
	if l.size%wordSize != 0 || l.size > 3*wordSize {
		t.others = append(t.others, block{offsets{uintptr(to), uintptr(from)}, l})
		return
	}
	for i := uintptr(0); i < l.size; i += wordSize {
		if word := (offsets{uintptr(to) + i, uintptr(from) + i}); l.isPointer(i) {
			t.pointers = append(t.pointers, word)
		} else {
			t.words = append(t.words, word)
		}
	}
}

func (t *Transfer) apply(to, from Pointer) {
	for _, o := range t.words {
		assign[uint64](add(to, o.to), add(from, o.from))
	}
	for _, o := range t.pointers {
		assign[Pointer](add(to, o.to), add(from, o.from))
	}
	for _, o := range t.others {
		o.layout.copy(add(to, o.to), add(from, o.from))
	}
}
