package lower

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// A frame collects the statements of one function of the output, or of its Protect.
type frame struct {
	fn   *flat.Func
	body []flat.Stmt
	// Temporaries are in use until the end of their statement, then free again.
	inUse []*flat.Var
	free  map[reflect.Type][]*flat.Var
	// leave, in the body of a range over a function, jumps to an outer label.
	leave func(*label)
}

// A label is a place in a frame.
type label struct {
	flat.Label
	frame *frame
	jumps int // to it, so far
}

func newFrame(fn *flat.Func) *frame { return &frame{fn: fn, free: map[reflect.Type][]*flat.Var{}} }

func (fr *frame) emit(s flat.Stmt) { fr.body = append(fr.body, s) }

// set assigns a value of the same representation to a place.
func (fr *frame) set(place, v value) { fr.emit(&flat.Assign{Dst: place.expr, Src: v.expr}) }

// retarget makes the statement that assigned v assign to place instead, if that
// is all that v was for, and nothing has happened since.
func (fr *frame) retarget(v, place value) bool {
	last := len(fr.body) - 1
	if !v.disposable || last < 0 {
		return false
	}
	declaration, declared := fr.body[last].(*flat.Declare)
	if declared = declared && last > 0 && flat.Expr(declaration.Var) == place.expr; declared {
		last--
	}
	switch s := fr.body[last].(type) {
	case *flat.Assign:
		if s.Dst != v.expr {
			return false
		}
		s.Dst = place.expr
	case *flat.Call:
		result, isVar := place.expr.(*flat.Var)
		if !isVar || len(s.Results) != 1 || s.Results[0] != v.asVar() {
			return false
		}
		s.Results[0] = result
	default:
		return false
	}
	if declared {
		fr.body[last], fr.body[last+1] = declaration, fr.body[last]
	}
	return true
}

// local declares a variable.
func (fr *frame) local(name string, rep reflect.Type, zero bool) *flat.Var {
	v := &flat.Var{Name: name, Rep: rep, Owner: fr.fn}
	fr.emit(&flat.Declare{Var: v, Zero: zero})
	return v
}

// scratch returns a temporary, whose content is arbitrary.
func (fr *frame) scratch(rep reflect.Type) value {
	var v *flat.Var
	if free := fr.free[rep]; len(free) > 0 {
		v, fr.free[rep] = free[len(free)-1], free[:len(free)-1]
	} else {
		v = &flat.Var{Name: "t", Rep: rep, Owner: fr.fn, Temporary: true}
	}
	fr.inUse = append(fr.inUse, v)
	return value{expr: v, rep: rep, stability: temporary}
}

// dedicated returns a temporary that is never reused, so that it is assigned in one place and can be
// among the [definitions]. It keeps its value alive for longer, so it is not for what may be large.
func (fr *frame) dedicated(rep reflect.Type) value {
	if !isFollowed(rep) || len(fr.body) > huge {
		return fr.scratch(rep)
	}
	return value{expr: &flat.Var{Name: "t", Rep: rep, Owner: fr.fn, Temporary: true}, rep: rep, stability: temporary}
}

// release frees the temporaries taken since so many were in use.
func (fr *frame) release(mark int) {
	for _, v := range fr.inUse[mark:] {
		fr.free[v.Rep] = append(fr.free[v.Rep], v)
	}
	fr.inUse = fr.inUse[:mark]
}

func (fr *frame) newLabel() *label { return &label{frame: fr} }

// place places a label that is jumped to only from above.
func (fr *frame) place(l *label) {
	if last := len(fr.body) - 1; last >= 0 {
		if jump, ok := fr.body[last].(*flat.Jump); ok && jump.To == &l.Label && jump.If == nil {
			fr.body = fr.body[:last]
			l.jumps--
		}
	}
	if l.jumps > 0 {
		fr.emit(&l.Label)
	}
}

// placeLoop places a label that may be jumped to from below.
func (fr *frame) placeLoop(l *label) { fr.emit(&l.Label) }

func (fr *frame) jump(l *label) {
	if l.frame != fr {
		fr.leave(l)
		return
	}
	l.jumps++
	fr.emit(&flat.Jump{To: &l.Label})
}

// jumpIf jumps to a label of this frame if a condition has the given value.
func (fr *frame) jumpIf(condition value, when bool, l *label) {
	l.jumps++
	fr.emit(&flat.Jump{To: &l.Label, If: condition.expr, When: when})
}
