package eval

import (
	"slices"
	"strings"
	"weak"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/lower"
)

// watchedCode is a compiled function that a later cell could outdate.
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

// watch adds the guards of a cell whose declarations have just been put in force.
func (m *Machine) watch(guards []*lower.Guard) {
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
		if reason != "" {
			m.failing = append(m.failing, code)
		}
		g.Outdate(reason)
	}
	for _, d := range replaced {
		// The interpreter that holds the variable lives on with any of its functions.
		if v := d.Variable; v != nil && v.Pointer.IsValid() && !v.Shared {
			v.Pointer.Elem().SetZero()
		}
	}
}

// reviewAll is review after a change that replaces no declaration, but may outdate any code.
func (m *Machine) reviewAll() {
	m.failing = slices.Clone(m.watched)
	m.review(nil)
}

// whyOutdated returns the message that the code fails with, or "" if it can run.
func (m *Machine) whyOutdated(code *watchedCode, parts []lower.Part) string {
	for _, part := range slices.Backward(parts) {
		err := m.scope.Outdated(part.Needs, part.Cell)
		if err == nil {
			continue
		}
		if err.Need == (depend.Need{Name: declaredName(part.Func), Aspect: depend.SameCode}) {
			return part.Func + " has been declared again since this value of it was taken: " + m.storedValueAdvice(err.Need.Name)
		}
		// Only a stored value can reach an old version, and rerunning the function's
		// own cell would not mend that.
		if d := m.scope.Lookup(code.function); d != nil && d.Code() != code.version {
			return "an earlier version of " + parts[0].Subject() + " " + err.Cause() + ": " + m.storedValueAdvice(code.function)
		}
		return part.Subject() + " " + err.Error()
	}
	return ""
}

// storedValueAdvice says which cell to rerun to replace an outdated value of a function.
func (m *Machine) storedValueAdvice(function string) string {
	if cells := m.scope.StoredBy(function); cells != nil {
		return "rerun " + strings.Join(cells, " or ") + ", which took it"
	}
	return "rerun the cell that took it"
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
	if declaredBy := m.scope.LostFrom(typeName, missing.Method); declaredBy != "" {
		return ": rerun " + declaredBy + " to have it back, or make the value again"
	}
	return ": make the value again"
}
