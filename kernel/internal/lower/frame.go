package lower

// yaegi allocates a variable anew at each declaration, and gets several forms of
// for and switch wrong. A frame is flat code: its variables, declared where they
// are jumped over, then simple statements, labels and gotos.

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/rt"
)

// A frame is one function of the output.
type frame struct {
	unit   *unit
	locals strings.Builder
	lines  []line
	// Temporaries are in use until the end of their statement, then free again.
	inUse []value
	free  map[reflect.Type][]string
	// loops counts the loops around the code being written.
	loops int
	// entry is set for main and for a cell's statements, which run once.
	entry bool
	// at names the variable that holds the site of the call in progress. Only a
	// frame that makes calls has it.
	at    string
	calls bool
	// tracedFrom is the line from which at is in use: that of the outermost
	// statement with the first call, so that a base case pays nothing.
	tracedFrom int
	// known holds at the code being written.
	known facts
	// leave, in the body of a range over a function, jumps to an outer label.
	leave func(*label)
}

// A line is a statement, or a label's place.
type line struct {
	code string
	// condition, if set, guards the code. looped says that it may be tested often.
	condition string
	looped    bool
	dest      string // the variable that code is assigned to, if any
	target    *label // makes the line a jump
	label     *label
	// traced lines set at, and failures need it cleared.
	traced, failure bool
}

type label struct {
	name  string
	frame *frame
	known facts // on the jumps to it so far
}

func (u *unit) newFrame() *frame {
	return &frame{unit: u, free: map[reflect.Type][]string{}, at: u.name("at"), known: facts{reachable: true}}
}

func (fr *frame) emit(format string, args ...any) {
	fr.lines = append(fr.lines, line{code: fmt.Sprintf(format, args...)})
}

// set assigns code to a variable.
func (fr *frame) set(dest value, code string) {
	fr.lines = append(fr.lines, line{dest: dest.code, code: code})
}

// retarget makes the last statement assign to dest what it assigned to v, if
// that is all that v was for.
func (fr *frame) retarget(v, dest value) bool {
	if last := len(fr.lines) - 1; v.disposable && last >= 0 && fr.lines[last].dest == v.code {
		fr.lines[last].dest = dest.code
		return true
	}
	return false
}

func (fr *frame) local(hint string, rep reflect.Type) string {
	name := fr.unit.name(hint)
	fmt.Fprintf(&fr.locals, "var %s %s\n", name, fr.unit.spell(rep))
	return name
}

// scratch returns a temporary, whose content is arbitrary.
func (fr *frame) scratch(rep reflect.Type) value {
	v := value{rep: rep, form: temporary}
	if free := fr.free[rep]; len(free) > 0 {
		v.code, fr.free[rep] = free[len(free)-1], free[:len(free)-1]
	} else {
		v.code = fr.local("t", rep)
	}
	fr.inUse = append(fr.inUse, v)
	return v
}

// release frees the temporaries taken since so many were in use.
func (fr *frame) release(mark int) {
	for _, v := range fr.inUse[mark:] {
		fr.free[v.rep] = append(fr.free[v.rep], v.code)
	}
	fr.inUse = fr.inUse[:mark]
}

func (fr *frame) newLabel() *label { return &label{name: fr.unit.name("L"), frame: fr} }

func (fr *frame) place(l *label) {
	if last := len(fr.lines) - 1; last >= 0 && fr.lines[last].target == l && fr.lines[last].condition == "" {
		fr.lines = fr.lines[:last]
	}
	fr.lines = append(fr.lines, line{label: l})
	fr.known = fr.known.meet(l.known)
}

// placeLoop places a label that is jumped to from below, where at least the
// given facts hold.
func (fr *frame) placeLoop(l *label, known facts) {
	fr.place(l)
	fr.known = known
}

func (fr *frame) jump(l *label) {
	if l.frame != fr {
		fr.leave(l)
		return
	}
	l.known, fr.known = l.known.meet(fr.known), facts{}
	fr.lines = append(fr.lines, line{target: l})
}

