package cell

// This file reads from checked syntax where values flow and what is written, as a
// [record.Code]. What a call does is in calls.go.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// nothing is the node of a value that shares no memory and holds no function.
var nothing record.Node

// locals numbers the nodes of one declaration or statement, with its function literals.
type locals struct {
	name  string
	count int
	nodes map[types.Object]record.Node
}

// A flowReader reads the code of one function, statement or function literal.
type flowReader struct {
	*Unit
	*locals
	code *record.Code
	// results takes what the code returns.
	results record.Node
	// literal is the one being read, or nil.
	literal *ast.FuncLit
	values  map[ast.Expr]record.Node
	// unread holds the names that are only assigned to, and the functions that are called at once.
	unread map[*ast.Ident]bool
}

func (u *Unit) newFlowReader() *flowReader {
	return u.flowReaderOf(&locals{name: "#" + u.scope.newID(), nodes: map[types.Object]record.Node{}})
}

func (u *Unit) flowReaderOf(l *locals) *flowReader {
	return &flowReader{
		Unit: u, locals: l, code: &record.Code{Names: record.Set{}, Methods: record.Set{}},
		values: map[ast.Expr]record.Node{}, unread: map[*ast.Ident]bool{},
	}
}

// functionCode returns the code of the named function.
func (u *Unit) functionCode(name string, sig *types.Signature, syntax *ast.FuncDecl) *record.Code {
	r, parameters := u.newFlowReader(), Parameters(sig)
	r.results = record.Node{Name: name, Index: record.Results}
	joint := u.flowReaderOf(r.locals)
	joint.flow(record.Hold, record.Dynamic, r.results)
	r.code.Function, r.code.Joint = name, joint.code
	for i, p := range parameters {
		r.nodes[p] = record.Node{Name: name, Index: i + 1}
		if carries(p.Type()) {
			joint.flow(record.Load, r.nodes[p], record.Dynamic)
		}
	}
	r.read(syntax.Type)
	r.body(sig, syntax.Body)
	return r.code
}

func (r *flowReader) body(sig *types.Signature, body *ast.BlockStmt) {
	for result := range sig.Results().Variables() {
		if result.Name() != "" && carries(result.Type()) {
			r.flow(record.Copy, r.results, r.variable(result))
		}
	}
	r.read(body)
}

// read adds all that the code under a node does.
func (r *flowReader) read(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			r.value(n)
			return false
		case *ast.Ident:
			r.name(n)
		case *ast.AssignStmt:
			if n.Tok == token.ASSIGN || n.Tok == token.DEFINE {
				r.assignAll(n.Lhs, n.Rhs)
			} else {
				r.assign(n.Lhs[0], nothing)
			}
		case *ast.IncDecStmt:
			r.assign(n.X, nothing)
		case *ast.ValueSpec:
			targets := make([]ast.Expr, len(n.Names))
			for i, id := range n.Names {
				targets[i] = id
			}
			r.assignAll(targets, n.Values)
		case *ast.RangeStmt:
			r.rangeOver(n)
		case *ast.TypeSwitchStmt:
			r.typeSwitch(n)
		case *ast.GoStmt:
			r.code.Acts |= record.Starts
		case *ast.SendStmt:
			r.write(r.value(n.Chan), r.value(n.Value))
		case *ast.ReturnStmt:
			for _, e := range n.Results {
				r.flow(record.Copy, r.results, r.value(e))
			}
		case *ast.CallExpr:
			r.value(n)
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				r.write(r.value(n.X), nothing)
			}
		}
		return true
	})
}

// name notes the use of a name.
func (r *flowReader) name(id *ast.Ident) {
	obj := r.Info.Uses[id]
	if d := r.Decl(obj); d != nil && !r.unread[id] {
		r.code.Names[d.Name] = true
	} else if r.isLocal(obj) {
		r.variable(obj) // which notes if it is captured
	} else if obj != nil && obj.Pkg() != nil && r.scope.library.Digest(obj.Pkg().Path()) != "" {
		r.code.Names.Add(record.Packages, packagePrefix+obj.Pkg().Path())
	}
}

func (r *flowReader) isLocal(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && IsOwn(v) && !v.IsField() && r.Decl(v) == nil
}

