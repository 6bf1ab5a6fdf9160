package vm

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Builder puts a function together.
type Builder struct {
	fn             *Function
	slots, closure record
	views          map[viewed]View
	code           []instruction
}

type viewed struct {
	slot Slot
	typ  reflect.Type
}

// An instruction is an op, the place of a label, a jump, or else a poll.
type instruction struct {
	op          Op
	label, jump *Label
	site        *rt.Site
	guard       *rt.Guard // of a poll
	// moves has what op copies, if that is all that it does.
	moves *Transfer
	// onlyJumps says that a poll is made only by jumps to label.
	onlyJumps bool
}

// A Label is a place in a function's code.
type Label struct {
	step Step
	// polled says that step changes while the function's guard is raised.
	polled bool
}

// isSettled reports whether the label's step is made, as it is once the code after it is linked, and will not change.
func (l *Label) isSettled() bool { return l.step != nil && !l.polled }

// target returns the step with which to go to the label, for a step that is being linked.
func (l *Label) target() Step {
	if l.isSettled() {
		return l.step
	}
	return jumpTo(l)
}

// NewFunction starts a function. Runaway recursion is blamed on site.
func (m *Machine) NewFunction(s *Signature, site *rt.Site) *Builder {
	b := &Builder{
		fn:    &Function{machine: m, signature: s, site: site, bucket: uint8(m.functions.Add(1) % buckets), sites: map[Pointer]*rt.Site{}},
		slots: record{slices.Clone(s.slots.fields), s.slots.size},
		views: map[viewed]View{},
	}
	b.closure.add(reflect.TypeFor[Closure]())
	b.Place(&b.fn.entry)
	return b
}

// MarkWrapper says that the function only passes a call on.
func (b *Builder) MarkWrapper() { b.fn.wrapper = true }

// Slot adds a slot. It is zero in a new frame, and then keeps its value from call to call.
func (b *Builder) Slot(t reflect.Type) Slot { return b.slots.add(t) }

// Constant adds a slot that holds v.
func (b *Builder) Constant(v reflect.Value) Slot {
	slot, layout, held := b.Slot(v.Type()), LayoutOf(v.Type()), reflect.New(v.Type())
	held.Elem().Set(v)
	from := held.UnsafePointer()
	b.fn.prepare = append(b.fn.prepare, func(f *Frame) { layout.copy(f.Address(slot), from) })
	return slot
}

// View returns a view of a slot as the given type.
func (b *Builder) View(slot Slot, t reflect.Type) View {
	view, ok := b.views[viewed{slot, t}]
	if !ok {
		view = View(b.Slot(reflect.TypeFor[reflect.Value]()))
		b.views[viewed{slot, t}] = view
		b.fn.prepare = append(b.fn.prepare, func(f *Frame) {
			*At[reflect.Value](f, Slot(view)) = reflect.NewAt(t, f.Address(slot)).Elem()
		})
	}
	return view
}

// Capture adds a variable to the function's closures. It returns its offset there,
// and the slot that has a copy during a call.
func (b *Builder) Capture(t reflect.Type) (inClosure, inFrame Slot) {
	inClosure, inFrame = b.closure.add(t), b.Slot(t)
	b.fn.unpack.Add(inFrame, inClosure, LayoutOf(t))
	return inClosure, inFrame
}

// Emit adds a step. A panic in it is blamed on site, unless that is nil.
func (b *Builder) Emit(op Op, site *rt.Site) {
	b.code = append(b.code, instruction{op: op, site: site})
}

// Place puts a label before the next step.
func (b *Builder) Place(l *Label) { b.code = append(b.code, instruction{label: l}) }

// Jump goes to a label. One that goes forward takes no step.
func (b *Builder) Jump(l *Label) { b.code = append(b.code, instruction{jump: l}) }

// Poll lets the runtime stop the code here, while guard is raised. Just after a label it takes no step.
func (b *Builder) Poll(site *rt.Site, guard *rt.Guard) {
	b.code = append(b.code, instruction{site: site, guard: guard})
}

// PlaceLoop places a label with a poll, which is made only by jumps to the label.
func (b *Builder) PlaceLoop(l *Label, site *rt.Site, guard *rt.Guard) {
	b.code = append(b.code, instruction{label: l, site: site, guard: guard, onlyJumps: true})
}

// Finish links the steps, last first, and returns the function.
func (b *Builder) Finish() *Function {
	fn := b.fn
	fn.frame, fn.closure = b.slots.structType(), allocatorOf(LayoutOf(b.closure.structType()))
	byGuard := map[*rt.Guard]polls{}
	var next Step = func(*Frame) (*Frame, Step) { panic("closure code ran past its end") }
	var following *poll // the poll that next is, if it is one
	for _, in := range slices.Backward(b.code) {
		switch {
		case in.op != nil:
			if next, following = in.op(next), nil; in.site != nil {
				fn.sites[identity(next)] = in.site
			}
		case in.onlyJumps:
			p := newPoll(fn.machine.runtime, in.guard, in.site, next)
			p.adopt(in.label)
			byGuard[in.guard], following = append(byGuard[in.guard], p), nil
		case in.label != nil:
			if in.label.step = next; following != nil {
				following.adopt(in.label)
			}
		case in.jump != nil:
			next, following = in.jump.target(), nil
		default:
			following = newPoll(fn.machine.runtime, in.guard, in.site, next)
			following.adopt(&Label{})
			byGuard[in.guard], next = append(byGuard[in.guard], following), jumpTo(following.labels[0])
		}
	}
	for guard, polls := range byGuard {
		fn.guards = append(fn.guards, guard)
		fn.machine.runtime.Watch(guard, polls)
	}
	return fn
}

//go:noinline
func jumpTo(l *Label) Step { return func(f *Frame) (*Frame, Step) { return f, l.step } }
