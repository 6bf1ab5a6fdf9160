package vm

// A Callback calls a function of two ints from a step, as a sort does millions of times. It is
// [Frame.Enter] and [Frame.Run] in one call, since calls are slow in WebAssembly.
type Callback struct {
	Bound
	caller, last *Frame
	// receiver is 0 unless it is a method.
	receiver, i, j Slot
}

// Set makes it call a closure of type s, on the goroutine of the frame caller.
func (c *Callback) Set(caller *Frame, closure *Closure, s *Signature) {
	c.Bound, c.caller = Bound{closure: closure}, caller
	c.receiver, c.i, c.j = 0, s.Params[len(s.Params)-2], s.Params[len(s.Params)-1]
}

// SetMethod is Set for a method. s has any type of receiver.
func (c *Callback) SetMethod(caller *Frame, method Bound, s *Signature) {
	c.Set(caller, method.closure, s)
	c.Bound, c.receiver = method, method.closure.function.signature.Params[0]
}

// Call returns the function's result, if that is a bool.
func (c *Callback) Call(i, j int) bool {
	g := c.last
	if g.isNextFor(c.closure) {
		g.stack.depth, g.caller = g.depth+1, c.caller
	} else {
		g = c.caller.thread.push(c.closure, c.caller)
		c.last = g
	}
	switch {
	case c.receiver == 0:
	case c.layout != nil && c.layout.shape == shapeSlice:
		*(*sliceHeader)(g.Address(c.receiver)) = *(*sliceHeader)(c.pointer)
	default:
		c.pass(g.Address(c.receiver))
	}
	*(*int)(g.Address(c.i)), *(*int)(g.Address(c.j)) = i, j
	g.call, g.results = fromGo, g.Address(firstSlot)
	run(g, c.closure.function.entry.step, true)
	return *(*uint8)(g.results) != 0
}
