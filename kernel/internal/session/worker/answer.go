package worker

import (
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/assist"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/program"
)

// answer answers a request other than Run.
func answer(machine *eval.Machine, request Message) Message {
	switch r := request.(type) {
	case Complete:
		return emptyOnPanic(func() Completion { return assist.Complete(machine.Scope(), r.Source, r.Offset) })
	case Inspect:
		return emptyOnPanic(func() string { return assist.Inspect(machine.Scope(), r.Source, r.Offset) })
	case Assemble:
		return emptyOnPanic(func() program.Assembly { return machine.Assemble(r.Cells) })
	case SliceProblem:
		return program.SliceFor(machine.Scope().Library(), r.Cells, ProblemType)
	case ListStale:
		return machine.Stale()
	case LastMain:
		return machine.LastMain()
	case ListSlow:
		return machine.Slow()
	case IsShellLine:
		return emptyOnPanic(func() bool { return assist.IsShellLine(machine.Scope(), r.Source) })
	default:
		return machine.Names()
	}
}

// emptyOnPanic returns an empty answer if find panics on half-typed code: no key
// press should cost the user's variables.
func emptyOnPanic[A any](find func() A) A {
	defer func() { _ = recover() }()
	return find()
}
