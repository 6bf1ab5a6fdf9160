package lower

// Inlining must not change when outdated code fails. So a copy keeps the polls of its function,
// and with them that function's guard, wherever the caller's own guard does not already do the same.

import (
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// A provenance says where a call or a poll was before it was inlined.
type provenance struct {
	// guard is that of the function that it was written in. It is nil until that is inlined.
	guard *Guard
	// atEntry marks the poll that a function starts with, and inLiteral says that this is a literal.
	atEntry, inLiteral bool
	// ranged marks a call whose result a range statement iterates over.
	ranged bool
	// depth counts the copies of cells' declared functions that a call is in.
	depth int
}

// guardOf returns the guard that answers for a statement of fn.
func (u *unit) guardOf(s flat.Stmt, fn *flat.Func) *Guard {
	own := u.guards[fn.Guard]
	if from := u.provenances[s].guard; from != nil && !own.ofStatements {
		return from
	}
	return own
}

// add makes the guard cover the code of some parts too.
func (g *Guard) add(parts []Part) {
	for _, part := range parts {
		if !slices.ContainsFunc(g.Parts, func(p Part) bool { return p.Func == part.Func && maps.Equal(p.Needs, part.Needs) }) {
			g.Parts = append(g.Parts, Part{part.Func, part.Source, maps.Clone(part.Needs)})
		}
	}
}

// covers reports whether the guard fails whenever one of the parts is outdated.
func (g *Guard) covers(parts []Part) bool {
	for _, part := range parts {
		for need, fingerprint := range part.Needs {
			if !slices.ContainsFunc(g.Parts, func(p Part) bool { own, ok := p.Needs[need]; return ok && own == fingerprint }) {
				return false
			}
		}
	}
	return true
}

// copyHolds adds to needs those of a part that are for the code of another function.
func copyHolds(needs cell.Needs, part Part) {
	for need, fingerprint := range part.Needs {
		if need.Aspect == depend.SameCode {
			needs[need] = fingerprint
		}
	}
}

// guardCopies gives the polls that have been inlined in fn their guards, and drops those that need none.
func (u *unit) guardCopies(fn *flat.Func) {
	own, joint := u.guards[fn.Guard], map[*Guard]*Guard{}
	rewrite(fn, func(body []flat.Stmt) []flat.Stmt {
		return slices.DeleteFunc(body, func(s flat.Stmt) bool {
			poll, ok := s.(*flat.Poll)
			from := u.provenances[s]
			if !ok || from.guard == nil {
				return false
			}
			parts := from.guard.Parts
			if len(fn.Free) == 0 && from.inLiteral && len(parts) > 0 && len(own.Parts) > 0 {
				// As fn captures nothing, the literal was made in this call, by code that has been polled for all that the literal names.
				copyHolds(own.Parts[0].Needs, parts[0])
				parts = parts[1:]
			}
			if own.ofStatements || own.covers(parts) {
				return from.atEntry
			}
			if joint[from.guard] == nil {
				joint[from.guard] = u.newGuard()
				joint[from.guard].add(slices.Concat(own.Parts, from.guard.Parts))
			}
			poll.Guard = &joint[from.guard].Guard
			return false
		})
	})
}
