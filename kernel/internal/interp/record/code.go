package record

import "maps"

// A Node is something that holds a value, together with the memory that was made for it.
type Node struct {
	// Name is that of a notebook's variable, with Index 0, or of a function, with the number
	// of a parameter or [Results]. Any other node has a name that starts with "#".
	Name  string
	Index int
	// Address makes it a pointer to the node that it otherwise is.
	Address bool
}

// Results is the Index of all that a function returns.
const Results = -1

// The nodes that all code shares.
var (
	// Dynamic holds the arguments and results of calls whose callee is not known beforehand.
	Dynamic = Node{Name: "#dynamic"}
	// Stdin holds standard input.
	Stdin = Node{Name: "#stdin"}
)

// IsVariable reports whether the node is a variable of the notebook, or the address of one.
func (n Node) IsVariable() bool { return n.Index == 0 && n.Name[0] != '#' }

// pointee returns the node that an address points to.
func (n Node) pointee() Node { return Node{Name: n.Name, Index: n.Index} }

// A FlowKind says how one value comes from another.
type FlowKind uint8

// The kinds of flow, for the value to and the value from.
const (
	Copy  FlowKind = iota // to = from
	Load                  // to = from[i], at any depth
	Hold                  // to = []T{from}
	Store                 // to[i] = from
)

// A Flow says that one value may come to lead to another's memory.
type Flow struct {
	Kind     FlowKind
	To, From Node
}

// Code is what one function or statement may do, whichever way it branches.
type Code struct {
	// Names holds the notebook's declarations that it uses. To assign to a variable is no use of it.
	Names Set
	Acts  Acts
	// Methods holds those that it may call through an interface, or [AnyMethod].
	Methods Set
	Flows   []Flow
	// Sets are assigned to. Of Writes, what they point to is. Changes is the same as Writes
	// for a library's call, which is trusted to leave libraries' variables alone.
	Sets, Writes, Changes []Node
	// Calls says that it calls a function, and CallsValues that it may call a function value.
	Calls, CallsValues bool
	// Values are the function values that it makes.
	Values []*Code

	// Self is the node of a function value, and Captured the variables that it has captured.
	Self     Node
	Captured []Node
	// Called says that it is a literal which is called where it stands.
	Called bool
	// Function names the declared function that this is the code of, or a value of.
	Function string
	// Joint joins a declared function's parameters and results to the calls that do not name it.
	Joint *Code
}

// AnyMethod stands for all exported methods.
const AnyMethod = "*"

// Walk visits the code, and that of the function values in it.
func (c *Code) Walk(visit func(*Code)) {
	visit(c)
	for _, value := range c.Values {
		value.Walk(visit)
	}
}

// Uses returns the names that the code and its function values use or assign to.
func (c *Code) Uses() Set {
	names := Set{}
	c.Walk(func(part *Code) {
		maps.Copy(names, part.Names)
		for _, n := range part.Sets {
			if n.IsVariable() {
				names[n.Name] = true
			}
		}
	})
	return names
}