// variable returns the node of one of the notebook's variables, or of a local one.
func (r *flowReader) variable(obj types.Object) record.Node {
	if d := r.Decl(obj); d != nil {
		return record.Node{Name: d.Name}
	}
	n, known := r.nodes[obj]
	if !known {
		n = r.newNode()
		r.nodes[obj] = n
	}
	if r.literal != nil && (obj.Pos() < r.literal.Pos() || r.literal.End() <= obj.Pos()) && !slices.Contains(r.code.Captured, n) {
		r.code.Captured = append(r.code.Captured, n)
	}
	return n
}

func (r *flowReader) newNode() record.Node {
	r.count++
	return record.Node{Name: r.locals.name, Index: r.count}
}

func (r *flowReader) flow(kind record.FlowKind, to, from record.Node) {
	if to != nothing && from != nothing {
		r.code.Flows = append(r.code.Flows, record.Flow{Kind: kind, To: to, From: from})
	}
}

// derive returns a value that comes from others in the given way, or nothing if none is anything.
func (r *flowReader) derive(kind record.FlowKind, from ...record.Node) (n record.Node) {
	for _, source := range from {
		if source != nothing && n == nothing {
			n = r.newNode()
		}
		r.flow(kind, n, source)
	}
	return n
}

// write notes that a value is put in the memory that a pointer, a slice, a map or a channel points to.
func (r *flowReader) write(through, value record.Node) {
	if through != nothing {
		r.code.Writes = append(r.code.Writes, through)
		r.flow(record.Store, through, value)
	}
}

func (r *flowReader) assignAll(targets, values []ast.Expr) {
	for i, target := range targets {
		value := nothing
		if len(values) > 0 {
			value = r.value(values[min(i, len(values)-1)])
		}
		if len(values) == 1 && len(targets) > 1 && types.Identical(r.Info.TypeOf(target), errorType) && r.callsLibrary(values[0]) {
			value = nothing // The error of f, err := os.Open(name) has nothing of f.
		}
		if id, ok := ast.Unparen(target).(*ast.Ident); ok {
			r.unread[id] = true
		}
		r.assign(target, value)
	}
}

func (r *flowReader) assign(target ast.Expr, value record.Node) {
	if !carries(r.Info.TypeOf(target)) {
		value = nothing
	}
	if star, ok := ast.Unparen(target).(*ast.StarExpr); ok && neverChanges(r.Info.TypeOf(star.X)) {
		r.code.Acts |= record.Configures // Nothing follows who else has the table of *p = *q.
	}
	id, _ := ast.Unparen(target).(*ast.Ident)
	if obj, ok := r.Info.ObjectOf(id).(*types.Var); ok && IsOwn(obj) {
		r.code.Sets = append(r.code.Sets, r.variable(obj))
		r.flow(record.Copy, r.variable(obj), value)
	} else if target != nil {
		r.write(r.address(target), value)
	}
}

func (r *flowReader) rangeOver(s *ast.RangeStmt) {
	x := r.value(s.X)
	element := r.derive(record.Load, x)
	switch r.underlying(s.X).(type) {
	case *types.Chan:
		r.write(x, nothing)
	case *types.Signature:
		element = r.callValue()
	case *types.Interface: // A type parameter may stand for either.
		r.write(x, nothing)
		element = r.derive(record.Load, x, r.callValue())
	}
	for _, target := range []ast.Expr{s.Key, s.Value} {
		if target != nil {
			r.assign(target, element)
		}
	}
}

func (r *flowReader) typeSwitch(s *ast.TypeSwitchStmt) {
	assign, ok := s.Assign.(*ast.AssignStmt)
	if !ok {
		return
	}
	for _, clause := range s.Body.List {
		if obj := r.Info.Implicits[clause]; obj != nil {
			r.flow(record.Copy, r.variable(obj), r.value(assign.Rhs[0]))
		}
	}
}

func (r *flowReader) underlying(e ast.Expr) types.Type {
	if t := r.Info.TypeOf(e); t != nil { // It has none in code that does not compile.
		return t.Underlying()
	}
	return nil
}

