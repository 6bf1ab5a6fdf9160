package cell

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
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

	// tracked holds the declaration's fingerprints, and what it needs of others.
	tracked depend.Decl
	// typeKey identifies its type; see Keys.
	typeKey string
	// headerBuiltins and bodyBuiltins are the predeclared names that it uses, such as
	// len. Its syntax cannot be checked again in a cell that hides one of them.
	headerBuiltins, bodyBuiltins []string
	// syntax declares the name again in a later cell's prelude. bound says what the
	// generated names in it stand for.
	syntax ast.Decl
	bound  bindings
	// block is set for a name that was declared in parentheses, and holds all that were.
	block []string
	// code is what a function does.
	code *record.Code
	// traits are what a variable's type allows.
	traits record.Traits
	// holdsCode says that it can lead to a function that cells can get at.
	holdsCode bool
	// generic and small functions are compiled anew by the cells that call them.
	generic, small bool
	// broken is set for a method whose body no longer compiles, to the name whose
	// change broke it. The method stays in its type's method set, and fails if called.
	broken string
	// snippet is set for what is under %%compile.
	snippet *snippet
}

// Code returns a function's fingerprint, which changes with its body too.
func (d *Decl) Code() string { return d.tracked.CodeFingerprint }

// HoldsCode reports whether a variable's value can lead to a function.
func (d *Decl) HoldsCode() bool { return d.holdsCode }

// HidesInterfaces reports whether a variable's value can lead to an interface, as a
// bufio.Reader does to what it reads.
func (d *Decl) HidesInterfaces() bool { return d.traits.HoldsInterfaces }

// A Variable is where a notebook's variable lives.
type Variable struct {
	// Pointer points to the value, once a cell has made room for it.
	Pointer reflect.Value
	// Shared says that something else may point to it.
	Shared bool
}

// Needs holds the fingerprints of the declarations that some code relies on.
type Needs = depend.Needs

// bindings are what the generated names in a declaration's syntax stand for.
type bindings struct {
	packages map[string]*types.Package
	objects  []types.Object
}

// A Scope is what a notebook's cells have declared so far.
type Scope struct {
	library *library.Library
	decls   map[string]*Decl
	gone    map[string]*goneName
	cells   map[string]*notebookCell // by ID
	makers  map[string][]maker       // by the name of a type
	// ledger says what each variable was made from, and writers has the cells that it names.
	ledger  record.Ledger
	writers map[string]*depend.Cell
	// seeded says that a cell has seeded the shared source of math/rand.
	seeded bool
	// explores says that a source has mentioned display.Explore. Until one has, no cell need be searched for it.
	explores bool
	// usedByMains holds the names of the variables that any run of main has started from.
	usedByMains map[string]bool
	// methods and derived hold, by a type's name, the names of its methods and the
	// hidden aliases of the types derived from it.
	methods, derived map[string]map[string]bool
	// lostMethods holds the methods that were removed or given another signature, oldest first.
	lostMethods []*Decl
	copies      depend.Copies
	dotImports  []*types.Package // imported with a dot
	compiled    []*Source        // those under %%compile
	// number is that of the source being checked, and serial counts the IDs that it has been given.
	number, serial int
	// replaying says that the sources have run already, in another worker.
	replaying bool
}

// NewScope returns a scope with nothing declared.
func NewScope(lib *library.Library) *Scope {
	return &Scope{
		library:     lib,
		ledger:      record.NewLedger(),
		writers:     map[string]*depend.Cell{},
		usedByMains: map[string]bool{},
		decls:       map[string]*Decl{},
		gone:        map[string]*goneName{},
		cells:       map[string]*notebookCell{},
		makers:      map[string][]maker{},
		methods:     map[string]map[string]bool{},
		derived:     map[string]map[string]bool{},
		copies:      depend.Copies{},
	}
}

// Library returns what the scope's cells can import.
func (s *Scope) Library() *library.Library { return s.library }

// Lookup returns the declaration of a name, or nil.
func (s *Scope) Lookup(name string) *Decl { return s.decls[name] }

