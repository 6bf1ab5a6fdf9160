package lower

// A call costs more than a few operations do, so one to a small function is replaced by a copy of its
// lowered body. So is a call of a variable that can hold only one function literal. That goes on
// in rounds, as each copy may reveal more: a chain of iterators ends as a single loop.

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// Sizes, in statements. A tiny function that calls no other is inlined anywhere, and a medium one in
// a loop, unless the caller is large. No caller grows past huge.
const tiny, medium, large, huge = 12, 40, 400, 2000

// These bound the time that one function takes, with its literals: the rounds, the statements that are
// copied in all, and how deep the copies of cells' functions nest, other than straight ones.
const mostRounds, mostCopied, deepestCopy = 16, 2 * huge, 3

// inlineCalls inlines calls in a function that has been analyzed, and in its literals.
func (u *unit) inlineCalls(root *flat.Func) {
	if u.probing != nil || len(root.Body) > huge || root.Once && !flat.Repeats(root) {
		return
	}
	in := &inliner{unit: u, changed: true}
	for round := 0; in.changed; round++ {
		in.known, in.changed = findKnownFuncs(root), false
		for _, fn := range in.known.reached {
			rewrite(fn, in.known.withoutUnused)
		}
		for _, fn := range in.known.reached {
			if round < mostRounds && in.copied < mostCopied {
				in.into, in.size = fn, sizeOf(fn)
				rewrite(fn, in.statements)
			}
		}
	}
	for _, fn := range flat.Functions(root) {
		u.guardCopies(fn)
	}
	for _, simplify := range []func([]flat.Stmt) []flat.Stmt{withoutNeedlessReports, withoutRangeChecks} {
		flat.Reanalyze(root)
		for _, fn := range flat.Functions(root) {
			rewrite(fn, simplify)
		}
	}
	defs := definitionsIn(root)
	for _, fn := range flat.Functions(root) {
		u.avoidAllocations(fn, defs)
	}
}

// sizeOf counts the statements of a function that do some work, and those of its literals.
func sizeOf(fn *flat.Func) (size int) {
	for _, inner := range flat.Functions(fn) {
		for s := range flat.Statements(inner.Body) {
			switch s.(type) {
			case *flat.Declare, *flat.Label, *flat.Poll:
			default:
				size++
			}
		}
	}
	return size
}

// An inliner inlines calls in one function and its literals.
type inliner struct {
	*unit
	copied int // statements, so far
	// These are of the round.
	known   *knownFuncs
	changed bool
	// into is the function or the literal at hand, which has this size.
	into *flat.Func
	size int
}

func (in *inliner) statements(body []flat.Stmt) (out []flat.Stmt) {
	spans := flat.JumpSpans(body)
	for i, s := range body {
		if s, ok := s.(*flat.Call); ok {
			if callee, r := in.choose(s, spans[i].Loops > 0); callee != nil {
				out, in.changed = append(out, in.inline(s, callee, r)...), true
				continue
			}
		}
		out = append(out, s)
	}
	return out
}

// choose returns the function to inline for a call, or nil, and its routine unless it is a literal.
func (in *inliner) choose(call *flat.Call, inLoop bool) (callee *flat.Func, r *routine) {
	switch fn := in.known.funcOf(call.Fn).(type) {
	case *flat.Literal:
		callee = fn.Func
	case *flat.Routine:
		if r = in.bySlot[fn.Slot]; in.mayInline(r, call) && !isWithin(call.Site, r) {
			callee = in.template(r)
		}
	}
	if callee == nil || callee == in.into || slices.ContainsFunc(callee.Body, needsOwnFrame) || !in.isWorthInlining(call, callee, sizeOf(callee), inLoop) {
		return nil, nil
	}
	return callee, r
}

// inline returns the statements that stand for a call, and makes the caller rely on them.
func (in *inliner) inline(call *flat.Call, callee *flat.Func, r *routine) []flat.Stmt {
	size := sizeOf(callee)
	in.size, in.copied = in.size+size, in.copied+size
	guard := in.guardOf(call, in.into)
	// The poll of a straight function would cost as much as its body, so its caller is polled for it.
	isStraight := r != nil && cell.IsStraight(r.info, r.function.Syntax)
	if isStraight && !guard.ofStatements {
		guard.add(in.guards[callee.Guard].Parts)
	}
	if r != nil && len(guard.Parts) > 0 {
		in.cell.Hold(guard.Parts[0].Needs, r.object)
	}
	return slices.DeleteFunc(in.splice(callee, r, call, in.into), func(s flat.Stmt) bool {
		return isStraight && in.provenances[s].atEntry
	})
}