// address returns a pointer to the memory that a place such as a[i].x is in.
func (r *flowReader) address(place ast.Expr) record.Node {
	var whole ast.Expr
	switch e := ast.Unparen(place).(type) {
	case *ast.Ident:
		obj, ok := r.Info.ObjectOf(e).(*types.Var)
		if !ok {
			return nothing
		} else if !IsOwn(obj) {
			return r.outside(obj)
		}
		n := r.variable(obj)
		n.Address = true
		return n
	case *ast.StarExpr:
		return r.value(e.X)
	case *ast.IndexExpr:
		whole = e.X
	case *ast.SliceExpr:
		whole = e.X
	case *ast.SelectorExpr:
		s := r.Info.Selections[e]
		if s == nil {
			return r.address(e.Sel)
		} else if s.Indirect() && len(s.Index()) > 1 {
			return r.derive(record.Load, r.value(e.X))
		}
		whole = e.X
	default:
		return r.derive(record.Hold, r.value(e))
	}
	switch r.underlying(whole).(type) {
	case *types.Array, *types.Struct:
		return r.address(whole)
	case *types.Interface: // a type parameter
		return r.derive(record.Copy, r.address(whole), r.value(whole))
	}
	return r.value(whole)
}

// value returns the node of an expression's value.
func (r *flowReader) value(e ast.Expr) record.Node {
	e = ast.Unparen(e)
	_, isCall := e.(*ast.CallExpr)
	t := r.Info.TypeOf(e)
	if assertion, ok := e.(*ast.TypeAssertExpr); ok && assertion.Type == nil {
		return r.value(assertion.X)
	} else if !isCall && (!carries(t) || r.Info.Types[e].IsType()) {
		return nothing
	}
	n, known := r.values[e]
	if !known {
		if n = r.evaluate(e); !carries(t) {
			n = nothing
		}
		r.values[e] = n
	}
	return n
}

func (r *flowReader) evaluate(e ast.Expr) record.Node {
	if fn := r.function(e); fn != nil {
		return r.functionValue(e, fn)
	}
	switch e := e.(type) {
	case *ast.Ident:
		if obj, ok := r.Info.ObjectOf(e).(*types.Var); ok && IsOwn(obj) {
			return r.variable(obj)
		} else if ok {
			return r.libraryVariable(obj)
		}
	case *ast.FuncLit:
		return r.functionLiteral(e)
	case *ast.CallExpr:
		return r.call(e)
	case *ast.CompositeLit:
		var parts []record.Node
		for _, part := range e.Elts {
			if pair, ok := part.(*ast.KeyValueExpr); ok {
				if _, isMap := r.underlying(e).(*types.Map); isMap {
					parts = append(parts, r.value(pair.Key))
				}
				part = pair.Value
			}
			parts = append(parts, r.value(part))
		}
		return r.derive(record.Hold, parts...)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return r.address(e.X)
		}
		return r.derive(record.Load, r.value(e.X))
	case *ast.SliceExpr:
		return r.address(e)
	case *ast.TypeAssertExpr:
		return r.value(e.X)
	case *ast.StarExpr:
		return r.derive(record.Load, r.value(e.X))
	case *ast.IndexExpr:
		return r.derive(record.Load, r.value(e.X))
	case *ast.SelectorExpr:
		if r.Info.Selections[e] == nil {
			return r.evaluate(e.Sel)
		}
		return r.derive(record.Load, r.value(e.X))
	}
	return nothing
}

// newValue starts on the code of a function value that this code makes.
func (r *flowReader) newValue() *flowReader {
	inner := r.flowReaderOf(r.locals)
	inner.code.Self, inner.results = r.newNode(), record.Dynamic
	r.code.Values = append(r.code.Values, inner.code)
	return inner
}

func (r *flowReader) functionLiteral(e *ast.FuncLit) record.Node {
	inner := r.newValue()
	inner.literal = e
	sig, ok := r.underlying(e).(*types.Signature)
	if !ok {
		return nothing
	}
	for _, p := range Parameters(sig) {
		if carries(p.Type()) {
			inner.flow(record.Load, inner.variable(p), record.Dynamic)
		}
	}
	inner.read(e.Type)
	inner.body(sig, e.Body)
	for n := range ast.Preorder(e.Body) { // What it captures, any literal around it does too.
		if id, ok := n.(*ast.Ident); ok && r.literal != nil && r.isLocal(r.Info.Uses[id]) {
			r.variable(r.Info.Uses[id])
		}
	}
	return inner.code.Self
}
