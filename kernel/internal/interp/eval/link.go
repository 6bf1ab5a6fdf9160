package eval

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/closure"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/yaegi"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/lower"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Backend says which back end runs a cell's functions and loops.
type Backend string

// The choices. yaegi runs a cell's other statements under all of them.
const (
	// Closures has the closure compiler take all that it can.
	Closures Backend = "closures"
	Yaegi    Backend = "yaegi"
	// Mixed gives functions to the two back ends by turns, to test how they call each other.
	Mixed Backend = "mixed"
)

// BackendVariable is the environment variable by which a user chooses.
const BackendVariable = "SHARKBOOK_INTERPRETER"

// BackendFromEnv returns the back end that the environment asks for.
func BackendFromEnv() (Backend, error) {
	switch chosen := Backend(os.Getenv(BackendVariable)); chosen {
	case "":
		return Closures, nil
	case Closures, Yaegi, Mixed:
		return chosen, nil
	default:
		return "", fmt.Errorf("%s is %q: it must be %s or %s, or unset", BackendVariable, chosen, Yaegi, Closures)
	}
}

// backends shares a notebook's functions out between the two back ends.
type backends struct {
	interpret func([]*flat.Func) ([]reflect.Value, error) // yaegi; as a function, it is not linked unless it is set
	compiler  *closure.Backend                            // nil if yaegi runs everything
	whyNot    string                                      // why compiler is nil
	mixed     bool
	// compilesAll offers compiler the statements that run once too. yaegi cannot get at
	// the unexported fields of a compiled cell's types.
	compilesAll bool
	offered     int // how many functions compiler could have taken
	// slow holds the functions in force that were left to yaegi, with the loops of the last cell.
	slow    []Slow
	goFuncs goFuncs
}

// A Slow is a function, or a cell's loop, that was left to yaegi.
type Slow struct {
	Name, Reason string
	isFunc       bool
}

func newBackends(runtime *rt.Runtime, choice Backend) *backends {
	b := &backends{goFuncs: newGoFuncs(), mixed: choice == Mixed, whyNot: BackendVariable + " is " + string(choice)}
	if yaegi.Linked {
		b.interpret = yaegi.New(runtime).Compile
	}
	if choice != Yaegi {
		var err error
		if b.compiler, err = closure.New(runtime); err != nil {
			b.whyNot = err.Error()
		}
	}
	return b
}

// yaegi takes too long to start for a shortBody of statements, as in x := 1, and to read a longBody, as in a huge literal.
const shortBody, longBody = 6, 2000

// suitsYaegi reports whether a function is statements of a cell that would gain nothing by being compiled.
func (b *backends) suitsYaegi(fn *flat.Func) bool {
	return fn.Once && !flat.Repeats(fn) && len(fn.Body) < longBody && (len(fn.Body) > shortBody || b.compiler == nil)
}

// link has a program's functions compiled, and puts them in force.
func (b *backends) link(program *lower.Program) error {
	closures := map[*flat.Func]*vm.Closure{}
	var left []*flat.Func
	var slow []Slow
	for _, fn := range program.Funcs {
		if yaegi.Linked && b.suitsYaegi(fn) && !b.compilesAll {
			left = append(left, fn)
		} else if c, reason := b.compile(fn); c != nil {
			closures[fn] = c
		} else if !yaegi.Linked {
			return errors.New(reason)
		} else if left = append(left, fn); fn.Site != nil {
			slow = append(slow, Slow{titleOf(fn), reason, !fn.Once})
		}
	}
	var interpreted []reflect.Value
	if yaegi.Linked && left != nil {
		var err error
		if interpreted, err = b.interpret(left); err != nil {
			return err
		}
	}

	for i, fn := range left {
		if !fn.Once {
			b.goFuncs.add(fn.ID, interpreted[i])
		}
		if b.compiler != nil {
			closures[fn] = b.compiler.Wrap(interpreted[i])
			continue
		}
		for _, slot := range fn.Slots {
			slot.Pointer.Elem().Set(interpreted[i])
		}
	}
	for fn, c := range closures {
		for _, slot := range fn.Slots {
			b.compiler.Fill(slot, c)
		}
	}
	for _, f := range program.Forwarders {
		if b.compiler != nil {
			b.compiler.Forward(f)
		} else {
			f.Into.Elem().Set(f.Func())
			b.goFuncs.add(f.ID, f.Into.Elem())
		}
	}
	program.Commit()
	b.slow = append(slices.DeleteFunc(b.slow, func(s Slow) bool {
		return !s.isFunc || slices.ContainsFunc(program.Funcs, func(fn *flat.Func) bool { return fn.Name == s.Name })
	}), slow...)
	return nil
}

// compile returns a function's closure, or else why it is left to yaegi.
func (b *backends) compile(fn *flat.Func) (c *vm.Closure, reason string) {
	if b.offered++; b.compiler == nil || b.mixed && b.offered%2 == 0 {
		return nil, b.whyNot
	}
	c, err := b.compiler.Compile(fn)
	if err != nil {
		return nil, err.Error()
	}
	return c, ""
}

func titleOf(fn *flat.Func) string {
	if fn.Name != "" {
		return fn.Name
	}
	return fmt.Sprintf("the statement at %s:%d", fn.Site.Cell, fn.Site.Line)
}

// endCell frees what the cell's calls left in their frames.
func (b *backends) endCell() {
	if b.compiler != nil {
		b.compiler.ReleaseFrames()
	}
}
