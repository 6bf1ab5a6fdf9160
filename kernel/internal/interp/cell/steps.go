package cell

// This file turns a cell's statements into the steps of package record.

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// A step is a part of a cell that runs by itself: as a rule, one statement.
type step struct {
	record.Step
	syntax []ast.Node
	// defined is how many variables the statements before it declare.
	defined int
	// runsMain says that it may call main.
	runsMain bool
}

// reached is all that some code may come to run and to use.
type reached struct {
	code []*record.Code
	// names holds the declarations and the state outside, and assigned the variables that are set.
	names, assigned record.Set
}

// follow returns what some code leads to. Unless it is to go all the way, it leaves out the
// functions that variables hold, and the methods that are found through interfaces.
// It does not go into the variables that are named as ends.
func (u *Unit) follow(own *record.Code, now view, allTheWay bool, ends ...string) reached {
	r := reached{names: record.Set{}, assigned: record.Set{}}
	r.names.Add(ends...)
	seen, methods := map[*record.Code]bool{}, record.Set{}
	var values []*record.Code
	var types []string
	calls, callsValues := own.Calls, false
	var run func(*record.Code)
	var use func(string)
	use = func(name string) {
		if r.names[name] {
			return
		}
		r.names[name] = true
		if d := now.lookup(name); d != nil {
			for need := range d.tracked.Header {
				if need.Uses() {
					use(need.Name)
				}
			}
			if d.Kind == Type {
				types = append(types, name)
			} else if d.Kind == Func && calls {
				run(d.code)
			}
		}
		if v := now.ledger[name]; v != nil && allTheWay {
			values = append(values, v.Code...)
			for held := range v.Holds {
				use(held)
			}
		}
	}
	run = func(c *record.Code) {
		if c == nil || seen[c] {
			return
		}
		seen[c], r.code, values = true, append(r.code, c), append(values, c.Values...)
		callsValues = callsValues || c.CallsValues
		maps.Copy(methods, c.Methods)
		for name := range c.Names {
			use(name)
		}
		for _, n := range c.Sets {
			if n.IsVariable() {
				r.assigned[n.Name] = true
			}
		}
		for _, value := range c.Values {
			if value.Called {
				run(value)
			}
		}
	}
	calls = calls || own.CallsValues || len(own.Methods) > 0
	run(own)
	for count := 0; count < len(r.code); {
		count = len(r.code)
		for ; callsValues && len(values) > 0; values = values[1:] {
			run(values[0])
		}
		for i := 0; allTheWay && len(methods) > 0 && i < len(types); i++ {
			for _, d := range u.methodsOf(types[i], now) {
				_, name, _ := strings.Cut(d.Name, ".")
				if joint := d.code.Joint; !seen[joint] && (methods[name] || methods[record.AnyMethod] && token.IsExported(name)) {
					use(d.Name)
					run(joint)
				}
			}
		}
	}
	return r
}

func (u *Unit) methodsOf(typeName string, now view) (methods []*Decl) {
	names := record.Set{}
	maps.Copy(names, u.scope.methods[typeName])
	for _, d := range u.pending {
		if isMethod(d.Name) && receiverName(d.Name) == typeName {
			names[d.Name] = true
		}
	}
	for name := range names {
		if d := now.lookup(name); d != nil && d.code != nil {
			methods = append(methods, d)
		}
	}
	return methods
}

// variables returns what is known of the variables that the code uses or assigns to.
func (r reached) variables(now view) map[string]record.Variable {
	variables := map[string]record.Variable{}
	for _, names := range []record.Set{r.names, r.assigned} {
		for name := range names {
			if v := now.ledger[name]; v != nil {
				variables[name] = *v
			}
		}
	}
	return variables
}

// addStatement adds the step of a statement. a, b := f(), g() is two, unless g reads a.
func (u *Unit) addStatement(now view, stmt ast.Stmt) Errors {
	declared := u.Defines[stmt]
	defer func() { u.defined += len(declared) }()
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || len(assign.Lhs) < 2 || len(assign.Lhs) != len(assign.Rhs) {
		return u.addStep(now, declared, stmt)
	}
	r := u.newFlowReader()
	for _, value := range assign.Rhs {
		r.read(value)
	}
	values := u.follow(r.code, now, true)
	if slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool {
		d := u.variableOf(e)
		return d == nil || values.names[d.Name] || values.assigned[d.Name]
	}) {
		return u.addStep(now, declared, stmt)
	}
	for i, target := range assign.Lhs {
		own := slices.DeleteFunc(slices.Clone(declared), func(d *Decl) bool { return d != u.variableOf(target) })
		if errs := u.addStep(now, own, &ast.AssignStmt{Lhs: assign.Lhs[i : i+1], Tok: assign.Tok, Rhs: assign.Rhs[i : i+1]}); errs != nil {
			return errs
		}
	}
	return nil
}

