package program

// This file checks the cells again in turn, to learn what each of their steps did with the
// declarations that were in force at the time.

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
)

// implicitMethods are those that the standard library looks for in any value.
var implicitMethods = strings.Fields(`String Error Format GoString Scan Unwrap Is As WriteTo ReadFrom WriteString ReadByte ReadRune
	UnreadRune MarshalJSON UnmarshalJSON MarshalText UnmarshalText`)

// A step is one thing that a cell ran: a statement, a variable's initializer, an init
// function, or main.
type step struct {
	code
	definition     *definition // or nil
	syntax         ast.Stmt    // nil for main, and for a program's variable with no value
	isInit, isMain bool

	all *uses // with those of the functions that it leads to
	// versions holds the declarations that it led to.
	versions map[string]*declaration
	// writes holds the variables that it changes as far as the source shows, and mayWrite
	// those that it could, by way of shared memory.
	writes, mayWrite set
	// input is the standard input that it may have read, or 0.
	input int
	// afterMain says that it used what an earlier run of main may have left in a variable.
	afterMain bool
	// refusal says why no program can have it, or is "". It follows the words "this statement".
	refusal string
}

// defines returns the names that the step declares.
func (s *step) defines() set {
	names := set{}
	if s.definition != nil {
		for _, v := range s.definition.variables {
			names[v.name] = true
		}
	}
	delete(names, "_")
	return names
}

// A notebook is all that its cells have done.
type notebook struct {
	library *library.Library
	scope   *cell.Scope
	cells   []Cell
	// isProgram says of each cell whether it was a whole program.
	isProgram []bool
	declared  map[string]*declaration // those in force
	steps     []*step

	// The rest is as of the step that is being replayed.
	variables map[string]*step // the definition of each
	// held holds what the code that may be in each variable uses.
	held map[string]*uses
	// aliases holds, for each variable, all that it may share memory with, itself among them.
	aliases map[string]set
	// changedByMain holds the variables that a run of main may have left changed.
	changedByMain set
	starters      []*step // of goroutines
	input         int     // the last that was read or given
}

func newNotebook(lib *library.Library, cells []Cell) *notebook {
	return &notebook{
		library: lib, scope: cell.NewScope(lib), cells: cells, declared: map[string]*declaration{},
		variables: map[string]*step{}, held: map[string]*uses{}, aliases: map[string]set{}, changedByMain: set{},
	}
}

func replay(lib *library.Library, cells []Cell) (*notebook, error) {
	n := newNotebook(lib, cells)
	for number, ran := range cells {
		unit, err := n.scope.Check(&cell.Source{Name: ran.Name, Line: ran.Line, Text: ran.Source, Origin: ran.Origin})
		if err != nil {
			return nil, fmt.Errorf("a cell no longer compiles as it did; please report it: %w", err)
		}
		n.replayCell(n.newCutter(unit, number), ran)
	}
	return n, nil
}

func (n *notebook) replayCell(c *cutter, ran Cell) {
	unit := c.unit
	declarations, steps := c.declarations(), c.steps() // Commit changes the syntax.
	unit.Commit()
	n.isProgram = append(n.isProgram, unit.Program)
	for _, d := range declarations {
		d.source = unit.Source
		for _, name := range d.names {
			n.declared[name] = d
		}
	}
	if ran.OwnInput || len(ran.Read) > 0 || ran.ReadLost {
		n.input = ran.Input
	}
	defined, jumps := 0, false
	for _, s := range steps {
		jumps = jumps || !s.isInit && s.syntax != nil && hasJump(s.syntax)
		declares := unit.Defines[s.syntax]
		if defined += len(declares); ran.Failed && defined > ran.Defined && len(declares) > 0 {
			s.definition = nil
		}
		switch last := ran.FailedLine; {
		case jumps:
			s.refusal = "is in a cell that jumps with goto or return"
		case !ran.Failed, ran.Main != nil && unit.Main != nil, defined < ran.Defined, defined == ran.Defined && len(declares) > 0:
		case last == 0 || s.isInit || s.line+strings.Count(s.text, "\n") >= last:
			s.refusal = "is in a cell that failed, and may have run in part"
		}
		n.replayStep(s, unit)
		if s.definition != nil {
			for _, d := range declares {
				n.scope.Declare(d)
			}
		}
	}
	if unit.Main != nil && ran.Main != nil {
		main := &step{code: n.declared["main"].code, isMain: true}
		main.own, main.stored = &uses{names: set{"main": true}}, nil
		n.replayStep(main, unit)
	}
	if ran.Failed {
		unit.Abandon(ran.Main != nil)
	}
}

