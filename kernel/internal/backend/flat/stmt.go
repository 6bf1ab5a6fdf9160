package flat

import (
	"go/token"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Stmt is a statement.
type Stmt interface {
	// operands returns the expressions and the variables that it mentions, but for
	// those of a Protect's body. Some may be nil.
	operands() []Expr
}

// Variables.
type (
	// Declare makes a variable anew each time that it is reached. Without Zero, the
	// variable is assigned before it is read.
	Declare struct {
		Var  *Var
		Zero bool
	}

	// Assign evaluates Src, then the operands of the place Dst, and stores.
	Assign struct{ Dst, Src Expr }

	// Update is Dst Op= Y. It evaluates Y first.
	Update struct {
		Dst  Expr
		Op   token.Token
		Y    Expr
		Site *rt.Site // of a division or a shift
	}

	// Copy is the built-in copy. From is a slice or a string.
	Copy struct {
		Count    *Var
		To, From Expr
	}

	// Assert is Value, OK = X.(Type).
	Assert struct {
		Value, OK *Var
		X         Expr
		Type      *dyn.Type
		Site      *rt.Site // blamed if the content's type is outdated, or Value's representation cannot hold it
	}
)

// Control flow.
type (
	// A Label is the place that jumps go to.
	Label struct {
		_ byte // so that labels have distinct addresses
	}

	// Jump goes to a label of the same function, and of the same Protect or none.
	// With a condition, it goes only if that has the value When.
	Jump struct {
		To   *Label
		If   Expr
		When bool
	}

	// Check makes a call that does not return, if a condition holds.
	Check struct {
		If   Expr
		Fail *Call
	}

	// Poll calls Runtime.Poll if a guard is raised. Every function starts with one, and
	// every loop has one.
	Poll struct {
		Site *rt.Site
		// Guard is nil for the function's own. Code that has been inlined may have another.
		Guard *rt.Guard
	}

	// Call is Results = Fn(Args). The last argument of a variadic function is a
	// slice. Site is the call's place in a panic's stack. It is nil where Fn gets a
	// site as an argument, and adds that itself.
	Call struct {
		Results []*Var
		Fn      Expr
		Args    []Expr
		Site    *rt.Site
	}

	// Return leaves the function or, with no values, the body of a Protect.
	Return struct{ Values []Expr }
)

// Deferred calls and goroutines.
type (
	// Protect runs Body under Runtime.WithDefers, with Defers as its *rt.Defers.
	Protect struct {
		Defers *Var
		Body   []Stmt
	}

	// Defer evaluates a function and its arguments, and adds the call to Defers.
	Defer struct {
		Call       *Call
		Defers     *Var
		MayRecover bool
	}

	// Recover is Value = recover().
	Recover struct{ Value *Var }

	// Go evaluates a function and its arguments, and makes the call in a goroutine.
	Go struct{ Call *Call }
)

// Maps. A key that holds an interface has been checked to be hashable.
type (
	// MapLoad is Value, OK = Map[Key].
	MapLoad struct {
		Value, OK *Var
		Map, Key  Expr
	}

	// MapStore is Map[Key] = Value or, unless Op is token.ASSIGN, Map[Key] Op= Value.
	MapStore struct {
		Map, Key, Value Expr
		Op              token.Token
		Site            *rt.Site
	}

	// MapDelete is delete(Map, Key).
	MapDelete struct{ Map, Key Expr }

	// MapNext advances Iterator, a *reflect.MapIter. If there is an entry, it sets
	// Key and Value, either of which may be nil.
	MapNext struct {
		Key, Value, OK *Var
		Iterator       Expr
	}
)

// Channels.
type (
	// Select is the select statement. A send or a receive by itself is one with
	// one case. Chosen gets the index of the case, or -1 for the default, and Open
	// whether a channel that was received from is open.
	Select struct {
		Chosen, Open *Var
		Cases        []Case
		HasDefault   bool
		Site         *rt.Site
	}

	// A Case sends the value of a temporary, or receives into one.
	Case struct {
		Send    bool
		Channel Expr
		Value   *Var
	}
)

// HostPrefix starts the Const.Name of the functions that lowering calls for what has no statement.
const HostPrefix = "host."

// HostName returns the rest of that name, if a call is of such a function, and otherwise "".
func HostName(s *Call) string {
	if fn, ok := s.Fn.(*Const); ok && strings.HasPrefix(fn.Name, HostPrefix) {
		return fn.Name[len(HostPrefix):]
	}
	return ""
}

// variables returns the variables that are not nil.
func variables(vars ...*Var) (exprs []Expr) {
	for _, v := range vars {
		if v != nil {
			exprs = append(exprs, v)
		}
	}
	return exprs
}
func (s *Declare) operands() []Expr { return []Expr{s.Var} }
func (s *Assign) operands() []Expr  { return []Expr{s.Src, s.Dst} }
func (s *Update) operands() []Expr  { return []Expr{s.Y, s.Dst} }
func (s *Copy) operands() []Expr    { return []Expr{s.To, s.From, s.Count} }
func (s *Assert) operands() []Expr  { return []Expr{s.X, s.Value, s.OK} }
func (s *Label) operands() []Expr   { return nil }
func (s *Jump) operands() []Expr    { return []Expr{s.If} }
func (s *Check) operands() []Expr   { return append(s.Fail.operands(), s.If) }
func (s *Poll) operands() []Expr    { return nil }

func (s *Call) operands() []Expr {
	return append(append([]Expr{s.Fn}, s.Args...), variables(s.Results...)...)
}
func (s *Return) operands() []Expr    { return s.Values }
func (s *Protect) operands() []Expr   { return []Expr{s.Defers} }
func (s *Defer) operands() []Expr     { return append(s.Call.operands(), s.Defers) }
func (s *Recover) operands() []Expr   { return []Expr{s.Value} }
func (s *Go) operands() []Expr        { return s.Call.operands() }
func (s *MapLoad) operands() []Expr   { return []Expr{s.Map, s.Key, s.Value, s.OK} }
func (s *MapStore) operands() []Expr  { return []Expr{s.Map, s.Key, s.Value} }
func (s *MapDelete) operands() []Expr { return []Expr{s.Map, s.Key} }
func (s *MapNext) operands() []Expr   { return append(variables(s.Key, s.Value, s.OK), s.Iterator) }

func (s *Select) operands() []Expr {
	exprs := variables(s.Chosen, s.Open)
	for _, c := range s.Cases {
		exprs = append(exprs, c.Channel, c.Value)
	}
	return exprs
}