// Decls returns the declarations, sorted by name.
func (s *Scope) Decls() []*Decl {
	decls := slices.SortedFunc(maps.Values(s.decls), byName)
	return slices.DeleteFunc(decls, func(d *Decl) bool { return strings.HasPrefix(d.Name, hiddenPrefix) })
}

func byName(a, b *Decl) int { return cmp.Compare(a.Name, b.Name) }

// Declare puts a declaration in force. It returns the one replaced, if that
// differs in a way that can outdate code. A predeclared name has an empty one.
func (s *Scope) Declare(d *Decl) (replaced *Decl) {
	old := s.decls[d.Name]
	s.decls[d.Name] = d
	delete(s.gone, d.Name)
	if old == nil && d.tracked.Overrides {
		return &Decl{Name: d.Name}
	}
	if receiver, _, ok := strings.Cut(d.Name, "."); ok {
		add(s.methods, receiver, d.Name)
		if old != nil && old.tracked.Fingerprint != d.tracked.Fingerprint {
			s.lose(old)
		}
	}
	if old == nil || old.tracked.Fingerprint == d.tracked.Fingerprint && old.Code() == d.Code() && old.tracked.Overrides == d.tracked.Overrides {
		return nil
	}
	return old
}

func (s *Scope) lose(method *Decl) {
	s.lostMethods = append(slices.DeleteFunc(s.lostMethods, func(d *Decl) bool { return d.Name == method.Name }), method)
}

// LostFrom returns the cell that declared a method of the named type before it was
// removed or given another signature, or nil. The type may have had it from one that it
// embeds, so the last method lost under that name stands in if there is no better.
func (s *Scope) LostFrom(typeName, method string) (cell *depend.Cell) {
	for _, d := range s.lostMethods {
		if d.Name == typeName+"."+method {
			return d.tracked.Cell
		}
		if strings.HasSuffix(d.Name, "."+method) {
			cell = d.tracked.Cell
		}
	}
	return cell
}

func add[K, V comparable](sets map[K]map[V]bool, key K, member V) {
	if sets[key] == nil {
		sets[key] = map[V]bool{}
	}
	sets[key][member] = true
}

// Names returns the declarations in force, as package depend reads them.
func (s *Scope) Names() depend.Names { return s.view().names() }

func (s *Scope) view() view { return view{scope: s, ledger: s.ledger} }

// StoredBy returns the cells whose variables, as they are declared now, may hold a
// value of the named function from before its present declaration.
func (s *Scope) StoredBy(function string) []*depend.Cell {
	var cells []*depend.Cell
	for _, d := range s.Decls() {
		code, named := d.tracked.Body[depend.Need{Name: function, Aspect: depend.SameCode}]
		if current := s.decls[function]; d.Kind == Var && named && (current == nil || current.Code() != code) &&
			!slices.Contains(cells, d.tracked.Cell) {
			cells = append(cells, d.tracked.Cell)
		}
	}
	return cells
}

// A view is a scope as it will be once a cell's declarations are in force.
type view struct {
	scope   *Scope
	pending map[string]*Decl
	removed map[string]*depend.Loss // see Unit.removed
	written map[*Decl]*depend.Decl  // see Unit.written
	ledger  record.Ledger
}

func (v view) lookup(name string) *Decl {
	if d, ok := v.pending[name]; ok {
		return d
	}
	if _, ok := v.removed[name]; ok {
		return nil
	}
	return v.scope.decls[name]
}

func (v view) names() depend.Names {
	return func(name string) *depend.Decl {
		if d := v.lookup(name); d != nil {
			return v.tracked(d)
		}
		if loss := v.loss(name); loss != nil {
			return &depend.Decl{Cell: loss.By, Gone: loss}
		}
		return nil
	}
}

// loss says how a name that is not declared came to be so, or returns nil.
func (v view) loss(name string) *depend.Loss {
	if loss, isRemoved := v.removed[name]; isRemoved || v.scope.gone[name] == nil {
		return loss
	}
	return v.scope.gone[name].loss
}

func (v view) tracked(d *Decl) *depend.Decl { return cmp.Or(v.written[d], &d.tracked) }
