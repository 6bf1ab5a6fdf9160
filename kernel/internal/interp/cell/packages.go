package cell

// The code of an imported package that is not built in can change during a session. So the
// record follows it by a name, as it does a function.

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// packagePrefix comes before the package's path in that name.
const packagePrefix = "package "

// packageDigest returns the version of the package that the record knows by a name, or "".
func (s *Scope) packageDigest(name string) string {
	if path, isPackage := strings.CutPrefix(name, packagePrefix); isPackage {
		return s.library.Digest(path)
	}
	return ""
}

// UsesPackages reports whether the cell's statements may use a package that is not built in.
func (u *Unit) UsesPackages() bool {
	return slices.ContainsFunc(u.steps, func(s *step) bool { return s.Reads[record.Packages] })
}
