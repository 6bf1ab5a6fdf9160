package program

// This file chooses the steps that a program needs.

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A selection is the part of a notebook that makes a program.
type selection struct {
	*notebook
	// cautious has it keep the doubtful steps that it can, which it otherwise leaves out.
	cautious bool
	main     *step // its last run, or else a step that stands for a run now
	kept     []*step
	// needed holds the declarations of main and of the kept steps.
	needed map[string]*declaration
	// live holds the variables, and other state, whose values the steps kept so far may use.
	live set
	// storedNames holds what the literals that each kept step stores may use, at any later time.
	storedNames map[*step]set
	input       int // that the program reads, or 0

	// unrun says why the notebook has not shown what the program prints, or is "".
	unrun string
	// doubt tells of the first guess, and err why there can be no program.
	doubt, err error
}

// perProgram is the state that a whole program has afresh.
var perProgram = []string{"os.Args", "os.Stdin", "os.Stdout", "os.Stderr", "package flag", "package log", "package log/slog"}

func (n *notebook) choose(cautious bool) *selection {
	s := &selection{notebook: n, cautious: cautious, storedNames: map[*step]set{}}
	steps := s.findMain()
	s.needed, s.live, s.input = maps.Clone(s.main.versions), maps.Clone(s.main.all.names), s.main.input
	for _, name := range slices.Sorted(maps.Keys(s.needed)) {
		if d := s.needed[name]; d.own.foreign != "" {
			s.fail(fmt.Errorf("%s: %s uses package %s, but the judge has none beyond Go's standard library", d.place(), name, d.own.foreign))
		}
	}
	after := s.main.cell
	for _, st := range slices.Backward(steps) {
		if slices.Contains(n.isProgram[st.cell+1:after+1], true) {
			maps.DeleteFunc(s.live, func(name string, _ bool) bool { return slices.Contains(perProgram, name) })
		}
		after = st.cell
		s.consider(st)
	}
	slices.Reverse(s.kept)
	return s
}

// findMain sets s.main, and returns the steps before it.
func (s *selection) findMain() []*step {
	now := &step{code: s.declared["main"].code, isMain: true}
	now.cell = len(s.cells) - 1
	if now.all, now.versions = s.follow(&uses{names: set{"main": true}}); s.aliasesOf(now.all.writes)[input] {
		now.input = s.notebook.input
	}
	s.main, s.unrun = now, "main has not run yet"
	for i, st := range slices.Backward(s.steps) {
		if !st.isMain {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(now.all.names)) {
			redeclared := slices.ContainsFunc(s.steps[i:], func(later *step) bool { return later.defines()[name] })
			if redeclared || !sameText(now.versions[name], st.versions[name]) {
				s.unrun = name + " has been declared again since main last ran"
				return s.steps
			}
		}
		now.cell, now.input, s.unrun = st.cell, st.input, ""
		if st.syntax != nil && strings.Join(strings.Fields(st.text), "") != "main()" {
			s.guess(st, "does more than call main")
		}
		return s.steps[:i]
	}
	return s.steps
}

func sameText(a, b *declaration) bool { return a == b || a != nil && b != nil && a.text == b.text }

// consider keeps a step if what comes after it needs it.
func (s *selection) consider(st *step) {
	live := maps.Clone(s.live)
	delete(live, output)
	defined, written := st.defines().common(live), st.writes.common(live)
	touched := cmp.Or(written, st.mayWrite.common(live))
	refusal := s.refusal(st)
	switch inMain := st.cell == s.declared["main"].cell; {
	case st.isMain && st.syntax == nil:
	case defined != "" && refusal != "":
		s.fail(fmt.Errorf("%s: the declaration of %s %s", st.place(), defined, refusal))
	case defined != "", inMain && s.isProgram[st.cell] && (st.isInit || st.all.calls) && refusal == "":
		s.keep(st)
	case inMain && st.writes[output] && refusal == "" && !s.isTrial(st):
		s.keep(st)
	case touched == "" || st.isMain && len(st.own.writes) == 0:
	case refusal != "":
		s.guess(st, "may change "+touched+", and "+refusal)
	case s.isTrial(st) && st.writes[output]:
		s.guess(st, "prints a trial of the solution, which changes "+touched+"; rerun the cell that declares "+touched+", and then main")
	case s.cautious, written != "" && !s.isTrial(st) && !st.afterMain && !s.onlyPrints(st):
		s.keep(st)
	default:
		s.guess(st, "may change "+touched)
	}
}

