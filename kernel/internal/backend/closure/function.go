package closure

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/optimize"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// A compiler compiles one function.
type compiler struct {
	*Backend
	*vm.Builder
	fn        *flat.Func
	isWrapper bool
	literals  int // how many it has compiled
	// goFunc is the variable that holds a Go function, in the wrapper of one.
	goFunc *flat.Var

	vars      map[*flat.Var]place
	constants map[any]vm.Slot
	labels    map[*flat.Label]*vm.Label
	// afterJumps holds the labels that follow conditional jumps.
	afterJumps map[*flat.Jump]*vm.Label
	// counted holds the jumps that the end of a loop has been compiled with.
	counted  map[flat.Stmt]bool
	turns    map[*flat.Label]*turn
	loopEnds map[*flat.Label]int
	live     *optimize.Liveness
	// protected is set in the body of a Protect.
	protected bool

	// Scratch slots are in use until the end of their statement, then free again.
	inUse []place
	free  map[reflect.Type][]vm.Slot
	// deliveries are the moves that end the statement. See output.
	deliveries []delivery
}

func (b *Backend) newCompiler(fn *flat.Func) *compiler {
	return &compiler{
		Backend: b, Builder: b.machine.NewFunction(b.signature(fn.Type), fn.Site), fn: fn,
		vars: map[*flat.Var]place{}, constants: map[any]vm.Slot{}, labels: map[*flat.Label]*vm.Label{},
		afterJumps: map[*flat.Jump]*vm.Label{}, free: map[reflect.Type][]vm.Slot{},
		counted: map[flat.Stmt]bool{}, turns: map[*flat.Label]*turn{}, live: &optimize.Liveness{},
	}
}

func (c *compiler) markWrapper() {
	c.isWrapper = true
	c.MarkWrapper()
}

// finish compiles the function's body.
func (c *compiler) finish() *vm.Function {
	body := c.fn.Body
	if poll, ok := body[0].(*flat.Poll); ok { // At the very start it takes no step.
		c.statement(poll)
		body = body[1:]
	}
	for i, p := range c.fn.Params {
		given := inSlot(c.signature(c.fn.Type).Params[i], p.Rep)
		if !isBoxed(p) {
			c.vars[p] = given
			continue
		}
		c.declare(&flat.Declare{Var: p})
		c.move(c.variable(p), given)
	}
	if slices.ContainsFunc(body, func(s flat.Stmt) bool { _, ok := s.(*flat.Protect); return ok }) || c.isWrapper {
		c.statements(body)
	} else {
		c.optimized(body, nil)
	}
	c.listVariables()
	c.Identify(c.fn.ID)
	return c.keep(c.Finish())
}

// optimized compiles a function's body, or that of its Protect with the statements around that.
func (c *compiler) optimized(body, around []flat.Stmt) {
	shared := map[*flat.Var]bool{}
	for _, s := range around {
		for e := range flat.Walk(flat.Operands(s)...) {
			if v, ok := e.(*flat.Var); ok {
				shared[v] = true
			}
		}
	}
	body, c.live = optimize.Body(body, c.fn.Shown, func(v *flat.Var) bool { return !isBoxed(v) && !shared[v] })
	c.loopEnds = optimize.LoopEnds(body)
	c.markForHeap(body)
	c.statements(body)
}

// largestCopied is the size of the largest variable that a closure keeps a copy of.
const largestCopied = 64

// isBoxed reports whether a variable is on the heap, with only a pointer in the frame.
func isBoxed(v *flat.Var) bool {
	return v.Addressed || v.Captured && (!v.Fixed || v.Rep.Size() > largestCopied)
}

var pointerType = reflect.TypeFor[vm.Pointer]()

// slotType returns the type of what a frame holds for a variable.
func slotType(v *flat.Var) reflect.Type {
	if isBoxed(v) {
		return pointerType
	}
	return v.Rep
}

func placeOf(v *flat.Var, slot vm.Slot) place {
	p := inSlot(slot, v.Rep)
	p.Indirect = isBoxed(v)
	p.isClosure = p.isClosure && !v.Addressed
	return p
}

func (c *compiler) variable(v *flat.Var) place {
	p, ok := c.vars[v]
	if !ok {
		if v.Temporary && isBoxed(v) {
			panic("a temporary escapes")
		}
		p = placeOf(v, c.Slot(slotType(v)))
		c.vars[v] = p
	}
	return p
}

func (c *compiler) declare(s *flat.Declare) {
	switch p := c.variable(s.Var); {
	case p.Indirect:
		c.Emit(vm.New(vm.LayoutOf(p.typ), p.Slot), nil)
	case s.Zero:
		c.clear(p)
	}
}

// literal compiles a function literal, and makes its closure.
func (c *compiler) literal(inner *compiler) place {
	c.literals++
	inner.fn.ID = c.fn.ID + "/" + strconv.Itoa(c.literals) + " " + inner.fn.Name
	var captures vm.Transfer
	for _, v := range inner.fn.Free {
		inClosure, inFrame := inner.Capture(slotType(v))
		inner.DescribeCapture(inClosure, capturedType(v))
		inner.vars[v] = placeOf(v, inFrame)
		captures.Add(inClosure, c.variable(v).Slot, vm.LayoutOf(slotType(v)))
	}
	fn := inner.finish()
	if len(inner.fn.Free) == 0 {
		return inSlot(c.Constant(reflect.ValueOf(vm.NewClosure(fn))), inner.fn.Type)
	}
	made := inSlot(c.scratch(pointerType).Slot, inner.fn.Type)
	c.Emit(vm.MakeClosure(made.Slot, fn, captures), nil)
	return made
}
