package cell

// A value that was made from something that has changed since is stale. This file words
// the line that says so, and refuses a statement that would mix old and new.

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// staleness returns the means to ask about the values as a run finds them.
func (v view) staleness(run record.Run, onlyConstants bool) *record.Staleness {
	version := func(name string) string {
		if d := v.lookup(name); d != nil && d.Kind != Var {
			return d.version()
		}
		return v.scope.packageDigest(name)
	}
	return v.ledger.Staleness(version, run, onlyConstants)
}

// checkMixed returns an error for each constant of which a step would use one definition
// together with a value that was made from another.
func (u *Unit) checkMixed(s *step, code *record.Code, now view) (errs Errors) {
	if u.scope.replaying {
		return nil
	}
	var added string
	if m, _ := u.mapEntry(s.syntax[0]); m != nil && len(s.syntax) == 1 {
		added = m.Name
	}
	stale := now.staleness(u.run, true)
	causes := u.mixedBy(code, added, stale, now)
	if shown := u.shownArguments(s); causes != nil && shown != nil {
		causes = nil
		for _, e := range shown {
			r := u.newFlowReader()
			r.read(e)
			causes = append(causes, u.mixedBy(r.code, "", stale, now)...)
		}
	}
	for _, cause := range causes {
		message := now.describe(cause) + ", so old and new would be mixed"
		advice := now.names().Advise(message, u.running(), u.scope.cellsOf(stale.Rerun(cause.Variables))...)
		errs = append(errs, &Error{Position: u.Source.Position(mention(s.syntax[0], cause.Variables[0]).Pos()), Message: advice.Text, Rerun: advice.Rerun})
	}
	return slices.CompactFunc(errs, func(a, b *Error) bool { return a.Message == b.Message })
}

// mixedBy is [record.Staleness.Mixed] for some code. The functions and methods of an old value are
// no use of a constant, since showing the value may call them. Those of any other value are.
func (u *Unit) mixedBy(code *record.Code, added string, stale *record.Staleness, now view) []record.Cause {
	read := u.follow(code, now, true).names.Sorted()
	var old []string
	for _, cause := range stale.Causes(read) {
		old = append(old, cause.Variables...)
	}
	return stale.Mixed(read, u.follow(code, now, true, old...).names.With(u.follow(code, now, false).names), added)
}

// running returns the cell, for advice on what it relies on. A pass of the check shows what
// the cell uses only until that is excluded, so each adds to what is known.
func (u *Unit) running() *depend.Cell {
	maps.Copy(u.Source.Cell().Uses, u.Uses())
	return u.Source.Cell()
}

// shownArguments returns the values that a step only prints or shows, each by itself, or nil.
func (u *Unit) shownArguments(s *step) []ast.Expr {
	stmt, ok := s.syntax[0].(*ast.ExprStmt)
	if !ok || len(s.syntax) > 1 {
		return nil
	}
	call, ok := ast.Unparen(stmt.X).(*ast.CallExpr)
	if !ok {
		return nil
	}
	callee := u.Info.Uses[CalleeName(call.Fun)]
	if callee == types.Universe.Lookup("print") || callee == types.Universe.Lookup("println") || callee != nil && callee.Pkg() != nil &&
		hasAnyPrefix(callee.Pkg().Path()+"."+callee.Name(), "fmt.Print fmt.Fprint fmt.Sprint log.Print "+ourModule+"kernel/display.Show") {
		return call.Args
	}
	return nil
}

// mention returns the first use of a name under a node, or else the node.
func mention(root ast.Node, name string) ast.Node {
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			return id
		}
	}
	return root
}

