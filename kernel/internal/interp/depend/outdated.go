package depend

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An UnmetNeed is the reason why some code can no longer run.
type UnmetNeed struct {
	Need
	// Through lists the declarations that lead from the code to the need, if it is not its own.
	Through []string
	// Now is the name's present declaration, or nil.
	Now *Decl
	// Cell has the need.
	Cell *Cell
}

// Cause is the rest of a sentence about the code: "uses limit, which cell 3 has changed".
func (u *UnmetNeed) Cause() string {
	var text strings.Builder
	for _, name := range u.Through {
		fmt.Fprintf(&text, "uses %s, and that ", name)
	}
	switch {
	case u.Now == nil:
		fmt.Fprintf(&text, "uses %s, which is not declared now", u.Name)
	case u.Now.Gone != nil:
		fmt.Fprintf(&text, "uses %s, %s", u.Name, u.Now.Gone)
	case u.Aspect == Redeclared:
		fmt.Fprintf(&text, "uses %s before %s has declared it", u.Name, u.Cell)
	case u.Aspect == Predeclared:
		fmt.Fprintf(&text, "uses Go's %s, which %s has replaced", u.Name, u.Now.Cell)
	default:
		fmt.Fprintf(&text, "uses %s, which %s has changed", u.Name, u.Now.Cell)
	}
	return text.String()
}

// Check returns nil if code from the given cell can run with these needs. It
// follows the needs of constants, types and variables, but not those of functions,
// which are checked when they are called. Of several reasons it gives the nearest.
func (names Names) Check(needs Needs, cell *Cell) *UnmetNeed {
	return names.CheckDecl(&Decl{Header: needs, Cell: cell})
}

// CheckDecl is [Names.Check] for the Header of a declaration.
func (names Names) CheckDecl(decl *Decl) *UnmetNeed {
	type step struct {
		through []string
		*Decl
	}
	seen := map[*Decl]bool{}
	for level := []step{{nil, decl}}; len(level) > 0; {
		var next []step
		for _, s := range level {
			for _, need := range s.Header.sorted() {
				switch d := names(need.Name); {
				case !need.holds(d, s.Header[need]):
					return &UnmetNeed{Need: need, Through: s.through, Now: d, Cell: s.Cell}
				case d != nil && need.Uses() && d.CodeFingerprint == "" && len(d.Header) > 0 && !seen[d]:
					seen[d] = true
					next = append(next, step{append(slices.Clone(s.through), need.Name), d})
				}
			}
		}
		level = next
	}
	return nil
}

// sorted lists the needs in a fixed order, so that messages do not vary.
func (needs Needs) sorted() []Need {
	return slices.SortedFunc(maps.Keys(needs), func(a, b Need) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Aspect, b.Aspect))
	})
}
