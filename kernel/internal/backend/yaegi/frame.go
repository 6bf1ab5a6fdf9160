package yaegi

// yaegi allocates a variable anew at each declaration, and gets several forms of
// for and switch wrong. A frame is flat code: its variables, declared where they
// are jumped over, then simple statements, labels and gotos.

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A frame is one function of the output: a flat function, or the body of its Protect.
type frame struct {
	*file
	fn     *flat.Func
	depth  int // of the interpreter's frames that fn takes up here
	locals strings.Builder
	lines  []line
	labels map[*flat.Label]*label
	// The printer's own temporaries are in use until the end of their statement.
	inUse []value
	free  map[reflect.Type][]string
	// loops counts the loops around the statement being printed.
	loops int
	// at names the variable that holds the site of the call in progress. Only a
	// frame that makes calls has it.
	at    string
	sites []*rt.Site // by their numbers, from 1
	// inLoops holds the variables that are declared in a loop, and not at the top.
	inLoops map[*flat.Var]bool
	// tracedFrom is the line from which at is in use. It is as close before the
	// first call as it can be, so that a recursion's base case pays nothing.
	tracedFrom int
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

type label struct{ name string }

func (f *file) newFrame(fn *flat.Func) *frame {
	fr := &frame{file: f, fn: fn, depth: 1, labels: map[*flat.Label]*label{}, free: map[reflect.Type][]string{}, at: f.name("at")}
	fr.inLoops = map[*flat.Var]bool{}
	f.frames[fn] = fr
	return fr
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
	name := fr.name(hint)
	fmt.Fprintf(&fr.locals, "var %s %s\n", name, fr.spell(rep))
	return name
}

// scratch returns a temporary, whose content is arbitrary.
func (fr *frame) scratch(rep reflect.Type) value {
	v := value{rep: rep, form: variable}
	if free := fr.free[rep]; len(free) > 0 {
		v.code, fr.free[rep] = free[len(free)-1], free[:len(free)-1]
	} else {
		v.code = fr.local("t", rep)
	}
	fr.inUse = append(fr.inUse, v)
	return v
}

// release frees the temporaries of a statement.
func (fr *frame) release() {
	for _, v := range fr.inUse {
		fr.free[v.rep] = append(fr.free[v.rep], v.code)
	}
	fr.inUse = nil
}

func (fr *frame) newLabel() *label { return &label{fr.name("L")} }

func (fr *frame) labelOf(l *flat.Label) *label {
	if fr.labels[l] == nil {
		fr.labels[l] = fr.newLabel()
	}
	return fr.labels[l]
}

func (fr *frame) place(l *label) { fr.lines = append(fr.lines, line{label: l}) }

// jump goes to a label if a condition holds, or always if that is "".
func (fr *frame) jump(condition string, l *label) {
	fr.lines = append(fr.lines, line{condition: condition, looped: fr.loops > 0, target: l})
}

// failIf makes a call, which is given its own site, if a condition holds.
func (fr *frame) failIf(condition, call string) {
	fr.lines = append(fr.lines, line{condition: condition, looped: fr.loops > 0, code: call, failure: true})
}

// check fails, by the named function of support, if a condition holds.
func (fr *frame) check(condition string, site *rt.Site, failure string, args ...value) {
	fr.failIf(condition, fmt.Sprintf("%s%s(%s)", fr.noteOrigin(site), fr.host(failure), list(append([]value{fr.site(site)}, args...))))
}

// trace records the site of the next call, or nil for none, for the stack of a panic.
func (fr *frame) trace(site *rt.Site) {
	number := 0 // yaegi handles an int much faster than a pointer.
	if site != nil {
		fr.sites = append(fr.sites, site)
		number = len(fr.sites)
	}
	fr.lines = append(fr.lines, line{dest: fr.at, code: fr.literal(number).code, traced: true})
}

func (fr *frame) makesCalls() bool { return fr.sites != nil }

// body returns the frame's code, in braces.
func (fr *frame) body() string {
	lines := fr.lines
	if !fr.makesCalls() {
		fr.tracedFrom = len(lines)
	}
	for i := range lines {
		switch l := &lines[i]; {
		case l.traced && i < fr.tracedFrom:
			l.code = ""
		case l.failure && i >= fr.tracedFrom:
			l.code = fr.at + " = " + fr.literal(0).code + "; " + l.code
		}
	}
	if fr.makesCalls() {
		fmt.Fprintf(&fr.locals, "var %s int\n", fr.at)
		// yaegi reads a deferred call's arguments when it makes the call, as is wanted here.
		lines = slices.Insert(lines, fr.tracedFrom, line{code: fr.noteCall()})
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
	holds := fr.local("holds", flat.Bool)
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