// addStep adds the step that runs some syntax and declares some variables, and enters it in
// the ledger of now. It returns errors if the step would mix old and new.
func (u *Unit) addStep(now view, declared []*Decl, syntax ...ast.Node) Errors {
	r := u.newFlowReader()
	s := &step{syntax: syntax, defined: u.defined}
	s.Declares, s.Replaces, s.Reads, s.Definitions = map[string]record.Traits{}, record.Set{}, record.Set{}, map[string]string{}
	for _, n := range syntax {
		u.readPart(r, s, n)
	}
	all := u.follow(r.code, now, true)
	variables := all.variables(now)
	for _, d := range declared {
		v := variables[d.Name]
		v.Traits, s.Declares[d.Name], s.Replaces[d.Name] = d.traits, d.traits, true
		variables[d.Name] = v
	}
	s.Effects, s.Calls, s.runsMain = record.Analyze(all.code, variables), r.code.Calls, all.names["main"]
	maps.Copy(s.Sets, s.Replaces)
	for name, v := range variables {
		if slices.Contains(v.Aliases, record.Goroutines) { // They may answer to any use of it.
			s.Hidden[name] = true
		}
	}
	u.keepFunctions(s, now)
	u.noteNames(s, all.names, u.follow(r.code, now, false).names, now)
	if s.runsMain {
		u.run.Text = "main" // Each run of it undoes the last.
	}
	if errs := u.checkMixed(s, r.code, now); errs != nil {
		return errs
	}
	u.steps = append(u.steps, s)
	for name := range now.ledger.Apply(&s.Step, u.run, record.Observed{}) {
		if d := now.lookup(name); d != nil && now.ledger[name].Code != nil && !s.Declared(name) {
			u.written[d] = now.tracked(d).Holding(now.ledger[name].Uses())
		}
	}
	return nil
}

// readPart reads a statement, a program's initializer or an entry function into a step.
func (u *Unit) readPart(r *flowReader, s *step, n ast.Node) {
	source := u.Source.Text[u.Source.Offset(n.Pos()):max(u.Source.Offset(n.Pos()), u.Source.Offset(n.End()))]
	parts := append(slices.Sorted(maps.Values(u.needs(n))), s.Text, withoutLayout(source))
	for part := range ast.Preorder(n) {
		if id, ok := part.(*ast.Ident); ok && u.Info.Uses[id] != nil && u.Info.Uses[id].Pkg() != nil && !IsOwn(u.Info.Uses[id]) {
			parts = append(parts, u.Info.Uses[id].Pkg().Path())
		}
	}
	s.Text = record.Digest(parts...)
	if fn, ok := n.(*ast.FuncDecl); ok {
		r.code.Calls, r.code.Names[fn.Name.Name] = true, true
		n = fn.Body
	}
	if r.read(n); u.Result != nil && n == ast.Node(u.Result) {
		r.show(u.Result.X)
	}
	assign, ok := n.(*ast.AssignStmt)
	if !ok || len(s.syntax) > 1 || assign.Tok != token.ASSIGN && assign.Tok != token.DEFINE {
		return
	}
	for _, target := range assign.Lhs {
		if d := u.variableOf(target); d != nil {
			s.Replaces[d.Name] = true
		}
	}
	s.Collects = u.collector(assign)
}

// variableOf returns the variable of the notebook that an expression is, or nil.
func (u *Unit) variableOf(e ast.Expr) *Decl {
	id, _ := ast.Unparen(e).(*ast.Ident)
	if d := u.Decl(u.Info.ObjectOf(id)); d != nil && d.Kind == Var {
		return d
	}
	return nil
}

