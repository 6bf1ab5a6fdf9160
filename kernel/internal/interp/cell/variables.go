package cell

import (
	"crypto/rand"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// planVariables finishes a unit that has no errors. It goes through the statements
// as they will run, puts each group of var statements in Go's order, and makes
// steps of them.
func (u *Unit) planVariables(parsed *syntax) Errors {
	u.startLedger()
	now, _ := u.views()
	for _, v := range u.Globals {
		u.trackVariable(u.Decl(v), now)
	}
	if errs := u.addGlobals(now); errs != nil {
		return errs
	}
	var later []ast.Node // what is not a step yet
	var declared []*Decl
	inits, oneStep := entries(u.Inits...), jumps(u.Statements)
	groups := parsed.varGroups
	for i := range u.Statements {
		if len(groups) > 0 && groups[0].start == i {
			u.orderGroup(groups[0], now)
			groups = groups[1:]
		}
		if errs := u.checkRepeated(parsed, u.Statements[i], now); errs != nil {
			return errs
		}
		defined := u.Defines[u.Statements[i]]
		for _, d := range defined {
			u.forbidLastValue(d, u.Statements[i], now)
			u.trackVariable(d, now)
		}
		if _, isDeclaration := u.Statements[i].(*ast.DeclStmt); !isDeclaration && !oneStep && inits != nil {
			if errs := u.addStep(now, nil, inits...); errs != nil {
				return errs
			}
			inits = nil
		}
		if oneStep {
			later, declared = append(later, u.Statements[i]), append(declared, defined...)
		} else if errs := u.addStatement(now, u.Statements[i]); errs != nil {
			return errs
		}
		for _, d := range defined {
			now.pending[d.Name] = d
		}
	}
	if later = slices.Concat(later, inits, entries(u.Main)); later != nil {
		if errs := u.addStep(now, declared, later...); errs != nil {
			return errs
		}
	}
	u.findChanges(now)
	u.limitInlining()
	return nil
}

// entries returns the syntax of the functions that are not nil.
func entries(functions ...*Function) (syntax []ast.Node) {
	for _, fn := range functions {
		if fn != nil {
			syntax = append(syntax, fn.Syntax)
		}
	}
	return syntax
}

// startLedger gives the unit a ledger to enter its steps in, without the variables that it removes.
func (u *Unit) startLedger() {
	u.before = maps.Clone(u.scope.ledger)
	for name := range u.removed {
		u.before.Remove(name)
	}
	if slices.Contains(u.Source.Forget, record.Goroutines) {
		u.before.Unlink(record.Goroutines)
		u.before[record.Goroutines] = record.NewLedger()[record.Goroutines]
	}
	for _, d := range u.pending {
		if d.Kind != Var {
			u.before.Remove(d.Name)
		}
	}
	u.ledger = maps.Clone(u.before)
	serial := rand.Text()
	u.run = record.Run{Cell: serial, Text: record.Digest(strings.TrimSpace(u.Source.Text)), Serial: serial, Order: u.scope.number + 1}
	u.run.Declares = slices.Sorted(maps.Keys(u.allVariables()))
	if origin := u.Source.Origin; origin.ID != "" { // Shell lines cut a cell into several sources.
		u.run.Cell, u.run.Serial = origin.ID, fmt.Sprint(origin.ID, " ", origin.Run)
	}
}

// orderGroup puts var statements in Go's order, following the functions, methods and
// closures that they refer to, of this cell and of earlier ones. If there is no
// such order, they stay as they are.
func (u *Unit) orderGroup(g *varGroup, now view) {
	before := now.names()
	names := depend.Names(func(name string) *depend.Decl {
		if _, replaced := g.declaredBy[name]; replaced {
			return nil
		}
		return before(name)
	})
	waitsFor := make([][]int, len(g.statements))
	for i, stmt := range g.statements {
		for name := range names.Reach(u.needs(stmt), true) {
			if j, ok := g.declaredBy[name]; ok {
				waitsFor[i] = append(waitsFor[i], j)
			}
		}
	}
	order, ok := depend.InitOrder(waitsFor)
	if !ok {
		return
	}
	g.arrange(u.Statements, order)
	// A statement above the group, or a call through an interface, could still have a
	// function read a variable too early. On the cell's first run that fails, as the
	// variable is not declared, and on a rerun it must fail too. The exception is a
	// variable that is computed from its own last value.
	for name, i := range g.declaredBy {
		if previous := u.scope.decls[name]; previous != nil && previous == now.lookup(name) && !slices.Contains(waitsFor[i], i) {
			u.uninitialized[name] = previous.tracked.ID
		}
	}
}

// forbidLastValue keeps the cell's functions from reading the last run's value of d,
// which stmt declares with :=. It takes the cell for a rerun if the variable and one of
// the functions were last declared together. Otherwise the value is an earlier cell's,
// and may be meant: before := f(); n := 5; after := f().
func (u *Unit) forbidLastValue(d *Decl, stmt ast.Stmt, now view) {
	previous := u.scope.decls[d.Name]
	if varSpecs(stmt) != nil || previous == nil || previous != now.lookup(d.Name) {
		return
	}
	rerun := slices.ContainsFunc(u.pending, func(fn *Decl) bool {
		earlier := u.scope.decls[fn.Name]
		return fn.Kind == Func && fn.Source == u.Source && earlier != nil && earlier.Source == previous.Source
	})
	if rerun && !now.names().Reach(u.needs(stmt), true)[d.Name] {
		u.uninitialized[d.Name] = previous.tracked.ID
	}
}