// describe says why a variable is stale: "total was made from rounds, which cell 3 has changed".
func (v view) describe(cause record.Cause) string {
	start := cause.Variables[0] + " was made from "
	if names := cause.Variables; len(names) > mostNames {
		start = fmt.Sprintf("%s and %d more were made from ", strings.Join(names[:mostNames-1], ", "), len(names)-mostNames+1)
	} else if len(names) > 1 {
		start = strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1] + " were made from "
	}
	if path, isFile := record.FilePath(cause.Source); isFile {
		return start + record.ShortPath(path) + ", which has changed since"
	}
	if path, isPackage := strings.CutPrefix(cause.Source, packagePrefix); isPackage {
		return start + v.scope.library.ImportPath(path) + ", which has changed since"
	}
	start += cause.Source
	d := v.lookup(cause.Source)
	if d == nil {
		if loss := v.loss(cause.Source); loss != nil {
			return start + ", " + loss.String()
		}
		return start + ", which is not declared now"
	}
	by := d.tracked.Cell
	if source := v.ledger[cause.Source]; source != nil && len(source.History) > 0 {
		by = v.scope.cellsOf([]string{source.History[len(source.History)-1].Cell})[0]
	}
	return fmt.Sprintf("%s, which %s has changed", start, by)
}

// cellsOf returns the cells that the record knows by some keys.
func (s *Scope) cellsOf(keys []string) []*depend.Cell {
	cells := make([]*depend.Cell, len(keys))
	for i, key := range keys {
		cells[i] = s.writers[key]
	}
	return cells
}

// Stale returns the line for a cell that is about to read stale values. It is empty if there are
// none. Unless every change counts, only those of constants do.
func (u *Unit) Stale(everyChange bool) depend.Advice {
	start, _ := u.views()
	start.ledger = u.before
	return start.note(u.readFrom(0), u.run, u.Source.Cell(), everyChange)
}

// StaleSince is Stale, once the cell has run, for what it read after it had changed something.
func (u *Unit) StaleSince() depend.Advice {
	first := slices.IndexFunc(u.steps, func(s *step) bool { return len(s.Sets)+len(s.Writes) > 0 })
	if first < 0 {
		return depend.Advice{}
	}
	earlier := slices.DeleteFunc(u.readFrom(first+1), func(name string) bool { return u.before[name] != u.scope.ledger[name] })
	return u.scope.view().note(earlier, u.run, u.Source.Cell(), true)
}

// readFrom returns the earlier cells' values that the steps from the given one on may read.
func (u *Unit) readFrom(first int) (variables []string) {
	skipped := record.Set{}
	for i, s := range u.steps {
		skipped[s.Collects] = true
		for _, name := range s.Reads.Sorted() {
			if i >= first && !skipped[name] {
				variables, skipped[name] = append(variables, name), true
			}
		}
		maps.Copy(skipped, s.Replaces)
	}
	return variables
}

// Stale returns the line that tells of all the stale values.
func (s *Scope) Stale() depend.Advice {
	return s.view().note(slices.Sorted(maps.Keys(s.ledger)), record.Run{}, &depend.Cell{}, true)
}

// A line gives so many causes, and so many variables for each.
const mostCauses, mostNames = 3, 6

// note returns the line that tells a running cell which of some variables are stale.
func (v view) note(variables []string, run record.Run, running *depend.Cell, everyChange bool) depend.Advice {
	stale := v.staleness(run, !everyChange)
	causes := stale.Causes(variables)
	if causes == nil {
		return depend.Advice{}
	}
	var clauses []string
	for _, cause := range causes[:min(len(causes), mostCauses)] {
		clauses = append(clauses, v.describe(cause))
	}
	if len(causes) > mostCauses {
		clauses = append(clauses, fmt.Sprintf("and %d more things have changed", len(causes)-mostCauses))
	}
	return v.names().Advise(strings.Join(clauses, "; "), running, v.scope.cellsOf(stale.Rerun(variables))...)
}

// remakeOf returns the [depend.Decl.Remake] of a variable.
func (s *Scope) remakeOf(name string) func() []*depend.Cell {
	return func() []*depend.Cell { return s.cellsOf(s.view().staleness(record.Run{}, true).Rerun([]string{name})) }
}
