package lower

// A short slice or a small variable that a function makes, and only reaches into, need not be
// allocated. If the slice is only read, as the arguments of an inlined variadic function are, its
// elements become variables, and a loop over it is unrolled.

import (
	"go/token"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// largestInFrame is in bytes, and longestUnrolled in statements.
const largestInFrame, longestUnrolled = 256, 100

// An allocation is what an assignment makes: a variable, or the elements of a slice.
type allocation struct {
	made             *flat.Assign
	escapes, written bool
	// elements are set once they have become variables.
	elements []flat.Expr
}

// A view is a variable that points to an allocation, or holds some of its elements.
type view struct {
	*allocation
	low, high int
}

// allocations are those of one function, which has been analyzed.
type allocations struct {
	*unit
	fn    *flat.Func
	views map[flat.Expr]view
	out   []flat.Stmt
}

func (u *unit) avoidAllocations(fn *flat.Func, defs definitions) {
	a := &allocations{unit: u, fn: fn, views: map[flat.Expr]view{}}
	for s := range flat.Statements(fn.Body) {
		if v := definedBy(s); sourceOf(s) != nil && defs[v] != nil && !v.Escapes() {
			a.define(v, s.(*flat.Assign))
		}
	}
	if len(a.views) == 0 {
		return
	}
	for s := range flat.Statements(fn.Body) {
		if _, defines := a.views[definedBy(s)]; !defines {
			a.use(s)
		} else if made, ok := sourceOf(s).(*flat.Composite); ok {
			a.use(&flat.Return{Values: []flat.Expr{made}})
		}
	}
	rewrite(fn, a.statements)
}

func (a *allocations) define(v *flat.Var, s *flat.Assign) {
	length := 1
	switch e := s.Src.(type) {
	case *flat.Var:
		if whole, ok := a.views[e]; ok {
			a.views[v] = whole
		}
		return
	case *flat.Slice:
		whole, ok := a.views[e.X]
		low, high := indexOr(e.Low, 0), indexOr(e.High, whole.high-whole.low)
		if ok && e.Max == nil && 0 <= low && low <= high && whole.low+high <= whole.high {
			a.views[v] = view{whole.allocation, whole.low + low, whole.low + high}
		}
		return
	case *flat.Composite:
		length = e.Len
	case *flat.Make:
		if length = indexOr(e.Sizes[0], 0); len(e.Sizes) > 1 {
			return
		}
	case *flat.New:
	default:
		return
	}
	if size := uintptr(length) * v.Rep.Elem().Size(); 0 < length && length <= shortList && 0 < size && size <= largestInFrame {
		a.views[v] = view{&allocation{made: s}, 0, length}
	}
}

// indexOr returns the value of a constant int, or otherwise if e is nil, or else -1.
func indexOr(e flat.Expr, otherwise int) int {
	if e == nil {
		return otherwise
	}
	if n, ok := constants(nil).valueOf(e).(int); ok {
		return n
	}
	return -1
}

// use notes what a statement does with the views.
func (a *allocations) use(s flat.Stmt) {
	// loose counts the mentions of a variable that may leak it: all but those that only index it, follow it or take its length.
	loose := map[flat.Expr]int{}
	for e := range flat.Walk(flat.Operands(s)...) {
		switch e := e.(type) {
		case *flat.Var:
			loose[e]++
		case *flat.Index:
			loose[e.X]--
		case *flat.Deref:
			loose[e.X]--
		case *flat.Len:
			if !e.Cap {
				loose[e.X]--
			}
		case *flat.Address:
			loose[baseOf(e.X)]++
		case *flat.Slice:
			loose[baseOf(e.X)]++
		}
	}
	var stored flat.Expr
	switch s := s.(type) {
	case *flat.Assign:
		stored = baseOf(s.Dst)
	case *flat.Update:
		stored = baseOf(s.Dst)
	}
	for e, count := range loose {
		if v, ok := a.views[e]; ok {
			v.escapes, v.written = v.escapes || count > 0, v.written || e == stored
		}
	}
}

// baseOf returns what a place is reached from.
func baseOf(place flat.Expr) flat.Expr {
	switch e := place.(type) {
	case *flat.Field:
		return baseOf(e.X)
	case *flat.Index:
		return baseOf(e.X)
	case *flat.Deref:
		return baseOf(e.X)
	}
	return place
}

func (a *allocations) statements(body []flat.Stmt) []flat.Stmt {
	a.out = nil
	jumps := map[*flat.Label]int{} // A condition such as i < len(s) || more has two to the top of its loop.
	for _, s := range body {
		if jump, ok := s.(*flat.Jump); ok {
			jumps[jump.To]++
		}
	}
	for _, s := range body {
		if v, ok := a.views[definedBy(s)]; ok && !v.escapes && sourceOf(s) != nil {
			a.keepInFrame(s.(*flat.Assign), v)
		} else if jump, ok := s.(*flat.Jump); !ok || jumps[jump.To] > 1 || !a.unroll(jump) {
			a.out = append(a.out, s)
		}
	}
	for i, s := range a.out {
		if _, protects := s.(*flat.Protect); !protects && lists.Any(flat.Walk(flat.Operands(s)...), a.isSplit) {
			a.out[i] = flat.Transform(s, func(node any) any { return a.element(node, nil, 0) })
		}
	}
	return a.out
}

func (a *allocations) isSplit(e flat.Expr) bool {
	v, ok := a.views[e]
	return ok && v.elements != nil
}

// keepInFrame writes the definition of a view. Where nothing reads that any more, a back end drops it.
func (a *allocations) keepInFrame(s *flat.Assign, v view) {
	var parts []flat.Expr
	switch e := s.Src.(type) {
	case *flat.New:
		s = &flat.Assign{Dst: s.Dst, Src: &flat.New{Elem: e.Elem, Transient: true}}
	case *flat.Make:
		parts = slices.Repeat([]flat.Expr{&flat.Zero{Rep: e.Rep.Elem()}}, v.high)
	case *flat.Composite:
		for _, part := range e.Parts {
			if parts = append(parts, part.Value); !v.written {
				own := &flat.Var{Name: "element", Rep: e.Rep.Elem(), Owner: a.fn, Temporary: true}
				a.out = append(a.out, &flat.Assign{Dst: own, Src: part.Value})
				v.elements, parts[part.Index] = append(v.elements, own), own
			}
		}
	case *flat.Slice:
		if v.elements != nil {
			parts = v.elements[v.low:v.high]
		}
	}
	if len(parts) > 0 {
		list := &flat.Composite{Rep: s.Src.Type(), Len: len(parts), Transient: true}
		for i, part := range parts {
			list.Parts = append(list.Parts, flat.Part{Index: i, Value: part})
		}
		s = &flat.Assign{Dst: s.Dst, Src: list}
	}
	a.out = append(a.out, s)
}

// element returns the variable that a node reads, if it is a constant index of a slice that has been
// split. The counter, unless it is nil, has the value turn.
func (a *allocations) element(node any, counter flat.Expr, turn int) any {
	if e, ok := node.(*flat.Index); ok && a.isSplit(e.X) {
		v, i := a.views[e.X], indexOr(e.I, 0)
		if e.I == counter {
			i = turn
		}
		if 0 <= i && i < v.high-v.low {
			return v.elements[v.low+i]
		}
	}
	return node
}

// unroll replaces the loop that a jump ends, if that counts up to the length of a slice that has been
// split. It reports whether it has. See loop for the form that it looks for.
func (a *allocations) unroll(again *flat.Jump) bool {
	test, _ := again.If.(*flat.Binary)
	if test == nil || test.Op != token.LSS || !again.When {
		return false
	}
	counter, _ := test.X.(*flat.Var)
	length, _ := test.Y.(*flat.Len)
	if counter == nil || !counter.Fixed || counter.Escapes() || length == nil || !a.isSplit(length.X) {
		return false
	}
	top, bottom := slices.Index(a.out, flat.Stmt(again.To)), len(a.out)-1
	if top < 2 || definedBy(a.out[top-2]) != counter || sourceOf(a.out[top-2]) == nil {
		return false
	}
	enter, _ := a.out[top-1].(*flat.Jump)
	step, _ := a.out[bottom-1].(*flat.Update)
	if enter == nil || enter.If != nil || enter.To != a.out[bottom] ||
		step == nil || step.Dst != test.X || step.Op != token.ADD || indexOr(step.Y, 0) != 1 {
		return false
	}
	first, end := indexOr(sourceOf(a.out[top-2]), 0), a.views[length.X].high-a.views[length.X].low
	body := slices.Clone(a.out[top+2 : bottom-1]) // after the Poll
	if first < 0 || (end-first)*len(body) > longestUnrolled || slices.ContainsFunc(body, makesVariable) {
		return false
	}
	a.out = a.out[:top-2]
	for turn := first; turn < end; turn++ {
		labels := map[any]*flat.Label{}
		for _, s := range body {
			if l, ok := s.(*flat.Label); ok {
				labels[l] = &flat.Label{}
			}
		}
		a.out = append(a.out, &flat.Assign{Dst: counter, Src: a.integer(turn).expr})
		for _, s := range body {
			a.out = append(a.out, flat.Transform(s, func(node any) any {
				if d, ok := node.(*flat.Declare); ok && d.Zero { // It is no longer in a loop.
					return &flat.Assign{Dst: d.Var, Src: &flat.Zero{Rep: d.Var.Rep}}
				} else if labels[node] != nil {
					return labels[node]
				}
				return a.element(node, counter, turn)
			}))
		}
	}
	return true
}

// makesVariable reports whether a statement makes a variable or a function that may outlast a turn of its loop.
func makesVariable(s flat.Stmt) bool {
	d, declares := s.(*flat.Declare)
	return declares && d.Var.Escapes() ||
		lists.Any(flat.Walk(flat.Operands(s)...), func(e flat.Expr) bool { _, ok := e.(*flat.Literal); return ok })
}
