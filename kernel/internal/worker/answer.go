package worker

import "github.com/sharkbook-go/sharkbook/kernel/internal/eval"

// answer answers a request other than Run.
func answer(machine *eval.Machine, request Message) Message {
	switch request.(type) {
	case Complete:
		return Completion{}
	case Inspect:
		return Inspection{}
	default:
		return machine.Names()
	}
}
