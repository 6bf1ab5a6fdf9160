package yaegi

import (
	"cmp"
	"fmt"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

func (fr *frame) statements(body []flat.Stmt) {
	spans := flat.JumpSpans(body)
	for i, s := range body {
		if fr.loops = spans[i].Loops; !fr.makesCalls() && !spans[i].Crossed {
			fr.tracedFrom = len(fr.lines)
		}
		fr.statement(s)
		fr.release()
	}
}

func (fr *frame) statement(s flat.Stmt) {
	switch s := s.(type) {
	case *flat.Declare:
		fr.declare(s)
	case *flat.Assign:
		fr.assign(s)
	case *flat.Update:
		y := fr.checkOperand(s.Op, fr.expr(s.Y), s.Site)
		fr.emit("%s %s= %s", fr.expr(s.Dst), s.Op, y)
	case *flat.Copy:
		fr.store(fr.variable(s.Count), fr.callHost("Copy", fr.expr(s.To), fr.expr(s.From)))
	case *flat.Assert:
		fr.assert(s)
	case *flat.Label:
		fr.place(fr.labelOf(s))
	case *flat.Jump:
		fr.jump(fr.condition(s.If, s.When), fr.labelOf(s.To))
	case *flat.Check:
		condition := fr.condition(s.If, true)
		fr.failIf(condition, fmt.Sprintf("%s%s(%s)", fr.noteOrigin(panicSite(s.Fail)), fr.expr(s.Fail.Fn), list(lists.Map(s.Fail.Args, fr.expr))))
	case *flat.Poll:
		guard := cmp.Or(s.Guard, fr.fn.Guard)
		fr.failIf(fr.flag(guard), fmt.Sprintf("%s(%s, %s)", fr.host("Poll"), fr.site(s.Site), fr.literal(guard)))
	case *flat.Call:
		fr.call(s)
	case *flat.Return:
		fr.returnStmt(s)
	case *flat.Protect:
		fr.protect(s)
	case *flat.Defer:
		fr.later("Defer", s.Call, fr.variable(s.Defers), fr.literal(s.MayRecover))
	case *flat.Recover:
		fr.store(fr.variable(s.Value), fr.callHost("Recover", fr.literal(fr.depth)))
	case *flat.Go:
		fr.later("Go", s.Call)
	case *flat.MapLoad:
		fr.mapLoad(s)
	case *flat.MapStore:
		fr.mapStore(s)
	case *flat.MapDelete:
		fr.emit("%s(%s, %s)", fr.host("Delete"), fr.expr(s.Map), fr.byPointer(fr.expr(s.Key)))
	case *flat.MapNext:
		fr.store(fr.variable(s.OK), fr.callHost("MapNext", fr.expr(s.Iterator), fr.optional(s.Key), fr.optional(s.Value)))
	case *flat.Select:
		fr.selectStmt(s)
	default:
		panic(fmt.Sprintf("unknown statement %T", s))
	}
}

// optional returns the address of a variable, or nil for none.
func (fr *frame) optional(v *flat.Var) value {
	if v == nil {
		return fr.zero(flat.Any)
	}
	return pointerTo(fr.variable(v))
}

// smallValue is the size up to which it costs nothing to keep a zero value to copy.
const smallValue = 1 << 10

func (fr *frame) assign(s *flat.Assign) {
	if _, isZero := s.Src.(*flat.Zero); isZero && s.Src.Type().Size() > smallValue {
		fr.emit("%s(%s)", fr.host("SetZero"), fr.address(fr.expr(s.Dst)))
		return
	}
	v := fr.expr(s.Src)
	fr.store(fr.expr(s.Dst), v)
}

func (fr *frame) store(place, v value) {
	if place.form < variable || !fr.retarget(v, place) {
		fr.set(place, v.code)
	}
}