// jumpIf jumps to a label of this frame. The jump establishes a fact, unless that is "".
func (fr *frame) jumpIf(condition, fact string, l *label) {
	l.known = l.known.meet(fr.known.with(fact))
	fr.lines = append(fr.lines, line{condition: condition, looped: fr.loops > 0, target: l})
}

// failIf makes a call, which is given its own site, if a condition holds.
func (fr *frame) failIf(condition, call string) {
	fr.lines = append(fr.lines, line{condition: condition, looped: fr.loops > 0, code: call, failure: true})
}

// trace records the site of the next call, or nil for none, for the stack of a panic.
func (fr *frame) trace(site *rt.Site) {
	fr.lines = append(fr.lines, line{dest: fr.at, code: fr.unit.siteNumber(site).code, traced: true})
}

// body returns the frame's code, in braces.
func (fr *frame) body() string {
	u, lines := fr.unit, fr.lines
	if !fr.calls {
		fr.tracedFrom = len(lines)
	}
	for i := range lines {
		switch l := &lines[i]; {
		case l.traced && i < fr.tracedFrom:
			l.code = ""
		case l.failure && i >= fr.tracedFrom:
			l.code = fr.at + " = " + u.siteNumber(nil).code + "; " + l.code
		}
	}
	if fr.calls {
		fmt.Fprintf(&fr.locals, "var %s int\n", fr.at)
		// yaegi reads a deferred call's arguments when it makes the call, as is wanted here.
		lines = slices.Insert(lines, fr.tracedFrom, line{code: fmt.Sprintf("defer %s(%s)", u.note(), fr.at)})
	}
	lines = fr.shareConditions(lines)
	if fr.locals.Len() > 0 {
		start := fr.newLabel()
		lines = slices.Insert(lines, 0,
			line{target: start}, line{code: strings.TrimSpace(fr.locals.String())}, line{label: start})
	}
	var out strings.Builder
	out.WriteString("{")
	for _, l := range attachLabels(append(lines, line{code: "}"})) {
		out.WriteString("\n" + l.String())
	}
	return out.String()
}

// shareConditions computes the conditions outside loops in one variable, which
// saves yaegi allocating a place for each on every call.
func (fr *frame) shareConditions(lines []line) (shared []line) {
	costly := func(l line) bool { return l.condition != "" && !l.looped && !token.IsIdentifier(l.condition) }
	if first := slices.IndexFunc(lines, costly); first < 0 || !slices.ContainsFunc(lines[first+1:], costly) {
		return lines
	}
	holds := fr.local("holds", boolRep)
	for _, l := range lines {
		if costly(l) {
			shared = append(shared, line{dest: holds, code: l.condition})
			l.condition = holds
		}
		shared = append(shared, l)
	}
	return shared
}

// attachLabels moves each label in use to the next statement. yaegi allows a
// statement one, so those that meet get one name.
func attachLabels(lines []line) (statements []line) {
	used := map[*label]bool{}
	for _, l := range lines {
		used[l.target] = true
	}
	var pending *label
	for _, l := range lines {
		switch {
		case l.code != "" || l.target != nil:
			l.label, pending = pending, nil
			statements = append(statements, l)
		case l.label == nil || !used[l.label]:
		case pending == nil:
			pending = l.label
		default:
			l.label.name = pending.name
		}
	}
	return statements
}

func (l line) String() string {
	code := l.code
	switch {
	case l.target != nil:
		code = "goto " + l.target.name
	case l.dest != "":
		code = l.dest + " = " + code
	}
	if l.condition != "" {
		code = "if " + l.condition + " { " + code + " }"
	}
	switch {
	case l.label == nil:
		return code
	case code == "}" || strings.HasPrefix(code, "return"): // yaegi spins at a return that it can reach two ways
		return l.label.name + ": {}\n" + code
	}
	return l.label.name + ": " + code
}
