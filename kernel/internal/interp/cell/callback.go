package cell

import (
	"go/types"
	"strings"
)

// KeepsFunction reports whether fn is display.Explore, whose argument the host may call
// after the cell has ended.
func KeepsFunction(fn *types.Func) bool {
	return fn.FullName() == "github.com/sharkbook-go/sharkbook/kernel/display.Explore"
}

// MayKeepFunction reports whether running the cell may call such a function. It goes by the
// text of the cell and of those that it uses, and so errs towards true.
func (u *Unit) MayKeepFunction() bool {
	if own := mentionsExplore(u.Source); own || !u.scope.explores {
		return own
	}
	for name := range u.scope.Names().Reach(u.Source.Cell().Uses, true) {
		if d := u.scope.decls[name]; d != nil && (d.Kind == Func || d.holdsCode) && mentionsExplore(d.Source) {
			return true
		}
	}
	return false
}

func mentionsExplore(s *Source) bool { return s != nil && strings.Contains(s.Text, "Explore") }
