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

// mostSplit is the size of the largest value that is copied a word at a time.
const mostSplit = 4 * wordSize

// Add has the transfer copy one more value. Unless that is of whole words, to must be the
// start of a slot, whose spare bytes get arbitrary values.
func (t *Transfer) Add(to, from Slot, l *Layout) {
	if l.size%wordSize != 0 && from%wordSize != 0 || l.size > mostSplit {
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

func (o offsets) copyWord(to, from Pointer) { assign[uint64](add(to, o.to), add(from, o.from)) }

func (o offsets) copyPointer(to, from Pointer) { assign[Pointer](add(to, o.to), add(from, o.from)) }

func (t *Transfer) apply(to, from Pointer) {
	for _, o := range t.words {
		o.copyWord(to, from)
	}
	for _, o := range t.pointers {
		o.copyPointer(to, from)
	}
	for _, o := range t.others {
		o.layout.copy(add(to, o.to), add(from, o.from))
	}
}
