package depend

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An OutdatedError says why code can no longer run. Its text is the rest of a
// sentence about that code: "uses limit, which cell 3 has changed: rerun cell 2".
type OutdatedError struct {
	// Through lists the declarations that lead from the code to the need, if it is not its own.
	Through []string
	Need    Need
	// ChangedBy is the cell of the name's present declaration, or "" if it has none.
	ChangedBy string
	// Rerun is the cell that has the need.
	Rerun string
	// Writer is the cell to rerun after that, if the need came from its write to a variable.
	Writer string
}

func (e *OutdatedError) Error() string {
	if e.Need.Aspect == Redeclared || e.ChangedBy == "" && !strings.Contains(e.Need.Name, ".") {
		return fmt.Sprintf("%s: declare it above its first use, and rerun %s", e.Cause(), e.Rerun)
	}
	if e.Writer != "" {
		return fmt.Sprintf("%s: rerun %s, then %s", e.Cause(), e.Rerun, e.Writer)
	}
	return e.Cause() + ": rerun " + e.Rerun
}

// Cause is Error without the advice.
func (e *OutdatedError) Cause() string {
	var text strings.Builder
	for _, name := range e.Through {
		fmt.Fprintf(&text, "uses %s, and that ", name)
	}
	switch {
	case e.ChangedBy == "":
		fmt.Fprintf(&text, "uses %s, which is not declared now", e.Need.Name)
	case e.Need.Aspect == Redeclared:
		fmt.Fprintf(&text, "uses %s before %s has declared it", e.Need.Name, e.Rerun)
	default:
		fmt.Fprintf(&text, "uses %s, which %s has changed", e.Need.Name, e.ChangedBy)
	}
	return text.String()
}

// Check returns nil if code from the named cell can run with these needs. It
// follows the needs of constants, types and variables, but not those of functions,
// which are checked when they are called. Of several reasons it gives the nearest.
func (names Names) Check(needs Needs, cell string) *OutdatedError {
	return names.CheckDecl(&Decl{Header: needs, Cell: cell})
}

// CheckDecl is [Names.Check] for the Header of a declaration.
func (names Names) CheckDecl(decl *Decl) *OutdatedError {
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
					e := &OutdatedError{Through: s.through, Need: need, Rerun: s.Cell, Writer: s.Writers[need]}
					if d != nil {
						e.ChangedBy = d.Cell
					}
					return e
				case d != nil && d.CodeFingerprint == "" && len(d.Header) > 0 && !seen[d]:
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
