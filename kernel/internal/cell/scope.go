package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/library"
)

// A Kind is a kind of declaration, as the keyword for it.
type Kind string

// The kinds of declaration.
const (
	Import Kind = "import"
	Const  Kind = "const"
	Type   Kind = "type"
	Var    Kind = "var"
	Func   Kind = "func" // or method
)

// A Decl is one name that a cell declared.
type Decl struct {
	Name   string // Type.Method for a method
	Kind   Kind
	Type   string // as a user reads it; an import's path
	Doc    string
	Source *Source
	// Variable is shared by declarations of one name with one type.
	Variable *Variable

	// print is the fingerprint: code that uses the name holds while it is the same.
	print string
	// codePrint is a function's fingerprint for code that holds a copy of it.
	codePrint string
	// header is what the declaration needs apart from a function's body.
	header, body needsToCheck
	// syntax declares the name again in a prelude, with the help of bound.
	syntax ast.Decl
	bound  bindings
	// generic and small functions are compiled anew by the cells that call them.
	generic, small bool
}

// Code returns a function's fingerprint, which changes with its body too.
func (d *Decl) Code() string { return d.codePrint }

// A Variable is where a notebook's variable lives.
type Variable struct {
	// Pointer points to the value, once a cell has made room for it.
	Pointer reflect.Value
	// Shared says that something else may point to it.
	Shared bool
}

// Needs holds the fingerprints of the declarations that some code relies on.
type Needs map[need]string

// absent is the fingerprint of a name that must stay undeclared.
const absent = "absent"

type need struct {
	name string
	code bool // of a function's body, not only of its signature
}

// needsToCheck is what a piece of syntax takes to mean the same in a later cell.
type needsToCheck struct {
	Needs
	// unshadowed lists the names it uses that no cell declared, such as len.
	unshadowed []string
}

// bindings are what the made-up names in a declaration's syntax stand for.
type bindings struct {
	packages map[string]*types.Package
	objects  []types.Object
}

// A batch is the functions that were compiled together. They call each other
// directly, so if one whose code they hold changes, all are compiled again.
type batch struct {
	funcs []*Decl
}

// A Scope is what a notebook's cells have declared so far.
type Scope struct {
	library *library.Library
	decls   map[string]*Decl
	methods map[string]map[string]bool // the names of each type's
	heirs   map[string]map[string]bool // the hidden names of each type's
	holders map[string]map[*batch]bool // of each function's code
	dotted  []*types.Package           // imported with a dot
	serial  int
}

// NewScope returns a scope with nothing declared.
func NewScope(lib *library.Library) *Scope {
	return &Scope{
		library: lib,
		decls:   map[string]*Decl{},
		methods: map[string]map[string]bool{},
		heirs:   map[string]map[string]bool{},
		holders: map[string]map[*batch]bool{},
	}
}

// Library returns what the scope's cells can import.
func (s *Scope) Library() *library.Library { return s.library }

// Lookup returns the declaration of a name, or nil.
func (s *Scope) Lookup(name string) *Decl { return s.decls[name] }

// Decls returns the declarations, sorted by name.
func (s *Scope) Decls() []*Decl {
	decls := slices.SortedFunc(maps.Values(s.decls), func(a, b *Decl) int { return cmp.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(decls, func(d *Decl) bool { return strings.HasPrefix(d.Name, hidden) })
}

// Declare puts a declaration in force. It returns the one replaced, if that
// differs in a way that can outdate code.
func (s *Scope) Declare(d *Decl) (replaced *Decl) {
	old := s.decls[d.Name]
	s.decls[d.Name] = d
	if receiver, _, ok := strings.Cut(d.Name, "."); ok {
		add(s.methods, receiver, d.Name)
	}
	if old == nil || old.print == d.print && old.codePrint == d.codePrint {
		return nil
	}
	return old
}

func add[K, V comparable](sets map[K]map[V]bool, key K, member V) {
	if sets[key] == nil {
		sets[key] = map[V]bool{}
	}
	sets[key][member] = true
}

// Outdated says why code with the given needs, from the named cell, can no
// longer run. It returns "" if it can.
func (s *Scope) Outdated(needs Needs, cell string) string {
	return view{scope: s}.outdated(needs, cell)
}

// A view is a scope as it will be once a cell's declarations are in force.
type view struct {
	scope   *Scope
	pending map[string]*Decl // nil for a name that will be gone
}

func (v view) lookup(name string) *Decl {
	if d, ok := v.pending[name]; ok {
		return d
	}
	return v.scope.decls[name]
}

func (v view) outdated(needs Needs, cell string) string {
	var seen map[*Decl]bool
	var why func(Needs, string) string
	why = func(needs Needs, cell string) string {
		var reasons []string
		for n, want := range needs {
			switch d := v.lookup(n.name); {
			case d == nil && want == absent:
			case d == nil:
				reasons = append(reasons, fmt.Sprintf("uses %s, which is not declared now: rerun %s", n.name, cell))
			case !n.code && d.print != want, n.code && d.codePrint != want:
				reasons = append(reasons, fmt.Sprintf("uses %s, which %s has changed: rerun %s", n.name, d.Source.Name, cell))
			case d.Kind != Func && len(d.header.Needs) > 0 && !seen[d]:
				if seen == nil {
					seen = map[*Decl]bool{}
				}
				seen[d] = true
				if reason := why(d.header.Needs, d.Source.Name); reason != "" {
					reasons = append(reasons, fmt.Sprintf("uses %s, and that %s", n.name, reason))
				}
			}
		}
		if reasons == nil {
			return ""
		}
		return slices.MinFunc(reasons, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	}
	return why(needs, cell)
}