func (in *inliner) isWorthInlining(call *flat.Call, callee *flat.Func, size int, inLoop bool) bool {
	// A call reveals more to inline if it is given a known function, or returns a function.
	isKnown := func(e flat.Expr) bool { return in.known.funcOf(e) != nil }
	revealsMore := slices.ContainsFunc(call.Args, isKnown) || len(call.Results) == 1 && call.Results[0].Rep.Kind() == reflect.Func
	switch {
	case in.size+size > huge || in.copied >= mostCopied:
		return false
	case in.known.uses[callee] == 1: // This is the only use of a literal, so no code is added.
		return true
	case !inLoop && !revealsMore && takesRoom(callee):
		return false
	case size <= tiny && !slices.ContainsFunc(callee.Body, callsRoutine):
		return true
	case size > tiny && !revealsMore && mayRecurse(in.into): // A larger frame would let it go less deep.
		return false
	case inLoop || revealsMore:
		return in.size <= large && (revealsMore || size <= medium)
	}
	return !in.into.Once && in.size+size <= 2*medium
}

// mayRecurse reports whether a function with parameters calls itself, or a function value of its own type.
func mayRecurse(fn *flat.Func) bool {
	return len(fn.Params) > 0 && lists.Any(flat.Statements(fn.Body), func(s flat.Stmt) bool {
		call, ok := s.(*flat.Call)
		if !ok || call.Fn.Type() != fn.Type {
			return false
		}
		routine, ok := call.Fn.(*flat.Routine)
		return !ok || routine.Func == fn
	})
}

func callsRoutine(s flat.Stmt) bool { return routineCalled(s) != nil }

// routineCalled returns the slot of the declared function that a statement calls, or nil.
func routineCalled(s flat.Stmt) *flat.Slot {
	if call, ok := s.(*flat.Call); ok {
		if called, ok := call.Fn.(*flat.Routine); ok {
			return called.Slot
		}
	}
	return nil
}

// takesRoom reports whether the variables of a function may hold much memory. Inlined one
// after another, its copies would keep all of that alive until their caller returns.
func takesRoom(fn *flat.Func) bool {
	return slices.ContainsFunc(fn.Body, func(s flat.Stmt) bool {
		_, obtains := s.(*flat.Call)
		switch sourceOf(s).(type) {
		case *flat.Make, *flat.Append:
			obtains = true
		}
		_, _, changes := flat.Effects(s)
		return slices.ContainsFunc(changes, func(v *flat.Var) bool {
			kind := v.Rep.Kind()
			return v.Rep.Size() > largestInFrame || obtains && (kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer)
		})
	})
}

// mayInline reports whether a call may be replaced by a copy of r, which may be nil.
func (in *inliner) mayInline(r *routine, call *flat.Call) bool {
	switch guard := in.guardOf(call, in.into); {
	case r == nil || r.function == nil || !r.function.Small || guard.late && in.lasts(r):
		return false
	case r.function.Source != nil && in.provenances[call].depth >= deepestCopy:
		return cell.IsStraight(r.info, r.function.Syntax)
	case r.here || guard.ofStatements:
		return true
	case len(guard.Parts) == 0: // The library's code has nothing to record the copy in.
		return cell.IsStraight(r.info, r.function.Syntax)
	}
	// A stored version of the caller fails once its copy is out of date, so a function of an
	// earlier cell is copied only where that gains the most.
	return in.provenances[call].ranged || cell.IsStraight(r.info, r.function.Syntax)
}

func needsOwnFrame(s flat.Stmt) bool {
	switch s.(type) {
	case *flat.Protect, *flat.Recover:
		return true
	}
	return false
}

// isWithin reports whether a site is in a routine, or in what has been inlined there.
func isWithin(site *rt.Site, r *routine) bool {
	return site != nil && (site.Func == r.title() || isWithin(site.Caller, r))
}

// template returns a lowering of a routine that is only ever copied, or nil if it calls itself.
func (u *unit) template(r *routine) *flat.Func {
	if fn, ok := u.templates[r]; ok {
		return fn
	}
	u.source, u.pos = r.origin.source, r.origin.pos
	syntax, fn := r.function.Syntax, flat.NewFunc(r.rep)
	guards := len(u.program.Guards)
	u.newFunction(u.contextOf(r), syntax, fn).define(syntax, r.object.Signature(), syntax.Body)
	u.program.Guards = u.program.Guards[:guards] // Each copy has its own.
	flat.Analyze(fn)
	u.templates[r] = fn
	for _, inner := range flat.Functions(fn) {
		for s := range flat.Statements(inner.Body) {
			if u.bySlot[routineCalled(s)] == r {
				u.templates[r] = nil
			}
		}
	}
	return u.templates[r]
}
