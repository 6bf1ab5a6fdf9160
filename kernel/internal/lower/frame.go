package lower

// yaegi allocates a variable anew at each declaration, and gets several forms of
// for and switch wrong. A frame is flat code: its variables, declared where they
// are jumped over, then simple statements, labels and gotos.

import (
	"fmt"
	"reflect"
	"strings"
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
	// at names the variable that holds the site of the call in progress. Only a
	// frame that makes calls has it.
	at    string
	calls bool
	// leave, in the body of a range over a function, jumps to an outer label.
	leave func(*label)
}

// A line is a statement, or a label's place.
type line struct {
	code   string
	dest   string // the variable that code is assigned to, if any
	target *label // replaces the verb in code
	label  *label
	// traced lines set at, and failure lines hold a call that needs it cleared.
	traced  bool
	failure string
}

type label struct {
	name  string
	frame *frame
	used  bool
}

func (u *unit) newFrame() *frame {
	return &frame{unit: u, free: map[reflect.Type][]string{}, at: u.name("at")}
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

func (fr *frame) place(l *label) { fr.lines = append(fr.lines, line{label: l}) }

func (fr *frame) jump(l *label) {
	if l.frame != fr {
		fr.leave(l)
		return
	}
	l.used = true
	fr.lines = append(fr.lines, line{code: "goto %s", target: l})
}

// jumpIf jumps to a label of this frame.
func (fr *frame) jumpIf(condition string, l *label) {
	l.used = true
	fr.lines = append(fr.lines, line{code: "if " + strings.ReplaceAll(condition, "%", "%%") + " { goto %s }", target: l})
}

// failIf makes a call, which is given its own site, if a condition holds.
func (fr *frame) failIf(condition, call string) {
	fr.lines = append(fr.lines, line{code: condition, failure: call})
}

// trace records the site of the next call, for the stack of a panic.
func (fr *frame) trace(site string) {
	fr.lines = append(fr.lines, line{code: fr.at + " = " + site, traced: true})
}

// body returns the frame's code, in braces.
func (fr *frame) body() string {
	var out strings.Builder
	out.WriteString("{\n")
	u, clearSite := fr.unit, ""
	if fr.calls {
		fmt.Fprintf(&fr.locals, "var %s %s\n", fr.at, u.spell(siteRep))
		clearSite = fr.at + " = " + u.noSite() + "; "
	}
	var pending *label // each label needs a statement of its own to stand on
	if fr.locals.Len() > 0 {
		pending = fr.newLabel()
		fmt.Fprintf(&out, "goto %s\n%s", pending.name, &fr.locals)
	}
	if fr.calls {
		// yaegi reads a deferred call's arguments when it is made, as is wanted here.
		fr.lines = append([]line{{code: fmt.Sprintf("defer %s(%s)", u.host("Note"), fr.at)}}, fr.lines...)
	}
	var kept []line
	for _, l := range fr.lines {
		switch {
		case l.traced && !fr.calls, l.label != nil && !l.label.used:
		case l.label == nil:
			l.label, pending = pending, nil
			kept = append(kept, l)
		case pending == nil:
			pending = l.label
		default:
			l.label.name = pending.name
		}
	}
	for _, l := range append(kept, line{code: "}", label: pending}) {
		if l.label != nil {
			out.WriteString(l.label.name + ":\n")
			if l.code == "}" || l.code == "return " { // yaegi spins at a return that it can reach two ways
				out.WriteString("{}\n")
			}
		}
		switch {
		case l.target != nil:
			fmt.Fprintf(&out, l.code+"\n", l.target.name)
		case l.failure != "":
			fmt.Fprintf(&out, "if %s { %s%s }\n", l.code, clearSite, l.failure)
		case l.dest != "":
			fmt.Fprintf(&out, "%s = %s\n", l.dest, l.code)
		default:
			out.WriteString(l.code + "\n")
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}
