package lower

// A range over a call of a small iterator becomes the iterator's own loop, with the body of the
// range in the place of its call of yield. That saves two closures, and a call for each value.

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// An inlinedIterator is what the lowering of an iterator knows of the range that it serves.
type inlinedIterator struct {
	*cell.Iterator
	// within holds its routine, and those of the iterators that it is inlined in.
	within []*routine
	// writeBody writes the body of the range, in the given frame.
	writeBody func(in *frame, values []value)
}

// iteratorToInline returns the iterator that a range's call is of, or nil if it must be called.
func (f *function) iteratorToInline(s *ast.RangeStmt, r *routine) *inlinedIterator {
	var within []*routine
	if f.iterator != nil {
		within = f.iterator.within
	}
	if !f.mayInline(r) || slices.Contains(within, r) || len(within) == deepestIterator ||
		r.function.Source != nil && r.function.Source.Compile || contains(s.Body, cell.MayBeRecover) {
		return nil
	}
	iterator := cell.IteratorOf(r.info, r.function.Syntax)
	if iterator == nil {
		return nil
	}
	return &inlinedIterator{Iterator: iterator, within: append(slices.Clip(within), r)}
}

// deepestIterator bounds the code that one range grows to.
const deepestIterator = 3

func (f *function) inlineIterator(s *ast.RangeStmt, t target, iterator *inlinedIterator, args []value) {
	r := iterator.within[len(iterator.within)-1]
	inner := f.inlined(r)
	for i, obj := range inner.ctx.params { // The body of the range may assign to what was passed.
		inner.store(inner.declare(obj, false), args[i].as(r.types.apply(obj.Type())))
	}
	inner.ctx.title += ".func"
	inner.signature = inner.typeOf(iterator.Literal).(*types.Signature)
	inner.iterator, inner.exit = iterator, f.newLabel()
	iterator.writeBody = func(in *frame, values []value) {
		defer func(own *frame) { f.frame = own }(f.frame)
		f.frame = in
		f.visit(s)
		f.bindRange(s, values...)
		t.again = f.newLabel()
		f.inside(t, s.Body.List)
		f.place(t.again)
	}
	inner.statements(iterator.Literal.Body.List)
	f.place(inner.exit)
}

// yieldStmt lowers the statement in which an inlined iterator yields. Where the iterator would
// return, the body of the range has jumped away.
func (f *function) yieldStmt() {
	defer f.visitAt(f.pos)
	skip := f.newLabel()
	if f.iterator.Condition != nil {
		f.branch(f.iterator.Condition, false, skip)
	}
	params := f.typeOf(f.iterator.Call.Fun).Underlying().(*types.Signature).Params()
	values := f.operands(f.iterator.Call.Args)
	for i, v := range values {
		values[i] = f.pinned(f.convert(v, params.At(i).Type()))
	}
	f.iterator.writeBody(f.frame, values)
	f.place(skip)
}