// hasJump reports whether a statement can make its cell skip or repeat others.
func hasJump(stmt ast.Stmt) (found bool) {
	ast.Inspect(stmt, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			found = true
		case *ast.BranchStmt:
			found = found || n.Tok == token.GOTO
		case *ast.LabeledStmt:
			_, isFor := n.Stmt.(*ast.ForStmt)
			_, isRange := n.Stmt.(*ast.RangeStmt)
			found = found || ast.Stmt(n) == stmt && !isFor && !isRange
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
	return found
}

func (n *notebook) replayStep(s *step, unit *cell.Unit) {
	s.all, s.versions = n.follow(s.own)
	s.isMain = s.all.names["main"] && n.cells[s.cell].Main != nil
	if s.definition != nil {
		for _, v := range s.definition.variables {
			s.stored = cloneWith(s.stored, v.typeCode.own)
		}
	}
	s.writes = maps.Clone(s.all.writes)
	if s.syntax != nil {
		maps.Copy(s.writes, unit.Writes(s.syntax))
	}
	maps.DeleteFunc(s.writes, func(name string, _ bool) bool { return s.all.configures[name] && !s.all.writes[name] })
	if n.aliasesOf(s.writes)[input] {
		s.input = n.input
	}
	maps.Copy(s.writes, s.all.configures)
	n.noteGoroutines(s)
	s.mayWrite = n.aliasesOf(union(s.writes, s.all.shares, s.defines()))
	if n.aliasesOf(s.writes)[output] {
		s.writes[output] = true
	}
	assigned := unit.Assigned[s.syntax] != nil && unit.Changes[s.syntax] == nil
	for name := range s.all.names {
		s.afterMain = s.afterMain || n.changedByMain[name] && (!assigned || !s.writes[name])
		if from := n.variables[name]; from != nil && s.all.foreign == "" {
			s.all.foreign = from.all.foreign
		}
	}
	if s.all.foreign = cmp.Or(s.all.foreign, cloneWith(s.stored, nil).foreign); s.all.foreign != "" {
		s.refusal = "needs package " + s.all.foreign + ", but the judge has none beyond Go's standard library"
	}
	if s.own.names[pull] && s.definition != nil {
		s.refusal = "calls iter.Pull, whose functions Go lets main use only if it makes them itself"
	}
	if s.isMain {
		maps.Copy(n.changedByMain, s.mayWrite)
		maps.DeleteFunc(n.changedByMain, func(name string, _ bool) bool { return n.variables[name] == nil || n.aliases[name][input] })
	} else {
		n.noteWrites(s)
	}
	n.steps = append(n.steps, s)
}

// noteGoroutines has a step that may wait for goroutines do what they do, since without it
// their work may not be done.
func (n *notebook) noteGoroutines(s *step) {
	for _, starter := range n.starters {
		if !s.isMain && (s.all.names[sleep] || s.writes.common(starter.all.names) != "" && s.all.waits) {
			maps.Copy(s.writes, starter.writes)
		}
	}
	if s.all.starts && !s.isMain {
		n.starters = append(n.starters, s)
	}
}

// noteWrites records what the variables that a step has written to may now lead to.
func (n *notebook) noteWrites(s *step) {
	targets := maps.Clone(s.writes)
	if s.definition != nil {
		for _, v := range s.definition.variables {
			n.variables[v.name], targets[v.name] = s, true
			delete(n.changedByMain, v.name)
			delete(n.held, v.name)
		}
	}
	shared := n.aliasesOf(s.all.shares)
	for name := range targets {
		v, isVariable := n.variable(name)
		if !isVariable || !v.hasPointers {
			continue
		}
		if v.holdsCode {
			n.held[name] = cloneWith(n.held[name], cloneWith(s.own, s.stored))
		}
		for other := range shared {
			if _, isVariable := n.variable(other); isVariable || v.isStream {
				n.join(name, other)
			}
		}
	}
}

// cloneWith returns the uses of both, either of which may be nil.
func cloneWith(a, b *uses) *uses {
	all := newUses()
	for _, u := range []*uses{a, b} {
		if u != nil {
			all.add(u)
		}
	}
	return all
}

// variable returns the latest declaration of a variable that has been replayed.
func (n *notebook) variable(name string) (variable, bool) {
	s := n.variables[name]
	if s == nil || name == "_" {
		return variable{}, false
	}
	return s.definition.variables[slices.IndexFunc(s.definition.variables, func(v variable) bool { return v.name == name })], true
}

func (n *notebook) join(a, b string) {
	both := n.aliasesOf(set{a: true, b: true})
	for name := range both {
		n.aliases[name] = both
	}
}

// aliasesOf returns the variables that may share memory with any of the given ones, and those.
func (n *notebook) aliasesOf(names set) set {
	all := union(names)
	for name := range names {
		maps.Copy(all, n.aliases[name])
	}
	return all
}

// inForce returns a name's declaration, or nil if it has none or is a variable's.
func (n *notebook) inForce(name string) *declaration {
	if d, now := n.declared[name], n.scope.Lookup(name); d != nil && now != nil && now.Source == d.source && now.Kind != cell.Var {
		return d
	}
	return nil
}

// follow returns what some code uses along with all that it leads to, and the declarations among that.
func (n *notebook) follow(own *uses) (*uses, map[string]*declaration) {
	all, versions, seen := cloneWith(nil, own), map[string]*declaration{}, set{}
	for _, method := range implicitMethods {
		all.methods[method] = true
	}
	for count := -1; count < len(seen); {
		count = len(seen)
		for name := range n.declared {
			if receiver, method, ok := strings.Cut(name, "."); ok && all.names[receiver] && all.methods[method] && n.inForce(name) != nil {
				all.names[name] = true
			}
		}
		for _, name := range slices.Sorted(maps.Keys(all.names)) {
			if seen[name] {
				continue
			}
			seen[name] = true
			if d := n.inForce(name); d != nil {
				versions[name] = d
				all.add(d.own)
			} else if v, ok := n.variable(name); ok {
				all.add(cloneWith(v.typeCode.own, n.held[name]))
			}
		}
	}
	return all, versions
}