// refusal says why the program cannot have a step, or returns "".
func (s *selection) refusal(st *step) string {
	if st.isMain {
		return "runs main"
	}
	for _, name := range slices.Sorted(maps.Keys(st.versions)) {
		if !sameText(st.versions[name], s.inForce(name)) {
			return "ran with an earlier version of " + name + "; run it again"
		}
	}
	if st.input != 0 && s.input != 0 && st.input != s.input {
		return "read one input and later code another, but a program has only one; read all of it in main"
	}
	return st.refusal
}

// isTrial reports whether a step calls a function of the solution, as if to try it out.
// If it prints, it may do so by way of other functions.
func (s *selection) isTrial(st *step) bool {
	names := st.own.names
	if st.writes[output] {
		names = st.all.names
	}
	isFunc := func(name string) bool { return s.main.versions[name] != nil && s.main.versions[name].isFunc() }
	return !st.isInit && st.own.calls && lists.Any(maps.Keys(names), isFunc)
}

// onlyPrints reports whether all that a step changes of what is live is on its way to standard output.
func (s *selection) onlyPrints(st *step) bool {
	writers := s.aliasesOf(set{output: true})
	return !lists.Any(maps.Keys(st.writes), func(name string) bool { return s.live[name] && !writers[name] })
}

func (s *selection) keep(st *step) {
	s.kept, s.input = append(s.kept, st), cmp.Or(s.input, st.input)
	for name := range st.defines() {
		delete(s.live, name)
	}
	// What it stores may run at any time after it, with the latest declarations.
	stored, latest := s.follow(cloneWith(st.stored, nil))
	s.storedNames[st] = stored.names
	maps.Copy(s.live, union(st.all.names, stored.names))
	maps.Copy(s.needed, latest)
	for name := range st.versions {
		s.needed[name] = s.inForce(name)
	}
	if _, deferred := st.syntax.(*ast.DeferStmt); deferred {
		s.guess(st, "is deferred to the end of its cell")
	} else if st.afterMain {
		s.guess(st, "uses what an earlier run of main left in a variable")
	}
}

// guess notes that the program must be compared with the notebook's run, because of a step.
func (s *selection) guess(st *step, why string) {
	s.doubt = cmp.Or(s.doubt, fmt.Errorf("%s: no program prints what the notebook did: this statement %s", st.place(), why))
}

func (s *selection) fail(err error) { s.err = cmp.Or(s.err, err) }

// isOneRun reports whether all that the program does was done by one run of one cell.
func (s *selection) isOneRun() bool {
	home := s.declared["main"].cell
	return s.main.cell == home && s.isProgram[home] && !slices.ContainsFunc(s.kept, func(st *step) bool { return st.cell != home })
}

// comparison returns the run that the program must repeat. There need be none if nothing
// was guessed; otherwise the error says why there is none.
func (s *selection) comparison() (*Comparison, error) {
	if s.doubt == nil && (s.main.all.names[chance] || s.isOneRun()) {
		return nil, nil
	}
	ran := s.cells[s.main.cell]
	c, read, outside := &Comparison{}, map[int]bool{}, false
	for _, st := range append(slices.Clone(s.kept), s.main) {
		outside = outside || st.all.outside
		if from := s.cells[st.cell]; st.input != 0 && !read[st.cell] {
			c.Input, read[st.cell], ran.ReadLost = append(c.Input, from.Read...), true, ran.ReadLost || from.ReadLost
		}
	}
	why := s.unrun
	switch {
	case why != "":
	case ran.Failed:
		why = "main's last run failed"
	case ran.ReadLost:
		why = "main's input was too long to keep"
	case outside:
		why = "the program has effects outside itself, which must not be repeated"
	default:
		c.Run = *ran.Main
		return c, nil
	}
	if s.doubt == nil {
		return nil, nil
	}
	statement := strings.Replace(s.doubt.Error(), "no program prints what the notebook did: ", "", 1)
	return nil, fmt.Errorf("%s. Whether that matters cannot be tried, since %s", statement, why)
}
