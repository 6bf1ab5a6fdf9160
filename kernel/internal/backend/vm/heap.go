package vm

// Most heaps are a slice in the order of one number. If the methods Less and Swap do no more than
// that, nothing can tell whether they are called, and an element sinks in one step.

// An Order says that a method only compares a key in the elements i and j of a slice.
type Order struct {
	// Slice is the slice's offset in the receiver, or in what that points to, and Key the key's in an element.
	Slice, Key uintptr
	// The key is an int or a float64.
	IsFloat, Descending bool
}

// An Exchange says that a method only swaps the elements i and j of a slice, of which CanSwap holds.
type Exchange struct {
	Slice uintptr // as for an Order
	Elem  *Layout
}

// MarkOrder says what the function does.
func (b *Builder) MarkOrder(o Order) { b.fn.order = &o }

// MarkExchange says what the function does.
func (b *Builder) MarkExchange(e Exchange) { b.fn.exchange = &e }

// Sink moves an element of a heap away from the root, among the first size, while a child is less than it, and
// returns where it ends. It does nothing, and returns -1, unless the methods are marked and the indexes in range.
func Sink(less, swap Bound, at, size int) int {
	order, exchange := less.closure.function.order, swap.closure.function.exchange
	if order == nil || exchange == nil || less.pointer == nil || uintptr(less.pointer)+order.Slice != uintptr(swap.pointer)+exchange.Slice {
		return -1
	}
	switch s := as[sliceHeader](add(less.pointer, order.Slice)); {
	case at < 0 || at >= size || size > s.len:
		return -1
	case order.IsFloat:
		return sink[float64](s.data, exchange.Elem, order, at, size)
	default:
		return sink[int](s.data, exchange.Elem, order, at, size)
	}
}

func sink[K int | float64](data Pointer, elem *Layout, order *Order, at, size int) int {
	element := func(i int) Pointer { return add(data, uintptr(i)*elem.size) }
	less := func(i, j int) bool {
		if order.Descending {
			i, j = j, i
		}
		return *(*K)(add(element(i), order.Key)) < *(*K)(add(element(j), order.Key))
	}
	for child := 2*at + 1; child < size; at, child = child, 2*child+1 {
		if child+1 < size && less(child+1, child) {
			child++
		}
		if !less(child, at) {
			break
		}
		if elem.shape == shapeTwoWords { // such as a key and an index
			swap[twoWords](element(at), element(child))
		} else {
			elem.swap(element(at), element(child))
		}
	}
	return at
}
