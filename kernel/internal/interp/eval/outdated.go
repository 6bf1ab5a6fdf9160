package eval

import (
	"errors"
	"slices"
	"strings"
	"weak"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/lower"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// watchedCode is a cell's function that a later cell could outdate.
type watchedCode struct {
	// guard is freed with the code.
	guard weak.Pointer[lower.Guard]
	// function is the declared function that the code is or is in, and version the
	// fingerprint of its code at the time. Both are "" in a cell's statements.
	function, version string
}

// declaredName turns the name of a function in a stack, such as (*T).M or f.func,
// into that of its declaration.
func declaredName(title string) string {
	return strings.NewReplacer("(*", "", ")", "").Replace(strings.TrimSuffix(title, ".func"))
}

// guard adds the guards of a cell whose declarations have just been put in force.
func (m *Machine) guard(guards []*lower.Guard) {
	for _, g := range guards {
		if !slices.ContainsFunc(g.Parts, func(p lower.Part) bool { return len(p.Needs) > 0 }) {
			continue
		}
		code := &watchedCode{guard: weak.Make(g)}
		if d := m.scope.Lookup(declaredName(g.Parts[0].Func)); d != nil {
			code.function, code.version = d.Name, d.Code()
		}
		// It may need a variable that the cell has yet to declare.
		m.watched, m.failing = append(m.watched, code), append(m.failing, code)
	}
}

// review is called after each change of the scope. It raises the guards of the code that
// is now outdated, clears those of code that is valid again, and frees replaced variables.
func (m *Machine) review(replaced []*cell.Decl) {
	affected := m.failing
	if len(replaced) > 0 {
		m.watched = slices.DeleteFunc(m.watched, func(code *watchedCode) bool { return code.guard.Value() == nil })
		affected = m.watched
	}
	m.failing = nil
	for _, code := range affected {
		g := code.guard.Value()
		if g == nil {
			continue
		}
		reason := m.whyOutdated(code, g.Parts)
		if reason != nil {
			m.failing = append(m.failing, code)
		}
		g.Outdate(reason)
	}
	for _, d := range replaced {
		if d.Variable != nil {
			m.mains.forget(d.Variable)
		}
		// The interpreter that holds the variable lives on with any of its functions.
		if v := d.Variable; v != nil && v.Pointer.IsValid() && !v.Shared {
			v.Pointer.Elem().SetZero()
		}
	}
}

// reviewAll is review after a change that may outdate any code, even if it removes no declaration.
func (m *Machine) reviewAll(removed []*cell.Decl) {
	m.failing = slices.Clone(m.watched)
	m.review(removed)
}

// outdatedCode is the reason why a guard is raised. It is put into words only if the
// code is reached, since what to rerun depends on the cell that reaches it.
type outdatedCode struct {
	code *watchedCode
	// whole is the guarded function, and part the one in it that has the need.
	whole, part lower.Part
	unmet       *depend.UnmetNeed
}

func (o *outdatedCode) Error() string { return o.part.Subject() + " " + o.unmet.Cause() }

// whyOutdated returns the reason why the code fails, or nil if it can run.
func (m *Machine) whyOutdated(code *watchedCode, parts []lower.Part) error {
	for i, part := range parts {
		if i > 0 && part.Subject() == part.Func && m.scope.Lookup(declaredName(part.Func)) == nil {
			continue // It was inlined and is gone, which its caller says.
		}
		if unmet := m.scope.Names().Check(part.Needs, part.Source.Cell()); unmet != nil {
			return &outdatedCode{code, parts[0], part, unmet}
		}
	}
	return nil
}

// adviseOn returns the message for a failure of kind [rt.Outdated].
func (m *Machine) adviseOn(reason error) depend.Advice {
	m.mu.Lock()
	defer m.mu.Unlock()
	if old, ok := errors.AsType[*lower.OldValue](reason); ok {
		return m.scope.OldValue(old.Type, old.Declared, m.running)
	}
	if stuck, ok := errors.AsType[*unrestorable](reason); ok {
		return m.scope.Names().Advise(stuck.Error(), m.running, stuck.variable.Source.Cell(), stuck.then)
	}
	o, _ := errors.AsType[*outdatedCode](reason)
	if o.unmet.Need == (depend.Need{Name: declaredName(o.part.Func), Aspect: depend.SameCode}) {
		return m.adviseOnStored(o.part.Func+" has been declared again since this value of it was taken", o.unmet.Name)
	}
	// Only a stored value can reach an old version, and rerunning the function's
	// own cell would not mend that.
	if d := m.scope.Lookup(o.code.function); d != nil && d.Code() != o.code.version {
		return m.adviseOnStored("an earlier version of "+o.whole.Subject()+" "+o.unmet.Cause(), o.code.function)
	}
	return m.scope.Names().Explain(o.part.Subject(), o.unmet, m.running)
}

// adviseOnStored ends a message with the cell to rerun to replace an outdated value of a function.
func (m *Machine) adviseOnStored(message, function string) depend.Advice {
	cells := m.scope.StoredBy(function)
	if w := m.watching.Load(); cells == nil && w != nil && w.advice.Rerun != nil { // It is a stale value's method.
		return m.scope.Names().Advise(message, m.running, w.advice.Rerun...)
	}
	if cells == nil {
		return depend.Advice{Text: message + ": rerun the cell that took it"}
	}
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.Name
	}
	return depend.Advice{Text: message + ": rerun " + strings.Join(names, " or ") + ", which took it", Rerun: cells}
}

// adviceFor returns what follows a panic's message: the cell to rerun if an edit caused it, or "".
func (m *Machine) adviceFor(panicValue any) string {
	missing, ok := panicValue.(*dyn.MissingMethodError)
	if !ok {
		return ""
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	_, typeName, _ := strings.Cut(missing.Type, ".")
	if declaredBy := m.scope.LostFrom(typeName, missing.Method); declaredBy != nil {
		return ": rerun " + declaredBy.Name + " to have it back, or make the value again"
	}
	return ": make the value again"
}
