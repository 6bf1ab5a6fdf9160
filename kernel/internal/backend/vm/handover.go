package vm

// A handover is a step that makes a Transfer: a run of moves, a call or a return. A short
// one, as most are, is made without a loop.
type handover struct {
	callSite // Only Args and resume are set, unless it is a call.
	words    [mostShortWords]offsets
	pointers [mostShortPointers]offsets

	// What is called: one of these three.
	target     *Target
	callee     Operand
	dispatcher *Dispatcher

	receiver Interface
	param    Slot
}

const mostShortWords, mostShortPointers = 6, 3

func (t *Transfer) isShort() bool {
	return len(t.words) <= mostShortWords && len(t.pointers) <= mostShortPointers && t.others == nil
}

func newHandover(t Transfer, next Step) *handover {
	h := &handover{callSite: callSite{Call: Call{Args: t}, resume: next}}
	copy(h.words[:], t.words)
	copy(h.pointers[:], t.pointers)
	return h
}

// A purpose is a type argument that says what a handover is for.
type (
	purpose interface {
		moving | returning | callingTarget | callingClosure | callingMethod
	}
	moving         [0]byte
	returning      [1]byte
	callingTarget  [2]byte
	callingClosure [3]byte
	callingMethod  [4]byte
)

// An amount is a type argument whose length is a number of words. That of many stands for any.
type (
	amount interface {
		[0]byte | [1]byte | [2]byte | [3]byte | [4]byte | [5]byte | [6]byte | many
	}
	many [mostShortWords + 1]byte
)

func stepOf[P purpose](h *handover) Step {
	if !h.Args.isShort() {
		return handoverStep[P, many, [0]byte](h)
	}
	switch len(h.Args.pointers) {
	case 0:
		return withWords[P, [0]byte](h)
	case 1:
		return withWords[P, [1]byte](h)
	case 2:
		return withWords[P, [2]byte](h)
	}
	return withWords[P, [3]byte](h)
}

func withWords[P purpose, Pointers amount](h *handover) Step {
	switch len(h.Args.words) {
	case 0:
		return handoverStep[P, [0]byte, Pointers](h)
	case 1:
		return handoverStep[P, [1]byte, Pointers](h)
	case 2:
		return handoverStep[P, [2]byte, Pointers](h)
	case 3:
		return handoverStep[P, [3]byte, Pointers](h)
	case 4:
		return handoverStep[P, [4]byte, Pointers](h)
	case 5:
		return handoverStep[P, [5]byte, Pointers](h)
	}
	return handoverStep[P, [6]byte, Pointers](h)
}

//go:noinline
func handoverStep[P purpose, Words, Pointers amount](h *handover) Step {
	wordAt, pointerAt, resume, target, operand, lastAt, results := h.words, h.pointers, h.resume, h.target, h.callee, h.Last, h.Results
	return func(f *Frame) (*Frame, Step) {
		var (
			purpose  P
			words    Words
			pointers Pointers
			method   Bound
		)
		g, to, from, next := f, Pointer(f), Pointer(f), resume
		switch len(purpose) {
		case len(moving{}):
		case len(returning{}):
			f.pop()
			g, to, next = f.caller, f.results, f.call.resume
		default:
			var callee *Closure
			switch len(purpose) {
			case len(callingTarget{}):
				callee = target.Load()
			case len(callingClosure{}):
				callee = *(**Closure)(operand.at(f))
			default:
				method = h.dispatcher.Bind(h.receiver.content(f))
				callee = method.closure
			}
			last := (**Frame)(f.Address(lastAt))
			if g = *last; !g.isNextFor(callee) {
				g = f.thread.push(callee, f)
				*last = g
			}
			g.stack.depth = g.depth + 1
			g.caller, g.call, g.results = f, &h.callSite, f.Address(results)
			to, next = Pointer(g), callee.function.entry.step
		}

		if len(words) == len(many{}) {
			h.Args.apply(to, from)
		} else {
			if len(words) > 0 {
				wordAt[0].copyWord(to, from)
			}
			if len(words) > 1 {
				wordAt[1].copyWord(to, from)
			}
			if len(words) > 2 {
				wordAt[2].copyWord(to, from)
			}
			if len(words) > 3 {
				wordAt[3].copyWord(to, from)
			}
			if len(words) > 4 {
				wordAt[4].copyWord(to, from)
			}
			if len(words) > 5 {
				wordAt[5].copyWord(to, from)
			}
		}
		if len(pointers) > 0 {
			pointerAt[0].copyPointer(to, from)
		}
		if len(pointers) > 1 {
			pointerAt[1].copyPointer(to, from)
		}
		if len(pointers) > 2 {
			pointerAt[2].copyPointer(to, from)
		}
		if len(purpose) == len(callingMethod{}) {
			method.pass(g.Address(h.param))
		}
		return g, next
	}
}
