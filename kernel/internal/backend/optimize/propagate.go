package optimize

// This pass goes forwards. It puts constants and originals in place of the variables that hold
// copies of them, and lets a jump pass over a test whose outcome is known.

import (
	"go/constant"
	"go/token"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// A fact says that a variable has the value of an expression.
type fact struct {
	v     *flat.Var
	value flat.Expr
	// from is the variable that value reads, or nil.
	from *flat.Var
}

// facts are what is known at one point. A list is never changed in place.
type facts []fact

const mostFacts = 32

func (known facts) valueOf(e flat.Expr) flat.Expr {
	for _, f := range known {
		if e == flat.Expr(f.v) {
			return f.value
		}
	}
	return e
}

// without drops what changes to some variables make untrue.
func (known facts) without(changed []*flat.Var) facts {
	return known.except(func(f fact) bool { return slices.Contains(changed, f.v) || slices.Contains(changed, f.from) })
}

// common returns the facts that hold on both of two paths.
func (known facts) common(other facts) facts {
	return known.except(func(f fact) bool { return !slices.Contains(other, f) })
}

func (known facts) except(drop func(fact) bool) facts {
	if !slices.ContainsFunc(known, drop) {
		return known
	}
	return slices.DeleteFunc(slices.Clone(known), drop)
}

// substitute returns what can be read in place of v.
func (known facts) substitute(v *flat.Var) flat.Expr {
	switch e := known.valueOf(v).(type) {
	case *flat.Var, *flat.Field:
		return e
	case *flat.Const: // Back ends rely on it that a constant is a proper divisor, and count of a shift.
		if isPositive(e) || flat.IsFloat(v.Rep) || v.Rep.Kind() == reflect.Bool {
			return e
		}
	}
	return v
}

// apply returns s with what is known put in.
func (known facts) apply(s flat.Stmt) flat.Stmt {
	rewritten := flat.Rewrite(s, known.substitute, itself)
	// A value that is only handed on can be any constant.
	handed := func(e flat.Expr) flat.Expr {
		switch k := known.valueOf(e).(type) {
		case *flat.Const, *flat.Zero:
			return k
		}
		return e
	}
	switch s := rewritten.(type) {
	case *flat.Assign:
		s.Src = handed(s.Src)
	case *flat.Return:
		for i, e := range s.Values {
			s.Values[i] = handed(e)
		}
	}
	return rewritten
}

// after returns what is known once s has run.
func (vars variables) after(s flat.Stmt, known facts) facts {
	_, _, changes := flat.Effects(s)
	known = known.without(changes)
	v, e := vars.assignment(s)
	if v == nil || e.Type() != v.Rep {
		return known
	}
	source := e
	if boxing, ok := e.(*flat.ToInterface); ok && boxing.X.Type().Kind() != reflect.Interface {
		source = boxing.X
	}
	from := flat.Root(source)
	switch source.(type) {
	case *flat.Const, *flat.Zero:
		if v.Rep.Kind() == reflect.Func {
			return known
		}
	case *flat.Var, *flat.Field:
		if from == v || !vars.has(from) || !isFieldPath(source) {
			return known
		}
	default:
		return known
	}
	return append(slices.Clip(known[max(0, len(known)+1-mostFacts):]), fact{v, e, from})
}

// isFieldPath reports whether e is a variable, or a field of one that is as quick to read.
func isFieldPath(e flat.Expr) bool {
	if field, ok := e.(*flat.Field); ok {
		return len(field.Field.Index) == 1 && field.Type().Kind() != reflect.Func && isFieldPath(field.X)
	}
	_, ok := e.(*flat.Var)
	return ok
}

// decide returns the value of a condition, if that is known.
func (known facts) decide(e flat.Expr) (value, ok bool) {
	switch e := known.valueOf(e).(type) {
	case *flat.Const:
		return e.Value.Bool(), true
	case *flat.Zero:
		return false, true
	case *flat.Unary:
		value, ok = known.decide(e.X)
		return !value, ok
	case *flat.Binary:
		if x, y := known.number(e.X), known.number(e.Y); x != nil && y != nil {
			return constant.Compare(x, e.Op, y), true
		}
		if _, withNil := e.Y.(*flat.Zero); withNil && flat.CanBeNil(e.X.Type()) {
			switch x := known.valueOf(e.X).(type) {
			case *flat.Zero:
				return e.Op == token.EQL, true
			case *flat.ToInterface:
				return e.Op == token.NEQ, x.X.Type().Kind() != reflect.Interface
			}
		}
	}
	return false, false
}

// number returns the value of an integer, if that is known.
func (known facts) number(e flat.Expr) constant.Value {
	if !flat.IsInteger(e.Type()) {
		return nil
	}
	switch e := known.valueOf(e).(type) {
	case *flat.Zero:
		return constant.MakeInt64(0)
	case *flat.Const:
		if e.Value.CanInt() {
			return constant.MakeInt64(e.Value.Int())
		}
		return constant.MakeUint64(e.Value.Uint())
	}
	return nil
}

// A propagation is the state of the pass.
type propagation struct {
	vars     variables
	body     []flat.Stmt
	places   map[*flat.Label]int
	loopEnds map[*flat.Label]int

	out       []flat.Stmt
	known     facts
	reachable bool
	// arriving has what is known on all the jumps so far to each label.
	arriving map[*flat.Label]facts
}

func (vars variables) propagate(given []flat.Stmt) []flat.Stmt {
	p := &propagation{vars: vars, reachable: true, arriving: map[*flat.Label]facts{}}
	for _, s := range given {
		p.body = append(p.body, s)
		if jump, ok := s.(*flat.Jump); ok && jump.If != nil { // so that both of its ways have a label
			p.body = append(p.body, &flat.Label{})
		}
	}
	p.places, p.loopEnds = labelPlaces(p.body), LoopEnds(p.body)
	for i, s := range p.body {
		if l, ok := s.(*flat.Label); ok {
			p.label(l, i)
		} else if p.reachable {
			p.statement(s, i)
		}
	}
	return p.out
}

func (p *propagation) statement(s flat.Stmt, at int) {
	if rewritten := p.known.apply(s); rewritten != nil {
		s = rewritten
	}
	switch s := s.(type) {
	case *flat.Jump:
		value, decided := p.known.decide(s.If)
		switch {
		case s.If != nil && !decided:
			p.emit(s)
		case decided && value != s.When:
		case p.places[s.To] < at || !p.thread(p.places[s.To]):
			p.emit(&flat.Jump{To: s.To})
		}
		return
	case *flat.Check:
		if fails, decided := p.known.decide(s.If); decided && !fails {
			return
		}
	case *flat.Assert:
		if content := p.known.contentAs(s); content != nil {
			p.emit(&flat.Assign{Dst: s.Value, Src: content})
			p.emit(&flat.Assign{Dst: s.OK, Src: &flat.Const{Value: reflect.ValueOf(true)}})
			return
		}
	}
	p.emit(s)
}

// contentAs returns what was put in an assertion's operand, if that is known to be of its type.
func (known facts) contentAs(s *flat.Assert) flat.Expr {
	e, ok := known.valueOf(s.X).(*flat.ToInterface)
	if ok && e.X.Type() == s.Value.Rep && e.X.Type().Kind() != reflect.Interface && s.OK.Rep == flat.Bool &&
		(e.Box == s.Type || e.Box == nil && s.Type.Native) {
		return e.X
	}
	return nil
}

func (p *propagation) emit(s flat.Stmt) {
	p.out, p.known, p.reachable = append(p.out, s), p.vars.after(s, p.known), goesOn(s)
	if jump, ok := s.(*flat.Jump); ok {
		p.arrive(jump.To, p.known)
	}
}

func (p *propagation) arrive(l *flat.Label, known facts) {
	if earlier, ok := p.arriving[l]; ok {
		known = known.common(earlier)
	}
	p.arriving[l] = known
}

func (p *propagation) label(l *flat.Label, at int) {
	if _, joins := p.arriving[l]; p.reachable && (!joins || !p.thread(at)) {
		p.arrive(l, p.known)
	}
	if end, isLoop := p.loopEnds[l]; isLoop {
		p.enterLoop(l, at, end)
	}
	p.known, p.reachable = p.arriving[l]
	p.out = append(p.out, l)
}

// enterLoop leaves at a loop's label only what holds on every way in, and on every turn.
func (p *propagation) enterLoop(l *flat.Label, start, end int) {
	var changed []*flat.Var
	for i := start; i <= end; i++ {
		if inner, ok := p.body[i].(*flat.Label); ok {
			if known, entered := p.arriving[inner]; entered {
				p.arrive(l, known)
			}
			end = max(end, p.loopEnds[inner])
		}
		_, _, changes := flat.Effects(p.body[i])
		changed = append(changed, changes...)
	}
	if known, entered := p.arriving[l]; entered {
		p.arriving[l] = known.without(changed)
	}
}

// mostCopied is the most statements that thread repeats.
const mostCopied = 8

// thread goes on from the label at an index below, if that leads by a few copies to a return or to
// a test whose outcome is known. It emits the copies, and the return or a jump. It reports whether it did.
func (p *propagation) thread(at int) bool {
	var copies []flat.Stmt
	var past *flat.Label // the last test that is decided
	known, copied := p.known, 0
	for at < len(p.body) && len(copies) <= mostCopied {
		s := p.body[at]
		if l, ok := s.(*flat.Label); ok {
			if _, isLoop := p.loopEnds[l]; isLoop {
				break
			}
			at++
		} else if jump, ok := s.(*flat.Jump); ok {
			value, decided := known.decide(flat.Replace(jump.If, known.substitute))
			if jump.If != nil && !decided {
				break
			}
			to := jump.To
			if decided && value != jump.When {
				to, _ = p.body[at+1].(*flat.Label)
			}
			if decided {
				past, copied = to, len(copies)
			}
			if p.places[to] < at {
				break
			}
			at = p.places[to]
		} else if _, returns := s.(*flat.Return); returns && isSimple(s) {
			copies, past, copied = append(copies, known.apply(s)), nil, len(copies)+1
			break
		} else if v, _ := p.vars.assignment(s); v != nil && isSimple(s) {
			s = known.apply(s)
			copies, known, at = append(copies, s), p.vars.after(s, known), at+1
		} else {
			break
		}
	}
	for _, s := range copies[:copied] {
		p.emit(s)
	}
	if past != nil {
		p.emit(&flat.Jump{To: past})
	}
	return !p.reachable
}

// isSimple reports whether all the operands of a statement are variables or constants.
func isSimple(s flat.Stmt) bool {
	return !slices.ContainsFunc(flat.Operands(s), func(e flat.Expr) bool {
		switch e.(type) {
		case *flat.Var, *flat.Const, *flat.Zero:
			return false
		}
		return true
	})
}