// collector returns the variable that a statement adds one result to, as results =
// append(results, f(N)) or byN[N] = f(N) does, and otherwise "". Notebooks do that
// once for each value of a constant, and the earlier results are meant to stay.
func (u *Unit) collector(assign *ast.AssignStmt) string {
	if len(assign.Lhs) != 1 {
		return ""
	}
	d := u.variableOf(assign.Lhs[0])
	if call, ok := assign.Rhs[0].(*ast.CallExpr); ok && d != nil && types.ExprString(call.Fun) == "append" &&
		len(call.Args) == 2 && !call.Ellipsis.IsValid() && u.variableOf(call.Args[0]) == d {
		return d.Name
	}
	if d, key := u.mapEntry(assign); d != nil && len(u.needs(key)) > 0 {
		return d.Name
	}
	return ""
}

// mapEntry returns the m and the k of a statement m[k] = v, or nil.
func (u *Unit) mapEntry(n ast.Node) (m *Decl, key ast.Expr) {
	if assign, ok := n.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN && len(assign.Lhs) == 1 {
		if entry, ok := assign.Lhs[0].(*ast.IndexExpr); ok {
			if _, isMap := u.Info.TypeOf(entry.X).Underlying().(*types.Map); isMap {
				return u.variableOf(entry.X), entry.Index
			}
		}
	}
	return nil, nil
}

// keepFunctions gives a variable that takes a declared function the code that it has now.
func (u *Unit) keepFunctions(s *step, now view) {
	for name, gain := range s.Gains {
		for _, value := range gain.Code {
			if d := now.lookup(value.Function); d != nil && d.code != nil && value.Self != nothing {
				gain.Code = append(gain.Code, d.code)
			}
		}
		s.Gains[name] = gain
	}
}

// noteNames sorts out the names that a step leads to. It surely uses the second set.
func (u *Unit) noteNames(s *step, names, surely record.Set, now view) {
	s.Named = record.Set{}
	for _, name := range names.Sorted() {
		d := now.lookup(name)
		switch digest := u.scope.packageDigest(name); {
		case digest != "":
			s.Functions, s.Definitions[name] = append(s.Functions, name), digest
			continue
		case d == nil || d.Kind == Var:
			if now.ledger[name] != nil {
				s.Reads[name] = true
			}
			continue
		case d.Kind == Func:
			s.Functions = append(s.Functions, name)
		case d.tracked.Constant:
			s.Constants = append(s.Constants, record.Constant{Name: name, Fingerprint: d.version()})
		default:
			s.Types = append(s.Types, name)
		}
		if s.Definitions[name] = d.version(); surely[name] {
			s.Named[name] = true
		}
	}
}

// version returns what changes with any part of a declaration that is no variable's.
func (d *Decl) version() string {
	if d.Kind == Func {
		return d.Code()
	}
	return d.tracked.Fingerprint
}

// jumps reports whether some statements may not run just once and in order.
func jumps(statements []ast.Stmt) (found bool) {
	ast.Inspect(&ast.BlockStmt{List: statements}, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt, *ast.DeferStmt:
			found = true
		case *ast.BranchStmt:
			found = found || n.Tok == token.GOTO
		case ast.Expr:
			return false
		}
		return true
	})
	return found
}

// addGlobals adds the steps that initialize a program's variables.
func (u *Unit) addGlobals(now view) Errors {
	specs := map[*types.Var]*ast.ValueSpec{}
	for _, file := range u.Files {
		eachName(file.Decls, func(_ string, id *ast.Ident, _ *ast.GenDecl, node ast.Node) {
			if v, ok := u.Info.Defs[id].(*types.Var); ok {
				specs[v], _ = node.(*ast.ValueSpec)
			}
		})
	}
	for _, v := range u.Globals {
		if len(specs[v].Values) == 0 {
			_ = u.addStep(now, []*Decl{u.Decl(v)}, &ast.ValueSpec{Names: []*ast.Ident{{NamePos: v.Pos(), Name: v.Name()}}, Type: specs[v].Type})
		}
	}
	for _, init := range u.Info.InitOrder {
		spec := &ast.ValueSpec{Values: []ast.Expr{init.Rhs}}
		var declared []*Decl
		for _, v := range init.Lhs {
			id := &ast.Ident{NamePos: init.Rhs.Pos(), Name: v.Name()}
			if d := u.Decl(v); d != nil {
				declared, spec.Type, u.Info.Defs[id] = append(declared, d), specs[v].Type, v
			}
			spec.Names = append(spec.Names, id)
		}
		if errs := u.addStep(now, declared, spec); errs != nil {
			return errs
		}
	}
	return nil
}
